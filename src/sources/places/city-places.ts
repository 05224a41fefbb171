import { basename } from "node:path";
import { LRUCache } from "lru-cache";
import type { City } from "../../trip/city.ts";
import type { Gap } from "../../trip/facts.ts";
import type { Place } from "../../trip/place.ts";
import type { Atlas, AtlasEntry } from "../atlas/load.ts";
import { describeFault, type Fault } from "../atlas/table.ts";
import { WAIT_MS } from "../deadline.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import { withEstimatedPrices } from "../prices/estimates.ts";
import { canBePlanned, type Dossiers, dossierKey } from "../research/dossiers.ts";
import { PART_NAMES, PARTS } from "../research/parts.ts";
import type { createResearch, Patience, Research } from "../research/research.ts";
import type { Sourced } from "../sources.ts";
import { mergePlaces } from "./merge.ts";

/** Merging takes longer than planning, so its result is kept until research adds to it. */
const KEEP = { max: 60, ttl: 3_600_000 };
const MOST_LOGGED = 10;

export function logFaults({ log }: Outside, faults: Fault[]): void {
  const errors = faults.filter(({ level }) => level === "error");
  for (const fault of errors.slice(0, MOST_LOGGED)) log.warn(describeFault(fault));
  if (errors.length > MOST_LOGGED)
    log.warn(`${errors.length} atlas rows are left out; "caravan atlas check" lists them`);
}

/** All that research has saved on a city, put together. */
export async function researched(dossiers: Dossiers, city: City) {
  const all = await dossiers.findings(city, PART_NAMES);
  const fruitful = PART_NAMES.filter((_, at) =>
    [all[at]?.listings, all[at]?.fame, all[at]?.lines].some((some) => some?.length),
  );
  return {
    listings: all.flatMap(({ listings }) => listings ?? []),
    fame: new Map(all.flatMap(({ fame }) => fame ?? [])),
    lines: all.flatMap(({ lines }) => lines ?? []),
    climate: all.find(({ climate }) => climate)?.climate,
    credits: [...new Set(fruitful.map((part) => PARTS[part].provider.credit))],
  };
}

/** What waits for another part goes unsaid, and the climate is the weather's to miss. */
function gapsIn({ missing, isUnderWay }: Research, city: City): Gap[] {
  const causes = missing.filter((part) => part !== "climate" && !missing.some((other) => other === PARTS[part].after));
  const sources = new Set(causes.map((part) => PARTS[part].provider.name));
  return [...sources].map((source) => ({
    subject: "places",
    city: city.name,
    source,
    ...(isUnderWay && { pending: true }),
  }));
}

export function createCityPlaces(
  outside: Outside & { atlas: Atlas; dossiers: Dossiers },
  research: ReturnType<typeof createResearch>,
) {
  const { atlas, dossiers } = outside;
  const recent = new LRUCache<string, Omit<Sourced<Place[]>, "gaps">>(KEEP);
  const logged = new Set<AtlasEntry>();

  function fromAtlas(entry: AtlasEntry | undefined): Sourced<Place[]> {
    if (!entry) return { value: [], credits: [], gaps: [] };
    const { places, faults } = entry.read();
    if (!logged.has(entry)) logFaults(outside, faults);
    logged.add(entry);
    const faulty = new Set(faults.flatMap(({ level, file }) => (level === "error" ? basename(file) : [])));
    return {
      value: places,
      credits: [{ text: entry.city.source }],
      gaps: [...faulty].map((source) => ({ subject: "places", city: entry.city.name, source })),
    };
  }

  /** The terms of the keyed map engines do not let their places be saved, so they are asked with each plan. */
  function fromEngines(city: City, waitMs: number, signal: AbortSignal) {
    const engines = outside.config.CARAVAN_OFFLINE ? [] : mapEngines(outside, city.country === "CN");
    const attempts = engines.map((provider) => ({
      provider,
      ask: () => provider.listings(city).then((listings) => (listings.length > 0 ? listings : undefined)),
    }));
    return firstAnswer(attempts, waitMs, signal);
  }

  return async function placesIn(city: City, signal: AbortSignal, patience: Patience = {}): Promise<Sourced<Place[]>> {
    const entry = atlas.entryOf(city);
    const own = fromAtlas(entry);
    const begun = await research.begin(city);
    const isKnown = research.isInAtlas(city) || canBePlanned(begun.standing);
    const [{ answer: keyed, failed }, waited] = await Promise.all([
      fromEngines(city, isKnown ? WAIT_MS.knownCity : WAIT_MS.newCity, signal),
      research.wait(city, begun, signal, { ...patience, hurried: true }),
    ]);
    const isEnough = keyed || patience.hurried || canBePlanned(waited.standing);
    const found = isEnough ? waited : await research.wait(city, waited, signal, patience, 0);

    const versions = PART_NAMES.map((part) => Object.values({ ...found.standing.notes[part], failed: undefined }));
    const key = JSON.stringify([dossierKey(city), city.source, keyed?.provider.name, versions]);
    let merged = recent.get(key);
    if (!merged) {
      const { fame, credits, ...saved } = await researched(dossiers, city);
      const listings = [...(keyed?.value ?? []), ...saved.listings];
      const merging = { city, listings, fame, atlas: own.value, atlasGivesWay: entry?.owner === "starter" };
      merged = {
        value: withEstimatedPrices(listings.length > 0 ? mergePlaces(merging) : own.value, city),
        credits: [
          ...(entry ? own.credits : [{ text: city.source }]),
          ...credits,
          ...(keyed ? [keyed.provider.credit] : []),
        ],
      };
      recent.set(key, merged);
    }
    const silent = (keyed ? [] : failed).map((source): Gap => ({ subject: "places", city: city.name, source }));
    return { ...merged, gaps: [...own.gaps, ...(research.isInAtlas(city) ? [] : gapsIn(found, city)), ...silent] };
  };
}
