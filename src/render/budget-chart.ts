import { breakdown, type Sum } from "../trip/breakdown.ts";
import type { Language } from "../trip/language.ts";
import type { Category } from "../trip/request.ts";
import type { Itinerary } from "../trip/trip.ts";
import { budgetWords } from "../wording/budget.ts";
import { cityName, sumText } from "./describe.ts";

export interface BudgetBar {
  label: string;
  amount: string;
  /** Of the known total, from 0 to 1. */
  share: number;
}

export interface BudgetChart {
  categories: (BudgetBar & { category: Category; colour: string })[];
  /** With the journeys between them. Empty for a trip to one city. */
  cities: BudgetBar[];
}

const COLOURS = { intercity: "#5b6ee1", stays: "#1d8a8a", sights: "#e0912f", meals: "#d6524a", local: "#8a63b8" };

/** What a budget chart shows, whichever way it is drawn. */
export function budgetChart(trip: Itinerary, language: Language): BudgetChart {
  const { total, categories, cities, intercity } = breakdown(trip.plan);
  const names = budgetWords[language].category;
  const bar = (label: string, sum: Sum) => ({
    label,
    amount: sumText(sum, language),
    share: total.minor ? sum.minor / total.minor : 0,
  });
  const cityBars = cities.map(({ city, sum }) => bar(cityName(trip, city, language), sum));
  return {
    categories: categories.map(({ category, sum }) => ({
      ...bar(names[category], sum),
      category,
      colour: COLOURS[category],
    })),
    cities: cities.length > 1 ? [...cityBars, bar(names.intercity, intercity)] : [],
  };
}
