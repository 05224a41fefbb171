import { type Money, money, times } from "../trip/money.ts";
import type { Item, ItemOf } from "../trip/plan.ts";
import { minutesOf } from "../trip/time.ts";
import { busyOn } from "./busy.ts";
import { HOUR, instantOf, upToFive } from "./clock.ts";
import { type Context, thriftFor } from "./context.ts";
import { mealMinutes, typicalMeal } from "./meals.ts";
import { MEALS, type Meal, mealWindow } from "./opening.ts";
import { rhythmOf } from "./party.ts";
import type { Passage } from "./passages.ts";
import type { Town } from "./town.ts";

// The meals that the search does not place: breakfast, and those that fall on a journey or in a wait.

export const BREAKFAST_MINUTES = 30;
/** As shares of an ordinary meal, down to what a grocer sells and to plain bread. */
const LIGHT_MEAL = { budget: 0.25, mid: 0.45, luxury: 0.9, grocer: 0.12, bread: 0.06 };
/** From this length on, an airline feeds its passengers. */
const CATERED_MINUTES = 6 * HOUR;
/** For the way to or from a station in town. */
const ACCESS_MINUTES = 45;

export function lightMeal(context: Context, { city }: Town): Money | null {
  const thrift = thriftFor(context, "meals");
  const share =
    LIGHT_MEAL[thrift > 100 ? "bread" : thrift > 20 ? "grocer" : thrift > 2 ? "budget" : context.party.mealLevel];
  return city.typical
    ? times(money(Number((share * city.typical.meal).toPrecision(2)), city.currency), context.party.people)
    : null;
}

const carriedMeal = (meal: Meal, { start }: Item, cost: Money | null): ItemOf<"meal"> => ({
  type: "meal",
  meal,
  onTheWay: true,
  start,
  end: start,
  cost,
  ...(cost?.minor && { estimated: true }),
});

/** The meals whose hours a journey takes. Whoever has not yet left home, or is back there, eats there. */
export function mealsOnTheWay(
  context: Context,
  passage: Passage | undefined,
  town: Town,
  home?: "from" | "to",
): ItemOf<"meal">[] {
  if (passage?.item.type !== "journey") return [];
  const { item, start, end, boarding, alighting } = passage;
  const leaves = minutesOf(item.start.slice(11, 16));
  const from = leaves - (home === "from" ? 0 : boarding + ACCESS_MINUTES);
  const until = leaves + end - start + (home === "to" ? 0 : alighting + ACCESS_MINUTES);
  const isCatered = item.mode === "flight" && end - start >= CATERED_MINUTES;
  const cost = isCatered
    ? money(0, town.city.currency)
    : item.mode === "car"
      ? typicalMeal(context, town)
      : lightMeal(context, town);
  return MEALS.filter((meal) => {
    const [opens, closes] = mealWindow(town.city, meal);
    return from <= closes - (home === "from" ? HOUR / 2 : 0) && until >= opens + (home === "to" ? HOUR : 0);
  }).map((meal) => carriedMeal(meal, item, cost));
}

/** Free time that a meal's hours fall in, with the meal in it. */
function aroundMeal(context: Context, town: Town, day: number, item: Item, meal: Meal): Item[] | undefined {
  if (item.type !== "free" || (item.purpose ?? "rest") !== "rest") return undefined;
  const { clock, city } = town;
  const [opens, closes] = mealWindow(city, meal);
  const [from, until] = [instantOf(item.start), instantOf(item.end)];
  const { startAt, busy } = rhythmOf(context.request, context.party, day);
  let start = upToFive(Math.max(from, clock.midnight(day) + Math.max(opens, startAt)));
  let end = Math.min(until, start + mealMinutes(meal));
  for (const [taken = 0, freed = 0] of busy.map((hours) => hours.map((time) => clock.midnight(day) + time))) {
    if (taken < start + 40) start = Math.max(start, upToFive(freed));
    end = Math.min(until, start + mealMinutes(meal), taken > start ? Math.min(taken, end) : until);
  }
  if (start > clock.midnight(day) + closes + HOUR || end - start < 40) return undefined;
  const cost = typicalMeal(context, town);
  const part = (first: number, last: number) =>
    last - first >= 30 ? [{ ...item, start: clock.iso(first), end: clock.iso(last) }] : [];
  return [
    ...part(from, start),
    { type: "meal", meal, start: clock.iso(start), end: clock.iso(end), cost, ...(cost && { estimated: true }) },
    ...part(end, until),
  ];
}

/** A day's items with each meal that it lacks: in free time if there is any, else on its journey, else in the hand on the way. */
export function withMissingMeals(
  context: Context,
  town: Town,
  day: number,
  items: Item[],
  onTheWay: ItemOf<"meal">[],
): Item[] {
  return MEALS.reduce((all, meal) => {
    if (all.some((item) => item.type === "meal" && item.meal === meal)) return all;
    for (const [at, item] of all.entries()) {
      const parts = aroundMeal(context, town, day, item, meal);
      if (parts) return all.toSpliced(at, 1, ...parts);
    }
    for (const carried of onTheWay.filter((each) => each.meal === meal)) {
      const at = all.findIndex(({ type, start }) => type === "journey" && start === carried.start);
      if (at >= 0) return all.toSpliced(at, 0, carried);
    }
    const [opens = 0, closes = 0] = mealWindow(town.city, meal).map((time) => town.clock.midnight(day) + time);
    const during = all.filter(({ start, end }) => instantOf(start) <= closes && instantOf(end) >= opens + HOUR / 2);
    // A wedding or a conference of the traveller's own feeds its guests.
    if (during.some((item) => item.type === "visit" && item.place.source === "traveller")) return all;
    if (
      busyOn(context.request, day).some(
        ([from, to]) => from < closes - town.clock.midnight(day) && to > opens - town.clock.midnight(day),
      )
    )
      return all;
    const busy = during.find(({ type }) => type === "transfer" || type === "visit");
    return busy ? all.toSpliced(all.indexOf(busy), 0, carriedMeal(meal, busy, lightMeal(context, town))) : all;
  }, items);
}
