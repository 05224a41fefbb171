import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Log } from "../../src/log/log.ts";
import type { Skill } from "../skills/skill.ts";
import { mcpServers } from "./server.ts";

/** Whoever starts the process is the same caller as a program on loopback with no token. */
export function serveMcpOnStdio(skills: Skill[], log: Log): { close(): Promise<void> } {
  const serverFor = mcpServers(skills, log);
  return serveStdio(() => serverFor("local"), { onerror: (err) => log.warn({ err }, "An MCP message was refused") });
}
