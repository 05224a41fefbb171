import type { Clock } from "../../clock.ts";
import type { SourceError } from "./source-error.ts";

const FAILURES_TO_OPEN = 3;
const REST_MS = 30_000;
const LONGEST_REST_MS = 3_600_000;

/** Keeps one failing host from being asked, and so from slowing plans. */
export function createBreaker(clock: Clock) {
  let failures = 0;
  let refusals = 0;
  let restsUntilMs = 0;
  let causeMayPass = true;
  const now = () => clock().getTime();

  return {
    isResting: () => now() < restsUntilMs,
    /** What is left of the rest, and whether its cause may be gone by then. */
    rest: () => ({ retryAfterMs: Math.max(0, restsUntilMs - now()), mayPass: causeMayPass }),
    succeeded(): void {
      failures = 0;
      refusals = 0;
    },
    failed({ failure, retryAfterMs, mayPass }: SourceError): void {
      if (failure === "rejected" || failure === "capped" || failure === "resting") return;
      causeMayPass = mayPass;
      const unreachable = failure === "unreachable";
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
