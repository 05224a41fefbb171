import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import { type Item, itemsOf, type Plan } from "../../trip/plan.ts";
import { blocksOf, isHeld, isOuting, type Outing, type Underway } from "../../trip/progress.ts";
import { addDays, type Window } from "../../trip/time.ts";
import { isIcon, usualMinutes } from "../appeal.ts";
import { DAY, HOUR, instantOf, upToFive } from "../clock.ts";
import type { Context } from "../context.ts";
import { lightMeal } from "../extra-meals.ts";
import { dated } from "../frames.ts";
import { mealMinutes, typicalMeal } from "../meals.ts";
import { goodHours, hoursOf, isOutdoor, knownHours, mealWindow, outside, startsIn, within } from "../opening.ts";
import { rhythmOf } from "../party.ts";
import type { Town } from "../town.ts";
import { matches } from "../wishes.ts";
import { isBreakfast, type Present } from "./present.ts";

/** Something that the rest of the day may hold. Instants are in minutes. */
export interface Call {
  /** As they were timed before. They move together, and the last one takes any cut. */
  items: [Item, ...Item[]];
  minutes: number;
  starts: Window[];
  /** Its start in the plan before, where that is worth keeping. */
  usual?: number;
  /** Of calls that share a key, the day has one at most. */
  keys: string[];
  worth: number;
  /** How many of the day's journeys come before it. */
  leg: number;
  /** The minutes to board before it, and to get off after it. */
  margins?: [number, number];
  /** Meals that are eaten on the way to it, or on board. */
  eaten?: { meal: Item; isOnBoard: boolean }[];
}

export interface Calls {
  /** Journeys, bookings, bags and the night, in order. */
  fixed: Call[];
  optional: Call[];
  mostSights: number;
}

const WORTH = { sight: 350, precious: 700, standIn: 120, meal: 700, namedMeal: 130, rest: 130, urgent: 3000 };
const ANY_TIME: Window = [Number.NEGATIVE_INFINITY, Number.POSITIVE_INFINITY];
/** The shares of its length to which a visit may be cut, and what that costs. */
const CUTS = [
  [1, 0],
  [0.8, 50],
  [0.6, 130],
] as const;
const EVENING = 17 * HOUR;
const REST_MINUTES = 45;
const SNACK_MINUTES = 30;
/** How long the hungry will look for a table. */
const HUNGRY_MINUTES = 20;
const MOST_STAND_INS = 6;
const STAND_IN_POINTS_A_KM = 15;

const lengthOf = (items: Call["items"]) => instantOf((items.at(-1) ?? items[0]).end) - instantOf(items[0].start);

