import type { Place } from "../trip/place.ts";
import { addDays, minutesOf, type Window } from "../trip/time.ts";
import { isWet } from "../trip/weather.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import type { Context } from "./context.ts";
import { daylight } from "./daylight.ts";
import type { Lodging } from "./hotels.ts";
import type { Stint } from "./journeys.ts";
import type { Move } from "./moves.ts";
import { type Rhythm, rhythmOf } from "./party.ts";
import type { Passage } from "./passages.ts";
import type { Town } from "./town.ts";

/** The party's time in one town. */
export interface Sojourn extends Stint {
  arrival: Passage | undefined;
  departure: Passage | undefined;
  lodging: Lodging | undefined;
}

/** A date in a town, as far as hours and weather go. */
export interface Dated {
  date: string;
  isHoliday: boolean;
  isWet: boolean;
  light: Window;
}

/** One day in a town before anything is planned. Times are minutes from `midnight`. */
export interface Frame extends Dated, Rhythm {
  day: number;
  midnight: number;
  /** Undefined where the day may begin or end anywhere. */
  from: Place | undefined;
  to: Place | undefined;
  /** What arrival and departure leave of the day. Only a pin reaches beyond the rhythm, and never beyond these. */
  earliest: number;
  latest: number;
  dayTrip?: string;
}

export const BAGS_MINUTES = 15;
const SLEEP_MINUTES = 8 * HOUR;
/** Until this hour, an arrival belongs to the night before. */
const NIGHT_ENDS = 4 * HOUR;

export function dated({ facts, city, clock }: Town, date: string): Dated {
  const weather = facts.weather.find((each) => each.date === date);
  return {
    date,
    isHoliday: facts.holidays.some((holiday) => holiday.date === date),
    isWet: weather !== undefined && isWet(weather),
    light: daylight(city, date, clock),
  };
}

/** The first and last day spent in a town. */
export function spanOf({ request }: Context, town: Town, arrival?: Passage, departure?: Passage): [number, number] {
  const last = departure?.day ?? request.days - 1;
  if (!arrival) return [0, last];
  return [Math.max(arrival.day, town.clock.dayOf(arrival.end - NIGHT_ENDS)), last];
}

/** The transfers with luggage: from the station to the hotel, and back. */
export function luggageMoves({ move, arrival, departure, lodging }: Sojourn): (Move | undefined)[] {
  if (!lodging) return [];
  return [
    ...(arrival ? [move(arrival.to, lodging.place)] : []),
    ...(departure ? [move(lodging.place, departure.from)] : []),
  ];
}

/** Undefined where the party cannot get from its arrival to its departure. */
export function framesOf(context: Context, sojourn: Sojourn): Frame[] | undefined {
  const { request, party } = context;
  const { town, move, arrival, departure } = sojourn;
  const hotel = sojourn.lodging?.place;
  const [first, last] = spanOf(context, town, arrival, departure);
  const between = (from?: Place, to?: Place) => (from && to ? upToFive(move(from, to)?.minutes ?? 99 * DAY) : 0);
  const bags = hotel ? BAGS_MINUTES : 0;
  const unannounced = town.clock.midnight(0) + (request.arriveBy ? minutesOf(request.arriveBy) : 0) + bags;
  const ready = arrival ? upToFive(arrival.end + arrival.alighting + between(arrival.to, hotel) + bags) : unannounced;
  const leaves = departure
    ? departure.start - departure.boarding - between(hotel, departure.from) - bags
    : Number.POSITIVE_INFINITY;
  if (first > last || ready + (hotel ? 0 : between(arrival?.to, departure?.from)) > leaves) return undefined;

  return Array.from({ length: last - first + 1 }, (_, index) => {
    const day = first + index;
    const midnight = town.clock.midnight(day);
    const rhythm = rhythmOf(request, party, day);
    const from = day === first ? (hotel ?? arrival?.to) : hotel;
    const to = day === last ? departure && (hotel ?? departure.from) : hotel;
    const hardest = day < last ? DAY + 2 * HOUR : DAY;
    const earliest = Math.min(Math.max(ready - midnight, NIGHT_ENDS), leaves - midnight);
    const latest = Math.max(earliest + between(from, to), Math.min(leaves - midnight, hardest));
    const rested = day === first ? 0 : ready + SLEEP_MINUTES - midnight;
    const beforeEarlyStart = day === last ? DAY : Math.max(19.5 * HOUR, leaves - SLEEP_MINUTES - midnight);
    // With a train to catch, the last day runs until it is time to go.
    const backBy = day === last && departure ? latest : Math.min(rhythm.backBy, beforeEarlyStart);
    const startAt = clamp(Math.max(rhythm.startAt, rested), earliest, latest - between(from, to));
    return {
      ...dated(town, addDays(request.startDate, day)),
      ...rhythm,
      ...{ day, midnight, from, to, earliest, latest, startAt },
      // The rule still binds sights on a day that an early departure has squeezed shut.
      sightsEndBy: startAt < rhythm.startAt ? 0 : rhythm.sightsEndBy,
      backBy: clamp(backBy, startAt + between(from, to), latest),
    };
  });
}

/** The daytime that a frame leaves for sights. */
export const daytimeOf = ({ startAt, backBy, sightsEndBy }: Frame): number =>
  Math.max(0, Math.min(backBy, sightsEndBy, 18 * HOUR) - Math.max(startAt, 9 * HOUR));
