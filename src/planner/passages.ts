import type { Departure, IntercityMode } from "../trip/journey.ts";
import { times } from "../trip/money.ts";
import { costFor, hasNight, isDated } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import type { Item, ItemOf } from "../trip/plan.ts";
import { modesBetween, type Pin, type SettledRequest } from "../trip/request.ts";
import { addDays, daysBetween, minutesOf } from "../trip/time.ts";
import { type Clock, HOUR, instantOf } from "./clock.ts";
import type { Context } from "./context.ts";
import { stationFor, type Terminus } from "./estimates.ts";
import { centreOf } from "./town.ts";
import { waysBetween } from "./usual-ways.ts";

/** A way into or out of a town: a journey, or an arrival or departure that the traveller has arranged. */
export interface Passage {
  /** The day that it is listed on. */
  day: number;
  mode: IntercityMode;
  from: Place;
  to: Place;
  start: number;
  end: number;
  /** Minutes at the station before it, and after. */
  boarding: number;
  alighting: number;
  item: Item;
}

export interface End extends Terminus {
  clock: Clock;
}

const BOARDING = { train: 30, flight: 90, bus: 20, ferry: 40, car: 0 };
const ALIGHTING = { train: 10, flight: 30, bus: 5, ferry: 15, car: 0 };
const HOURS_OF_SERVICE = Array.from({ length: 17 }, (_, index) => 6 + index);
const BORDER_MINUTES = 40;
/** For getting to an airport whose whereabouts are not known. */
const UNKNOWN_AIRPORT_MINUTES = 45;

/** Passports are checked before boarding a train into or out of these. */
const RAIL_BORDERS = ["GB", "HK"];

/** The countries at a passage's two ends, where known. */
type Countries = [string | undefined, string];

export function margins(mode: IntercityMode, from: Place, to: Place, countries: Countries) {
  const abroad = countries[0] !== countries[1];
  const isChecked = mode === "train" && abroad && countries[0] && RAIL_BORDERS.some((each) => countries.includes(each));
  const extra = (station: Place) =>
    mode === "flight"
      ? (abroad ? BORDER_MINUTES : 0) + (station.tags.includes("area") ? UNKNOWN_AIRPORT_MINUTES : 0)
      : 0;
  return {
    boarding: BOARDING[mode] + extra(from) + (isChecked ? BORDER_MINUTES : 0),
    alighting: ALIGHTING[mode] + extra(to),
  };
}

const passageOf = (item: ItemOf<"journey">, day: number, countries: Countries): Passage => ({
  day,
  mode: item.mode,
  from: item.from,
  to: item.to,
  start: instantOf(item.start),
  end: instantOf(item.end),
  ...margins(item.mode, item.from, item.to, countries),
  item,
});

export const pinMarks = (pin: Pin) => ({ pinned: true, ...(pin.booked && { paid: true }) });

export const journeyPin = (pins: Pin[] = [], from: string | undefined, to: string | undefined) =>
  pins
    .filter((pin) => pin.type === "journey")
    .find(({ departure }) => departure.fromCity === from && departure.toCity === to);

export const isSleeper = ({ item }: Passage): boolean => item.type === "journey" && item.sleeper === true;

const hasBookedBed = ({ pins = [], startDate }: SettledRequest, day: number): boolean =>
  pins.some((pin) => pin.type === "hotel" && isDated(pin) && hasNight(pin, addDays(startDate, day)));

const byLeg = new WeakMap<readonly Departure[], Map<string, Departure[]>>();

/** A long tour's timetables are large, and a refusal asks for each leg dozens of times. */
function listedBetween(departures: readonly Departure[], from: string, to: string): Departure[] {
  const legs = byLeg.get(departures) ?? new Map<string, Departure[]>();
  const key = `${from}\n${to}`;
  const listed = legs.get(key) ?? departures.filter(({ fromCity, toCity }) => fromCity === from && toCity === to);
  byLeg.set(departures, legs.set(key, listed));
  return listed;
}

/** Every way from one city to the next on a day: the pinned one, else the timetable's, else estimates. */
export function passagesBetween(context: Context, from: End, to: End, day: number): Passage[] {
  const { brief, request, party } = context;
  const countries: Countries = [from.city.country, to.city.country];
  const journey = ({ mode, service, from, to, start, end, price, standing }: Departure): ItemOf<"journey"> => ({
    type: "journey",
    mode,
    service,
    from,
    to,
    start,
    end,
    cost: price ? times(price, party.people) : null,
    ...(standing === "estimated" && { estimated: true }),
  });
  const pin = journeyPin(request.pins, from.city.name, to.city.name);
  if (pin) {
    // A ride that was told of by its cities alone uses their main stations.
    const station = (end: End, named: Place) =>
      named.id === centreOf(end.city, "station").id ? stationFor(end, pin.departure.mode) : named;
    const item = journey({
      ...pin.departure,
      from: station(from, pin.departure.from),
      to: station(to, pin.departure.to),
    });
    const pinnedDay = daysBetween(request.startDate, item.start.slice(0, 10));
    return [
      passageOf({ ...item, cost: costFor(pin, party.people) ?? item.cost, ...pinMarks(pin) }, pinnedDay, countries),
    ];
  }

  const date = addDays(request.startDate, day);
  const modes = modesBetween(request, from.city.name, to.city.name);
  const listed = listedBetween(brief.departures, from.city.name, to.city.name);
  const timetabled = listed
    .filter(
      ({ start, mode, seatsLeft = party.people }) =>
        start.startsWith(date) && seatsLeft >= party.people && (modes?.includes(mode) ?? true),
    )
    .map((departure) => passageOf(journey(departure), day, countries));
  // An atlas's timetable is the whole truth about a route. A live source speaks only for its own mode.
  if (listed.some(({ standing }) => standing !== "live")) return timetabled;

  const covered = new Set(listed.filter(({ start }) => start.startsWith(date)).map(({ mode }) => mode));
  const guessed = waysBetween(context, from, to, modes)
    .filter(({ mode, sleeperAt }) => !covered.has(mode) || (sleeperAt && request.sleeper))
    .flatMap(({ minutes, sleeperAt, ...way }) => {
      const leaving = (on: number, time: number) => {
        const start = from.clock.midnight(on) + time;
        const times = { start: from.clock.iso(start), end: to.clock.iso(start + minutes) };
        const item = { type: "journey", ...way, ...(sleeperAt && { sleeper: true }), estimated: true } as const;
        return passageOf({ ...item, ...times }, on, countries);
      };
      // A sleeper leaves the evening before, so that the day in the next town is whole.
      const eve = Math.max(0, day - 1);
      if (sleeperAt) return hasBookedBed(request, eve) || request.days < 2 ? [] : leaving(eve, minutesOf(sleeperAt));
      // A drive with stops is for daylight, and a cruise sails in the morning.
      const hours = way.via ? (way.mode === "car" ? [8, 9, 10] : [10]) : HOURS_OF_SERVICE;
      return hours.map((hour) => leaving(day, hour * HOUR));
    });
  return [...timetabled, ...guessed];
}
