import { dotted } from "../../render/describe.ts";
import type { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { type Day, type ItemOf, itemsOf } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import type { StopRef } from "../../understand/changes/edit.ts";
import { formatDate, formatTime } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { findPlace } from "../../world/find-place.ts";
import { fold } from "../../world/fold.ts";
import { placesOfKind } from "../../world/match-wishes.ts";

/** A sight, a meal at a named place, or a hotel's first night. */
export interface Stop {
  place: Place;
  item: ItemOf<"visit" | "meal" | "stay">;
  /** From 1. */
  day: number;
  on: Day;
}

export function stopsOf({ plan }: Itinerary): Stop[] {
  const all = plan.days.flatMap((on, at) =>
    itemsOf([on], "visit", "meal", "stay").flatMap((item) =>
      item.place && (item.type === "stay") === (item.place.kind === "stay")
        ? [{ place: item.place, item, day: at + 1, on }]
        : [],
    ),
  );
  return all.filter(
    (stop) => stop.item.type !== "stay" || all.find(({ place }) => place.id === stop.place.id) === stop,
  );
}

export const namesOf = (place: Pick<Place, "name" | "names" | "aliases">): string[] => [
  place.name,
  ...Object.values(place.names ?? {}),
  ...(place.aliases ?? []),
];

export const isCalled = (named: Pick<Place, "name" | "names" | "aliases">, name: string): boolean =>
  namesOf(named).some((known) => fold(known) === fold(name));

export const cityOf = ({ cities }: Itinerary, day: Day | undefined): City | undefined =>
  cities.find(({ name }) => name === day?.city);

export const dayTripCalled = ({ cities }: Itinerary, name: string) =>
  cities.flatMap((city) => city.dayTrips ?? []).find((outing) => isCalled(outing, name));

function isInPart({ item }: Stop, part: NonNullable<StopRef["part"]>, isNamed: boolean): boolean {
  if (part === "lunch" || part === "dinner") return item.type === "meal" && item.meal === part;
  const time = formatTime(item.start);
  return (
    (isNamed || item.type === "visit") &&
    part === (time < "12:00" ? "morning" : time < "17:30" ? "afternoon" : "evening")
  );
}

function named(trip: Itinerary, stops: Stop[], name: string): Stop[] {
  const exact = stops.filter(({ place }) => isCalled(place, name));
  const outing = dayTripCalled(trip, name);
  if (exact.length > 0) return exact;
  if (outing) return stops.filter(({ place }) => place.dayTrip === outing.id);
  const places = stops.map(({ place }) => place);
  const alike = stops.filter(({ place }) => findPlace(name, [place]));
  const sights = alike.filter(({ item }) => item.type === "visit");
  // "The castle" is the one stop that is called a castle, though others are of its kind.
  const bearers = sights.filter(({ place }) =>
    [place.name, place.names?.zh].some((own) => own && fold(own).includes(fold(name))),
  );
  if (bearers.length === 1) return bearers;
  const ofKind = placesOfKind(name, places);
  if (ofKind.length > 0) return stops.filter((stop) => ofKind.includes(stop.place) || sights.includes(stop));
  return sights.length > 0 ? sights : alike;
}

/** Every stop that the words could mean. `focus` is the id of the place last talked of. */
export function stopsMeant(trip: Itinerary, ref: StopRef, focus?: string): Stop[] {
  const all = stopsOf(trip);
  const { id, hotel, name, day, nth, part, time } = ref;
  if (id) return all.filter((stop) => stop.place.id === id && stop.day === (day ?? stop.day)).slice(0, 1);
  if (hotel) {
    const night = day && itemsOf(trip.plan.days.slice(day - 1, day), "stay")[0];
    return all.filter(({ item, place }) => item.type === "stay" && (!night || night.place.id === place.id));
  }
  const fitting = (stops: Stop[]) =>
    stops.filter(
      (stop) =>
        stop.day === (day ?? stop.day) &&
        (!part || isInPart(stop, part, name !== undefined)) &&
        (!time || (formatTime(stop.item.start) <= time && time < formatTime(stop.item.end))),
    );
  if (name) {
    const found = named(trip, all, name);
    // A day that is wrong does not make a name another place's.
    return found.length === 1 && !ref.all ? found : fitting(found);
  }
  if (nth) {
    const sights = fitting(all).filter(({ item }) => item.type === "visit");
    const days = [...new Set(sights.map((stop) => stop.day))];
    return days.flatMap((one) => sights.filter((stop) => stop.day === one).at(nth > 0 ? nth - 1 : nth) ?? []);
  }
  const focused = !day && !part && !time && all.find(({ place }) => place.id === focus);
  return focused
    ? [focused]
    : fitting(all).filter(({ item }) => item.type === "visit" || (item.type === "meal" && (part || time)));
}

export const refTo = ({ place, day }: Stop): StopRef => ({ id: place.id, day });

/** "Day 2 · Tue 13 Apr · 10:15–11:45". */
export const whenText = ({ day, on, item }: Stop, language: Language): string =>
  dotted(
    itineraryWords[language].day(day),
    formatDate(on.date, language),
    item.type !== "stay" && `${formatTime(item.start)}–${formatTime(item.end)}`,
  );

export function stopLabel({ place, day }: Stop, language: Language): string {
  const words = itineraryWords[language];
  return words.aside(nameIn(place, language), words.day(day));
}
