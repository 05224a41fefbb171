import { z } from "zod";
import { Point } from "../../trip/geo.ts";
import { money } from "../../trip/money.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { Diet } from "../../trip/request.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import { OPENSTREETMAP } from "../credits.ts";
import { priceFromText } from "../free-text/price.ts";
import { SourceError } from "../http/source-error.ts";
import { categoryOfName, categoryOfTags, OTHER_SIGHT } from "./categories.ts";
import { type Listing, tidyName, webAddress, wikidataId } from "./listing.ts";

export type Tags = Record<string, string | undefined>;
type Traits = { kind: PlaceKind; tags: string[]; worth: number; minutes?: number };

const KIND_KEYS = "tourism museum historic amenity leisure natural building man_made religion place highway".split(" ");
const SIGHTS = /^(attraction|museum|gallery|zoo|aquarium|theme_park|viewpoint)$/;
const STAYS = /^(hotel|hostel|guest_house|motel)$/;
const SNACKS = /^(coffee_shop|ice_cream|cake|bubble_tea|dessert)$/;

/** Its own language, English and one more are given to anything in a well-mapped town. */
const ROUTINE_NAMES = 3;

const partsOf = (value = "") => value.split(/[;,]/).flatMap((part) => part.trim() || []);

function sightTraits(osm: Tags, name: string): Traits | undefined {
  const isNotable = Boolean(osm.wikidata ?? osm.wikipedia);
  const isAttraction = osm.tourism === "attraction";
  const isAlwaysSight = SIGHTS.test(osm.tourism ?? "") || osm.amenity === "marketplace" || osm.natural === "beach";
  // A ride belongs to its park, and a stage is shut unless there is a show.
  if (
    osm.attraction ||
    (!isAlwaysSight && !isNotable) ||
    (!isAttraction && /theatre|arts_centre/.test(osm.amenity ?? ""))
  ) {
    return undefined;
  }
  const kinds: Tags = { ...osm, museum: osm.museum ?? (osm.tourism === "museum" ? osm.subject : undefined) };
  const byTags = categoryOfTags(KIND_KEYS.flatMap((key) => (kinds[key] ? [`${key}=${kinds[key]}`] : [])).join(" "));
  const byName = categoryOfName(name);
  const refined =
    byTags && byName?.tags[0] === byTags.tags[0] && byName && byName.worth > byTags.worth && byTags.worth > 0.1;
  const category = (refined ? byName : byTags) ?? (isAttraction || osm.historic ? (byName ?? OTHER_SIGHT) : undefined);
  if (!category) return undefined;
  const tags = [...category.tags, ...(osm.historic ? ["history"] : []), ...(osm.wheelchair === "no" ? ["stairs"] : [])];
  // A name alone proves less than a tag: "Cathedral Crypt" is no cathedral.
  const worth =
    category.worth * (byTags ? 1 : 0.75) + (isAttraction && isNotable ? 0.25 : 0) + (osm.heritage === "1" ? 0.2 : 0);
  return { kind: "sight", tags, minutes: category.minutes, worth: Math.min(1, worth) };
}

function traitsOf(osm: Tags, name: string): Traits | undefined {
  if (osm.iata && osm.aeroway === "aerodrome") return { kind: "station", tags: ["flight"], worth: 0.7 };
  if (osm.railway === "station") {
    return /subway|light_rail|monorail|funicular/.test(osm.station ?? "")
      ? undefined
      : { kind: "station", tags: ["train"], worth: 0.5 };
  }
  if (STAYS.test(osm.tourism ?? "")) {
    const stars = Number.parseInt(osm.stars ?? "", 10);
    if (osm.tourism === "hostel") return { kind: "stay", tags: ["budget", "hostel"], worth: 0.4 };
    const level = stars <= 2 || osm.tourism !== "hotel" ? "budget" : stars >= 5 ? "luxury" : "mid";
    return { kind: "stay", tags: [level], worth: stars ? 0.5 : 0.4 };
  }
  const cuisines = partsOf(osm.cuisine?.toLowerCase());
  if (osm.amenity === "restaurant" && !cuisines.some((cuisine) => SNACKS.test(cuisine))) {
    const diets = Diet.options.filter(
      (diet) => /^(yes|only)$/.test(osm[`diet:${diet.replace("-", "_")}`] ?? "") || cuisines.includes(diet),
    );
    const isLocal = cuisines.some((cuisine) => /^(regional|local)$/.test(cuisine));
    const tags = [
      ...cuisines.map((cuisine) => (cuisine === "regional" ? "local" : cuisine.replace(/[_ ]/g, "-"))),
      ...diets,
      ...(diets.includes("vegan") ? ["vegetarian"] : []),
      ...(/star|^\d/.test(osm["award:michelin"] ?? "") ? ["luxury"] : []),
      ...(osm.wheelchair === "no" ? ["stairs"] : []),
    ];
    const described = [osm.opening_hours, osm.cuisine, osm.website].filter(Boolean).length;
    return { kind: "food", tags, worth: 0.3 + 0.12 * described + (isLocal ? 0.2 : 0) - (osm.brand ? 0.25 : 0) };
  }
  if (osm.amenity === "events_venue" || osm.amenity === "conference_centre")
    return {
      kind: "venue",
      tags: osm.amenity === "events_venue" ? [] : ["offsite"],
      worth: capacityOf(osm) ? 0.6 : 0.4,
    };
  return sightTraits(osm, name);
}

