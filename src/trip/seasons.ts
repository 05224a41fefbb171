import type { City, Season } from "./city.ts";
import { amountOf, type Money, money } from "./money.ts";
import type { Place } from "./place.ts";

export function isOn({ from, to }: Season, date: string): boolean {
  const day = date.slice(-from.length);
  return from <= to ? from <= day && day <= to : from <= day || day <= to;
}

export const seasonsOn = ({ seasons = [] }: City, date: string): Season[] =>
  seasons.filter((season) => isOn(season, date));

export const isAtItsBest = ({ id }: Place, city: City, date: string): boolean =>
  seasonsOn(city, date).some(({ places }) => places?.includes(id));

/** A fair or a festival is not there for the rest of the year, and on a day of silence nothing is. */
export const isOutOfSeason = (place: Place, city: City, date: string): boolean =>
  seasonsOn(city, date).some(({ shut }) => shut) ||
  (place.tags.includes("seasonal") && !isAtItsBest(place, city, date));

export const isWorthSeeingOn = ({ months }: Place, date: string): boolean =>
  months?.includes(Number(date.slice(5, 7))) ?? true;

/** A room's price on a night. Only an estimate follows the season: a quoted price stands. */
export function roomPrice({ price, standing, priceEstimated }: Place, city: City, date: string): Money | undefined {
  const factors = seasonsOn(city, date).flatMap(({ rooms }) => rooms ?? []);
  if (!price || factors.length === 0 || (standing !== "estimated" && !priceEstimated)) return price;
  return money(Number((amountOf(price) * Math.max(...factors)).toPrecision(2)), price.currency);
}
