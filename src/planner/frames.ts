import { distanceKm } from "../trip/geo.ts";
import { hasNight, isDated } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import { addDays, minutesOf, type Window } from "../trip/time.ts";
import { isWet } from "../trip/weather.ts";
import { type Comfort, comfortOf } from "./climate.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import type { Context } from "./context.ts";
import { daylight } from "./daylight.ts";
import { bedAfter, type Night } from "./hotels.ts";
import type { Stint } from "./journeys.ts";
import type { Move } from "./moves.ts";
import { type Rhythm, rhythmOf } from "./party.ts";
import type { Passage } from "./passages.ts";
import { centreOf, type Town } from "./town.ts";

/** The party's time in one town. */
export interface Sojourn extends Stint {
  arrival: Passage | undefined;
  departure: Passage | undefined;
  nights: Night[];
}

/** A date in a town, as far as hours and weather go. */
export interface Dated {
  date: string;
  isHoliday: boolean;
  isWet: boolean;
  light: Window;
}

/** One day in a town before anything is planned. Times are minutes from `midnight`. */
export interface Frame extends Dated, Comfort, Rhythm {
  day: number;
  midnight: number;
  /** Undefined where the day may begin or end anywhere. */
  from: Place | undefined;
  to: Place | undefined;
  /** What arrival and departure leave of the day. Only a pin reaches beyond the rhythm, and never beyond these. */
  earliest: number;
  latest: number;
  /** When dinner may begin, if a show needs it sooner than the town dines. */
  earlyDinner?: number;
  dayTrip?: string;
  /** The half of the day that a short or a late day trip leaves to the town. */
  halfInTown?: "morning" | "afternoon";
  /** A journey or the tiredness after one takes part of it, so it is no day for a theme park or an early start. */
  isBroken: boolean;
  /** It is the first day with daytime after a long flight, or at a height that the party minds. */
  isJetLagged: boolean;
}

export const BAGS_MINUTES = 15;
const LONGEST_BAG_DETOUR = 60;
const SLEEP_MINUTES = 8 * HOUR;
const LONG_HAUL_MINUTES = 7 * HOUR;
const LONG_HAUL_KM = 5000;
const THIN_AIR_M = 2500;
const DAWN_LANDING = 7.5 * HOUR;
/** Until this hour, an arrival belongs to the night before. */
const NIGHT_ENDS = 4 * HOUR;
/** Whoever leaves before this hour has no use for a bed that night. */
const RED_EYE_ENDS = 3 * HOUR;

export function dated({ facts, city, clock }: Town, date: string): Dated {
  const weather = facts.weather.find((each) => each.date === date);
  return {
    date,
    isHoliday: facts.holidays.some((holiday) => holiday.date === date),
    isWet: weather !== undefined && isWet(weather),
    light: daylight(city, date, clock),
  };
}

/** The day whose night is the first in town. */
export const nightOf = (town: Town, arrival: Passage): number =>
  Math.max(arrival.day, town.clock.dayOf(arrival.end - NIGHT_ENDS));

/** The first and last day spent in a town. */
function spanOf({ request }: Context, town: Town, arrival?: Passage, departure?: Passage): [number, number] {
  const [first, last] = [arrival ? nightOf(town, arrival) : 0, departure?.day ?? request.days - 1];
  const isRedEye = departure?.item.pinned && town.clock.timeOf(departure.start) < RED_EYE_ENDS && last > first;
  const hasRoom = town.hotels.some(({ pin }) =>
    isDated(pin) ? hasNight(pin, addDays(request.startDate, last - 1)) : last - first === 1,
  );
  return [first, isRedEye && !hasRoom ? last - 1 : last];
}

/** The days whose nights are spent in a town. Across the date line, the first may be the one before setting out. */
export function nightsOf(context: Context, town: Town, arrival?: Passage, departure?: Passage): number[] {
  const [first, last] = spanOf(context, town, arrival, departure);
  const eve = arrival && arrival.end < town.clock.midnight(first) ? first - 1 : first;
  return Array.from({ length: last - eve }, (_, night) => eve + night);
}

/** For a day that a long journey has taken something out of. */
export const eased = <Day extends Rhythm>(day: Day): Day => ({
  ...day,
  mostSights: Math.max(3, day.mostSights - 2),
  mostSightMinutes: Math.max(Math.min(330, day.mostSightMinutes), 0.8 * day.mostSightMinutes),
});

/** After a long flight, a short day of sights, then dinner and bed. */
const jetLagged = (day: Rhythm): Rhythm => ({
  ...day,
  mostSightMinutes: Math.min(day.mostSightMinutes, 4.5 * HOUR),
  sightsEndBy: Math.min(day.sightsEndBy, 19.5 * HOUR),
});

/** The transfers with luggage: from the station to the hotel, from one hotel to the next, and back. */
export function luggageMoves({ move, arrival, departure, nights }: Sojourn, frames: Frame[]): (Move | undefined)[] {
  const [first, last] = [frames[0]?.from, frames.at(-1)?.to];
  const changes = nights.flatMap(({ day, item }) => {
    const left = bedAfter(nights, day - 1);
    return left && left.id !== item.place.id ? [move(left, item.place)] : [];
  });
  return [arrival && first && move(arrival.to, first), ...changes, departure && last && move(last, departure.from)];
}