/** What is left of a day, and what might stand in for the parts that the report rules out. */
export function callsOf(
  context: Context,
  townAt: (place?: Place) => Town,
  plan: Plan,
  present: Present,
  underway: Underway,
): Calls {
  const { request, party, purse, brief } = context;
  const { day, report } = underway;
  const { news = [], stop } = report ?? {};
  const rhythm = rhythmOf(request, party, day);
  const date = addDays(request.startDate, day);
  const { here, ready } = present;
  const keepsTimes = !news.includes("skip") && !news.includes("done");
  // Time that is won brings forward only what comes before the next meal.
  const nextMeal = Math.min(
    ...present.ahead.filter((item) => item.type === "meal" && isOuting(item)).map(({ start }) => instantOf(start)),
  );
  const wishes = [
    request.include,
    plan.request.include,
    ...(brief.members ?? []).map(({ mustSee }) => mustSee),
  ].flatMap((some) => some ?? []);
  const untimed = (town: Town, minutes: number) => ({
    start: town.clock.iso(ready),
    end: town.clock.iso(ready + minutes),
  });

  /** When a sight or meal of this length can begin. `was` is its old time of day, which is always allowed if it is open. */
  function startsOf(item: Outing, town: Town, minutes: number, was?: Window): Window[] {
    const { place } = item;
    const [today, midnight] = [dated(town, date), town.clock.midnight(day)];
    const stretched = ([from, until]: Window): Window => [
      Math.min(from, was?.[0] ?? from),
      Math.max(until, was?.[1] ?? until),
    ];
    let open: Window[] = place ? hoursOf(place, town, today) : [[0, DAY]];
    if (place && !knownHours(place, today)) open = open.map(stretched);
    open = within(open, [stretched([rhythm.startAt, 0])[0], DAY]);
    if (place && item.type === "visit") {
      open = within(within(open, stretched(goodHours(place, town, today))), [0, rhythm.sightsEndBy]);
      if (rhythm.indoors && isOutdoor(place, town)) open = outside(open, rhythm.indoors);
      // A view or a night market was put late for a reason.
      if (was && was[0] >= EVENING && isOutdoor(place, town)) open = within(open, [was[0], DAY]);
    }
    const starts = startsIn(open, minutes);
    const usual = item.type === "meal" && item.meal !== "breakfast" && was && mealWindow(town.city, item.meal);
    const fitting =
      usual && was ? within(starts, [Math.min(usual[0], was[0]), Math.max(usual[1] + HOUR, was[0])]) : starts;
    return fitting.map(([first, last]) => [midnight + first, midnight + last]);
  }

  /** With today's price and hours, which may be newer than the plan. */
  function outingAt<Kind extends Pick<Outing, "type">>(kind: Kind, place: Place, town: Town) {
    const cost = purse.ticket(place);
    const hoursUnknown = !knownHours(place, dated(town, date));
    return {
      ...kind,
      place,
      cost,
      ...(cost && place.priceEstimated && { estimated: true }),
      ...(hoursUnknown && { hoursUnknown }),
    };
  }

  function anyMeal(meal: "lunch" | "dinner", town: Town): Outing {
    const cost = typicalMeal(context, town);
    return { type: "meal", meal, cost, ...(cost && { estimated: true }), ...untimed(town, mealMinutes(meal)) };
  }

  function planned(old: Outing, rest: Item[], leg: number): Call[] {
    const town = townAt(old.place);
    const known = town.facts.places.find(({ id }) => id === old.place?.id);
    const item = known && !old.pinned ? outingAt(old, known, town) : old;
    const { place } = item;
    const [start, full] = [instantOf(item.start), lengthOf([item, ...rest])];
    const was: Window = [start - town.clock.midnight(day), start - town.clock.midnight(day) + full];
    const call = (one: Outing, more: Item[], minutes: number, worth: number, keys: string[]): Call => ({
      ...{ items: [one, ...more], minutes, worth, keys, leg, starts: startsOf(one, town, minutes, was) },
      usual: keepsTimes || start >= nextMeal ? start : undefined,
    });
    const isWished = place && (item.pinned || wishes.some((wish) => matches(wish, place)));
    const isPrecious = isWished || (place && (isIcon(place) || place.bookDaysAhead !== undefined));
    const extra = (isPrecious ? WORTH.precious : 0) + (isWished ? WORTH.precious : 0);
    const isOut = place !== undefined && place.id === stop;
    if (item.type === "meal") {
      if (item.meal === "breakfast") return [call(item, [], full, WORTH.rest, ["snack"])];
      const anywhere = call(
        place ? anyMeal(item.meal, town) : item,
        [],
        place ? mealMinutes(item.meal) : full,
        WORTH.meal,
        [item.meal],
      );
      if (!place || isOut) return [anywhere];
      return [call(item, [], full, WORTH.meal + WORTH.namedMeal + extra, [item.meal, place.id]), anywhere];
    }
    const lunch = rest.flatMap((meal) => (meal.type === "meal" ? planned(meal, [], leg) : []));
    if (isOut) return lunch;
    const worth = WORTH.sight + (town.appeal.get(known ?? item.place) ?? 0) + extra;
    const cuts = CUTS.flatMap(([share, loss]) => {
      const minutes = share === 1 ? full : upToFive(share * full);
      if (share < 1 && minutes < usualMinutes(item.place) / 2) return [];
      // A visit that is cut short no longer holds lunch.
      const isWhole = share === 1 && rest.length > 0;
      return call(item, isWhole ? rest : [], minutes, worth - loss + (isWhole ? WORTH.meal : 0), [
        item.place.id,
        ...(isWhole ? ["lunch"] : []),
      ]);
    });
    return [...cuts, ...lunch];
  }

  const taken = new Set(itemsOf(plan.days, "visit", "meal").map(({ place }) => place?.id));
  const isNew = ({ id }: Place) => !taken.has(id) && id !== stop;

  /** Sights under a roof, near one that is rained off. */
  function shelters(near: Place, leg: number): Call[] {
    const town = townAt(near);
    const worthOf = (place: Place) => WORTH.standIn + (town.appeal.get(place) ?? 0);
    const pull = (place: Place) => worthOf(place) - STAND_IN_POINTS_A_KM * distanceKm(place, near);
    return town.sights
      .filter(
        (place) =>
          isNew(place) &&
          !isOutdoor(place, town) &&
          place.dayTrip === near.dayTrip &&
          place.bookDaysAhead === undefined,
      )
      .sort((a, b) => pull(b) - pull(a))
      .map((place): Call => {
        const minutes = upToFive(usualMinutes(place));
        const item = outingAt({ type: "visit" as const, ...untimed(town, minutes) }, place, town);
        const starts = within(startsOf(item, town, minutes), [ready, ANY_TIME[1]]);
        return { items: [item], minutes, starts, keys: [place.id], worth: worthOf(place), leg };
      })
      .filter(({ starts }) => starts.length > 0)
      .slice(0, MOST_STAND_INS);
  }

  /** The next meal at once if it is nearly due, and otherwise a bite. */
  function tables(due: Outing | undefined): Call[] {
    const town = townAt(here);
    const soon: Window = [ready, ready + HUNGRY_MINUTES];
    const meal = due?.type === "meal" && due.meal !== "breakfast" ? due.meal : undefined;
    const call = (item: Outing, keys: string[], worth: number): Call => {
      const minutes = lengthOf([item]);
      const starts = item.place ? within(startsOf(item, town, minutes), soon) : [soon];
      return { items: [item], minutes, starts, keys, worth: WORTH.urgent + worth, leg: 0 };
    };
    if (
      !due ||
      !meal ||
      isHeld(due, plan) ||
      ready < town.clock.midnight(day) + mealWindow(town.city, meal)[0] - HOUR
    ) {
      const cost = lightMeal(context, town);
      return [
        call(
          { type: "meal", meal: "breakfast", snack: true, cost, estimated: true, ...untimed(town, SNACK_MINUTES) },
          ["snack"],
          0,
        ),
      ];
    }
    const isAffordable = (place: Place) => (purse.count(place.price) ?? 0) <= 2.5 * town.mealPrice;
    const near = town.foods
      .filter(
        (place) =>
          place.id === due.place?.id || (isNew(place) && isAffordable(place) && place.bookDaysAhead === undefined),
      )
      .filter((place) => here && distanceKm(here, place) < 2);
    const at = (place: Place) =>
      outingAt({ type: "meal" as const, meal, ...untimed(town, mealMinutes(meal, place)) }, place, town);
    return [
      call(anyMeal(meal, town), [meal], 0),
      ...near.map((place) => call(at(place), [meal, place.id], WORTH.namedMeal)),
    ];
  }

  const fixed: Call[] = [];
  const optional: Call[] = [];
  const blocks = blocksOf(present.ahead);
  let [leg, sights] = [0, 0];
  let eaten: NonNullable<Call["eaten"]> = [];
  for (const [at, items] of blocks.entries()) {
    const [item, ...rest] = items;
    const [before, after] = [
      blocks
        .slice(0, at)
        .flat()
        .findLast(({ start, end }) => start !== end),
      blocks[at + 1]?.[0],
    ];
    const [start, minutes] = [instantOf(item.start), lengthOf(items)];
    if (item.type === "meal" && item.onTheWay) eaten.push({ meal: item, isOnBoard: after?.type !== "transfer" });
    if (item.type === "transfer" || (item.type === "meal" && item.onTheWay) || (item.type === "free" && !item.purpose))
      continue;
    const call = { items, minutes, keys: [], worth: 0, leg, eaten };
    eaten = [];
    if (isOuting(item) && !isHeld(item, plan)) {
      optional.push(...planned(item, rest, leg).map((one) => ({ ...one, eaten: call.eaten })));
      if (item.type !== "visit" || item.place.id === stop) continue;
      sights += 1;
      if (news.includes("rain") && isOutdoor(item.place, townAt(item.place)))
        optional.push(...shelters(item.place, leg));
    } else if (item.type === "free" && item.purpose === "rest") {
      if (keepsTimes) optional.push({ ...call, starts: [[start, start]], keys: [item.start], worth: WORTH.rest });
    } else if (item.type === "stay") fixed.push({ ...call, minutes: 0, starts: [ANY_TIME] });
    else if (item.type === "free" && item.purpose === "bags")
      fixed.push({ ...call, starts: [after ? [start, ANY_TIME[1]] : ANY_TIME] });
    else {
      const isPassage = !isOuting(item) && !isBreakfast(item);
      const boarding = isPassage && before?.type === "transfer" ? start - instantOf(before.end) : 0;
      const alighting =
        isPassage && after?.type === "transfer" ? Math.min(HOUR, instantOf(after.start) - start - minutes) : 0;
      fixed.push({ ...call, starts: [[start, start]], margins: [boarding, alighting] });
      if (item.type === "journey") leg += 1;
    }
  }
  if (news.includes("hungry"))
    optional.push(...tables(present.ahead.filter(isOuting).find(({ type }) => type === "meal")));
  if (news.includes("tired")) {
    const town = townAt(here);
    const rest: Item = {
      type: "free",
      purpose: "rest",
      cost: { minor: 0, currency: town.city.currency },
      ...untimed(town, REST_MINUTES),
    };
    const starts: Window[] = [[ready, ready + (news.includes("hungry") ? 2 * HOUR : 5)]];
    if (sights > 0)
      optional.push({ items: [rest], minutes: REST_MINUTES, starts, keys: ["rest"], worth: WORTH.urgent, leg: 0 });
  }
  return { fixed, optional, mostSights: news.includes("tired") ? Math.floor(sights / 2) : sights };
}
