import type { City } from "../trip/city.ts";
import { minutesPastMidnight, openWindows } from "../trip/hours.ts";
import type { Place } from "../trip/place.ts";
import { isOutOfSeason } from "../trip/seasons.ts";
import { minutesOf, type Window } from "../trip/time.ts";
import { isDayOut } from "./appeal.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import type { Dated, Frame } from "./frames.ts";
import { dayTripOf } from "./moves.ts";
import type { Town } from "./town.ts";
import { hasAny } from "./wishes.ts";

export type Meal = "lunch" | "dinner";
export const MEALS = ["lunch", "dinner"] as const;

const USUAL_MEAL_HOURS = { lunch: "11:30-14:00", dinner: "17:30-20:15" };

const AT_MIDNIGHT = ["clubs", "techno", "fireworks"];

/** When an all-day visit begins, if lunch is to fall inside it. */
export const OVER_LUNCH: Window = [8 * HOUR, 12.5 * HOUR];

/** When a meal may begin. */
export function mealWindow(city: City, meal: Meal): Window {
  const range = (city.mealHours ?? USUAL_MEAL_HOURS)[meal];
  return [minutesOf(range.slice(0, 5)), minutesOf(range.slice(6))];
}

export const isOutdoor = (place: Place, town: Town): boolean =>
  hasAny(place, town.marksOutdoor ? ["outdoor"] : ["nature", "park", "beach", "hiking"]);

/** For a place whose own hours are unknown. */
function usualHours(place: Place, town: Town): Window {
  if (place.kind === "food") return [11 * HOUR, 23 * HOUR];
  if (hasAny(place, ["evening", "nightlife"])) return [18 * HOUR, 23.5 * HOUR];
  if (hasAny(place, ["night", "dark"])) return [10 * HOUR, 22 * HOUR];
  if (isOutdoor(place, town)) return [9 * HOUR, 18 * HOUR];
  return [10 * HOUR, (place.tags.includes("shopping") ? 19 : 17) * HOUR];
}

export const knownHours = (place: Place, { date, isHoliday }: Dated): Window[] | undefined =>
  openWindows(place.hours, date, isHoliday);

/** What is at its height at midnight, or later. */
const isForTheSmallHours = (place: Place) => place.tags.includes("evening") && hasAny(place, AT_MIDNIGHT);

export function hoursOf(place: Place, town: Town, day: Dated): Window[] {
  if (isOutOfSeason(place, town.city, day.date)) return [];
  const hours = knownHours(place, day) ?? [usualHours(place, town)];
  if (!isForTheSmallHours(place)) return hours;
  return hours.map(([opens, closes]) => [opens, closes === DAY ? DAY + minutesPastMidnight(place.hours) : closes]);
}

export const isShutOn = (place: Place, { city, facts }: Town, date: string): boolean =>
  isOutOfSeason(place, city, date) ||
  openWindows(
    place.hours,
    date,
    facts.holidays.some((holiday) => holiday.date === date),
  )?.length === 0;

/** When a visit is best begun, for a place that has such hours. Empty on a day that has none of them. */
export const bestStarts = ({ best }: Place, { date, isHoliday }: Dated): Window[] | undefined =>
  openWindows(best, date, isHoliday);

const WEEKEND = [6, 0];

/** The share of its worth that the crowds of a day off leave to a sight that draws them. */
export function roomOn(place: Place, { date, isHoliday }: Dated): number {
  if (!isDayOut(place) && !place.tags.includes("crowded")) return 1;
  return isHoliday ? 0.7 : WEEKEND.includes(new Date(date).getUTCDay()) ? 0.8 : 1;
}

/** The part of a day in which a sight is worth seeing. */
export function goodHours(place: Place, town: Town, { light }: Dated): Window {
  if (isForTheSmallHours(place)) return [place.tags.includes("fireworks") ? light[1] - HOUR : 21 * HOUR, 2 * DAY];
  // Bars are empty until people have dined.
  if (place.tags[0] === "nightlife" && place.tags.includes("evening") && !hasAny(place, ["sunset", "shows", "food"]))
    return [19.25 * HOUR, 24 * HOUR];
  if (place.tags.includes("evening")) return [clamp(light[1] - HOUR, 17.5 * HOUR, 19 * HOUR), 24 * HOUR];
  // A lake or a garden may be pleasant after dark, but a first visit is for daylight.
  const isLit = place.tags.includes("dark") || (place.tags.includes("night") && !place.tags.includes("nature"));
  if (!isOutdoor(place, town) || isLit) return [0, 24 * HOUR];
  return place.tags.includes("sunset") ? [light[0], light[1] + HOUR / 2] : light;
}

/** On a day trip the town has only the evening, or the half of the day that the trip leaves. On other days the trip's places have nothing. */
export function reachableHours(place: Place, town: Town, frame: Frame): Window {
  const trip = dayTripOf(place, town.city)?.id;
  if (trip === frame.dayTrip) return [frame.startAt, frame.backBy];
  if (trip) return [DAY, 0];
  return [Math.max(frame.startAt, frame.halfInTown ? 0 : 16 * HOUR), frame.backBy];
}

export const within = (windows: readonly Window[], [from, until]: Window): Window[] =>
  windows
    .map(([opens, closes]): Window => [Math.max(opens, from), Math.min(closes, until)])
    .filter(([opens, closes]) => opens <= closes);

export const outside = (windows: Window[], [from, until]: Window): Window[] => [
  ...within(windows, [0, from]),
  ...within(windows, [Math.max(from, until), DAY]),
];

/** The times at which a stop of this length can begin. */
export const startsIn = (windows: readonly Window[], minutes: number): Window[] =>
  windows
    .map(([opens, closes]): Window => [upToFive(opens), closes - minutes])
    .filter(([opens, closes]) => opens <= closes);
