import type { City } from "../trip/city.ts";
import { split } from "../trip/money.ts";
import type { Request } from "../trip/request.ts";
import { daysBetween } from "../trip/time.ts";
import { nameKey } from "./fold.ts";
import type { Region } from "./gazetteer/gazetteer.ts";
import { tasteTags } from "./tastes.ts";

/** One way through a region, fitted to a trip's length. */
export interface RouteOffer {
  stops: { city: City; nights: number }[];
  /** What makes a request into this trip. */
  request: Request;
  /** The cities that were named and are not on it, which the traveller must be told. */
  leftOut: string[];
  /** The usual route's stops that cannot be planned, which they must be told too. */
  unknown: City[];
}

const MOST_ROUTES = 3;
/** A route is not offered for less than this share of its usual nights. */
const TIGHTEST = 0.7;

/** Why a region's usual routes are not on offer: no data for their stops, too few days, or the season. */
export type Hindrance = { unknown: City[] } | { fewestDays: number } | { month: number };

function timingOf({ startDate, endDate, days, month }: Request) {
  return {
    days: startDate && endDate ? daysBetween(startDate, endDate) + 1 : days,
    month: startDate ? Number(startDate.slice(5, 7)) : month,
  };
}

export function hindranceTo(region: Region, asked: Request, canPlan: (city: City) => boolean): Hindrance | undefined {
  const { days, month } = timingOf(asked);
  const open = region.usualRoutes
    .map((route) => ({ ...route, stops: route.stops.filter(({ city }) => canPlan(city)) }))
    .filter(({ stops }) => stops.length > 1);
  const stops = region.usualRoutes.flatMap((route) => route.stops.map(({ city }) => city));
  const unknown = [...new Map(stops.filter((city) => !canPlan(city)).map((city) => [city.name, city])).values()];
  if (open.length === 0) return unknown.length > 0 ? { unknown } : undefined;
  const inSeason = open.filter(({ months }) => !month || months.length === 0 || months.includes(month));
  if (month && inSeason.length === 0) return { month };
  const fewestDays = 1 + Math.min(...inSeason.map((route) => fewestNights(route.stops)));
  return days && days < fewestDays ? { fewestDays } : undefined;
}

const fewestNights = (stops: { nights: number }[]) =>
  Math.max(stops.length, Math.ceil(TIGHTEST * stops.reduce((sum, { nights }) => sum + nights, 0)));

/** The routes that best fit the length, the season and the tastes, the best first. `asked.destinations` are cities named beside the region. */
export function routesThrough(
  region: Region,
  asked: Request,
  canPlan: (city: City) => boolean = () => true,
): RouteOffer[] {
  const { destinations: named = [] } = asked;
  const { days, month } = timingOf(asked);
  const likes = [
    ...(asked.interests ?? []),
    ...(asked.tastes ?? []).flatMap(tasteTags),
    ...(asked.children ? ["kids"] : []),
  ];
  const drives = [...(asked.intercity ?? []), ...(asked.local ?? [])].includes("car");
  const entry = asked.fixedOrder ? named[0] : undefined;
  const start = entry ?? asked.origin ?? (named.length > 1 ? named[0] : undefined);

  const offers = region.usualRoutes.flatMap(({ stops: all, months, suits, isDriven, isLoop }) => {
    const open = all.filter(({ city }) => canPlan(city));
    const unknown = all.map(({ city }) => city).filter((city) => !canPlan(city));
    // A route runs either way: from home, or from the city that was named first.
    const stops = open.at(-1)?.city.name === start ? open.toReversed() : open;
    const usual = stops.reduce((sum, { nights }) => sum + nights, 0);
    const nights = days ? days - 1 : usual;
    const isInSeason = !month || months.length === 0 || months.includes(month);
    const isRuledOut = isDriven && asked.intercity !== undefined && !drives;
    if (stops.length < 2 || nights < fewestNights(stops) || !isInSeason || isRuledOut) return [];

    // Every base has one night, and the rest are shared as they usually are.
    const spare = split(
      { minor: nights - stops.length, currency: "XXX" },
      stops.map((stop) => stop.nights - 0.9),
    );
    const fitted = stops.map(({ city }, at) => ({ city, nights: 1 + (spare[at]?.minor ?? 0) }));
    const leftOut = named.filter((name) => !stops.some(({ city }) => nameKey(city.name) === nameKey(name)));
    const destinations = stops.map(({ city }) => city.name);
    const home = isLoop && !asked.origin ? destinations[0] : undefined;
    const legModes = [...destinations, ...(home ? [home] : [])]
      .slice(1)
      .map((to, at) => ({ from: destinations[at] ?? to, to, mode: "car" as const }));
    const request: Request = {
      ...(home && { origin: home }),
      destinations,
      fixedOrder: true,
      days: nights + 1,
      cityDays: Object.fromEntries(
        fitted.flatMap(({ city, nights }, at) =>
          destinations.indexOf(city.name) === at ? [[city.name, nights + (at === stops.length - 1 ? 1 : 0)]] : [],
        ),
      ),
      // The car is for between the bases: the way there from home is another matter.
      ...((isDriven || drives) && { legModes: [...(asked.legModes ?? []), ...legModes], intercity: undefined }),
      ...(drives && { local: ["walk", "car"] }),
    };
    const merit =
      -3 * Math.abs(Math.log(nights / usual)) +
      0.5 * suits.filter((tag) => likes.includes(tag)).length +
      (month && months.length > 0 ? 0.1 : 0) +
      (entry && destinations[0] !== entry ? -1 : 0) +
      (isDriven ? (drives ? 2 : -0.2) : 0) -
      2 * leftOut.length -
      0.5 * unknown.length;
    return [{ offer: { stops: fitted, request, leftOut, unknown }, merit }];
  });
  const ranked = offers.sort((a, b) => b.merit - a.merit).map(({ offer }) => offer);
  // The same bases make another trip where another of them has most of the nights.
  const bases = ({ stops }: RouteOffer) =>
    stops
      .toSorted((a, b) => (stops.length === 2 ? b.nights - a.nights : 0) || a.city.name.localeCompare(b.city.name))
      .map(({ city }) => city.name)
      .join();
  return ranked
    .filter((offer, at) => ranked.findIndex((other) => bases(other) === bases(offer)) === at)
    .slice(0, MOST_ROUTES);
}
