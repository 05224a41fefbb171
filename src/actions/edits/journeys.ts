import { DateTime } from "luxon";
import { without } from "../../fields.ts";
import { citiesOf } from "../../trip/changes.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Departure } from "../../trip/journey.ts";
import { nameIn } from "../../trip/language.ts";
import { type ItemOf, itemsOf } from "../../trip/plan.ts";
import { addDays, daysBetween } from "../../trip/time.ts";
import { formatDate, formatDateRange, formatTime } from "../../wording/format.ts";
import type { Edit, EditOf } from "../edit.ts";
import { arrivalAfter, toldRide } from "../rides.ts";
import { cityOf, destinationsOf, isCalled } from "../stop.ts";
import { areRivals } from "./commit.ts";
import { loosen } from "./days.ts";
import type { Draft, EditChoice, Editors } from "./draft.ts";
import { datesOf, lacksDay, note, wordsOf } from "./draft.ts";

const LAST_DAY_TRAIN = "21:00";

const instant = (moment: DateTime) => moment.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");

/** Kansai airport serves Kyoto. */
const AIRPORT_REACH_KM = 150;
/** A ticket further than this from the trip is for other dates, and not for a longer stay. */
const LONGEST_STRETCH_DAYS = 7;

/** Asks how to bring the trip to a booking that lies outside its dates. `edge` is the end of it that the booking fixes. */
export function askToMove(draft: Draft, edit: Edit, date: string, edge: "start" | "end"): EditChoice {
  const { language } = draft;
  const words = wordsOf(draft);
  const { startDate, days } = datesOf(draft);
  const endDate = addDays(startDate, days - 1);
  const moved = edge === "start" ? date : addDays(date, 1 - days);
  const gap = edge === "start" ? daysBetween(date, startDate) : daysBetween(endDate, date);
  const stretched = edge === "start" ? [[date, endDate] as const] : [[startDate, date] as const];
  const options = [
    ...(gap > 0 && gap <= LONGEST_STRETCH_DAYS ? stretched : []),
    [moved, addDays(moved, days - 1)] as const,
  ];
  return {
    lines: [words.bookedOutside(formatDate(date, language), formatDateRange(startDate, endDate, language))],
    options: options.map(([first, last]) => ({
      label: words.moveTripTo(formatDateRange(first, last, language)),
      edits: [{ type: "wishes", wishes: { startDate: first, endDate: last } }, edit],
    })),
  };
}

/** Pins the first arrival or the last departure, in place of any before. */
function pinEdge(draft: Draft, edit: EditOf<"arrival" | "departure">): EditChoice | undefined {
  const { type, time, mode, service, cost } = edit;
  const { request, trip } = draft;
  const { startDate, days } = datesOf(draft);
  const isIn = type === "arrival";
  const said = edit.city ? draft.findCity(edit.city) : undefined;
  const [city] = said ? destinationsOf(trip).toSorted((a, b) => distanceKm(a, said) - distanceKm(b, said)) : [];
  if (said && city && distanceKm(city, said) > AIRPORT_REACH_KM)
    return note(draft, wordsOf(draft).notOnTheTrip(nameIn(said, draft.language)));
  const date = edit.date ?? (edit.day === undefined ? undefined : addDays(startDate, edit.day - 1));
  const day = date ? daysBetween(startDate, date) + 1 : isIn ? 1 : days;
  if (date && (day < 1 || day > days)) return askToMove(draft, { ...edit, date }, date, isIn ? "start" : "end");

  const planned = trip.plan.request.destinations;
  const visited = new Set(planned).size < planned.length ? planned : citiesOf(trip.plan);
  const order = (request.destinations !== trip.asked.destinations && request.destinations) || visited;
  // An airport that only serves the area says nothing of the order.
  if (city && city.name === said?.name && order.length > 1) {
    const others = [...new Set(order)].filter((name) => name !== city.name);
    const isOtherEnd =
      order.at(isIn ? -1 : 0) === city.name &&
      request.pins?.some((pin) => pin.type === (isIn ? "departure" : "arrival"));
    // In and out of one city, the trip has to come back to it.
    const rest = isOtherEnd ? order : others;
    const isInPlace = order.at(isIn ? 0 : -1) === city.name;
    const destinations = isInPlace ? order : isIn ? [city.name, ...rest] : [...rest, city.name];
    Object.assign(request, {
      destinations,
      fixedOrder: new Set(destinations).size === destinations.length || undefined,
    });
  }
  const old = request.pins?.find((pin) => pin.type === type);
  const terms = {
    type,
    time,
    date,
    mode,
    service,
    cost,
    booked: date !== undefined || cost !== undefined || undefined,
  };
  // A new time for a booked ride leaves it booked, at its price.
  const isSame = old?.type === type && (mode ?? old.mode) === old.mode && !service && !edit.city;
  const pin = { ...(isSame && old), ...without(terms), type, time };
  request.pins = [...(request.pins ?? []).filter((one) => !areRivals(one, pin, request)), pin];
  loosen(draft, day, () => true);
  return undefined;
}

