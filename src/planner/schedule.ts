import type { Brief, Outcome } from "../trip/brief.ts";
import { explain } from "./conflict.ts";
import { LIFT } from "./fairness.ts";
import { omissionsOf } from "./omissions.ts";
import { solve } from "./solve.ts";

const PROBE_EFFORT = 0.15;

/**
 * The best trip found for a brief, or the wishes that stand in its way. One brief always gives one answer.
 * A `lift` of 0 maximises only the sum of a group's satisfaction.
 */
export function schedule(brief: Brief, { lift = LIFT } = {}): Outcome {
  const solution = solve(brief, lift, 1);
  if (solution.plan) return { status: "ok", plan: { ...solution.plan, omitted: omissionsOf(solution.plan, brief) } };
  return { status: "infeasible", conflict: explain(brief, solution, (eased) => solve(eased, lift, PROBE_EFFORT)) };
}
