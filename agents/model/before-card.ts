import { z } from "zod";
import type { Cache } from "../../src/sources/shared-state.ts";
import type { Call } from "../../src/specialists/contract.ts";
import type { Allowance } from "./allowance.ts";

const BEFORE_CARD: Allowance = { calls: 2, tokens: 400, ms: 8500 };
const HANDOVER_SECONDS = 30;

const Left = z.object({ calls: z.number(), tokens: z.number(), ms: z.number() });

/**
 * The one allowance of all that stands between a message and its card. Reading and planning are separate jobs, perhaps
 * on separate workers, so what the reader leaves is handed over through the cache.
 */
export function createCardAllowance(cache: Cache) {
  const keyOf = ({ caller }: Call) => `model-allowance:${caller}`;
  const plans = new WeakMap<Call, Promise<Allowance>>();
  const whole = (): Allowance => ({ ...BEFORE_CARD });
  const handOver = (call: Call, left: Allowance) => cache.set(keyOf(call), JSON.stringify(left), HANDOVER_SECONDS);

  async function takeOver(call: Call): Promise<Allowance> {
    const left = await cache.get(keyOf(call));
    if (!left) return whole();
    await handOver(call, whole());
    return Left.parse(JSON.parse(left));
  }

  return {
    whole,
    handOver,
    /** The same for every step of one plan. */
    ofPlan(call: Call): Promise<Allowance> {
      const allowance = plans.get(call) ?? takeOver(call);
      plans.set(call, allowance);
      return allowance;
    },
  };
}

export type CardAllowance = ReturnType<typeof createCardAllowance>;
