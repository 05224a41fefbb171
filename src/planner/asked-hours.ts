import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import type { Window } from "../trip/time.ts";
import type { Candidate } from "./candidate.ts";
import { HOUR, upToFive } from "./clock.ts";
import { sunsetOf } from "./daylight.ts";
import { hoursOf, isOutdoor, outside, reachableHours, startsIn, within } from "./opening.ts";
import type { Town } from "./town.ts";

/** Enough to outweigh an early start, or a second journey across town. */
const AS_ASKED = 700;

/** When a visit of this length must begin, for a taste that names its hour. */
export function startsForTaste(
  taste: string,
  { tasteTimes }: Brief,
  light: Window,
  minutes: number,
): Window | undefined {
  const hour = tasteTimes?.[taste]?.hour;
  const sunset = sunsetOf({ light });
  const starts = {
    sunrise: [light[0] - HOUR / 2, light[0] + HOUR / 2],
    early: [6 * HOUR, 9.5 * HOUR],
    sunset: [sunset + 10 - minutes, sunset - 15],
    dark: [Math.min(light[1] - minutes / 3, 21 * HOUR), 22.5 * HOUR],
  } satisfies Record<string, Window>;
  return hour && [upToFive(starts[hour][0]), starts[hour][1]];
}

export function askedStarts({ id }: Place, brief: Brief, light: Window, minutes: number): Window | undefined {
  const tastes = Object.entries(brief.suited ?? {}).filter(([, [best]]) => best === id);
  return tastes.map(([taste]) => startsForTaste(taste, brief, light, minutes)).find(Boolean);
}

/** A sight's visits, and one more at the hour that the traveller named for it. The others stand in where that fails. */
export function withAskedHour(visits: Candidate[], brief: Brief, town: Town): Candidate[] {
  const [usual] = visits;
  if (!usual || !askedStarts(usual.site, brief, [0, 0], 0)) return visits;
  const { site, minutes } = usual;
  const timed: Candidate = {
    ...usual,
    meal: undefined,
    mealCost: undefined,
    circuit: undefined,
    starts(frame) {
      const open = within(within(hoursOf(site, town, frame), reachableHours(site, town, frame)), [
        0,
        frame.sightsEndBy,
      ]);
      const allowed = frame.indoors && isOutdoor(site, town) ? outside(open, frame.indoors) : open;
      const asked = askedStarts(site, brief, frame.light, minutes);
      return asked ? within(startsIn(allowed, minutes), asked) : [];
    },
    worth: (frame) => Math.max(...visits.map((visit) => visit.worth(frame))) + AS_ASKED,
  };
  return [...visits, timed];
}