/** Mappers translate what foreigners come for, and few will pay to see a minor sight. */
function renownOf(osm: Tags): number {
  const translations = Object.keys(osm).filter((key) => /^name:[a-z]{2,3}(-|$)/.test(key)).length;
  const abroad = Math.max(0, translations - ROUTINE_NAMES);
  const signs = (osm.wikidata ? 0.15 : 0) + (osm.wikipedia ? 0.15 : 0) + (osm.fee === "yes" ? 0.12 : 0);
  const hasOwnBuilding = osm.tourism === "museum" && osm.building && osm.building !== "entrance";
  return signs + (hasOwnBuilding ? 0.1 : 0) + Math.min(0.54, Math.log1p(abroad) ** 2 / 11);
}

const capacityOf = (osm: Tags) =>
  Number(/^\d{1,6}$/.exec(osm["capacity:persons"] ?? osm.capacity ?? "")?.[0]) || undefined;

export function listingFromOsm(id: string, osm: Tags, at: Point, currency: string): Listing | undefined {
  const local = tidyName(osm.name);
  const name = tidyName(osm["name:en"]) ?? local;
  // A World Heritage listing covers a whole district, and is no place to walk to.
  if (osm.heritage === "1" && !osm.tourism && (osm.boundary || osm.type === "site")) return undefined;
  const isShut =
    /^(private|no)$/.test(osm.access ?? "") || osm.disused === "yes" || /^(off|closed)$/.test(osm.opening_hours ?? "");
  const traits = name && !isShut ? traitsOf(osm, name) : undefined;
  if (!name || !traits) return undefined;
  const { kind, tags, minutes, worth } = traits;
  const aliases = [osm.alt_name, osm["alt_name:en"], osm.int_name, osm.iata]
    .flatMap(partsOf)
    .flatMap((alias) => tidyName(alias) ?? []);
  const fee = osm.fee === "no" ? { price: money(0, currency) } : priceFromText(osm.charge ?? "", kind, currency);
  const place = withoutBlanks({
    ...{ id, kind, name, minutes, ...(kind === "sight" && fee) },
    names: knownTexts({
      zh: tidyName(osm["name:zh-Hans"] ?? osm["name:zh"]),
      local: local === name ? undefined : local,
    }),
    aliases: aliases.length > 0 ? aliases : undefined,
    tags: [...new Set([...tags, ...(osm.wheelchair === "yes" ? ["wheelchair"] : [])])],
    hours: kind === "sight" || kind === "food" ? osm.opening_hours : undefined,
    bookDaysAhead: osm.reservation === "required" ? 0 : undefined,
    capacity: kind === "venue" ? capacityOf(osm) : undefined,
    url: webAddress(osm.website ?? osm["contact:website"] ?? osm.url),
    wikidata: wikidataId(osm.wikidata),
    source: OPENSTREETMAP.name,
    standing: "live" as const,
  });
  return { place, at, worth, renown: renownOf(osm) };
}

const OverpassReply = z.object({
  remark: z.string().optional(),
  elements: z.array(
    Point.partial().extend({
      type: z.string(),
      id: z.number(),
      center: Point.optional(),
      bounds: z.object({ minlat: z.number(), minlon: z.number(), maxlat: z.number(), maxlon: z.number() }).optional(),
      tags: z.record(z.string(), z.string()).default({}),
    }),
  ),
});

export function listingsFromOverpass(body: unknown, currency: string): Listing[] {
  const { remark, elements } = OverpassReply.parse(body);
  if (remark?.includes("runtime error")) throw new SourceError("timeout", `Overpass gave up: ${remark}`);
  return elements.flatMap(({ type, id, lat, lon, center, bounds, tags }) => {
    const middle = bounds && { lat: (bounds.minlat + bounds.maxlat) / 2, lon: (bounds.minlon + bounds.maxlon) / 2 };
    const at = lat !== undefined && lon !== undefined ? { lat, lon } : (center ?? middle);
    return (at && listingFromOsm(`osm-${type[0]}${id}`, tags, at, currency)) ?? [];
  });
}
