import type { Brief } from "../trip/brief.ts";
import { openWindows } from "../trip/hours.ts";
import type { Place } from "../trip/place.ts";
import type { Window } from "../trip/time.ts";
import type { Candidate } from "./candidate.ts";
import { clamp, HOUR, upToFive } from "./clock.ts";
import { sunsetOf } from "./daylight.ts";
import { hoursOf, isOutdoor, outside, reachableHours, startsIn, within } from "./opening.ts";
import type { Town } from "./town.ts";

/** Enough to outweigh an early start, or a second journey across town. */
const AS_ASKED = 700;

/** A visit of some length to a place, on some day. */
interface Outing {
  place: Place;
  minutes: number;
  date: string;
  light: Window;
}

/** When it must begin, for a taste that names its hour. */
export function startsForTaste(
  taste: string,
  { tasteTimes }: Brief,
  { place, minutes, date, light }: Outing,
): Window | undefined {
  const hour = tasteTimes?.[taste]?.hour;
  if (!hour) return undefined;
  const sunset = sunsetOf({ light });
  const opens = openWindows(place.hours, date, false)?.[0]?.[0] ?? 0;
  const starts = {
    sunrise: [light[0] - HOUR / 2, clamp(opens + 10, light[0], light[0] + HOUR / 2)],
    early: [6.5 * HOUR, Math.max(8 * HOUR, opens + HOUR / 2)],
    sunset: [sunset + 10 - minutes, sunset - 15],
    dark: [Math.min(light[1] - minutes / 3, 21 * HOUR), 22.5 * HOUR],
  } satisfies Record<string, Window>;
  return [upToFive(starts[hour][0]), starts[hour][1]];
}

const timedTasteOf = ({ id }: Place, { suited = {}, tasteTimes }: Brief) =>
  Object.keys(suited).find((taste) => suited[taste]?.[0] === id && tasteTimes?.[taste]?.hour);

export function askedStarts(brief: Brief, outing: Outing): Window | undefined {
  const taste = timedTasteOf(outing.place, brief);
  return taste === undefined ? undefined : startsForTaste(taste, brief, outing);
}

/** A sight's visits, and one more at the hour that the traveller named for it. The others stand in where that fails. */
export function withAskedHour(visits: Candidate[], brief: Brief, town: Town): Candidate[] {
  const [usual] = visits;
  if (!usual || !timedTasteOf(usual.site, brief)) return visits;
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
      const asked = askedStarts(brief, { place: site, minutes, date: frame.date, light: frame.light });
      return asked ? within(startsIn(allowed, minutes), asked) : [];
    },
    worth: (frame) => Math.max(...visits.map((visit) => visit.worth(frame))) + AS_ASKED,
  };
  return [...visits, timed];
}
