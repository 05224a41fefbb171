import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import { rankOf } from "./appeal.ts";
import type { Purse } from "./purse.ts";
import { isAFavourite } from "./tastes.ts";
import { matches } from "./wishes.ts";

/** A ticket counts as dear from this share of an ordinary meal. */
const DEAR_FROM = 0.5;
const GREAT_RANK = 0.8;
const LESSER = { share: 0.4, pointsAMeal: 90 };

/** A party on a budget pays for what it asked for and for one great sight a day. Other dear tickets lose to free sights. */
export function onABudget(
  appeal: Map<Place, number>,
  brief: Brief,
  purse: Purse,
  mealPrice: number,
): Map<Place, number> {
  const { request, cities } = brief;
  const meals = (place: Place) => (purse.count(place.price) ?? 0) / mealPrice;
  const isAsked = (place: Place) =>
    isAFavourite(place, brief) || request.include?.some((wish) => "name" in wish && matches(wish, place));
  const dear = [...appeal]
    .filter(([place]) => meals(place) >= DEAR_FROM && !isAsked(place))
    .sort((a, b) => b[1] - a[1]);
  const afforded = Math.ceil(request.days / cities.length);
  const lesser = dear.filter(([place], at) => at >= afforded || rankOf(place) < GREAT_RANK);
  return new Map([
    ...appeal,
    ...lesser.map(
      ([place, points]) => [place, LESSER.share * points - LESSER.pointsAMeal * Math.min(2, meals(place))] as const,
    ),
  ]);
}
