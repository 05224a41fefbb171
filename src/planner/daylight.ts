import type { Point } from "../trip/geo.ts";
import type { Window } from "../trip/time.ts";
import { type Clock, clamp, DAY, HOUR, instantOf } from "./clock.ts";

const RADIANS = Math.PI / 180;
/** The sun this far below the horizon still leaves light enough to look around. */
const TWILIGHT_DEGREES = -3;

/** From first light to last on the local clock, good to about ten minutes. */
export function daylight({ lat, lon }: Point, date: string, clock: Clock): Window {
  const dayOfYear = (instantOf(date) - instantOf(`${date.slice(0, 4)}-01-01`)) / DAY + 1;
  const season = (2 * Math.PI * (dayOfYear - 81)) / 365;
  const declination = 23.44 * RADIANS * Math.sin(season);
  const equationOfTime = 9.87 * Math.sin(2 * season) - 7.53 * Math.cos(season) - 1.5 * Math.sin(season);
  const noon = clock.timeOf(Math.round(instantOf(date) + 12 * HOUR - 4 * lon - equationOfTime));
  const cosine =
    (Math.sin(TWILIGHT_DEGREES * RADIANS) - Math.sin(lat * RADIANS) * Math.sin(declination)) /
    (Math.cos(lat * RADIANS) * Math.cos(declination));
  // In a polar night people still go out around midday.
  const half = Math.max(2.5 * HOUR, (4 * Math.acos(clamp(cosine, -1, 1))) / RADIANS);
  return [Math.round(noon - half), Math.round(noon + half)];
}

const LIGHT_AFTER_SUNSET = 12;

export const sunsetOf = ({ light }: { light: Window }): number => 5 * Math.round((light[1] - LIGHT_AFTER_SUNSET) / 5);
