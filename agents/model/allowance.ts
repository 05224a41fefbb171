import type { Config } from "../../src/config.ts";
import { DAY_SECONDS } from "../../src/sources/http/call.ts";
import type { Limiter } from "../../src/sources/shared-state.ts";

/** What some work may still spend. Every request counts, a refused one too, and `tokens` are those written. */
export interface Allowance {
  calls: number;
  tokens: number;
  ms: number;
}

const NO_CAP = Number.MAX_SAFE_INTEGER;

/**
 * Sets tokens aside under both daily caps, so that calls side by side cannot overrun them. Returns the function that
 * corrects the count once the real one is known, or undefined if a cap has been reached.
 */
export async function reserveTokens(config: Config, limiter: Limiter, caller: string, tokens: number) {
  const [own, all] = [`model-tokens:${caller}`, "model-tokens"];
  const isGranted = async (key: string, points: number, cap = NO_CAP) =>
    (await limiter.spend(key, points, cap, DAY_SECONDS)) === 0;
  if (!(await isGranted(own, tokens, config.MODEL_DAILY_TOKENS_PER_USER))) return undefined;
  if (await isGranted(all, tokens, config.MODEL_DAILY_TOKENS)) {
    return (used: number) => Promise.all([own, all].map((key) => isGranted(key, used - tokens)));
  }
  await isGranted(own, -tokens);
  return undefined;
}
