import type { Place } from "../../trip/place.ts";
import type { Item, ItemOf } from "../../trip/plan.ts";
import { instantOf, upToFive } from "../clock.ts";
import type { Call, Calls } from "./calls.ts";
import { beginsAt, endsAt } from "./present.ts";

/** A transfer that is not yet timed, with its toll in points. It has no item where there is no way to go. */
export interface Hop {
  item?: ItemOf<"transfer">;
  minutes: number;
  toll: number;
}

/** A way through some of the day's calls. */
export interface Round {
  steps: { call: Call; hop: Hop; start: number; freeFrom: number }[];
  here: Place | undefined;
  now: number;
  /** How many of the fixed calls it has made. */
  fixed: number;
  points: number;
  cost: number;
}

export interface Ground {
  hop(from: Place | undefined, to: Place | undefined): Hop | undefined;
  price(item: Item | undefined): number;
  /** The most that the rest of the day may cost. */
  money: number;
  /** What the party did last. */
  last: Item | undefined;
}

const BEAM = 120;
const SAME_TIME = 25;
const SAME_ORDER = 12;
const POINTS_A_MINUTE_WAITED = 0.03;
const OVER_BUDGET = 10_000;

const purposeOf = (item?: Item) => (item?.type === "free" ? item.purpose : item?.type);

/** Nobody sees sights with a suitcase, or once the day is done. */
function isRoomBetween(before: Item | undefined, after: Item | undefined): boolean {
  const [was, next] = [purposeOf(before), purposeOf(after)];
  if (was === "stay" || was === "departure" || next === "arrival") return false;
  if (was === "bags") return next !== undefined && next !== "journey" && next !== "departure";
  return !((was === "journey" || was === "arrival") && next === "bags");
}

/** The best round that makes every fixed call, by a beam search. Undefined where those alone cannot be made. */
export function bestRound(
  { fixed, optional, mostSights }: Calls,
  ground: Ground,
  here: Place | undefined,
  now: number,
): Round | undefined {
  /** The round with one more call: as soon as it can be, and at its usual time. */
  function onTo(round: Round, call: Call, isFixed = false): Round[] {
    const [item] = call.items;
    const hop = ground.hop(round.here, beginsAt(item));
    if (!hop) return [];
    const [boarding, alighting] = call.margins ?? [0, 0];
    const arrives = round.now + hop.minutes + boarding;
    const open = call.starts.filter(([, last]) => arrives <= last);
    const { usual } = call;
    const isOnTime =
      usual !== undefined && usual >= arrives && open.some(([first, last]) => first <= usual && usual <= last);
    const tidy = item.type === "stay" ? arrives : upToFive(arrives);
    const soonest = open.slice(0, 1).map(([first, last]) => (arrives <= first ? first : Math.min(last, tidy)));
    const previous = round.steps.at(-1)?.call.items[0];
    const isInOrder = !previous || instantOf(previous.start) <= instantOf(item.start);
    const cost = [hop.item, ...call.items].reduce((sum, one) => sum + ground.price(one), round.cost);
    return [...new Set([...soonest, ...(isOnTime ? [usual] : [])])].map((start) => ({
      steps: [...round.steps, { call, hop, start, freeFrom: round.now }],
      here: endsAt(item) ?? round.here,
      now: start + call.minutes + alighting,
      fixed: round.fixed + Number(isFixed),
      cost,
      points:
        round.points +
        call.worth -
        hop.toll +
        (start === usual ? SAME_TIME : 0) -
        (isInOrder ? 0 : SAME_ORDER) -
        (isFixed || item.type === "meal" ? 0 : POINTS_A_MINUTE_WAITED * (start - arrives)),
    }));
  }

  function finished(round: Round | undefined): Round | undefined {
    const next = round && fixed[round.fixed];
    return round && next ? finished(onTo(round, next, true)[0]) : round;
  }

  function longer(round: Round): Round[] {
    const next = fixed[round.fixed];
    const made = round.steps.map(({ call }) => call);
    const leg = made.filter(({ items }) => items[0].type === "journey").length;
    const keys = new Set(made.flatMap((call) => call.keys));
    const isFull = made.filter((call) => call.items[0].type === "visit" && call.keys.length > 0).length >= mostSights;
    const hasRoom = isRoomBetween(fixed[round.fixed - 1]?.items[0] ?? ground.last, next?.items[0]);
    const open = optional.filter(
      (call) =>
        hasRoom &&
        call.leg === leg &&
        !call.keys.some((key) => keys.has(key)) &&
        !(isFull && call.items[0].type === "visit"),
    );
    return [...open.flatMap((call) => onTo(round, call)), ...(next ? onTo(round, next, true) : [])];
  }

  const worthOf = ({ points, cost }: Round) => points - (cost > ground.money ? OVER_BUDGET : 0);
  let beam: Round[] = [{ steps: [], here, now, fixed: 0, points: 0, cost: 0 }];
  let best = finished(beam[0]);
  while (best && beam.length > 0) {
    const rounds = beam.flatMap(longer).flatMap((round) => {
      const whole = finished(round);
      return whole ? [{ round, whole }] : [];
    });
    for (const { whole } of rounds) if (worthOf(whole) > worthOf(best)) best = whole;
    // A round that has used less of the day has more to gain.
    const promise = ({ round, whole }: (typeof rounds)[number]) => worthOf(whole) - 3 * (round.now - now);
    beam = rounds
      .sort((a, b) => promise(b) - promise(a))
      .slice(0, BEAM)
      .map(({ round }) => round);
  }
  return best;
}

/** A round as a day's items. `iso` writes an instant on the clock of a place. */
export function itemsOfRound({ steps }: Round, iso: (instant: number, at?: Place) => string): Item[] {
  return steps.flatMap(({ call, hop, start, freeFrom }) => {
    const [first] = call.items;
    const at = (instant: number) => iso(instant, beginsAt(first));
    const leaves =
      first.type === "stay" ? freeFrom : Math.max(freeFrom, start - (call.margins?.[0] ?? 0) - upToFive(hop.minutes));
    const shift = start - instantOf(first.start);
    const moved = call.items.map((item, index): Item => {
      if (item.type === "journey" || (call.margins && shift === 0)) return item;
      if (item.type === "stay") return { ...item, start: at(start) };
      const end = index === call.items.length - 1 ? start + call.minutes : instantOf(item.end) + shift;
      return { ...item, start: at(instantOf(item.start) + shift), end: at(end) };
    });
    const eaten = (isOnBoard: boolean, instant: number) =>
      (call.eaten ?? []).flatMap((one) =>
        one.isOnBoard === isOnBoard ? { ...one.meal, start: at(instant), end: at(instant) } : [],
      );
    const transfer = hop.item ? [{ ...hop.item, start: at(leaves), end: at(leaves + hop.minutes) }] : [];
    return [...eaten(false, leaves), ...transfer, ...eaten(true, start), ...moved];
  });
}
