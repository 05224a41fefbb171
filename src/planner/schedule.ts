import type { Brief, Outcome } from "../trip/brief.ts";
import { withinCaps } from "./amounts.ts";
import { explain } from "./conflict.ts";
import { gainsAlone, LIFT } from "./fairness.ts";
import { withLesserKnownFirst } from "./lesser-known.ts";
import { accountOf } from "./omissions.ts";
import { withTastesAtTheirBases } from "./other-bases.ts";
import { outstayedIn } from "./pacing.ts";
import { PROBE_EFFORT, solve } from "./solve.ts";
import { withoutPraiseOfMeat, withTastesOnOffer } from "./tastes.ts";
import { replan } from "./underway/replan.ts";

/**
 * The best trip found for a brief, or the wishes that stand in its way. One brief always gives one answer.
 * A `lift` of 0 maximises only the sum of a group's satisfaction.
 */
export function schedule(given: Brief, { lift = LIFT } = {}): Outcome {
  const asked = withTastesAtTheirBases(given);
  const { previous, underway } = asked;
  const open = withinCaps(withLesserKnownFirst(withoutPraiseOfMeat(asked)));
  if (previous && underway) return replan(open, previous, underway, (left) => schedule(left, { lift }));
  const brief = withTastesOnOffer(open);
  const probe = (each: Brief) => solve(each, { lift, alone: new Map() }, PROBE_EFFORT);
  const thorough = solve(brief, { lift, alone: gainsAlone(brief, (own) => probe(own).plan) }, 1);
  // A remedy is proved by a probe, so whatever a probe can plan must never be refused.
  const solution = thorough.plan || thorough.isHopeless ? thorough : probe(brief);
  const { plan } = solution;
  if (!plan) return { status: "infeasible", conflict: explain(brief, solution, probe) };
  const outstayed = outstayedIn(plan, brief);
  return {
    status: "ok",
    plan: { ...plan, ...accountOf(plan, asked), ...(outstayed.length > 0 && { outstayed }) },
  };
}
