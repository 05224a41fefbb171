import { rankOf } from "../../src/planner/appeal.ts";
import type { FoodGuide } from "../../src/specialists/food.ts";
import type { NoData } from "../../src/specialists/guide.ts";
import type { Translations } from "../../src/trip/language.ts";
import type { Place } from "../../src/trip/place.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { formatList } from "../../src/wording/format.ts";
import { guideWords } from "../../src/wording/guide.ts";
import { wishWords } from "../../src/wording/wishes.ts";
import { creditedCustoms } from "./customs.ts";
import type { Findings } from "./specialist.ts";
import { noteApproximate, townOf } from "./town.ts";
import { noData, type Visit } from "./visit.ts";

const MOST_DISHES = 6;
const MOST_LINES = 9;
/** As multiples of the city's ordinary meal. */
const USUAL_SPEND = { budget: 0.6, mid: 1.2, luxury: 5 };
const MOST_SPEND = { budget: 1.5, mid: 4, luxury: Number.POSITIVE_INFINITY };

export async function food(visit: Visit): Promise<Findings<FoodGuide> | NoData> {
  const { city, request, plan, call } = visit;
  const words = guideWords[call.language];
  const { town, context } = await townOf(visit);
  const { party, purse } = context;
  const dayAt = (place: Place) =>
    (plan?.days.findIndex((day) => itemsOf([day], "meal").some((meal) => meal.place?.id === place.id)) ?? -1) + 1 ||
    undefined;
  const priceOf = (place: Place) => purse.count(place.price) || town.mealPrice;
  const most = request.maxMealPerPerson
    ? purse.minor(request.maxMealPerPerson)
    : MOST_SPEND[party.level] * town.mealPrice;
  const merit = (place: Place) =>
    rankOf(place) - 0.25 * Math.abs(Math.log(priceOf(place) / (USUAL_SPEND[party.level] * town.mealPrice)));
  const fitting = town.foods
    .filter((place) => dayAt(place) || priceOf(place) <= most)
    .sort((a, b) => merit(b) - merit(a))
    .map((place) => ({ place, day: dayAt(place) }));

  const said = (text?: Translations) => text?.[call.language] ?? text?.en ?? text?.zh;
  const dishes = (city.dishes ?? [])
    .filter(({ diet }) =>
      party.diets.every((need) => diet.includes(need) || (need === "vegetarian" && diet.includes("vegan"))),
    )
    .slice(0, MOST_DISHES)
    .map(({ name, about, where }) => {
      const serving = fitting.filter(({ place }) => where.includes(place.id));
      return { name: said(name) ?? "", about: said(about), at: serving.find(({ day }) => day) ?? serving[0] };
    });
  const eateries = fitting
    .filter((eatery) => (eatery.day || !eatery.place.dayTrip) && !dishes.some(({ at }) => at === eatery))
    .slice(0, Math.min(MOST_DISHES, MOST_LINES - dishes.length));

  const customs = creditedCustoms(visit);
  if (dishes.length + eateries.length + customs.length === 0) return noData(words.noPlaces(visit.where));
  const diets = formatList(party.diets.map(wishWords[call.language].tag), call.language);
  if (town.facts.places.length === 0) visit.caveats.add(words.noPlaces(visit.where));
  else if (fitting.length === 0) visit.caveats.add(words.noEateries(visit.where, diets));
  else if (diets) visit.caveats.add(words.checkDiet(diets));
  noteApproximate(
    visit,
    fitting.map(({ place }) => place),
  );
  return { dishes, eateries, customs };
}
