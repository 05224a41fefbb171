import type { City } from "../../trip/city.ts";
import { OPENSTREETMAP, WIKIDATA, WIKIVOYAGE } from "../credits.ts";
import { within } from "../deadline.ts";
import type { MapEngine } from "../maps/engine.ts";
import { firstAnswer, type Outside, type Provider } from "../outside.ts";
import { listingsFromWikitext } from "../wikivoyage/listings.ts";
import { cityAndDistrictGuides } from "../wikivoyage/pages.ts";
import type { Listing } from "./listing.ts";
import { overpassListings } from "./overpass.ts";
import { type Fame, fameOf } from "./wikidata.ts";

export interface LiveListings {
  listings: Listing[];
  fame: Map<string, Fame>;
  providers: Provider[];
  /** The names of those that broke or were too slow. */
  failed: string[];
}

/** Asks every provider at once, and returns what has come when the time is up. The rest goes on to fill the cache. */
export async function liveListings(
  outside: Outside,
  city: City,
  engines: MapEngine[],
  waitMs: number,
  signal: AbortSignal,
): Promise<LiveListings> {
  const guide = async (language: "en" | "zh") =>
    (await cityAndDistrictGuides(outside, city, language)).flatMap(({ wikitext }) =>
      listingsFromWikitext(wikitext, language, city.currency),
    );
  const enquiries = [
    { provider: WIKIVOYAGE, ask: () => guide("en") },
    { provider: OPENSTREETMAP, ask: () => overpassListings(outside, city) },
    { provider: { ...WIKIVOYAGE, name: "Wikivoyage (zh)" }, ask: () => guide("zh") },
  ];
  const results: { listings?: Listing[]; fame?: [string, Fame][] }[] = enquiries.map(() => ({}));
  const keyless = enquiries.map(async ({ ask }, at) => {
    const listings = await ask();
    results[at] = { listings };
    results[at] = { listings, fame: await fameOf(outside, listings) };
  });
  const attempts = engines.map((provider) => ({
    provider,
    ask: () => provider.listings(city).then((listings) => (listings.length > 0 ? listings : undefined)),
  }));
  const [keyed] = await Promise.all([
    firstAnswer(attempts, waitMs, signal),
    within(Promise.allSettled(keyless), waitMs, signal),
  ]);

  const fame = new Map(results.flatMap((result) => result.fame ?? []));
  const lacksFame = results.some((result) => result.listings && !result.fame);
  return {
    listings: [...(keyed.answer?.value ?? []), ...results.flatMap((result) => result.listings ?? [])],
    fame,
    providers: [
      ...enquiries.filter((_, at) => results[at]?.listings?.length).map(({ provider }) => provider),
      ...(fame.size > 0 ? [WIKIDATA] : []),
      ...(keyed.answer ? [keyed.answer.provider] : []),
    ],
    failed: [
      ...enquiries.filter((_, at) => !results[at]?.listings).map(({ provider }) => provider.name),
      ...(lacksFame ? [WIKIDATA.name] : []),
      ...(keyed.answer ? [] : keyed.failed),
    ],
  };
}
