import { dotted } from "../render/describe.ts";
import type { City } from "../trip/city.ts";
import { type Language, nameIn } from "../trip/language.ts";
import type { Place } from "../trip/place.ts";
import { type Day, type ItemOf, itemsOf } from "../trip/plan.ts";
import type { Itinerary } from "../trip/trip.ts";
import { formatDate, formatTime } from "../wording/format.ts";
import { itineraryWords } from "../wording/itinerary.ts";
import { fold } from "../world/fold.ts";
import type { When } from "./edit.ts";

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

/** The stop with an id, or those of the day trip with it. */
export const stopsWithId = (trip: Itinerary, id: string | undefined): Stop[] =>
  id ? stopsOf(trip).filter(({ place }) => place.id === id || place.dayTrip === id) : [];

export const dayTripWithId = ({ cities }: Itinerary, id: string | undefined) =>
  cities.flatMap((city) => city.dayTrips ?? []).find((outing) => outing.id === id);

export const hotelsOf = (trip: Itinerary): Stop[] => stopsOf(trip).filter(({ item }) => item.type === "stay");

export const destinationsOf = ({ cities, plan }: Itinerary): City[] =>
  cities.filter(({ name }) => plan.request.destinations.includes(name));

/** The sights and meals at a moment of the trip. */
export function stopsAt(trip: Itinerary, { day, part, time }: When): Stop[] {
  return stopsOf(trip).filter((stop) => {
    const { item } = stop;
    const start = formatTime(item.start);
    if (item.type === "stay" || stop.day !== (day ?? stop.day)) return false;
    if (time) return start <= time && time < formatTime(item.end);
    if (part === "lunch" || part === "dinner") return item.type === "meal" && item.meal === part;
    const partOfDay = start < "12:00" ? "morning" : start < "17:30" ? "afternoon" : "evening";
    return item.type === "visit" && partOfDay === (part ?? partOfDay);
  });
}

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
