import { breakdown } from "../../trip/breakdown.ts";
import { staysOf } from "../../trip/changes.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { type Day, itemsOf } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { budgetWords } from "../../wording/budget.ts";
import { exportWords } from "../../wording/exports.ts";
import { formatDate } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { budgetChart } from "../budget-chart.ts";
import { dayTripName } from "../day-trip-name.ts";
import { cityName, sightsOf, sumText } from "../describe.ts";
import { COLOURS, dayColour } from "../palette.ts";

export interface GraphNode {
  kind: "trip" | "city" | "day" | "sight" | "hotel" | "budget" | "cost";
  label: string;
  detail?: string;
  colour: string;
  /** A sight's number within its day. */
  number?: number;
  children: GraphNode[];
}

/** Cities, days, stops and budget as a tree. The root of a trip to one city is that city. */
export function tripGraph(trip: Itinerary, language: Language): GraphNode {
  const { plan } = trip;
  const words = itineraryWords[language];
  const figures = breakdown(plan);
  const dayNode = (day: Day): GraphNode => {
    const index = plan.days.indexOf(day);
    const colour = dayColour(index);
    return {
      kind: "day",
      label: words.day(index + 1),
      detail: dayTripName(trip, day, language) ?? formatDate(day.date, language),
      colour,
      children: sightsOf([day]).map((place, at) => ({
        kind: "sight",
        label: nameIn(place, language),
        colour,
        number: at + 1,
        children: [],
      })),
    };
  };
  const cities = figures.cities.map(({ city, sum }): GraphNode => {
    const days = plan.days.filter((day) => day.city === city);
    const hotels = staysOf({ days }).map((hotel): GraphNode => {
      const nights = itemsOf(days, "stay").filter(({ place }) => place.id === hotel.id).length;
      return {
        kind: "hotel",
        label: nameIn(hotel, language),
        detail: words.nights(nights),
        colour: COLOURS.ink,
        children: [],
      };
    });
    return {
      kind: "city",
      label: cityName(trip, city, language),
      detail: sumText(sum, language),
      colour: COLOURS.brand,
      children: [...days.map(dayNode), ...hotels],
    };
  });
  const budget: GraphNode = {
    kind: "budget",
    label: budgetWords[language].title,
    detail: sumText(figures.total, language),
    colour: COLOURS.ink,
    children: budgetChart(trip, language).categories.map(({ label, amount, colour }) => ({
      kind: "cost",
      label,
      detail: amount,
      colour,
      children: [],
    })),
  };
  const [only] = cities.length === 1 ? cities : [];
  const detail = words.days(plan.days.length);
  return only
    ? { ...only, detail, children: [...only.children, budget] }
    : { kind: "trip", label: exportWords[language].trip, detail, colour: COLOURS.brand, children: [...cities, budget] };
}
