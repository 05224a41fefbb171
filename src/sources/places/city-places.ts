import { LRUCache } from "lru-cache";
import type { City } from "../../trip/city.ts";
import type { Place } from "../../trip/place.ts";
import type { Atlas, AtlasEntry } from "../atlas/load.ts";
import { describeFault, type Fault } from "../atlas/table.ts";
import { mapEngines } from "../maps/engines.ts";
import type { Outside } from "../outside.ts";
import { withEstimatedPrices } from "../prices/estimates.ts";
import type { Sourced } from "../sources.ts";
import { liveListings } from "./live-listings.ts";
import { mergePlaces } from "./merge.ts";

/** Merging takes longer than planning, so its result is kept: only briefly if a provider may yet answer. */
const KEEP = { max: 60, ttl: 600_000 };
const KEEP_PARTIAL_MS = 10_000;
const MOST_LOGGED = 10;

export function logFaults({ log }: Outside, faults: Fault[]): void {
  const errors = faults.filter(({ level }) => level === "error");
  for (const fault of errors.slice(0, MOST_LOGGED)) log.warn(describeFault(fault));
  if (errors.length > MOST_LOGGED)
    log.warn(`${errors.length} atlas rows are left out; "caravan atlas check" lists them`);
}

export function createCityPlaces(outside: Outside, atlas: Atlas) {
  const recent = new LRUCache<string, Sourced<Place[]>>(KEEP);
  const logged = new Set<AtlasEntry>();

  function fromAtlas(entry: AtlasEntry | undefined): Sourced<Place[]> {
    if (!entry) return { value: [], credits: [], gaps: [] };
    const { places, faults } = entry.read();
    if (!logged.has(entry)) logFaults(outside, faults);
    logged.add(entry);
    const isPartial = faults.some(({ level }) => level === "error");
    return {
      value: places,
      credits: [{ text: entry.city.source }],
      gaps: isPartial ? [{ subject: "places", city: entry.city.name, source: "places.csv" }] : [],
    };
  }

  return async function placesIn(city: City, waitMs: number, signal: AbortSignal): Promise<Sourced<Place[]>> {
    const isOffline = outside.config.CARAVAN_OFFLINE;
    const engines = mapEngines(outside, city.country === "CN");
    const key = [city.name, city.lat, city.lon, isOffline, ...engines.map(({ name }) => name)].join();
    const kept = recent.get(key);
    if (kept) return kept;

    const entry = atlas.entryOf(city);
    const own = fromAtlas(entry);
    const live = isOffline ? undefined : await liveListings(outside, city, engines, waitMs, signal);
    const places = live?.listings.length
      ? mergePlaces({ ...live, city, atlas: own.value, atlasGivesWay: entry?.owner === "starter" })
      : own.value;
    const result: Sourced<Place[]> = {
      value: withEstimatedPrices(places, city),
      credits: [
        ...(entry ? own.credits : [{ text: city.source }]),
        ...new Set(live?.providers.map(({ credit }) => credit)),
      ],
      gaps: [
        ...own.gaps,
        ...(live?.failed ?? []).map((source) => ({ subject: "places" as const, city: city.name, source })),
      ],
    };
    if (!live?.failed.length) recent.set(key, result);
    else if (places.some(({ kind }) => kind === "sight")) recent.set(key, result, { ttl: KEEP_PARTIAL_MS });
    return result;
  };
}
