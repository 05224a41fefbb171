import { hasAny, matches, suits } from "../../planner/wishes.ts";
import { headed, priceText } from "../../render/guide/parts.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { openWindows } from "../../trip/hours.ts";
import { nameIn } from "../../trip/language.ts";
import { convert } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import type { Day } from "../../trip/plan.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { formatDistance } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { findPlace } from "../../world/find-place.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import type { Edit, When } from "../edit.ts";
import { cityOf, dayTripCalled, isCalled, type Stop, stopsOf } from "../stop.ts";
import type { Draft, EditChoice } from "./draft.ts";

const OFFERED = 4;

const SIGHTS_AN_OUTING = 2;
/** The share by which a price must differ to count as cheaper or dearer. */
const NOTICEABLE = 0.15;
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
  const isRightPrice = (place: Place) =>
    !price || priceOf(old) === undefined || gap(place) * price > NOTICEABLE * (priceOf(old) ?? 0);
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

/** Some places to choose from, each with its price and, from the one it would replace, its distance. */
export function choiceOf(
  { language }: Draft,
  heading: string,
  places: Place[],
  toEdit: (name: string) => Edit,
  from?: Place,
): EditChoice {
  const words = itineraryWords[language];
  const lines = places.map((place) => {
    const price = place.price?.minor === 0 ? words.noCharge : (priceText(place, language) ?? words.priceUnknown);
    const distance = from && formatDistance(distanceKm(from, place), language);
    return headed(nameIn(place, language), distance, price, place.why?.[language]);
  });
  const options = places.map((place) => ({ label: nameIn(place, language), edits: [toEdit(place.name)] }));
  return { lines: [heading, ...lines], options };
}
