import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { type BulkheadPolicy, bulkhead, ConstantBackoff, handleWhen, isBulkheadRejectedError, retry } from "cockatiel";
import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import type { Log } from "../../log/log.ts";
import { LATE, within } from "../deadline.ts";
import type { Cache, Limiter } from "../shared-state.ts";
import { type Breaker, createBreaker } from "./breaker.ts";
import { type Call, DAY_SECONDS, type Service } from "./call.ts";
import { SourceError } from "./source-error.ts";
import { addressOf, createWire, DEFAULT_TIMEOUT_MS } from "./wire.ts";

export interface Http {
  /**
   * `read` turns the parsed body into a value, as a zod schema's `parse` does. If it throws, the reply is an error and
   * is not cached; it may throw a `SourceError` to say of which kind.
   */
  json<Value>(call: Call, read: (body: unknown) => Value): Promise<Value>;
  /** `check` throws if the bytes are not what was asked for. */
  bytes(call: Call, check?: (body: Buffer) => void): Promise<Buffer>;
  /** Drops the fetches still running, so that the process can end. */
  close(): void;
}

interface Dependencies {
  config: Config;
  cache: Cache;
  limiter: Limiter;
  clock: Clock;
  log: Log;
}

/** How long to wait when there is a stale reply to serve, or when the host could not be reached last time. */
const SHORT_WAIT_MS = 400;
const WAITING_FOR_EACH = 30;

const onceMore = retry(
  handleWhen((error) => error instanceof SourceError && error.failure === "busy" && !error.retryAfterMs),
  { maxAttempts: 1, backoff: new ConstantBackoff(300) },
);

const keyOf = (call: Call): string =>
  `http:${createHash("sha256")
    .update(JSON.stringify([addressOf(call), call.headers, call.json, call.form]))
    .digest("base64url")}`;

/** The one way out to sources of travel data. Its calls reject with a `SourceError`, or with the signal's reason. */
export function createHttp({ config, cache, limiter, clock, log }: Dependencies): Http {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const send = createWire(config, closing.signal);
  const breakers = new Map<string, Breaker>();
  const queues = new Map<string, BulkheadPolicy>();
  const running = new Map<string, Promise<Buffer>>();

  function breakerOf({ service, url }: Call): Breaker {
    // One host may run several servers, each under its own first folder.
    const { origin, pathname } = new URL(url);
    const host = `${service.name} ${service.key} ${origin}${/^\/[a-z_-]*/i.exec(pathname)}`;
    const breaker = breakers.get(host) ?? createBreaker(clock);
    breakers.set(host, breaker);
    return breaker;
  }

  async function takeTurn({ service, cost = 1 }: Call): Promise<void> {
    const { name, rate, dailyCap, timeoutMs = DEFAULT_TIMEOUT_MS } = service;
    for (let waitedMs = 0; rate; ) {
      const waitMs = await limiter.spend(`source:${name}`, 1, rate.requests, rate.seconds);
      if (waitMs === 0) break;
      waitedMs += waitMs;
      if (waitedMs > timeoutMs) throw new SourceError("capped", `${name} has too many requests waiting`);
      await setTimeout(waitMs, undefined, { signal: closing.signal });
    }
    if (dailyCap === 0 || (dailyCap && (await limiter.spend(`source-day:${name}`, cost, dailyCap, DAY_SECONDS)) > 0)) {
      throw new SourceError("capped", `${name} has reached its daily cap of ${dailyCap}`);
    }
  }

  async function inQueue({ name, atOnce }: Service, work: () => Promise<Buffer>): Promise<Buffer> {
    if (!atOnce) return work();
    const queue = queues.get(name) ?? bulkhead(atOnce, atOnce * WAITING_FOR_EACH);
    queues.set(name, queue);
    return queue.execute(work).catch((error) => {
      throw isBulkheadRejectedError(error) ? new SourceError("capped", `${name} has too many requests waiting`) : error;
    });
  }

  async function download(call: Call, key: string, read: (body: Buffer) => unknown) {
    const { service, freshSeconds, staleSeconds = 0 } = call;
    const breaker = breakerOf(call);
    const attempt = async () => {
      if (breaker.isResting()) throw new SourceError("resting", `${service.name} failed a moment ago`);
      await takeTurn(call);
      const body = await send(call, breaker.wasUnreachable());
      try {
        read(body);
        return body;
      } catch (error) {
        throw error instanceof SourceError ? error : new SourceError("nonsense", `${service.name} sent nonsense`);
      }
    };
    try {
      const body = await inQueue(service, () => onceMore.execute(attempt));
      breaker.succeeded();
      if (freshSeconds > 0) {
        await cache
          .set(
            key,
            `${clock().getTime()} ${gzipSync(body, { level: 1 }).toString("base64")}`,
            freshSeconds + staleSeconds,
          )
          .catch((error) => log.warn({ err: error }, "A reply could not be cached"));
      }
      return body;
    } catch (error) {
      if (error instanceof SourceError && error.failure !== "resting" && !closing.signal.aborted) {
        breaker.failed(error);
        log[error.failure === "denied" ? "warn" : "info"](
          { service: service.name, failure: error.failure },
          error.message,
        );
      }
      throw error;
    } finally {
      running.delete(key);
    }
  }

  async function recall<Value>(call: Call, key: string, read: (body: Buffer) => Value) {
    try {
      const entry = call.freshSeconds > 0 ? await cache.get(key) : undefined;
      if (!entry) return undefined;
      const ageSeconds = (clock().getTime() - Number.parseInt(entry, 10)) / 1000;
      if (ageSeconds > call.freshSeconds + (call.staleSeconds ?? 0)) return undefined;
      const body = gunzipSync(Buffer.from(entry.slice(entry.indexOf(" ") + 1), "base64"));
      return { value: read(body), fresh: ageSeconds < call.freshSeconds };
    } catch {
      // The cache is down, or holds what a newer reader cannot use.
      return undefined;
    }
  }

  async function get<Value>(call: Call, read: (body: Buffer) => Value): Promise<Value> {
    const { service, signal } = call;
    if (config.CARAVAN_OFFLINE) throw new SourceError("offline", `${service.name} is not called when offline`);
    signal?.throwIfAborted();
    const key = keyOf(call);
    const kept = await recall(call, key, read);
    if (kept?.fresh) return kept.value;

    const hurried = kept !== undefined || breakerOf(call).wasUnreachable();
    const fetching = running.get(key) ?? download(call, key, read);
    running.set(key, fetching);
    try {
      const body = await within(fetching, hurried ? SHORT_WAIT_MS : Infinity, signal);
      if (body === LATE) throw new SourceError("unreachable", `${service.name} cannot be reached`);
      return read(body);
    } catch (error) {
      if (kept) return kept.value;
      throw error;
    }
  }

  return {
    json: (call, read) => get(call, (body) => read(JSON.parse(body.toString()))),
    bytes: (call, check) =>
      get(call, (body) => {
        check?.(body);
        return body;
      }),
    close: () => closing.abort(),
  };
}
