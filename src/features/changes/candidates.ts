import { hasAny, matches, suits } from "../../planner/wishes.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { openWindows } from "../../trip/hours.ts";
import { convert } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import type { Day } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import type { Edit, Revision, When } from "../../understand/changes/edit.ts";
import { findPlace } from "../../world/find-place.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import { cityOf, dayTripCalled, isCalled, type Stop, stopsMeant, stopsOf } from "./stops.ts";

const OFFERED = 4;
const MOST_OF_A_KIND = 30;
const SIGHTS_AN_OUTING = 2;
const SAME_TOWN_KM = 45;

const byRank = (places: Place[]) => places.toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));

export const isShutOn = (place: Place, day: Day): boolean =>
  openWindows(place.hours, day.date, day.holiday !== undefined)?.length === 0;

/** Whether a place is in the town, or on the outing, where a day is spent. */
export function isWithinReach(trip: Itinerary, place: Place, day: Day): boolean {
  const city = cityOf(trip, day);
  // An outing is over by dinner.
  const isDinnerInTown = place.kind === "food" && !place.dayTrip;
  return (
    (place.dayTrip === day.dayTrip || isDinnerInTown) &&
    (place.dayTrip !== undefined || !city || distanceKm(city, place) < SAME_TOWN_KM)
  );
}

/** The best few of the places that are not in the plan and that the party could go to. */
function best(trip: Itinerary, places: Place[], day: Day | undefined, worth: (place: Place) => number): Place[] {
  const { exclude = [], avoid, diet = [], wheelchair = false, children } = trip.plan.request;
  const planned = new Set(stopsOf(trip).map(({ place }) => place.id));
  const isOpen = (place: Place) =>
    (day ? [day] : trip.plan.days).some(
      (one) => place.kind === "stay" || (isWithinReach(trip, place, one) && !isShutOn(place, one)),
    );
  return places
    .filter((place) => !planned.has(place.id) && suits(place, { wheelchair, diets: diet }))
    .filter((place) => !exclude.some((wish) => matches(wish, place)) && !(children && hasAny(place, ["adults-only"])))
    .filter((place) => !(place.kind === "sight" && hasAny(place, avoid)) && isOpen(place))
    .map((place) => ({ place, worth: (place.rank ?? 0) + worth(place) }))
    .sort((a, b) => b.worth - a.worth)
    .slice(0, OFFERED)
    .map(({ place }) => place);
}

const nearness = (place: Place, others: Point[]) =>
  others.length > 0 ? -Math.min(...others.map((other) => distanceKm(place, other))) / 8 : 0;

/** What could take a stop's place: of its kind, much like it, and close by. */
export function alternatives(trip: Itinerary, { place: old, on }: Stop, places: Place[], price?: 1 | -1): Place[] {
  const priceOf = (place: Place) =>
    place.price && convert(place.price, trip.plan.request.currency, trip.plan.rates)?.minor;
  const gap = (place: Place) => (priceOf(place) ?? Number.NaN) - (priceOf(old) ?? Number.NaN);
  const isRightPrice = (place: Place) => !price || priceOf(old) === undefined || gap(place) * price > 0;
  const same = places.filter(
    (place) => place.kind === old.kind && distanceKm(place, old) < SAME_TOWN_KM && isRightPrice(place),
  );
  const likeness = (place: Place) =>
    place.tags.filter((tag) => old.tags.includes(tag)).length / Math.max(1, old.tags.length);
  return best(trip, same, on, (place) => likeness(place) * 0.6 + nearness(place, [old]));
}

/** What could be added: of the kind that the words name, else a sight, or a restaurant for a meal. */
export function additions(trip: Itinerary, places: Place[], { day, part }: When, words?: string): Place[] {
  const kind = part === "lunch" || part === "dinner" ? "food" : "sight";
  const fitting = words ? placesOfKind(words, places) : places.filter((place) => place.kind === kind);
  const beside = stopsOf(trip).flatMap((stop) => (stop.day === day ? [stop.place] : []));
  return best(trip, fitting, day ? trip.plan.days[day - 1] : undefined, (place) => nearness(place, beside));
}

