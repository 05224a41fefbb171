import { DateTime } from "luxon";
import { without } from "../../fields.ts";
import type { City } from "../../trip/city.ts";
import type { Departure } from "../../trip/journey.ts";
import type { Place } from "../../trip/place.ts";
import { type ItemOf, itemsOf } from "../../trip/plan.ts";
import { addDays } from "../../trip/time.ts";
import { formatTime } from "../../wording/format.ts";
import { nameKey } from "../../world/fold.ts";
import type { EditOf } from "../edit.ts";
import { cityOf, isCalled } from "../stop.ts";
import { loosen } from "./days.ts";
import type { Draft, Editors } from "./draft.ts";
import { datesOf, lacksDay, note, wordsOf } from "./draft.ts";

const instant = (moment: DateTime) => moment.toFormat("yyyy-MM-dd'T'HH:mm:ssZZ");

/** Pins the first arrival or the last departure, in place of any before. */
function pinEdge(draft: Draft, { type, time, day, mode }: EditOf<"arrival" | "departure">): undefined {
  const { startDate, days } = datesOf(draft);
  if (lacksDay(draft, day)) return;
  const usual = type === "arrival" ? 1 : days;
  const date = day && day !== usual ? addDays(startDate, day - 1) : undefined;
  const others = (draft.request.pins ?? []).filter((pin) => pin.type !== type);
  draft.request.pins = [...others, without({ type, time, date, mode })];
  loosen(draft, day ?? usual, () => true);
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

  journey(draft, { to, day, time, until, mode }) {
    const { trip, request } = draft;
    const words = wordsOf(draft);
    const legs = trip.plan.days.flatMap((on, at) => {
      const [from, ride] = [cityOf(trip, trip.plan.days[at - 1]), itemsOf([on], "journey")[0]];
      const goal = cityOf(trip, on);
      return from && goal && from !== goal && ride ? [{ from, goal, ride, day: at + 1 }] : [];
    });
    const leg = legs.find((one) => (to ? isCalled(one.goal, to) : legs.length === 1 || one.day === day));
    if (!leg) return note(draft, words.noSuchJourney);
    if (lacksDay(draft, day)) return undefined;
    const { from, goal, ride } = leg;
    const isSameMode = (mode ?? ride.mode) === ride.mode;
    if (!until && !isSameMode) return note(draft, words.arrivesWhen);
    const date = addDays(datesOf(draft).startDate, (day ?? leg.day) - 1);
    const start = DateTime.fromISO(`${date}T${time}`, { zone: from.timezone });
    const stated = until && DateTime.fromISO(`${date}T${until}`, { zone: goal.timezone });
    const usual = start.plus(Date.parse(ride.end) - Date.parse(ride.start)).setZone(goal.timezone);
    const end = stated ? stated.plus({ days: Number(stated <= start) }) : usual;
    if (!stated) note(draft, words.takenToArrive(end.toFormat("HH:mm")));
    const centre = ({ name, names, lat, lon }: City): Place => ({
      ...{ id: `station-${nameKey(name)}`, kind: "station", name, names, lat, lon },
      ...{ tags: [], source: "traveller", standing: "estimated" },
    });
    const departure: Departure = {
      ...{ service: words.yourTicket, mode: mode ?? ride.mode, fromCity: from.name, toCity: goal.name },
      ...(isSameMode ? { from: ride.from, to: ride.to } : { from: centre(from), to: centre(goal) }),
      ...{ start: instant(start), end: instant(end), source: "traveller", standing: "guide" },
    };
    const others = (request.pins ?? []).filter((pin) => pin.type !== "journey" || pin.departure.toCity !== goal.name);
    request.pins = [...others, { type: "journey", departure, booked: true }];
    if (day && day !== leg.day) request.cityDays = undefined;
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