/** Undefined where the party cannot get from its arrival to its departure. */
export function framesOf(context: Context, sojourn: Sojourn): Frame[] | undefined {
  const { request, party } = context;
  const { town, move, arrival, departure, nights } = sojourn;
  const [firstHotel, lastHotel] = [nights[0]?.item.place, nights.at(-1)?.item.place];
  const [first, last] = spanOf(context, town, arrival, departure);
  const between = (from?: Place, to?: Place) => (from && to ? upToFive(move(from, to)?.minutes ?? 99 * DAY) : 0);
  const centre = centreOf(town.city, "stay");
  // Bags are left at the hotel on the way, unless it is far out of the way and there is a day to lose.
  const viaHotel = (hotel: Place | undefined, station: Place, hasDaytime: boolean) =>
    hasDaytime && between(station, hotel) + between(hotel, centre) - between(station, centre) > LONGEST_BAG_DETOUR
      ? station
      : (hotel ?? station);
  const eve = bedAfter(nights, first - 1);
  const entry =
    arrival && !eve
      ? viaHotel(firstHotel, arrival.to, arrival.end < town.clock.midnight(first) + 16 * HOUR)
      : firstHotel;
  const exit = departure
    ? viaHotel(lastHotel, departure.from, departure.start > town.clock.midnight(last) + 14 * HOUR)
    : lastHotel;
  const bagsAt = (place?: Place) => (place && (place === firstHotel || place === lastHotel) ? BAGS_MINUTES : 0);
  const unannounced = town.clock.midnight(0) + (request.arriveBy ? minutesOf(request.arriveBy) : 0);
  const ready = upToFive(
    bagsAt(entry) + (arrival ? arrival.end + arrival.alighting + between(arrival.to, entry) : unannounced),
  );
  const leaves = departure
    ? departure.start - departure.boarding - between(exit, departure.from) - bagsAt(exit)
    : Number.POSITIVE_INFINITY;
  if (first > last || ready + between(entry, firstHotel ?? exit) + between(lastHotel, exit) > leaves) return undefined;

  const { origin } = context.brief;
  const isFromAfar =
    sojourn.firstDay === 0 && origin !== undefined && distanceKm(origin.city, town.city) > LONG_HAUL_KM;
  // A flight that lands at dawn has taken the night.
  const landsAtDawn = arrival?.item.pinned && town.clock.timeOf(arrival.end) <= DAWN_LANDING;
  const hasFlownFar =
    arrival?.mode === "flight" && (isFromAfar || landsAtDawn || arrival.end - arrival.start > LONG_HAUL_MINUTES);
  const isBreathless =
    request.minds?.includes("altitude") === true && (town.city.elevation ?? THIN_AIR_M) >= THIN_AIR_M;
  const firstWithDaytime = ready - town.clock.midnight(first) > 15 * HOUR ? first + 1 : first;

  return Array.from({ length: last - first + 1 }, (_, index) => {
    const day = first + index;
    const midnight = town.clock.midnight(day);
    const isWeary = day === first && arrival !== undefined && arrival.end - arrival.start > LONG_HAUL_MINUTES;
    const date = addDays(request.startDate, day);
    const isJetLagged = (hasFlownFar || isBreathless) && day <= firstWithDaytime;
    const fresh = rhythmOf(request, party, day);
    const rhythm = isJetLagged ? eased(jetLagged(fresh)) : isWeary ? eased(fresh) : fresh;
    const [left, hotel = left] = [bedAfter(nights, day - 1), bedAfter(nights, day)];
    // A change of hotel is made first thing, and the day begins at the new one.
    const changing = left && left.id !== hotel?.id ? between(left, hotel) + BAGS_MINUTES : 0;
    const from = left ? hotel : entry;
    const to = day === last ? exit : hotel;
    const hardest = day < last ? DAY + 2 * HOUR : DAY;
    const earliest = Math.min(Math.max(ready - midnight, NIGHT_ENDS) + changing, leaves - midnight - between(from, to));
    const latest = Math.max(earliest + between(from, to), Math.min(leaves - midnight, hardest));
    const rested = day === first && !eve ? 0 : ready + SLEEP_MINUTES - midnight;
    const beforeEarlyStart = day === last ? DAY : Math.max(19.5 * HOUR, leaves - SLEEP_MINUTES - midnight);
    // With a train to catch, the last day runs until it is time to go.
    const backBy = day === last && departure ? latest : Math.min(rhythm.backBy, beforeEarlyStart);
    const startAt = clamp(Math.max(rhythm.startAt, rested) + changing, earliest, latest - between(from, to));
    return {
      ...dated(town, date),
      ...comfortOf(
        town.facts.weather.find((each) => each.date === date),
        context,
      ),
      ...rhythm,
      day,
      midnight,
      from,
      to,
      isJetLagged,
      isBroken: isJetLagged || (day === first && arrival !== undefined) || (day === last && departure !== undefined),
      earliest,
      latest,
      startAt,
      // The rule still binds sights on a day that an early departure has squeezed shut.
      sightsEndBy: startAt < rhythm.startAt ? 0 : rhythm.sightsEndBy,
      backBy: clamp(backBy, startAt + between(from, to), latest),
    };
  });
}

/** The daytime that a frame leaves for sights. */
export const daytimeOf = ({ startAt, backBy, sightsEndBy }: Frame): number =>
  Math.max(0, Math.min(backBy, sightsEndBy, 18 * HOUR) - Math.max(startAt, 9 * HOUR));
