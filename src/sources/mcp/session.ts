import {
  Client,
  ProtocolError,
  ProtocolErrorCode,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import type { Config } from "../../config.ts";
import { routeOut } from "../http/route.ts";
import { SourceError } from "../http/source-error.ts";
import { failureOf, userAgent, version } from "../http/wire.ts";
import type { McpCall, ToolReply } from "./call.ts";

const GOODBYE_MS = 1000;

function explain(error: unknown, name: string): SourceError {
  if (error instanceof SourceError) return error;
  if (error instanceof UnauthorizedError) return new SourceError("denied", `${name} refused the access token`);
  if (error instanceof SdkHttpError) {
    return new SourceError(failureOf(error.status), `${name} answered ${error.status}`, { status: error.status });
  }
  if (error instanceof ProtocolError) {
    const failure = error.code === ProtocolErrorCode.InternalError ? "busy" : "rejected";
    return new SourceError(failure, `${name} said: ${error.message}`);
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout) {
    return new SourceError("timeout", `${name} did not answer in time`);
  }
  if (error instanceof SdkError && error.code === SdkErrorCode.ConnectionClosed) {
    return new SourceError("busy", `${name} closed the connection`);
  }
  // This is how fetch reports every network fault.
  if (error instanceof TypeError && error.cause) return new SourceError("unreachable", `${name} cannot be reached`);
  return new SourceError("nonsense", `${name} does not answer as an MCP server`);
}

/** One attempt, in a session of its own, so that a restarted server never meets a stale session. */
export async function callOnce(
  call: McpCall,
  config: Config,
  timeoutMs: number,
  closed: AbortSignal,
): Promise<ToolReply> {
  const { server, tool, args, adapt } = call;
  const client = new Client({ name: "caravan", version });
  // Node's fetch takes a dispatcher, which its types leave out.
  const route: object = { dispatcher: await routeOut(config) };
  const transport = new StreamableHTTPClientTransport(new URL(server.url), {
    fetch: (url, init) => fetch(url, { ...init, ...route }),
    requestInit: {
      headers: { "user-agent": userAgent(config), ...(server.token && { authorization: `Bearer ${server.token}` }) },
    },
  });
  // Closing also ends what takes no timeout of its own, such as the notification that follows `initialize`.
  let isLate = false;
  const hangUp = () => void client.close().catch(() => {});
  const timer = setTimeout(() => {
    isLate = true;
    hangUp();
  }, timeoutMs);
  closed.addEventListener("abort", hangUp);
  try {
    await client.connect(transport, { timeout: timeoutMs });
    const listed = (await client.listTools()).tools.find(({ name }) => name === tool);
    if (!listed) throw new SourceError("rejected", `${server.name} has no tool called ${tool}`);
    const parameters = Object.keys(listed.inputSchema.properties ?? {});
    const result = await client.callTool(
      { name: tool, arguments: adapt?.(parameters) ?? args },
      { timeout: timeoutMs },
    );
    const text = result.content.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
    if (result.isError) throw new SourceError("rejected", `${server.name} said: ${text}`);
    return { text, structured: result.structuredContent };
  } catch (error) {
    throw isLate ? new SourceError("timeout", `${server.name} did not answer in time`) : explain(error, server.name);
  } finally {
    clearTimeout(timer);
    closed.removeEventListener("abort", hangUp);
    const cutOff = setTimeout(hangUp, GOODBYE_MS);
    const goodbye = transport
      .terminateSession()
      .catch(() => {})
      .finally(() => {
        clearTimeout(cutOff);
        hangUp();
      });
    if (server.oneSession) await goodbye;
  }
}
