import type { Brief } from "../trip/brief.ts";
import type { CityFacts } from "../trip/facts.ts";
import { distanceKm } from "../trip/geo.ts";
import { isSamePlace, type Place } from "../trip/place.ts";

export const SAME_TOWN_KM = 12;

/** The city's day trips that lead home, or to a town where the party stays anyway. */
export function tripsToOtherBases({ city, places }: CityFacts, { cities, origin }: Brief): Set<string> {
  const bases = [...cities, ...(origin ? [origin] : [])].filter((other) => other.city.name !== city.name);
  const isTheirs = (place: Place) =>
    bases.some((base) => distanceKm(base.city, place) < SAME_TOWN_KM) ||
    cities.some(
      (other) => other.city !== city && other.places.some((each) => !each.dayTrip && isSamePlace(each, place)),
    );
  return new Set(places.flatMap((place) => (place.dayTrip && isTheirs(place) ? place.dayTrip : [])));
}

/** The brief with each taste's places taken from the town that they are in, and not from a day trip to it. */
export function withTastesAtTheirBases(brief: Brief): Brief {
  if (!brief.suited || brief.cities.length < 2) return brief;
  const elsewhere = seenFromOtherBases(brief);
  const places = brief.cities.flatMap((facts) => facts.places);
  const atItsBase = (id: string) => {
    const far = elsewhere.has(id) && places.find((place) => place.id === id);
    return far ? (places.find((place) => !elsewhere.has(place.id) && isSamePlace(place, far))?.id ?? []) : id;
  };
  const suited = Object.entries(brief.suited).map(([taste, ids]) => {
    const near = [...new Set(ids.flatMap(atItsBase))];
    return [taste, near.length > 0 ? near : ids];
  });
  return { ...brief, suited: Object.fromEntries(suited) };
}

/** The ids of the places on those trips. */
export const seenFromOtherBases = (brief: Brief): Set<string> =>
  new Set(
    brief.cities.flatMap((facts) => {
      const trips = tripsToOtherBases(facts, brief);
      return facts.places.flatMap(({ id, dayTrip }) => (dayTrip && trips.has(dayTrip) ? id : []));
    }),
  );
