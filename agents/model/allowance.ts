import type { Config } from "../../src/config.ts";
import type { Log } from "../../src/log/log.ts";
import { DAY_SECONDS } from "../../src/sources/http/call.ts";
import type { Limiter } from "../../src/sources/shared-state.ts";
import type { Call } from "../../src/specialists/contract.ts";

/** What some work may still spend. Every request counts, a refused one too, and `ms` is the model's own time. */
export interface Allowance {
  calls: number;
  ms: number;
}

const MOST_CALLS = 4;

export const timeoutMsOf = (config: Config): number => config.MODEL_TIMEOUT_SECONDS * 1000;
export const wholeAllowance = (config: Config): Allowance => ({ calls: MOST_CALLS, ms: timeoutMsOf(config) });

const plans = new WeakMap<Call, Allowance>();

/** The one allowance of all the steps that stand before a plan's card. */
export function allowanceOfPlan(config: Config, call: Call): Allowance {
  const allowance = plans.get(call) ?? wholeAllowance(config);
  plans.set(call, allowance);
  return allowance;
}

const NO_CAP = Number.MAX_SAFE_INTEGER;

/**
 * Sets tokens aside under both daily caps, so that calls side by side cannot overrun them. Returns the function that
 * corrects the count once the real one is known, or undefined if a cap has been reached.
 */
export async function reserveTokens(
  { config, limiter, log }: { config: Config; limiter: Limiter; log: Log },
  caller: string,
  tokens: number,
) {
  const [own, all] = [`model-tokens:${caller}`, "model-tokens"];
  const isGranted = async (key: string, points: number, cap = NO_CAP) =>
    (await limiter.spend(key, points, cap, DAY_SECONDS)) === 0;
  if (await isGranted(own, tokens, config.MODEL_DAILY_TOKENS_PER_USER)) {
    if (await isGranted(all, tokens, config.MODEL_DAILY_TOKENS)) {
      return (used: number) => Promise.all([own, all].map((key) => isGranted(key, used - tokens)));
    }
    await isGranted(own, -tokens);
  }
  log.info("A daily cap on model tokens has been reached, so the rules serve");
  return undefined;
}
