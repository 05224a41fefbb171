import { without } from "../../conversation/continue-reading.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import type { Pin } from "../../trip/request.ts";
import { daysBetween } from "../../trip/time.ts";
import { formatDate } from "../../wording/format.ts";
import { fold } from "../../world/fold.ts";
import { placeCalled } from "./candidates.ts";
import { type Draft, datesOf, type Editors, note, wordsOf } from "./draft.ts";
import { placesOf, release } from "./holding.ts";
import { isCalled, stopsMeant } from "./stops.ts";

export function stayAt(
  draft: Draft,
  pin: Extract<Pin, { type: "hotel" }>,
  where: { lat: number; lon: number },
): undefined {
  const { request, trip } = draft;
  const cities = trip.cities.filter(({ name }) => trip.plan.request.destinations.includes(name));
  const cityAt = (point: typeof where) =>
    cities.toSorted((a, b) => distanceKm(a, point) - distanceKm(b, point))[0]?.name;
  const old = stopsMeant(trip, { hotel: true }).filter(({ place }) => cityAt(place) === cityAt(where));
  for (const { place } of old) release(draft, place);
  release(draft, pin);
  request.pins = (request.pins ?? []).filter(
    (other) => other.type !== "hotel" || (cities.length > 1 && other.city !== cityAt(where)),
  );
  request.pins.push({ ...without(pin), city: cityAt(where) });
  // A hotel that is named outweighs what was said of hotels before.
  request.include &&= request.include.filter(({ kind }) => kind !== "stay");
  request.stay &&= without(request.stay, "maxPerPersonNight", "beds");
}

/** "Mid-range hotel in Gion" is in Gion. */
const areaName = (name: string) =>
  name.replace(
    /^.*? (?:in|near|at|by|on|around) (?:the )?|(?:附近)?(?:中档|经济型?|豪华|高级|高档|四合院|精品|青年|舒适).*$/,
    "",
  ) || name;

export const HOTEL_EDITORS: Editors<"hotel"> = {
  hotel(draft, { name = wordsOf(draft).yourHotel, booked, at, from }) {
    const words = wordsOf(draft);
    const { startDate, days } = datesOf(draft);
    const night = from ? daysBetween(startDate, from) : 0;
    if (from && (night < 0 || night >= days))
      return note(draft, words.otherDates(name, formatDate(from, draft.language)));
    if (days === 1) return note(draft, words.noHotel);
    if (at) return stayAt(draft, { type: "hotel", name, booked, at }, at);
    const place = placeCalled(draft.trip, name, placesOf(draft), "stay");
    // A booked hotel is one building, not the district that it is named after.
    const isOnlyNear = place?.tags.includes("area") && booked && !isCalled(place, name);
    if (place)
      return stayAt(
        draft,
        isOnlyNear
          ? { type: "hotel", name, booked, at: { lat: place.lat, lon: place.lon } }
          : { type: "hotel", name: place.name, booked },
        place,
      );
    const areas = new Map(
      placesOf(draft)
        .filter(({ tags }) => tags.includes("area"))
        .map(({ lat, lon, ...area }) => [areaName(nameIn(area, draft.language)), { lat, lon }]),
    );
    const [named, another] = [...areas].filter(([area]) => fold(name).includes(fold(area)));
    if (named && !another) {
      const [area, at] = named;
      note(draft, words.takenToBeIn(name, area));
      return stayAt(draft, { type: "hotel", name, booked, at }, at);
    }
    const options = [...areas].map(([label, at]) => ({ label, edits: [{ type: "hotel" as const, name, booked, at }] }));
    return options.length > 0 ? { lines: [words.whereIsHotel(name)], options } : note(draft, words.noSuchPlace(name));
  },
};
