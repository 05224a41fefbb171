import { once } from "node:events";
import { createServer } from "node:http";

/** A request to a platform's API. */
export interface Call {
  /** Telegram's method, or the verb and path in Discord's OpenAPI file. */
  operation: string;
  kind: "send" | "edit" | "remove" | "ack" | "other";
  chat?: string;
  // biome-ignore lint/suspicious/noExplicitAny: whatever JSON the client sent
  body: any;
  uploads: Map<string, { name: string; bytes: Buffer }>;
  at: number;
  status?: number;
  /** It was done, and its reply lost. */
  dropped?: boolean;
}

export interface Fault {
  /** A kind of call, or a test of one. */
  on: Call["kind"] | ((call: Call) => boolean);
  /** "drop" does the work and then loses the reply. */
  fault: 429 | 500 | "drop";
  times?: number;
  retryAfterSeconds?: number;
}

export interface FakeOptions {
  /** Enforce the platform's rate limits. Off by default, and `fake.rateLimits` switches them later. */
  rateLimits?: boolean;
  /** False keeps no calls and no uploaded bytes, for long benchmarks. */
  record?: boolean;
}

/** Thrown by a handler. `mistake` marks a request that a correct client never makes. */
export class Refusal {
  reply;
  mistake;
  constructor(reply, mistake?: string) {
    this.reply = reply;
    this.mistake = mistake;
  }
}

/** By hand, because `Response.formData()` rejects what grammY sends. */
function readParts(bytes: Buffer, contentType: string) {
  const boundary = `--${/boundary=(.+)$/.exec(contentType)[1]}`;
  const fields = {};
  const uploads = new Map();
  let start = bytes.indexOf(boundary) + boundary.length;
  for (let end = bytes.indexOf(`\r\n${boundary}`, start); end >= 0; end = bytes.indexOf(`\r\n${boundary}`, start)) {
    const split = bytes.indexOf("\r\n\r\n", start);
    const head = bytes.toString("utf8", start, split);
    const field = /\bname="([^"]+)"/.exec(head)[1];
    const name = /filename="?([^"\r\n]+)/.exec(head)?.[1];
    if (name) uploads.set(field, { name, bytes: bytes.subarray(split + 4, end) });
    else fields[field] = bytes.toString("utf8", split + 4, end);
    start = end + 2 + boundary.length;
  }
  return { fields, uploads };
}

/**
 * What both fakes share: a loopback server, a clock, rate limits and faults.
 * `platform.route` names a request and gives the function that answers it.
 */
export async function startServer(platform, { rateLimits = false, record = true }: FakeOptions) {
  let skewMs = 0;
  let faults = [];
  const pausedUntil = new Map();
  const windows = new Map();
  const controls = {
    rateLimits,
    calls: [] as Call[],
    /** Requests that the real platform would have refused as malformed. */
    mistakes: [] as string[],
    /** Calls answered with 429 for passing a limit or for not waiting, as against by an injected fault. */
    limited: [] as Call[],
    now: () => Date.now() + skewMs,
    advance(ms: number) {
      skewMs += ms;
    },
    inject(fault: Fault) {
      faults.push({ times: 1, retryAfterSeconds: 1, ...fault });
    },
    clearFaults() {
      faults = [];
    },
  };

  /** How long a call must wait; with none, it is counted. */
  function waitMs(call: Call) {
    const now = controls.now();
    if (call.kind === "ack" || call.kind === "other") return 0;
    if (pausedUntil.get(call.chat) > now) return pausedUntil.get(call.chat) - now;
    if (!controls.rateLimits) return 0;
    const counters = platform.limitsOn(call).map(({ key, count, ms }) => {
      if (!(windows.get(key)?.ends > now)) windows.set(key, { ends: now + ms, left: count });
      return windows.get(key);
    });
    const full = counters.find(({ left }) => left === 0);
    if (full) return full.ends - now;
    for (const counter of counters) counter.left--;
    return 0;
  }

  async function answer(call: Call, handle) {
    const wait = waitMs(call);
    if (wait) {
      controls.limited.push(call);
      return platform.tooMany(wait);
    }
    const injected = faults.find(
      ({ on, times }) => times > 0 && (typeof on === "string" ? on === call.kind : on(call)),
    );
    if (injected) injected.times--;
    if (injected?.fault === 500) return platform.serverError;
    if (injected?.fault === 429) {
      if (call.chat) pausedUntil.set(call.chat, controls.now() + injected.retryAfterSeconds * 1000);
      return platform.tooMany(injected.retryAfterSeconds * 1000);
    }
    try {
      return { ...(await handle()), dropped: Boolean(injected) };
    } catch (error) {
      const mistake = error instanceof Refusal ? error.mistake : `the fake broke: ${error.stack}`;
      if (mistake) controls.mistakes.push(`${call.operation}: ${mistake}`);
      return error.reply ?? platform.serverError;
    }
  }

  const server = createServer(async (request, response) => {
    const chunks = [];
    await new Promise((resolve) => request.on("data", (chunk) => chunks.push(chunk)).on("end", resolve));
    const bytes = Buffer.concat(chunks);
    const type = request.headers["content-type"] ?? "";
    const content = type.startsWith("multipart/")
      ? readParts(bytes, type)
      : { json: bytes.length ? JSON.parse(bytes.toString()) : {}, uploads: new Map() };
    const { handle, ...named } = platform.route(request, content, response);
    const call: Call = { ...named, uploads: content.uploads, at: controls.now() };
    if (record) controls.calls.push(call);
    const { status, json, file, headers, dropped } = await answer(call, handle);
    Object.assign(call, { status, dropped });
    if (dropped) return void request.socket.destroy();
    response.writeHead(status, { ...(json !== undefined && { "content-type": "application/json" }), ...headers });
    response.end(json === undefined ? file : JSON.stringify(json));
  });
  server.keepAliveTimeout = 120_000;
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 4096 }), "listening");

  return {
    server,
    controls,
    address: `127.0.0.1:${server.address().port}`,
    keep: (upload) => (record ? upload : { name: upload.name, bytes: Buffer.alloc(0) }),
    async close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Both platforms count code points. */
export const lengthOf = (text = "") => [...text].length;
