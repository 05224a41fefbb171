import { z } from "zod";
import { SourceError } from "../http/source-error.ts";
import type { Outside } from "../outside.ts";
import { askWiki, inBatches } from "../wikivoyage/media-wiki.ts";
import { type Listing, tidyName } from "./listing.ts";

export interface Fame {
  /** How many of Wikimedia's sites have a page on it. */
  sitelinks: number;
  en?: string;
  zh?: string;
}

const IDS_A_CALL = 50;
const MOST_IDS = 200;
const MOST_BAD_IDS = 3;

/** PHP writes an empty map as an empty list. */
const mapOf = <Value>(value: z.ZodType<Value>) =>
  z.union([z.record(z.string(), value), z.tuple([]).transform((): Record<string, Value> => ({}))]).default({});
const Entities = z.object({
  entities: z.record(
    z.string(),
    z.object({
      missing: z.unknown().optional(),
      sitelinks: mapOf(z.unknown()),
      labels: mapOf(z.object({ value: z.string() })),
    }),
  ),
});

async function ask(outside: Outside, ids: string[], badIds = 0): Promise<[string, Fame][]> {
  const query = { action: "wbgetentities", ids: ids.join("|"), props: "sitelinks|labels", languages: "en|zh|zh-hans" };
  try {
    const { entities } = await askWiki(outside, outside.config.WIKIDATA_URL, query, Entities);
    // A deleted item says nothing of how famous its place is.
    const known = Object.entries(entities).filter(([, { missing }]) => missing === undefined);
    return known.map(([id, { sitelinks, labels }]) => [
      id,
      {
        sitelinks: Object.keys(sitelinks).length,
        en: tidyName(labels.en?.value),
        zh: tidyName((labels["zh-hans"] ?? labels.zh)?.value),
      },
    ]);
  } catch (error) {
    // One mistyped id fails the whole call.
    const rest = ids.filter((id) => !(error instanceof SourceError && error.message.endsWith(`no-such-entity ${id}`)));
    if (rest.length === ids.length || badIds === MOST_BAD_IDS) throw error;
    return rest.length > 0 ? ask(outside, rest, badIds + 1) : [];
  }
}

/** For the likeliest sights and stations, by Wikidata id. */
export async function fameOf(outside: Outside, listings: Listing[]): Promise<[string, Fame][]> {
  const ids = listings
    .filter(({ place }) => place.kind === "sight" || place.kind === "station")
    .sort((a, b) => b.worth + b.renown - a.worth - a.renown)
    .flatMap(({ place }) => place.wikidata ?? []);
  const batches = inBatches([...new Set(ids)].slice(0, MOST_IDS), IDS_A_CALL);
  return (await Promise.all(batches.map((batch) => ask(outside, batch)))).flat();
}
