import type { Window } from "../trip/time.ts";
import type { DayWeather } from "../trip/weather.ts";
import { HOUR } from "./clock.ts";
import type { Context } from "./context.ts";

/** What a day's temperature means to this party. */
export interface Comfort {
  /** Too cold for a beach. */
  isCold: boolean;
  /** Too cold to stay out long after dark. */
  isWintry: boolean;
  /** So cold that each hour outside needs a warm room after it. */
  isBitter: boolean;
  /** The hours that are too hot to spend outside. */
  heat: Window | undefined;
  /** Those hours can still be spent by the water, or on a day trip with a ride between stops. */
  isHeatBearable: boolean;
  /** The share of its worth that a sight in the open loses for each hour that it takes. */
  exposure: number;
}

const HEAT: [highC: number, hours: Window][] = [
  [42, [9.5 * HOUR, 17.5 * HOUR]],
  [39, [10.5 * HOUR, 16.5 * HOUR]],
  [36, [11.5 * HOUR, 16.5 * HOUR]],
  [33, [12 * HOUR, 15.5 * HOUR]],
];
/** How many degrees worse it feels to those who mind it, and to the very young and the old. */
const FELT = { heat: 4, cold: 8, gentle: 2 };
/** Nights that stay this warm mean humid days. */
const MUGGY = { lowC: 23, degrees: 1.5 };
const BEARABLE_BELOW_C = 37;
const BITTER_BELOW_C = -7;
const BITES_BELOW_C = 4;
const EXPOSURE = { aDegree: 0.025, most: 0.25 };

export function comfortOf(weather: DayWeather | undefined, { request, party }: Context): Comfort {
  if (!weather)
    return { isCold: false, isWintry: false, isBitter: false, heat: undefined, isHeatBearable: true, exposure: 0 };
  const worse = (trouble: "heat" | "cold") =>
    request.minds?.includes(trouble) ? FELT[trouble] : party.gentle || party.hasYoungChildren ? FELT.gentle : 0;
  const humidity = weather.lowC >= MUGGY.lowC ? MUGGY.degrees : 0;
  const [hot, cold] = [weather.highC + humidity + worse("heat"), weather.highC - worse("cold")];
  return {
    isCold: weather.highC < 18,
    isWintry: cold < 9,
    isBitter: weather.highC < BITTER_BELOW_C,
    heat: HEAT.find(([highC]) => hot >= highC)?.[1],
    isHeatBearable: hot < BEARABLE_BELOW_C && !request.minds?.includes("heat"),
    exposure: Math.min(EXPOSURE.most, EXPOSURE.aDegree * Math.max(0, BITES_BELOW_C - cold)),
  };
}
