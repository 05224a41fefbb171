import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import type { Item, ItemOf, Plan } from "../../trip/plan.ts";
import { isOuting, type Underway } from "../../trip/progress.ts";
import { instantOf } from "../clock.ts";
import type { Context } from "../context.ts";
import { dated } from "../frames.ts";
import { createMover, fareOf, lineOf } from "../moves.ts";
import { hoursOf } from "../opening.ts";
import type { Town } from "../town.ts";
import { callsOf } from "./calls.ts";
import { beginsAt, endsAt, leftAt, type Present } from "./present.ts";
import { bestRound, type Ground, type Hop, itemsOfRound } from "./rounds.ts";

/** In steps of this many minutes, the party is hurried on until it can make its bookings. */
const HURRY_MINUTES = 5;

const keyOf = (from: Place, to: Place) => `${from.id} ${to.id}`;

/** The transfers that a plan already has, which were routed and priced. */
function transfersOf({ days }: Plan): Map<string, ItemOf<"transfer">> {
  const found = new Map<string, ItemOf<"transfer">>();
  let here: Place | undefined;
  let ways: ItemOf<"transfer">[] = [];
  for (const item of days.flatMap(({ items }) => items)) {
    if (item.type === "transfer") ways.push(item);
    const to = beginsAt(item);
    if (!to) continue;
    if (here && ways[0] && ways.length === 1 && !ways[0].detour) found.set(keyOf(here, to), ways[0]);
    [here, ways] = [endsAt(item), []];
  }
  return found;
}

function createHops(context: Context, townAt: (place?: Place) => Town, plan: Plan): Ground["hop"] {
  const known = transfersOf(plan);
  const hops = new Map<string, Hop | undefined>();
  const movers = new Map<Town, ReturnType<typeof createMover>>();

  function hopOf(from: Place, to: Place): Hop | undefined {
    const town = townAt(to);
    const move = movers.get(town) ?? createMover(context, town);
    movers.set(town, move);
    const [way, item] = [move(from, to), known.get(keyOf(from, to))];
    if (item) {
      const minutes = instantOf(item.end) - instantOf(item.start);
      return { item, minutes, toll: way?.toll ?? minutes };
    }
    if (!way?.minutes) return way;
    const cost = fareOf(way, town.city);
    const fare = { cost, ...(cost?.minor && { estimated: true }) };
    const km = Math.round(way.km * 10) / 10;
    return {
      ...way,
      item: { type: "transfer", mode: way.mode, km, ...lineOf(way, town), ...fare, start: "", end: "" },
    };
  }

  return (from, to) => {
    if (!from || !to) return { minutes: 0, toll: 0 };
    const key = keyOf(from, to);
    if (!hops.has(key)) hops.set(key, hopOf(from, to));
    return hops.get(key);
  };
}

/** The stop at hand lasts until the party moves on, or it closes. */
function stayingUntil(behind: Item[], instant: number, { day, nowMs }: Underway, town: Town): Item[] {
  const last = behind.at(-1);
  if (!last || !isOuting(last) || last.pinned || Date.parse(last.end) - nowMs < 60_000)
    return leftAt(behind, town.clock.iso(instant));
  const [end, midnight] = [instantOf(last.end), town.clock.midnight(day)];
  const hours = last.place ? hoursOf(last.place, town, dated(town, last.start.slice(0, 10))) : [];
  const closes = hours.map(([, closes]) => midnight + closes).find((closes) => closes >= end) ?? end;
  return behind.with(-1, { ...last, end: town.clock.iso(Math.min(instant, closes)) });
}

/** Today's items, with those ahead timed anew. Undefined where a booking or a journey can no longer be made. */
export function restOfDay(
  context: Context,
  towns: Town[],
  home: Town,
  plan: Plan,
  present: Present,
  underway: Underway,
): Item[] | undefined {
  const { purse } = context;
  const townAt = (place?: Place) =>
    (place && towns.find(({ facts }) => facts.places.some(({ id }) => id === place.id))) ??
    (place && towns.toSorted((a, b) => distanceKm(a.city, place) - distanceKm(b.city, place))[0]) ??
    home;
  const today = plan.days[underway.day];
  const spentOn = (items: Item[]) => (today ? purse.spent([{ ...today, items }]) : 0);
  const prices = new Map<Item | undefined, number>();
  const ground: Ground = {
    hop: createHops(context, townAt, plan),
    price(item) {
      if (!prices.has(item)) prices.set(item, item ? spentOn([item]) : 0);
      return prices.get(item) ?? 0;
    },
    money: purse.most - purse.spent(plan.days.filter((day) => day !== today)) - spentOn(present.behind),
    last: present.behind.findLast(({ type }) => type !== "transfer"),
  };
  for (let { ready } = present; ; ready = Math.max(present.soonest, ready - HURRY_MINUTES)) {
    const round = bestRound(
      callsOf(context, townAt, plan, { ...present, ready }, underway),
      ground,
      present.here,
      ready,
    );
    if (round) {
      const ahead = itemsOfRound(round, (instant, place) => townAt(place).clock.iso(instant));
      const isAsPlanned =
        present.behind.at(-1)?.type !== "visit" && present.behind.every(({ end }) => instantOf(end) <= ready);
      const behind = isAsPlanned ? present.behind : stayingUntil(present.behind, ready, underway, home);
      // Such a transfer does not begin at the stop before it.
      const first = ahead.findIndex(({ type }) => type === "transfer");
      const isAstray =
        present.here?.id === "here" ||
        behind.findLast((item) => item.type === "transfer" || endsAt(item))?.type === "transfer";
      return [
        ...behind,
        ...ahead.map((item, at) =>
          item.type === "transfer" && at === first && isAstray && !ahead.slice(0, at).some(endsAt)
            ? { ...item, detour: true }
            : item,
        ),
      ];
    }
    if (ready <= present.soonest) return undefined;
  }
}
