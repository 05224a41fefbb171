import type { Clock } from "../../clock.ts";
import type { SourceError } from "./source-error.ts";

const FAILURES_TO_OPEN = 3;
const REST_MS = 30_000;
const LONGEST_REST_MS = 3_600_000;
/** After this long, a host that could not be reached gets a fresh start. */
const FORGET_MS = 600_000;

/** Keeps one failing host from being asked, and so from slowing plans. */
export function createBreaker(clock: Clock) {
  let failures = 0;
  let refusals = 0;
  let restsUntilMs = 0;
  let unreachable = false;
  const now = () => clock().getTime();

  return {
    isResting: () => now() < restsUntilMs,
    wasUnreachable: () => unreachable && now() < restsUntilMs + FORGET_MS,
    succeeded(): void {
      failures = 0;
      refusals = 0;
      unreachable = false;
    },
    failed({ failure, retryAfterMs }: SourceError): void {
      if (failure === "rejected" || failure === "capped" || failure === "resting") return;
      unreachable = failure === "unreachable";
      const isRefusal = failure === "limited" || failure === "denied";
      if (++failures < FAILURES_TO_OPEN && !unreachable && !isRefusal && !retryAfterMs) return;
      // Some services ban a client that keeps asking. Requests that were sent together count once.
      if (isRefusal && now() >= restsUntilMs) refusals++;
      const restMs = retryAfterMs ?? REST_MS * 2 ** (isRefusal ? Math.max(0, refusals - 1) : 0);
      restsUntilMs = Math.max(restsUntilMs, now() + Math.min(restMs, LONGEST_REST_MS));
    },
  };
}

export type Breaker = ReturnType<typeof createBreaker>;
