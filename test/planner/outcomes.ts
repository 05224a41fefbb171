import { expect } from "vitest";
import { schedule } from "../../src/planner/schedule.ts";
import type { Brief, Conflict } from "../../src/trip/brief.ts";
import { type Day, itemsOf, type Plan } from "../../src/trip/plan.ts";
import { verify } from "../../src/trip/verify/verify.ts";

/** The brief's plan, which must exist and pass the verifier. */
export function planFor(brief: Brief): Plan {
  const outcome = schedule(brief);
  if (outcome.status !== "ok") throw new Error(`No plan: ${JSON.stringify(outcome.conflict.clashes)}`);
  expect(verify(outcome.plan, brief)).toEqual([]);
  return outcome.plan;
}

export function conflictOf(brief: Brief): Conflict {
  const outcome = schedule(brief);
  if (outcome.status === "ok") throw new Error("There is a plan.");
  return outcome.conflict;
}

export const stopNames = (days: Day[]) => itemsOf(days, "visit", "meal").flatMap(({ place }) => place?.name ?? []);
export const clock = (instant: string) => instant.slice(11, 16);
export const sight = (name: string) => ({ kind: "sight" as const, name });
