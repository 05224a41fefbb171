import { once } from "node:events";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parseConfig } from "../../src/config.ts";

export interface Seen {
  service: string;
  method: string;
  /** Below the service's base URL. */
  path: string;
  query: Record<string, string>;
  headers: Record<string, string>;
  /** Parsed, if it was JSON or a form. */
  body: unknown;
}

/** Returns JSON, a Buffer, or a `reply(...)`. A throw, as from a failed `expect`, is a 400 and a violation. */
export type Handler = (request: Seen) => unknown;
export type Trouble = "hang" | "refuse" | "rate-limit" | "nonsense" | "error";
export const TROUBLES: Trouble[] = ["hang", "refuse", "rate-limit", "nonsense", "error"];

class Reply {
  status = 200;
  body: unknown;
  headers: Record<string, string> = {};
}
export const reply = (status: number, body: unknown = "", headers = {}) =>
  Object.assign(new Reply(), { status, body, headers });

const TROUBLED = {
  "rate-limit": reply(429, "<html>Too Many Requests</html>", { "retry-after": "60" }),
  nonsense: reply(200, { surprise: [1, 2, 3] }),
  error: reply(502, "<html>Bad Gateway</html>"),
};

/** Every setting that holds the address of an outside source. */
const URL_SETTINGS = [...Object.keys(parseConfig({})).filter((name) => name.endsWith("_URL")), "QWEATHER_URL"];

function parseBody(text: string, type = "") {
  if (type.includes("json")) return JSON.parse(text);
  return type.includes("x-www-form-urlencoded") ? Object.fromEntries(new URLSearchParams(text)) : text;
}

/**
 * One loopback server for all outside services. `handlers` go by the name of a setting, such as `PHOTON_URL`.
 * `settings` points every source at it, handled or not, so that nothing can reach a real host.
 */
export async function startStandIn(handlers: Record<string, Handler> = {}, { connectMs = 0 } = {}) {
  const requests: Seen[] = [];
  const violations: string[] = [];
  const connected = new WeakSet();
  const troubles = new Map<string, Trouble>();

  async function answer(seen: Seen) {
    try {
      if (!/^Caravan\/\S+ \(.+\)$/.test(seen.headers["user-agent"] ?? "")) throw new Error("no User-Agent of its own");
      const answered = handlers[seen.service]
        ? await handlers[seen.service](seen)
        : reply(404, "<html>Not Found</html>");
      return answered instanceof Reply ? answered : reply(200, answered);
    } catch (error) {
      violations.push(`${seen.service}${seen.path}: ${error.message}`);
      return reply(400, "<html>Bad Request</html>");
    }
  }

  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://127.0.0.1");
    const [, service, ...path] = pathname.split("/");
    // A distant host's handshake delays the first request on each connection.
    if (connectMs && !connected.has(request.socket)) await sleep(connectMs);
    connected.add(request.socket);
    const chunks = await request.toArray().catch(() => []);
    const seen = {
      service,
      method: request.method,
      path: `/${path.join("/")}`,
      query: Object.fromEntries(searchParams),
      headers: request.headers,
      body: parseBody(Buffer.concat(chunks).toString(), request.headers["content-type"]),
    };
    requests.push(seen);
    const trouble = troubles.get(service);
    if (trouble === "hang") return;
    if (trouble === "refuse") return request.socket.resetAndDestroy();
    const { status, body, headers } = TROUBLED[trouble] ?? (await answer(seen));
    const isRaw = typeof body === "string" || Buffer.isBuffer(body);
    response.writeHead(status, { ...(!isRaw && { "content-type": "application/json" }), ...headers });
    response.end(isRaw ? body : JSON.stringify(body));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;

  return {
    url,
    settings: Object.fromEntries([...URL_SETTINGS, ...Object.keys(handlers)].map((name) => [name, `${url}/${name}`])),
    /** These three may be changed while it runs. */
    handlers,
    troubles,
    requests,
    /** Requests that broke a service's contract. A test should expect none. */
    violations,
    requestsTo: (service: string) => requests.filter((request) => request.service === service),
    async stop() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
