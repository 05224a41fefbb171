import { money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { leansTo, type Request } from "../trip/request.ts";
import type { Window } from "../trip/time.ts";
import { isDayOut, rankOf } from "./appeal.ts";
import { asLiked } from "./at-table.ts";
import type { Candidate } from "./candidate.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import { type Context, pointsPerCoin, thriftFor } from "./context.ts";
import type { Frame } from "./frames.ts";
import { dayTripOf } from "./moves.ts";
import { hoursOf, knownHours, MEALS, type Meal, mealWindow, reachableHours, startsIn, within } from "./opening.ts";
import { NAP_MINUTES } from "./party.ts";
import { helpingAt, isSurplus } from "./tastes.ts";
import type { Town } from "./town.ts";
import { hasAny } from "./wishes.ts";

const MINUTES = { lunch: 50, dinner: 70 };
const SHARE_OF_TYPICAL = { budget: 0.6, mid: 1, luxury: 2, least: 0.35 };
const SAME_CUISINE = 14;
/** In whatever language the city's tags are. */
const NOT_A_MEAL = /^(?:cafe|bakery|dessert|teahouse|bar)$|咖啡|甜[点品]|茶馆|酒吧/;
const NO_CUISINE = [
  "local",
  "lunch-only",
  "kids",
  "romantic",
  "luxury",
  "budget",
  "vegetarian",
  "vegan",
  "halal",
  "gluten-free",
  "meat-free",
  "standing",
];
const DIET_KITCHENS = ["vegetarian", "vegan", "kosher"];
/** For the best restaurant of a wished dish, and for the next ones. */
const HELPING = { first: 280, later: 130 };
/** Dishes that belong to one meal. */
const MEAL_FOR: Record<string, Meal> = {
  "dim-sum": "lunch",
  brunch: "lunch",
  bagels: "lunch",
  barbecue: "dinner",
  steak: "dinner",
  hotpot: "dinner",
  izakaya: "dinner",
};
const WRONG_MEAL = { lunch: 90, dinner: 220, unwished: 10 };
/** For the first place named for the town's most famous dish, and less for each dish after it. */
const SIGNATURE_DISH = 40;
const DINNER_IN_THE_PARK = 90;
const QUICK_BITE = { minutes: 25, laterBy: HOUR, points: -400 };

/** What eating at a restaurant is worth, its price included. */
export function mealAppeal(context: Context, town: Town, place: Place, meal: Meal): number {
  const { party, purse, request, brief } = context;
  const price = purse.count(place.price) ?? 1.2 * town.mealPrice;
  const isTreat = party.mealLevel === "luxury" && meal === "dinner";
  const fitting =
    town.mealPrice * { budget: 0.2, mid: meal === "dinner" ? 0.9 : 0.5, luxury: isTreat ? 4 : 1.5 }[party.mealLevel];
  let points = rankOf(place) * (request.interests?.includes("food") ? 110 : 55);
  points -= Math.max(0, Math.log(fitting / Math.max(1, price))) * (party.mealLevel === "luxury" ? 36 : 14);
  // A splurge is for those who asked for one.
  if (party.mealLevel !== "luxury") points -= 10 * Math.max(0, price / town.mealPrice - 2.5);
  if (party.mealLevel === "budget") points -= 70 * Math.max(0, price / town.mealPrice - 0.7);
  points -= pointsPerCoin(context, town, "meals") * price * party.people;
  if (place.tags.includes("luxury")) points += isTreat ? 45 : -20;
  if (party.romantic && meal === "dinner" && place.tags.includes("romantic")) points += 30;
  if (request.elderly && place.tags.includes("street-food")) points -= 25;
  if (party.hasChildren) points += place.tags.includes("kids") ? 15 : place.tags.includes("luxury") ? -30 : 0;
  const isNoMeal = place.tags.some((tag) => NOT_A_MEAL.test(tag));
  if (isNoMeal) points -= meal === "dinner" ? 25 : 12;
  // A kitchen that is there for one diet is seldom the choice of those who keep none.
  if (party.diets.length === 0 && hasAny(place, ["vegan", "kosher", "meat-free"]))
    points -= DIET_KITCHENS.includes(place.tags[0] ?? "") || place.tags.includes("meat-free") ? 60 : 10;
  if (town.includes.some((wish) => "tag" in wish && wish.kind === "food" && wish.tag === place.tags[0])) points += 35;
  const signature = town.city.dishes?.findIndex(({ where }) => where[0] === place.id) ?? -1;
  if (signature >= 0 && !isNoMeal && !isTreat) points += SIGNATURE_DISH / (1 + signature / 3);
  const helping = helpingAt(place, brief);
  if (helping !== undefined) points += helping === 0 ? HELPING.first : isNoMeal ? 0 : HELPING.later;
  if (isSurplus(place, brief)) points -= HELPING.first;
  if (isNoMeal ? meal === "dinner" : place.tags.some((tag) => (MEAL_FOR[tag] ?? meal) !== meal))
    points -= helping === undefined ? WRONG_MEAL.unwished : WRONG_MEAL[meal];
  return points + 40 * (brief.scores?.[place.id] ?? 0);
}

export const mealMinutes = (meal: Meal, place?: Place): number => upToFive(place?.minutes ?? MINUTES[meal]);

/** Where restaurants abound, there is no excuse for naming none. */
export const aboundsInFood = (town: Town): boolean => town.foods.length >= 80;

const restAfter = (meal: Meal, frames: Frame[]): number =>
  meal === "lunch" ? Math.min(...frames.map((frame) => frame.restMinutes)) : 0;

/** Where locals dine after the children's bedtime, the family eats earlier. On a day trip lunch waits for the sight. */
function mealHoursOn(frame: Frame, town: Town, meal: Meal, request: Request): Window {
  const [opens, closes] = mealWindow(town.city, meal);
  if (meal === "dinner" && leansTo(request, "early-dinners")) return [Math.min(opens, 17.5 * HOUR), closes];
  if (meal === "dinner" && leansTo(request, "late-dinners")) return [opens, Math.max(closes, 21.25 * HOUR)];
  // Whoever is busy or asleep at lunchtime eats before.
  const [taken] = frame.busy.find(([from, to]) => from <= opens + 2 * HOUR && to > closes - HOUR / 2) ?? [];
  if (meal === "lunch" && taken !== undefined) return [clamp(taken - 2 * HOUR, 11 * HOUR, opens), closes];
  if (meal === "lunch" && frame.dayTrip) return [opens, Math.max(closes, 14 * HOUR)];
  // Lunch cannot wait when a nap follows it.
  if (meal === "lunch" && frame.restMinutes >= NAP_MINUTES) return [opens, Math.min(closes, opens + 1.5 * HOUR)];
  // Those who breakfast late are not hungry by noon.
  if (meal === "lunch")
    return [frame.isBroken ? opens : clamp(frame.startAt + 2.5 * HOUR, opens, Math.max(opens, closes - HOUR)), closes];
  return [Math.min(frame.earlyDinner ?? opens, opens, Math.max(17.5 * HOUR, frame.backBy - 2 * HOUR)), closes];
}

export function mealsAt(place: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  // A dish that was asked for has its helpings on different days, and is not had again for being to hand.
  const asked = place.tags.find((tag) =>
    town.includes.some((wish) => "tag" in wish && wish.kind === "food" && wish.tag === tag),
  );
  // Nobody tires of Thai food in Thailand.
  const isStaple = (tag: string) =>
    !aboundsInFood(town) &&
    town.foods.filter(({ tags }) => tags.includes(tag)).length > Math.max(3, town.foods.length / 4);
  const cuisine =
    asked ?? place.tags.find((tag) => ![...NO_CUISINE, ...context.party.diets].includes(tag) && !isStaple(tag));
  const isHelping = helpingAt(place, context.brief) !== undefined;
  return MEALS.filter((meal) => meal === "lunch" || !place.tags.includes("lunch-only")).flatMap((meal) => {
    const appeal = mealAppeal(context, town, place, meal);
    const lasting = (minutes: number): Candidate => ({
      type: "meal",
      site: place,
      meal,
      minutes,
      cost: context.purse.ticket(place),
      restMinutes: restAfter(meal, frames),
      subject:
        cuisine === undefined
          ? undefined
          : isHelping
            ? { name: `${cuisine} food`, inDay: HELPING.first, inStay: 0 }
            : { name: `${cuisine} food`, inDay: 3 * SAME_CUISINE, inStay: (asked ? 5 : 2) * SAME_CUISINE },
      starts(frame) {
        const open = within(hoursOf(place, town, frame), reachableHours(place, town, frame));
        return within(startsIn(open, minutes), mealHoursOn(frame, town, meal, context.request));
      },
      worth: (frame) => appeal - (knownHours(place, frame) ? 0 : 6),
    });
    return asLiked(lasting, lasting(mealMinutes(meal, place)), context.request);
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
      Math.min(withinCap, SHARE_OF_TYPICAL[thriftFor(context, "meals") > 5 ? "budget" : party.mealLevel]),
    ),
  );
}

/** Eating somewhere near a stop, where no known restaurant is handy. */
export function mealsNear(site: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  const { party, purse, request } = context;
  const cost = typicalMeal(context, town);
  const price =
    pointsPerCoin(context, town, "meals") * Math.max(purse.count(cost) ?? 0, 0.8 * town.mealPrice * party.people);
  const vagueness = aboundsInFood(town) && !dayTripOf(site, town.city) ? 900 : party.diets.length > 0 ? 80 : 22;
  // A day's ticket is good for the evening's lights too.
  const staysOn = (frame: Frame) =>
    isDayOut(site) && within(hoursOf(site, town, frame), [19.5 * HOUR, DAY]).length > 0 ? DINNER_IN_THE_PARK : 0;
  const lasting = (meal: Meal, minutes: number): Candidate => ({
    type: "meal",
    site,
    isPlaceless: true,
    meal,
    cost,
    minutes,
    restMinutes: restAfter(meal, frames),
    starts: (frame) =>
      within(startsIn([reachableHours(site, town, frame)], minutes), mealHoursOn(frame, town, meal, request)),
    worth: (frame) => (meal === "dinner" ? staysOn(frame) : 0) - price - vagueness,
  });
  const seated = MEALS.flatMap((meal) =>
    asLiked((minutes) => lasting(meal, minutes), lasting(meal, mealMinutes(meal)), request),
  );
  // Where a stop cannot be moved or cut, a late quick bite beside it is better than no meal.
  const isBinding = site.dayTrip || town.mustSees.includes(site) || town.pins.some(({ place }) => place === site);
  const quick = MEALS.map(
    (meal): Candidate => ({
      ...lasting(meal, QUICK_BITE.minutes),
      starts(frame) {
        const [opens, closes] = mealHoursOn(frame, town, meal, request);
        return within(startsIn([reachableHours(site, town, frame)], QUICK_BITE.minutes), [
          opens,
          closes + QUICK_BITE.laterBy,
        ]);
      },
      worth: () => QUICK_BITE.points - price - vagueness,
    }),
  );
  return isBinding ? [...seated, ...quick] : seated;
}
