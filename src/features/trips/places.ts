import { destinationsOf } from "../../actions/stop.ts";
import type { Sources } from "../../sources/sources.ts";
import type { City } from "../../trip/city.ts";
import type { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";

/** They were fetched when the trip was planned, so a source that takes longer is down, and a turn cannot wait for it. */
const WITHIN_MS = 1500;

/** Each city's places by its name, as far as they are at hand. */
export async function placesByCity(sources: Pick<Sources, "places">, cities: City[]): Promise<Map<string, Place[]>> {
  const signal = AbortSignal.timeout(WITHIN_MS);
  const lists = await Promise.allSettled(
    cities.map(async (city) => [city.name, (await sources.places(city, signal)).value] as const),
  );
  return new Map(lists.flatMap((list) => (list.status === "fulfilled" ? [list.value] : [])));
}

/** The places of a trip's cities, as far as they are at hand. */
export const placesAtHand = async (sources: Pick<Sources, "places">, trip: Trip): Promise<Place[]> =>
  [...(await placesByCity(sources, destinationsOf(trip))).values()].flat();
