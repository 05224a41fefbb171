import { z } from "zod";
import { Fact, isNeed } from "../../actions/fact.ts";

const HALF_LIFE_MS = 180 * 86_400_000;
const HEAVIEST = 5;
const FORGOTTEN_BELOW = 0.1;
const MOST_FACTS = 40;

/** Said once, a fact shapes plans for half a year. One trip's origin is no home, and two trips' is. */
export const WEIGHT = { said: 1, setOutFrom: 0.3, shapesPlans: 0.5 };

export const Weighed = z.object({ fact: Fact, weight: z.number(), atMs: z.number() });
export type Weighed = z.infer<typeof Weighed>;

const areSame = (a: Fact, b: Fact) => a.kind === b.kind && a.value === b.value;

function areRivals(a: Fact, b: Fact): boolean {
  if (a.kind !== b.kind)
    return a.value === b.value && [a, b].every(({ kind }) => kind === "like" || kind === "dislike");
  return a.value !== b.value && (a.kind === "home" || a.kind === "pace" || a.kind === "budgetLevel");
}

/** A need never fades. */
const weightAt = ({ fact, weight, atMs: then }: Weighed, atMs: number) =>
  weight * (isNeed(fact) ? 1 : 0.5 ** (Math.max(0, atMs - then) / HALF_LIFE_MS));

/** As they stand at a moment, heaviest first. Of two that are the same or at odds, only the heavier is there. */
export const weighedAt = (facts: Weighed[], atMs: number): Weighed[] =>
  facts
    .map((one) => ({ fact: one.fact, weight: weightAt(one, atMs), atMs }))
    .filter(({ weight }) => weight >= FORGOTTEN_BELOW)
    .sort((a, b) => b.weight - a.weight)
    .filter(
      ({ fact }, at, all) =>
        !all.slice(0, at).some((other) => areSame(other.fact, fact) || areRivals(other.fact, fact)),
    );

/** Adds weight to a fact. One that is said outright ends any that it contradicts. The others are left untouched. */
export function strengthened(facts: Weighed[], fact: Fact, weight: number, atMs: number): Weighed[] {
  const isSame = (other: Weighed) => areSame(other.fact, fact);
  const before = Math.max(0, ...facts.filter(isSame).map((other) => weightAt(other, atMs)));
  const others = facts.filter(
    (other) =>
      !isSame(other) &&
      !(weight >= WEIGHT.said && areRivals(other.fact, fact)) &&
      weightAt(other, atMs) >= FORGOTTEN_BELOW,
  );
  const all = [{ fact, weight: Math.min(HEAVIEST, before + weight), atMs }, ...others];
  return all.filter((one, at) => at < MOST_FACTS || isNeed(one.fact));
}

/** The facts that are weighty enough to act on. */
export const trusted = (facts: Weighed[], atMs: number): Fact[] =>
  weighedAt(facts, atMs).flatMap(({ fact, weight }) => (weight >= WEIGHT.shapesPlans ? [fact] : []));
