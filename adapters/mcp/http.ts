import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Log } from "../../src/log/log.ts";
import type { Skill } from "../skills/skill.ts";
import { mcpServers } from "./server.ts";

/** Streamable HTTP with no sessions, so any gateway can take any request. */
export function createMcpEndpoint(skills: Skill[], log: Log) {
  const serverFor = mcpServers(skills, log);
  const handler = createMcpHandler(
    ({ authInfo }) => {
      if (!authInfo) throw new Error("An MCP request came without its caller");
      return serverFor(authInfo.clientId);
    },
    { onerror: (err) => log.debug({ err }, "An MCP request was refused") },
  );
  return (request: Request, holder: string): Promise<Response> =>
    handler.fetch(request, { authInfo: { token: "", clientId: holder, scopes: [] } });
}
