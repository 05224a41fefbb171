import { LRUCache } from "lru-cache";
import type { City } from "../trip/city.ts";
import type { Atlas } from "./atlas/load.ts";
import { WAIT_MS } from "./deadline.ts";
import { DAY_SECONDS } from "./http/call.ts";
import type { Cache } from "./shared-state.ts";

/** Shorter than any provider's reply is kept. */
const KNOWN_SECONDS = 30 * DAY_SECONDS;
const TRAVEL_WAIT_MS = { least: 80, most: 4000 };

const keyOf = ({ lat, lon }: City) => `known-city:${lat.toFixed(2)},${lon.toFixed(2)}`;

/** How long a plan may wait for facts on a city. It is known if it is in the atlas, or its places have been fetched. */
export function createPatience(atlas: Atlas, cache: Cache) {
  const deadlines = new LRUCache<string, number>({ max: 500 });
  const isKnown = async (city: City) =>
    Boolean(atlas.entryOf(city) ?? (await cache.get(keyOf(city)).catch(() => undefined)));

  return {
    async forPlaces(city: City): Promise<number> {
      const waitMs = (await isKnown(city)) ? WAIT_MS.knownCity : WAIT_MS.newCity;
      deadlines.set(keyOf(city), performance.now() + waitMs, { ttl: waitMs + 1000 });
      return waitMs;
    },
    forWeather: async (city: City) => ((await isKnown(city)) ? WAIT_MS.knownCity : WAIT_MS.newCity / 2),
    /** Travel times follow the places, so they get what those have left. */
    forTravel(city: City): number {
      const leftMs = (deadlines.get(keyOf(city)) ?? performance.now() + WAIT_MS.knownCity) - performance.now();
      return Math.min(Math.max(leftMs, TRAVEL_WAIT_MS.least), TRAVEL_WAIT_MS.most);
    },
    async nowKnows(city: City): Promise<void> {
      if (!(await isKnown(city))) await cache.set(keyOf(city), "1", KNOWN_SECONDS).catch(() => {});
    },
  };
}
