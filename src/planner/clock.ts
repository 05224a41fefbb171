import { IANAZone } from "luxon";

export const HOUR = 60;
export const DAY = 24 * HOUR;
const MINUTE_MS = 60_000;

/** The planner counts instants in minutes since 1970. */
export const instantOf = (iso: string): number => Math.round(Date.parse(iso) / MINUTE_MS);

export const upToFive = (minutes: number): number => Math.ceil(minutes / 5) * 5;

export const clamp = (value: number, least: number, most: number): number => Math.min(most, Math.max(least, value));

/** One city's clock over the days of a trip, which count from 0. */
export interface Clock {
  /** The instant from which the day's clock times count. On the day that clocks change it is true from the change on. */
  midnight(day: number): number;
  dayOf(instant: number): number;
  timeOf(instant: number): number;
  iso(instant: number): string;
}

export function createClock(timezone: string, startDate: string): Clock {
  const zone = IANAZone.create(timezone);
  const first = instantOf(startDate);
  const offsets = new Map<number, number>();
  const lookUp = (instant: number): number => {
    const offset = offsets.get(instant) ?? zone.offset(instant * MINUTE_MS);
    offsets.set(instant, offset);
    return offset;
  };
  // A look-up is slow, and on most days one answer holds throughout.
  const offsetAt = (instant: number): number => {
    const dayStart = Math.floor(instant / DAY) * DAY;
    return lookUp(dayStart) === lookUp(dayStart + DAY) ? lookUp(dayStart) : lookUp(instant);
  };
  const twoDigits = (value: number) => String(Math.floor(value)).padStart(2, "0");
  return {
    midnight(day) {
      const noon = first + day * DAY + 12 * HOUR;
      return first + day * DAY - offsetAt(noon - offsetAt(noon));
    },
    dayOf: (instant) => Math.floor((instant + offsetAt(instant) - first) / DAY),
    timeOf: (instant) => (instant + offsetAt(instant)) % DAY,
    iso(instant) {
      const offset = offsetAt(instant);
      const wall = new Date((instant + offset) * MINUTE_MS).toISOString().slice(0, 19);
      return `${wall}${offset < 0 ? "-" : "+"}${twoDigits(Math.abs(offset) / HOUR)}:${twoDigits(Math.abs(offset) % HOUR)}`;
    },
  };
}
