import { setMaxListeners } from "node:events";
import { ExponentialBackoff, handleWhen, retry } from "cockatiel";
import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import type { Log } from "../../log/log.ts";
import { LATE, within } from "../deadline.ts";
import { type Breaker, createBreaker } from "../http/breaker.ts";
import { createPace } from "../http/pace.ts";
import { SourceError } from "../http/source-error.ts";
import { memoryTurns } from "../memory-state.ts";
import type { Cache, Limiter, Turns } from "../shared-state.ts";
import type { McpCall, ToolReply } from "./call.ts";

export interface Mcp {
  /**
   * `read` turns the reply into a value. If it throws, the reply is an error and is not cached; it may throw a
   * `SourceError` to say of which kind. Rejects with a `SourceError`, or with the signal's reason.
   */
  call<Value>(call: McpCall, read: (reply: ToolReply) => Value): Promise<Value>;
  /** Drops the calls still running, so that the process can end. */
  close(): void;
}

const DEFAULT_TIMEOUT_MS = 15_000;
const WAIT_IN_LINE_MS = 30_000;
const LONGEST_REPLY = 2_000_000;

const passingFaults = retry(
  handleWhen((error) => error instanceof SourceError && ["busy", "timeout"].includes(error.failure)),
  { maxAttempts: 2, backoff: new ExponentialBackoff({ initialDelay: 200, maxDelay: 2000 }) },
);

/** The one way to call tools on outside MCP servers, over Streamable HTTP. */
export function createMcp(dependencies: {
  config: Config;
  cache: Cache;
  limiter: Limiter;
  turns?: Turns;
  clock: Clock;
  log: Log;
}): Mcp {
  const { config, cache, limiter, turns = memoryTurns(), clock, log } = dependencies;
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const breakers = new Map<string, Breaker>();
  const inTurn = createPace(limiter, turns, closing.signal);
  const running = new Map<string, Promise<ToolReply>>();

  async function attempt(call: McpCall, read: (reply: ToolReply) => unknown): Promise<ToolReply> {
    const { name, callsPerMinute, oneSession, timeoutMs = DEFAULT_TIMEOUT_MS } = call.server;
    if (callsPerMinute && (await limiter.spend(`source:${name}`, 1, callsPerMinute, 60)) > 0) {
      throw new SourceError("capped", `${name} has been asked too often this minute`);
    }
    const { callOnce } = await import("./session.ts");
    closing.signal.throwIfAborted();
    const service = { name, atOnce: oneSession ? 1 : undefined, timeoutMs: WAIT_IN_LINE_MS };
    const reply = await inTurn({ service }, () => callOnce(call, config, timeoutMs, closing.signal));
    try {
      if (reply.text.length > LONGEST_REPLY) throw new RangeError();
      read(reply);
      return reply;
    } catch (error) {
      throw error instanceof SourceError ? error : new SourceError("nonsense", `${name} sent nonsense`);
    }
  }

  async function ask(call: McpCall, key: string, read: (reply: ToolReply) => unknown): Promise<ToolReply> {
    const { name, url, token } = call.server;
    const breaker = breakers.get(`${url} ${token}`) ?? createBreaker(clock);
    breakers.set(`${url} ${token}`, breaker);
    if (breaker.isResting()) throw new SourceError("resting", `${name} failed a moment ago`);
    try {
      const reply = await passingFaults.execute(() => attempt(call, read), closing.signal);
      breaker.succeeded();
      if (call.freshSeconds > 0) {
        await cache
          .set(key, JSON.stringify(reply), call.freshSeconds)
          .catch((err) => log.warn({ err }, "A reply could not be cached"));
      }
      return reply;
    } catch (error) {
      if (error instanceof SourceError && !closing.signal.aborted) {
        breaker.failed(error);
        log.info({ service: name, failure: error.failure }, error.message);
      }
      throw error;
    }
  }

  return {
    async call(call, read) {
      const { server, tool, args, signal } = call;
      if (!server.tools.includes(tool))
        throw new SourceError("rejected", `${tool} may not be called on ${server.name}`);
      if (config.CARAVAN_OFFLINE) throw new SourceError("offline", `${server.name} is not called when offline`);
      signal?.throwIfAborted();
      const key = `mcp:${JSON.stringify([server.url, tool, args])}`;
      const kept = call.freshSeconds > 0 ? await cache.get(key).catch(() => undefined) : undefined;
      if (kept) return read(JSON.parse(kept));

      const asking = running.get(key) ?? ask(call, key, read).finally(() => running.delete(key));
      running.set(key, asking);
      const reply = await within(asking, Infinity, signal);
      if (reply === LATE) throw new SourceError("timeout", `${server.name} did not answer in time`);
      return read(reply);
    },
    close: () => closing.abort(),
  };
}