/** The journey out stays in the plan, at its price, and ends later. */
function delayJourney({ request, trip }: Draft, journey: ItemOf<"journey">, minutes: number): undefined {
  const { service = "", mode, from, to, start, cost, estimated, paid } = journey;
  const [fromCity = "", toCity = ""] = [trip.plan.request.origin, trip.plan.days[0]?.city];
  const end = instant(DateTime.fromISO(journey.end, { setZone: true }).plus({ minutes }));
  const standing = estimated ? "estimated" : "guide";
  const departure: Departure = { service, mode, fromCity, toCity, from, to, start, end, source: "traveller", standing };
  const old = request.pins?.find((pin) => pin.type === "journey" && pin.departure.fromCity === fromCity);
  const pin = without({ ...old, type: "journey" as const, departure, cost: cost ?? undefined, booked: paid });
  request.pins = [...(request.pins ?? []).filter((other) => other !== old), pin];
}

export const JOURNEY_EDITORS: Editors<"arrival" | "departure" | "journey" | "delay"> = {
  arrival: pinEdge,
  departure: pinEdge,

  journey(draft, { from: origin, to, time, until, untilDate, mode, service, cost, ...edit }) {
    const { trip, request } = draft;
    const words = wordsOf(draft);
    const { startDate } = datesOf(draft);
    const day = edit.date ? daysBetween(startDate, edit.date) + 1 : edit.day;
    const legs = trip.plan.days.flatMap((on, at) => {
      const sleeper = itemsOf(trip.plan.days.slice(0, at).slice(-1), "journey").find((ride) => ride.sleeper);
      const [from, ride] = [cityOf(trip, trip.plan.days[at - 1]), sleeper ?? itemsOf([on], "journey")[0]];
      const goal = cityOf(trip, on);
      return from && goal && from !== goal && ride ? [{ from, goal, ride, day: at + 1 }] : [];
    });
    const leg = legs.find((one) => (to ? isCalled(one.goal, to) : legs.length === 1 || one.day === day));
    const called = (name?: string) => destinationsOf(trip).find((city) => name && isCalled(city, name));
    const [from = leg?.from, goal = leg?.goal] = [called(origin), called(to)];
    const onDay = day ?? leg?.day;
    if (!from || !goal || from === goal || onDay === undefined) return note(draft, words.noSuchJourney);
    if (lacksDay(draft, day)) return undefined;
    const isSame = leg?.from === from && !leg.ride.sleeper && (mode ?? leg.ride.mode) === leg.ride.mode;
    const ride = isSame ? leg.ride : undefined;
    // A night train takes its time, so the day train's tells nothing of it.
    const isByNight = ride?.mode !== "flight" && time >= LAST_DAY_TRAIN;
    if (!until && (!ride || isByNight)) return note(draft, words.arrivesWhen);
    const date = addDays(startDate, onDay - 1);
    const start = DateTime.fromISO(`${date}T${time}`, { zone: from.timezone });
    const usual = start.plus(ride ? Date.parse(ride.end) - Date.parse(ride.start) : 0).setZone(goal.timezone);
    const end = until ? arrivalAfter(start, until, goal.timezone, untilDate) : usual;
    if (end <= start) return note(draft, words.arrivesWhen);
    if (!until) note(draft, words.takenToArrive(end.toFormat("HH:mm")));
    const pin = toldRide({ from, to: goal, start, end, mode: mode ?? leg?.ride.mode ?? "train", service, cost });
    if (ride) Object.assign(pin.departure, { from: ride.from, to: ride.to });
    request.pins = [...(request.pins ?? []).filter((other) => !areRivals(other, pin, request)), pin];
    if (onDay !== leg?.day) request.cityDays = undefined;
    const order = request.destinations ?? [];
    if (request.fixedOrder && order[order.indexOf(from.name) + 1] !== goal.name) {
      const others = order.filter((name) => name !== goal.name);
      request.destinations = others.toSpliced(others.indexOf(from.name) + 1, 0, goal.name);
    }
    return undefined;
  },

  delay(draft, { minutes }) {
    const { request, trip } = draft;
    const pinned = request.pins?.find((pin) => pin.type === "arrival");
    const journey = trip.plan.request.origin ? itemsOf(trip.plan.days, "journey")[0] : undefined;
    if (journey && !pinned) return delayJourney(draft, journey, minutes);
    const was = pinned?.type === "arrival" && `${pinned.date ?? datesOf(draft).startDate}T${pinned.time}`;
    if (!was) return note(draft, wordsOf(draft).noArrival);
    const now = new Date(Date.parse(`${was}Z`) + minutes * 60_000).toISOString();
    const date = now.startsWith(was.slice(0, 10)) ? {} : { date: now.slice(0, 10) };
    const pin = { ...pinned, type: "arrival" as const, time: formatTime(now), ...date };
    request.pins = [...(request.pins ?? []).filter((other) => other !== pinned), without(pin)];
    return undefined;
  },
};
