import type { Brief, Clash } from "../trip/brief.ts";
import type { Plan } from "../trip/plan.ts";
import { type Pin, type SettledRequest, TRIP_LIMITS } from "../trip/request.ts";
import { daysBetween } from "../trip/time.ts";
import { flesh, type Skeleton, skeletonOf } from "./attempt.ts";
import type { Context } from "./context.ts";
import { fairnessOf, type Weighing } from "./fairness.ts";
import { fillDays } from "./fill-days.ts";
import { habitOf } from "./habit.ts";
import { partyOf } from "./party.ts";
import { createPurse } from "./purse.ts";
import { factsOfStops } from "./return-visits.ts";
import { chooseRoute, pinnedDay, type Share } from "./route.ts";
import { bestFew } from "./sifting.ts";
import { assignWishes, createTown } from "./town.ts";

/** A plan, or what stood in its way: wishes that were not met, or else the cost of the cheapest trip found. */
export type Solution =
  | { plan: Plan }
  | {
      plan?: undefined;
      unmet: Clash[];
      cheapest?: number;
      /** The journeys and rooms alone cost too much, so another search would fare no better. */
      isHopeless?: boolean;
    };

/** The share of a full search that is enough to learn whether a plan exists, and roughly what it holds. */
export const PROBE_EFFORT = 0.15;

/**
 * Money weighs more and more until journeys and rooms leave this many ordinary meals' worth a day for all else,
 * besides the highlights.
 * At the last step nothing but the price counts.
 */
const ECONOMIES = [
  { thrift: 1, fixedThrift: 1, allowance: 3.2 },
  { thrift: 2, fixedThrift: 2, allowance: 2.9 },
  { thrift: 3, fixedThrift: 6, allowance: 2.5 },
  { thrift: 4, fixedThrift: 25, allowance: 2.2 },
  { thrift: 10, fixedThrift: 100, allowance: 1.1 },
  { thrift: 30, fixedThrift: 600, allowance: 0.4 },
  { thrift: 300, fixedThrift: 600, allowance: Number.NEGATIVE_INFINITY },
];

const CROWDED_OUT: Clash["key"][] = ["include", "pins", "days"];
/** Towns in doubt are searched on their own first if they are at most this share of the trip. */
const FEW_TOWNS = 0.25;
const STRAIN_STEP = 3;
const MOST_STRAIN = 800;

function isOutsideTrip(pin: Pin, request: SettledRequest): boolean {
  if (pin.type === "hotel")
    return (pin.date ?? "") >= request.endDate || (pin.checkOut !== undefined && pin.checkOut < request.startDate);
  const date = pin.type === "journey" ? pin.departure.start.slice(0, 10) : pin.date;
  const day = pin.type === "stop" ? pinnedDay(pin, request) : date && daysBetween(request.startDate, date);
  return typeof day === "number" && (day < 0 || day >= request.days);
}

function pastLimits({ request }: Brief, people: number): Clash[] {
  const past = {
    days: request.days > TRIP_LIMITS.days,
    destinations: request.destinations.length > TRIP_LIMITS.cities,
    adults: people > TRIP_LIMITS.travellers,
  };
  return (["days", "destinations", "adults"] as const).filter((key) => past[key]).map((key) => ({ key }));
}

export function solve(brief: Brief, weighing: Weighing, effort: number): Solution {
  const { request } = brief;
  const party = partyOf(brief);
  const refused = pastLimits(brief, party.people);
  if (refused.length > 0) return { unmet: refused };
  const purse = createPurse(brief);
  const towns = factsOfStops(brief).map((facts) => createTown(facts, brief, party, purse));
  const impossible = [
    ...(request.pins ?? [])
      .filter((pin) => isOutsideTrip(pin, request))
      .map((pin): Clash => ({ key: "pins", pin, cause: "outside-trip" })),
    ...assignWishes(towns, brief),
  ];
  if (impossible.length > 0) return { unmet: impossible };

  const fairness = fairnessOf(brief, party, towns, weighing);
  const habit = habitOf(brief, purse);
  const usual: Context = {
    brief,
    request,
    party,
    purse,
    habit: { ...habit, local: undefined },
    fairness,
    thrift: 1,
    effort,
  };
  const sharesBefore = habit.local && chooseRoute({ ...usual, habit }, towns);
  const local = sharesBefore && withinCaps({ ...usual, habit }, sharesBefore);
  if (local?.plan) return local;
  const shares = chooseRoute(usual, towns);
  if (!shares) return { unmet: [{ key: request.cityDays ? "cityDays" : "days" }] };
  const solution = withinCaps(usual, shares);
  // Day trips, journeys and the hotel are chosen before the search, and none of them may be why a wish fails.
  const isCrowded =
    !solution.plan &&
    solution.unmet.some(
      ({ key, cause }) =>
        CROWDED_OUT.includes(key) && (!cause || (cause === "closed" && (brief.origin || towns.length > 1))),
    );
  const pressed = isCrowded ? withinCaps({ ...usual, isPressed: true }, shares, solution.unmet) : undefined;
  return pressed?.plan ? pressed : solution;
}

/** Makes each thing that is over its own cap weigh more, until none is. */
function withinCaps(context: Context, shares: Share[], unmetBefore: Clash[] = []): Solution {
  const solution = withinBudget(context, shares, unmetBefore);
  const over = solution.plan ? context.purse.overCap(solution.plan.days) : [];
  if (over.length === 0) return solution;
  const strain = { ...context.strain };
  for (const category of over) strain[category] = STRAIN_STEP * (strain[category] ?? 1);
  if (Object.values(strain).some((each) => each > MOST_STRAIN)) return { unmet: [{ key: "spendingCaps" }] };
  return withinCaps({ ...context, strain }, shares);
}

