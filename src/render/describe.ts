import type { Sum } from "../trip/breakdown.ts";
import { citiesInTurn } from "../trip/changes.ts";
import type { City } from "../trip/city.ts";
import { distanceKm, type Point } from "../trip/geo.ts";
import { type Language, nameIn } from "../trip/language.ts";
import type { Place } from "../trip/place.ts";
import { type Day, itemsOf } from "../trip/plan.ts";
import type { Request } from "../trip/request.ts";
import type { Itinerary } from "../trip/trip.ts";
import type { DayWeather } from "../trip/weather.ts";
import { budgetWords } from "../wording/budget.ts";
import {
  formatDate,
  formatDateRange,
  formatDegrees,
  formatList,
  formatMoney,
  formatMonth,
  type Units,
} from "../wording/format.ts";
import { itineraryWords } from "../wording/itinerary.ts";
import { dayTripName } from "./day-trip-name.ts";

/** The parts that are there, with a dot between them. */
export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

export function cityName({ cities }: Pick<Itinerary, "cities">, name: string, language: Language): string {
  return nameIn(cities.find((city) => city.name === name) ?? { name }, language);
}

/** The city of the trip, home included, that a point belongs to. */
export const cityAt = ({ cities }: Itinerary, point: Point): City | undefined =>
  cities.toSorted((a, b) => distanceKm(a, point) - distanceKm(b, point))[0];

export const routeName = (trip: Itinerary, language: Language): string =>
  citiesInTurn(trip.plan)
    .map((city) => cityName(trip, city, language))
    .join(" → ");

/** "Kyoto · 3 days". */
export const tripTitle = (trip: Itinerary, language: Language): string =>
  dotted(routeName(trip, language), itineraryWords[language].days(trip.plan.days.length));

export function partyText({ adults, children }: Request, language: Language): string {
  const words = itineraryWords[language];
  return formatList(
    [...(adults ? [words.adults(adults)] : []), ...(children ? [words.children(children)] : [])],
    language,
  );
}

/** "12–14 Apr 2027 · 2 adults · from Tokyo". */
export function tripSubtitle(trip: Itinerary, language: Language): string {
  const { request } = trip.plan;
  return dotted(
    formatDateRange(request.startDate, request.endDate, language),
    partyText(request, language),
    request.origin && itineraryWords[language].from(cityName(trip, request.origin, language)),
  );
}

/** The city, or the day trip from it. */
/** A day belongs to the city that it ends in, unless all its sights were seen before leaving the last one. */
export function citySeenOn({ plan: { days } }: Itinerary, day: Day): string {
  const [seen, left] = [
    day.items.findLastIndex(({ type }) => type === "visit"),
    day.items.findIndex(({ type }) => type === "journey"),
  ];
  return (seen >= 0 && seen < left ? days[days.indexOf(day) - 1]?.city : undefined) ?? day.city;
}

export function whereabouts(trip: Itinerary, day: Day, language: Language): string {
  const outing = dayTripName(trip, day, language);
  return dotted(cityName(trip, citySeenOn(trip, day), language), outing && itineraryWords[language].dayTrip(outing));
}

export const dayTitle = (trip: Itinerary, day: Day, language: Language): string =>
  dotted(
    itineraryWords[language].day(trip.plan.days.indexOf(day) + 1),
    formatDate(day.date, language),
    whereabouts(trip, day, language),
  );

export const sightsOf = (days: readonly Day[]): Place[] => itemsOf(days, "visit").map(({ place }) => place);

/** The best known of the sights, in the order visited. */
export function highlights(sights: Place[], count: number): Place[] {
  const best = sights.toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0)).slice(0, count);
  return sights.filter((sight) => best.includes(sight));
}

export function weatherText(weather: DayWeather, language: Language, units?: Units): string {
  const words = itineraryWords[language];
  const degrees = formatDegrees(weather.lowC, weather.highC, language, units);
  if (weather.basis === "climate")
    return words.climate(formatMonth(Number(weather.date.slice(5, 7)), language), degrees);
  const rain = Math.round((weather.rainChance ?? 0) * 100);
  return words.forecast(dotted(weather.sky && words.sky[weather.sky], degrees, rain >= 20 && words.rainChance(rain)));
}

/** An unknown price is never shown as zero. */
export function sumText(sum: Sum, language: Language): string {
  const words = budgetWords[language];
  if (!sum.unknown) return formatMoney(sum, language);
  return sum.minor ? words.plusUnknown(formatMoney(sum, language), sum.unknown) : words.onlyUnknown(sum.unknown);
}
