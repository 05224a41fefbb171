import { money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { Window } from "../trip/time.ts";
import { rankOf, tastePoints } from "./appeal.ts";
import type { Candidate } from "./candidate.ts";
import { HOUR, upToFive } from "./clock.ts";
import { type Context, pointsPerCoin, thriftFor } from "./context.ts";
import type { Frame } from "./frames.ts";
import { dayTripOf } from "./moves.ts";
import { hoursOf, knownHours, MEALS, type Meal, mealWindow, reachableHours, startsIn, within } from "./opening.ts";
import type { Town } from "./town.ts";
import { hasAny } from "./wishes.ts";

const MINUTES = { lunch: 50, dinner: 70 };
const SHARE_OF_TYPICAL = { budget: 0.6, mid: 1, luxury: 2, least: 0.35 };
const SAME_CUISINE = 14;
const NOT_A_MEAL = ["cafe", "bakery", "dessert", "咖啡店", "面包甜点", "茶馆/茶室", "酒吧/酒馆"];

/** What eating at a restaurant is worth, its price included. */
export function mealAppeal(context: Context, town: Town, place: Place, meal: Meal): number {
  const { party, purse, request, brief } = context;
  const price = purse.count(place.price) ?? 1.2 * town.mealPrice;
  const isTreat = party.level === "luxury" && meal === "dinner";
  const fitting =
    town.mealPrice * { budget: 0.2, mid: meal === "dinner" ? 0.9 : 0.5, luxury: isTreat ? 4 : 1.5 }[party.level];
  let points = rankOf(place) * (request.interests?.includes("food") ? 110 : 55);
  points -= Math.max(0, Math.log(fitting / Math.max(1, price))) * (party.level === "luxury" ? 36 : 14);
  // A splurge is for those who asked for one.
  if (party.level !== "luxury") points -= 10 * Math.max(0, price / town.mealPrice - 2.5);
  points -= pointsPerCoin(context, town, "meals") * price * party.people;
  if (place.tags.includes("luxury")) points += isTreat ? 45 : -20;
  if (party.romantic && meal === "dinner" && place.tags.includes("romantic")) points += 30;
  if (party.hasChildren) points += place.tags.includes("kids") ? 15 : place.tags.includes("luxury") ? -30 : 0;
  if (hasAny(place, NOT_A_MEAL)) points -= meal === "dinner" ? 35 : 12;
  if (party.diets.length === 0 && place.tags.includes("vegan")) points -= 8;
  return points + 0.3 * tastePoints(place, brief) + 40 * (brief.scores?.[place.id] ?? 0);
}

export const mealMinutes = (meal: Meal, place?: Place): number => upToFive(place?.minutes ?? MINUTES[meal]);

/** Where restaurants abound, there is no excuse for naming none. */
export const aboundsInFood = (town: Town): boolean => town.foods.length >= 80;

const restAfter = (meal: Meal, frames: Frame[]): number =>
  meal === "lunch" ? Math.min(...frames.map((frame) => frame.restMinutes)) : 0;

/** Where locals dine after the children's bedtime, the family eats earlier. On a day trip lunch waits for the sight. */
function mealHoursOn(frame: Frame, town: Town, meal: Meal): Window {
  const [opens, closes] = mealWindow(town.city, meal);
  if (meal === "lunch") return [opens, frame.dayTrip ? Math.max(closes, 14 * HOUR) : closes];
  return [Math.min(opens, Math.max(17.5 * HOUR, frame.backBy - 2 * HOUR)), closes];
}

export function mealsAt(place: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  const cuisine = place.tags.find((tag) => !["local", "lunch-only", ...context.party.diets].includes(tag));
  return MEALS.filter((meal) => meal === "lunch" || !place.tags.includes("lunch-only")).map((meal) => {
    const minutes = mealMinutes(meal, place);
    const appeal = mealAppeal(context, town, place, meal);
    return {
      type: "meal",
      site: place,
      meal,
      minutes,
      cost: context.purse.ticket(place),
      restMinutes: restAfter(meal, frames),
      subject: cuisine === undefined ? undefined : { name: `${cuisine} food`, inDay: 0, inStay: SAME_CUISINE },
      starts(frame) {
        const open = within(hoursOf(place, town, frame), reachableHours(place, town, frame));
        return within(startsIn(open, minutes), mealHoursOn(frame, town, meal));
      },
      worth: (frame) => appeal - (knownHours(place, frame) ? 0 : 6),
    };
  });
}

export function typicalMeal(context: Context, { city }: Town) {
  const { party, purse, request } = context;
  if (!city.typical) return null;
  const usual = money(city.typical.meal * party.people, city.currency);
  const cap = request.maxMealPerPerson;
  const withinCap = cap
    ? (0.99 * purse.minor(cap) * party.people) / (purse.count(usual) ?? 1)
    : Number.POSITIVE_INFINITY;
  return times(
    usual,
    Math.max(
      SHARE_OF_TYPICAL.least,
      Math.min(withinCap, SHARE_OF_TYPICAL[thriftFor(context, "meals") > 5 ? "budget" : party.level]),
    ),
  );
}

/** Eating somewhere near a stop, where no known restaurant is handy. */
export function mealsNear(site: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  const { party, purse } = context;
  const cost = typicalMeal(context, town);
  const price =
    pointsPerCoin(context, town, "meals") * Math.max(purse.count(cost) ?? 0, 0.8 * town.mealPrice * party.people);
  const vagueness = aboundsInFood(town) && !dayTripOf(site, town.city) ? 900 : party.diets.length > 0 ? 45 : 22;
  return MEALS.map((meal) => ({
    type: "meal",
    site,
    isPlaceless: true,
    meal,
    cost,
    minutes: mealMinutes(meal),
    restMinutes: restAfter(meal, frames),
    starts: (frame) =>
      within(startsIn([reachableHours(site, town, frame)], mealMinutes(meal)), mealHoursOn(frame, town, meal)),
    worth: () => -price - vagueness,
  }));
}