/** A local change saves on nothing new. The economy of the plan before is the one under which most of it comes out the same. */
function economyBefore(usual: Context, shares: Share[]) {
  const { previous } = usual.brief;
  const keysOf = (plan: Plan | undefined) =>
    plan?.days.flatMap(({ items }) =>
      items.map(({ type, start, end, cost }) => [type, start, end, cost?.minor].join()),
    ) ?? [];
  const before = new Set(keysOf(previous));
  const likeness = (economy: Partial<Context>) => {
    const context = { ...usual, ...economy, effort: PROBE_EFFORT / 3 };
    const skeleton = skeletonOf(context, shares);
    if ("key" in skeleton) return -2 * before.size;
    const { plan } = flesh(context, skeleton);
    return (
      keysOf(plan).filter((key) => before.has(key)).length -
      (usual.purse.spent(plan.days) > usual.purse.most ? before.size : 0)
    );
  };
  const [economy] = Number.isFinite(usual.purse.most) ? bestFew(ECONOMIES, 1, likeness) : [];
  return { thrift: 1, fixedThrift: 1, ...economy, allowance: Number.NEGATIVE_INFINITY };
}

/**
 * The wishes that fail even when their town is searched alone, with money no object. It spares a long trip the search
 * of its other towns. In doubt are the towns whose wishes failed before, or else all that have any.
 */
function unmetAlone(context: Context, { parts }: Skeleton, unmetBefore: Clash[]): Clash[] {
  const isInDoubt = (wished: Clash["wish"] | Pin) =>
    unmetBefore.length === 0 || unmetBefore.some(({ wish, pin }) => wished === wish || wished === pin);
  const doubtful = parts.filter(({ sojourn: { town } }) =>
    [...town.includes, ...town.pins.map(({ pin }) => pin)].some(isInDoubt),
  );
  if (doubtful.length > FEW_TOWNS * parts.length) return [];
  const carried = { seen: [], earlier: [], satisfaction: new Array(context.fairness.members).fill(0) };
  return doubtful.flatMap(({ sojourn, frames }) => {
    const unmetAt = (effort: number) =>
      fillDays({ ...context, effort }, sojourn, frames, Number.POSITIVE_INFINITY, carried).unmet;
    const unmet = unmetAt(PROBE_EFFORT);
    return unmet.length > 0 && context.effort > PROBE_EFFORT ? unmetAt(context.effort) : unmet;
  });
}

/** The economies that leave enough for the days, in turn, each with its journeys and rooms. */
function* affordable(usual: Context, shares: Share[]): Generator<{ context: Context; skeleton: Skeleton | Clash }> {
  const { most } = usual.purse;
  let barest: Skeleton | Clash | undefined;
  for (const economy of usual.habit.local ? [economyBefore(usual, shares)] : ECONOMIES) {
    const { allowance, ...thrifts } = economy;
    // What the cheapest journeys and rooms leave no room for, no others will.
    if (barest && "parts" in barest && barest.fixedCost + allowance * barest.mealADay > most) continue;
    const context = { ...usual, ...thrifts };
    const skeleton = (economy === ECONOMIES.at(-1) && barest) || skeletonOf(context, shares);
    const kept = ({ mealADay, highlights }: Skeleton) => allowance * mealADay + (allowance > 1 ? highlights : 0);
    const isTooDear = "parts" in skeleton && skeleton.fixedCost + kept(skeleton) > most;
    if (isTooDear) barest ??= skeletonOf({ ...usual, ...ECONOMIES.at(-1) }, shares);
    else yield { context, skeleton };
  }
}

/** One search of the whole trip. Its plan may be over the budget. */
function search(context: Context, skeleton: Skeleton, unmetBefore: Clash[]): Solution {
  const sure = unmetAlone(context, skeleton, unmetBefore);
  if (sure.length > 0) return { unmet: sure };
  const { plan, unmet } = flesh(context, skeleton);
  const journeys = plan.days.flatMap(({ items }) => items.filter(({ type, pinned }) => type === "journey" && pinned));
  const stray = context.request.pins?.find(
    (pin) => pin.type === "journey" && !journeys.some(({ start }) => start === pin.departure.start),
  );
  if (stray) return { unmet: [{ key: "pins", pin: stray, cause: "outside-trip" }] };
  return unmet.length > 0 ? { unmet } : { plan };
}

function withinBudget(usual: Context, shares: Share[], unmetBefore: Clash[]): Solution {
  const { purse } = usual;
  let cheapest: number | undefined;
  let unmet = unmetBefore;
  let failures = 0;
  let isHopeless = true;
  for (const { context, skeleton } of affordable(usual, shares)) {
    if ("key" in skeleton) return { unmet: [skeleton] };
    isHopeless &&= skeleton.fixedCost > purse.most;
    const tried = search(
      skeleton.fixedCost > purse.most ? { ...context, effort: PROBE_EFFORT } : context,
      skeleton,
      unmet,
    );
    if (tried.plan) {
      const cost = purse.spent(tried.plan.days);
      if (cost <= purse.most && purse.keepsBudget(tried.plan.days)) return tried;
      cheapest = Math.min(cost, cheapest ?? cost);
      continue;
    }
    unmet = tried.unmet;
    // Saving money makes no room for a wish, so one more try is enough.
    if (++failures > 1 || unmet.some(({ cause }) => cause)) break;
  }
  return cheapest === undefined ? { unmet, isHopeless } : { unmet: [], cheapest, isHopeless };
}
