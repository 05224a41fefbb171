import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { z } from "zod";

export const mcpText = (text: string) => ({ content: [{ type: "text", text }] });

/**
 * A strict MCP server on loopback: Streamable HTTP with sessions, replying as SSE or as JSON.
 * `tools` is `{name: {input: zod shape, run(args)}}`. Unknown or ill-typed arguments get -32602.
 * With `oneSession` it refuses a second client.
 * Put JSON-RPC codes, HTTP statuses or "hang" in `faults` to fail the next tool calls, one each.
 */
export async function startMcpServer(tools, { token = "", sse = true, oneSession = false } = {}) {
  const calls = [];
  const faults = [];
  const sessions = new Map();

  async function answer({ method, params }, fault) {
    if (method === "initialize") {
      const serverInfo = { name: "stand-in", version: "1" };
      return { result: { protocolVersion: "2025-06-18", capabilities: { tools: {} }, serverInfo } };
    }
    if (method === "tools/list") {
      const listed = Object.keys(tools).map((name) => ({
        name,
        inputSchema: z.toJSONSchema(z.strictObject(tools[name].input)),
      }));
      return { result: { tools: listed } };
    }
    if (method !== "tools/call") return { error: { code: -32601, message: "Method not found" } };
    if (fault) return { error: { code: fault, message: "Something went wrong" } };
    const args = tools[params.name] && z.strictObject(tools[params.name].input).safeParse(params.arguments ?? {});
    if (!args?.success) return { error: { code: -32602, message: args?.error.message ?? "Unknown tool" } };
    return { result: await tools[params.name].run(args.data) };
  }

  const server = createServer(async (request, response) => {
    const end = (status: number) => void response.writeHead(status).end();
    const { authorization, accept = "" } = request.headers;
    let session = request.headers["mcp-session-id"];
    if (token && authorization !== `Bearer ${token}`) return end(401);
    if (request.method === "DELETE") return end(sessions.delete(session) ? 200 : 404);
    if (request.method !== "POST") return end(405);
    if (!accept.includes("application/json") || !accept.includes("text/event-stream")) return end(406);
    const message = await json(request).catch(() => ({}));
    if (message.method === "initialize" && oneSession && sessions.size > 0) return end(409);
    if (message.method === "initialize") session = randomUUID();
    else if (!sessions.has(session)) return end(404);
    else if (message.id !== undefined && !sessions.get(session)) return end(400);
    sessions.set(session, message.method !== "initialize");
    if (message.id === undefined) return end(202);

    const isCall = message.method === "tools/call";
    if (isCall) calls.push({ tool: message.params.name, args: message.params.arguments });
    const fault = isCall ? faults.shift() : undefined;
    if (fault === "hang") return;
    if (fault > 0) return end(fault);
    const body = JSON.stringify({ jsonrpc: "2.0", id: message.id, ...(await answer(message, fault)) });
    response.writeHead(200, {
      "content-type": sse ? "text/event-stream" : "application/json",
      "mcp-session-id": session,
    });
    response.end(sse ? `event: message\ndata: ${body}\n\n` : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}/mcp`,
    calls,
    faults,
    sessions,
    async stop() {
      server.closeAllConnections();
      await new Promise((resolve) => server.close(resolve));
    },
  };
}