/** All the sights of the day trip with that name, the best first. */
function outingPlaces(trip: Itinerary, name: string, places: Place[]): Place[] {
  const outing = dayTripCalled(trip, name);
  const sights = outing ? places.filter((place) => place.dayTrip === outing.id && place.kind === "sight") : [];
  return byRank(sights);
}

/** Enough of a day trip's sights to make it worth the journey. */
export const sightsOfOuting = (trip: Itinerary, name: string, places: Place[]): Place[] =>
  outingPlaces(trip, name, places).slice(0, SIGHTS_AN_OUTING);

/** The one place that a name means. A day trip means the sight that it is for, and a word for a kind means none. */
export function placeCalled(trip: Itinerary, name: string, places: Place[], kind?: Place["kind"]): Place | undefined {
  const fitting = places.filter((place) => place.kind !== "station" && (place.kind === "stay") === (kind === "stay"));
  if (dayTripCalled(trip, name) && kind !== "stay") return sightsOfOuting(trip, name, places)[0];
  const found = findPlace(name, fitting, kind);
  return found && (isCalled(found, name) || placesOfKind(name, fitting).length === 0) ? found : undefined;
}

/** The names in a revision that may be of places outside the plan. */
export function namesIn({ edits, questions = [] }: Revision, trip: Itinerary): { name: string; kind?: "stay" }[] {
  const asked = questions
    .flatMap(({ stop, from }) => [stop, from])
    .flatMap((ref) => (ref?.name && stopsMeant(trip, ref).length === 0 ? [{ name: ref.name }] : []));
  const nameOf = (edit: Edit) =>
    edit.type === "drop" && edit.stop.name && dayTripCalled(trip, edit.stop.name)
      ? edit.stop.name
      : "name" in edit
        ? edit.name
        : edit.type === "move" || edit.type === "pin"
          ? edit.stop.name
          : edit.type === "city"
            ? edit.add
            : undefined;
  const wanted = edits.flatMap((edit) => {
    const name = nameOf(edit);
    return name && !(edit.type === "hotel" && edit.at)
      ? [{ name, kind: edit.type === "hotel" ? ("stay" as const) : undefined }]
      : [];
  });
  return [...asked, ...wanted];
}

export const needsPlaces = (revision: Revision, trip: Itinerary): boolean =>
  revision.edits.some(
    (edit) => ["add", "swap", "hotel"].includes(edit.type) || (edit.type === "drop" && edit.stop.all),
  ) ||
  namesIn(revision, trip).some(
    ({ name }) => dayTripCalled(trip, name) !== undefined || !stopsOf(trip).some(({ place }) => isCalled(place, name)),
  );

/** Of a city's thousands of places, the few that a revision can come to use. */
export function placesFor(revision: Revision, trip: Itinerary, places: Place[], focus?: string): Place[] {
  const named = namesIn(revision, trip).flatMap(({ name, kind }) =>
    [placeCalled(trip, name, places, kind) ?? [], outingPlaces(trip, name, places)].flat(),
  );
  const offered = revision.edits.flatMap((edit) => {
    if (edit.type === "add") return additions(trip, places, edit.when ?? {}, edit.name);
    if (edit.type === "hotel") return places.filter(({ tags }) => tags.includes("area"));
    if (edit.type === "drop" && edit.stop.all && edit.stop.name)
      return byRank(placesOfKind(edit.stop.name, places)).slice(0, MOST_OF_A_KIND);
    if (edit.type !== "swap") return [];
    const [stop] = stopsMeant(trip, edit.stop, focus);
    return stop
      ? alternatives(trip, stop, edit.name ? placesOfKind(edit.name, places) : places, edit.price).concat(
          edit.name ? additions(trip, places, { day: stop.day }, edit.name) : [],
        )
      : [];
  });
  return [...new Set([...named, ...offered])];
}
