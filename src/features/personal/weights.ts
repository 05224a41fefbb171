import { z } from "zod";
import { Fact, idOf, isNeed } from "./facts.ts";

const HALF_LIFE_MS = 180 * 86_400_000;
const HEAVIEST = 5;
const FORGOTTEN_BELOW = 0.1;
const MOST_FACTS = 40;

/** Said once, a fact shapes plans for half a year. One swap is no pattern, and two are. */
export const WEIGHT = { said: 1, swapped: 0.3, shapesPlans: 0.5 };

export const Weighed = z.object({ fact: Fact, weight: z.number(), atMs: z.number() });
export type Weighed = z.infer<typeof Weighed>;

/** As they stand at a moment, heaviest first, and of equals the latest. A diet or access need never fades. */
export const weighedAt = (facts: Weighed[], atMs: number): Weighed[] =>
  facts
    .map(({ fact, weight, atMs: then }) => {
      const kept = isNeed(fact) ? 1 : 0.5 ** (Math.max(0, atMs - then) / HALF_LIFE_MS);
      return { fact, weight: weight * kept, atMs };
    })
    .filter(({ weight }) => weight >= FORGOTTEN_BELOW)
    .sort((a, b) => b.weight - a.weight);

function areRivals(a: Fact, b: Fact): boolean {
  if (a.kind !== b.kind)
    return a.value === b.value && [a, b].every(({ kind }) => kind === "like" || kind === "dislike");
  return a.value !== b.value && (a.kind === "home" || a.kind === "pace" || a.kind === "budgetLevel");
}

/** Adds weight to a fact, and takes twice as much from any that it contradicts, so that a change of mind tells. */
export function strengthened(facts: Weighed[], fact: Fact, weight: number, atMs: number): Weighed[] {
  const now = weighedAt(facts, atMs);
  const before = now.find((other) => idOf(other.fact) === idOf(fact));
  const others = now
    .filter((other) => other !== before)
    .map((other) => (areRivals(other.fact, fact) ? { ...other, weight: other.weight - 2 * weight } : other));
  const all = weighedAt([{ fact, weight: Math.min(HEAVIEST, (before?.weight ?? 0) + weight), atMs }, ...others], atMs);
  return all.filter((one, at) => at < MOST_FACTS || isNeed(one.fact));
}

/** The facts that are weighty enough to act on, with no two at odds. */
export function trusted(facts: Weighed[], atMs: number): Fact[] {
  const weighty = weighedAt(facts, atMs).filter(({ weight }) => weight >= WEIGHT.shapesPlans);
  return weighty
    .map(({ fact }) => fact)
    .filter((fact, at, all) => !all.slice(0, at).some((heavier) => areRivals(heavier, fact)));
}
