import { without } from "../../fields.ts";
import type { Point } from "../../trip/geo.ts";
import { distanceKm } from "../../trip/geo.ts";
import { nameIn } from "../../trip/language.ts";
import type { Pin } from "../../trip/request.ts";
import { daysBetween } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatDate } from "../../wording/format.ts";
import { guideWords } from "../../wording/guide.ts";
import { fold } from "../../world/fold.ts";
import type { Edit } from "../edit.ts";
import { destinationsOf, hotelsOf, isCalled } from "../stop.ts";
import { alternatives, choiceOf, placeCalled } from "./candidates.ts";
import type { EditChoice } from "./draft.ts";
import { type Draft, datesOf, type Editors, note, wordsOf } from "./draft.ts";
import { knownPlaces, release } from "./holding.ts";

const cityNear = (trip: Trip, point: Point) =>
  destinationsOf(trip).toSorted((a, b) => distanceKm(a, point) - distanceKm(b, point))[0];

export function stayAt(
  draft: Draft,
  pin: Extract<Pin, { type: "hotel" }>,
  where: { lat: number; lon: number },
): undefined {
  const { request, trip } = draft;
  const cities = destinationsOf(trip);
  const cityAt = (point: Point) => cityNear(trip, point)?.name;
  const old = hotelsOf(trip).filter(({ place }) => cityAt(place) === cityAt(where));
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

function otherHotels(draft: Draft, step?: 1 | -1): EditChoice | undefined {
  const { trip, known, language } = draft;
  const words = wordsOf(draft);
  const each = hotelsOf(trip).map((hotel) => ({ hotel, others: alternatives(trip, hotel, known, step) }));
  const share = each.length > 1 ? 2 : undefined;
  const choices = each.flatMap(({ hotel, others }) => {
    const heading = words.insteadOf(nameIn(hotel.place, language));
    const toEdit = (place: string): Edit => ({ type: "hotel", place });
    return others.length > 0 ? [choiceOf(draft, heading, others.slice(0, share), toEdit, hotel.place)] : [];
  });
  if (choices.length === 0) return note(draft, words.nothingElse);
  return { lines: choices.flatMap(({ lines }) => lines), options: choices.flatMap(({ options }) => options) };
}

export const HOTEL_EDITORS: Editors<"hotel"> = {
  hotel(draft, edit) {
    const { place: called, at, date: from, step } = edit;
    // Saying where a booked hotel is leaves it booked, at its price.
    const unplaced = draft.request.pins?.find((pin) => pin.type === "hotel" && pin.isUnplaced && pin.name === called);
    const [booked, cost] = [edit.booked ?? unplaced?.booked, edit.cost ?? unplaced?.cost];
    const words = wordsOf(draft);
    const name = called ?? words.yourHotel;
    const { startDate, days } = datesOf(draft);
    const night = from ? daysBetween(startDate, from) : 0;
    if (from && (night < 0 || night >= days))
      return note(draft, words.otherDates(name, formatDate(from, draft.language)));
    if (days === 1) return note(draft, words.noHotel);
    if (!called && !at) return otherHotels(draft, step);
    const place = at || unplaced ? undefined : placeCalled(draft.trip, name, knownPlaces(draft), "stay");
    const city = place && cityNear(draft.trip, place);
    const paid = hotelsOf(draft.trip).find((hotel) => hotel.item.paid && hotel.on.city === city?.name);
    // A choice from a list must not cost the traveller a room that they have booked.
    if (place && paid && !booked)
      return note(draft, guideWords[draft.language].stayIsBooked(nameIn(paid.place, draft.language)));
    if (at) return stayAt(draft, { type: "hotel", name, booked, cost, at }, at);
    // A booked hotel is one building, not the district that it is named after.
    const isOnlyNear = place?.tags.includes("area") && booked && !isCalled(place, name);
    if (place)
      return stayAt(
        draft,
        isOnlyNear
          ? { type: "hotel", name, booked, cost, at: { lat: place.lat, lon: place.lon } }
          : { type: "hotel", name: place.name, booked, cost },
        place,
      );
    const areas = new Map(
      knownPlaces(draft)
        .filter(({ tags }) => tags.includes("area"))
        .map(({ lat, lon, ...area }) => [areaName(nameIn(area, draft.language)), { lat, lon }]),
    );
    const [named, another] = [...areas].filter(([area]) => fold(name).includes(fold(area)));
    if (named && !another) {
      const [area, at] = named;
      note(draft, words.takenToBeIn(name, area));
      return stayAt(draft, { type: "hotel", name, booked, cost, at }, at);
    }
    const options = [...areas].map(([label, at]) => ({
      label,
      edits: [{ type: "hotel" as const, place: name, booked, cost, at }],
    }));
    return options.length > 0 ? { lines: [words.whereIsHotel(name)], options } : note(draft, words.noSuchPlace(name));
  },
};
