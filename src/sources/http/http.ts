import { createHash } from "node:crypto";
import { setMaxListeners } from "node:events";
import { gunzipSync, gzipSync } from "node:zlib";
import { ConstantBackoff, handleWhen, retry } from "cockatiel";
import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import type { Log } from "../../log/log.ts";
import { LATE, within } from "../deadline.ts";
import { memoryTurns } from "../memory-state.ts";
import type { Cache, Limiter, Turns } from "../shared-state.ts";
import { type Breaker, createBreaker } from "./breaker.ts";
import type { Call } from "./call.ts";
import { createPace } from "./pace.ts";
import { SourceError } from "./source-error.ts";
import { addressOf, createWire } from "./wire.ts";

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
  turns?: Turns;
  clock: Clock;
  log: Log;
}

/** How long a fresh reply is waited for when there is a stale one to serve. */
const SHORT_WAIT_MS = 400;

const isPassing = (error: unknown) => error instanceof SourceError && error.failure === "busy" && !error.retryAfterMs;
const onceMore = retry(handleWhen(isPassing), { maxAttempts: 1, backoff: new ConstantBackoff(300) });

const keyOf = (call: Call): string =>
  `http:${createHash("sha256")
    .update(JSON.stringify([addressOf(call), call.headers, call.json, call.form]))
    .digest("base64url")}`;

/** The one way out to sources of travel data. Its calls reject with a `SourceError`, or with the signal's reason. */
export function createHttp({ config, cache, limiter, turns = memoryTurns(), clock, log }: Dependencies): Http {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const send = createWire(config, closing.signal);
  const breakers = new Map<string, Breaker>();
  const inTurn = createPace(limiter, turns, closing.signal);
  const running = new Map<string, Promise<Buffer>>();

  function breakerOf({ service, url }: Call): Breaker {
    // One host may run several servers, each under its own first folder.
    const { origin, pathname } = new URL(url);
    const host = `${service.name} ${service.key} ${origin}${/^\/[a-z_-]*/i.exec(pathname)}`;
    const breaker = breakers.get(host) ?? createBreaker(clock);
    breakers.set(host, breaker);
    return breaker;
  }

  async function download(call: Call, key: string, read: (body: Buffer) => unknown) {
    const { service, freshSeconds, staleSeconds = 0 } = call;
    const breaker = breakerOf(call);
    const refuseIfResting = () => {
      if (!breaker.isResting()) return;
      throw new SourceError("resting", `${service.name} failed a moment ago`, breaker.rest());
    };
    const attempt = async () => {
      refuseIfResting();
      const body = await send(call);
      try {
        read(body);
        return body;
      } catch (error) {
        throw error instanceof SourceError ? error : new SourceError("nonsense", `${service.name} sent nonsense`);
      }
    };
    let passingFaults = 0;
    // A failure is noted before the turn is given up, so that whoever is next does not run into it.
    const watched = () =>
      attempt().catch((error) => {
        if (error instanceof SourceError && error.failure !== "resting" && !closing.signal.aborted) {
          if (!isPassing(error) || ++passingFaults > 1) breaker.failed(error);
          const level = error.failure === "denied" ? "warn" : "info";
          log[level]({ service: service.name, failure: error.failure }, error.message);
        }
        throw error;
      });
    refuseIfResting();
    const body = await onceMore.execute(() => inTurn(call, watched));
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

    const hurried = kept !== undefined && !call.urgency;
    // Background work does not share the fate of a request that would soon give up its place in line.
    const sameAs = `${key} ${Boolean(call.urgency)}`;
    const fetching = running.get(sameAs) ?? download(call, key, read).finally(() => running.delete(sameAs));
    running.set(sameAs, fetching);
    try {
      const body = await within(fetching, hurried ? SHORT_WAIT_MS : Infinity, signal);
      if (body === LATE) throw new SourceError("timeout", `${service.name} is slow`);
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

/** The same way out, for background work. */
export const inBackground = (http: Http, urgency: () => number): Http => ({
  ...http,
  json: (call, read) => http.json({ ...call, urgency }, read),
});
