import { destinationsOf } from "../../actions/stop.ts";
import type { Sources } from "../../sources/sources.ts";
import type { Place } from "../../trip/place.ts";
import type { Trip } from "../../trip/trip.ts";

/** They were fetched when the trip was planned, so a source that takes longer is down, and a turn cannot wait for it. */
const WITHIN_MS = 1500;

/** The places of a trip's cities, as far as they are at hand. */
export async function placesAtHand(sources: Pick<Sources, "places">, trip: Trip): Promise<Place[]> {
  const signal = AbortSignal.timeout(WITHIN_MS);
  const lists = await Promise.allSettled(destinationsOf(trip).map((city) => sources.places(city, signal)));
  return lists.flatMap((list) => (list.status === "fulfilled" ? list.value.value : []));
}
