import type { City } from "../../trip/city.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { isReadableHours } from "../../trip/hours.ts";
import { type Place, PlaceKind, Standing } from "../../trip/place.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import type { Listing } from "./listing.ts";
import { createMatcher } from "./same-place.ts";
import type { Fame } from "./wikidata.ts";

/** Anything farther needs a day trip, which only an atlas can describe. Airports are exempt. */
const CITY_KM = 25;
const MOST: Record<PlaceKind, number> = { sight: 150, food: 200, stay: 40, station: 8, venue: 10 };
const LEAST_SIGHT_SCORE = 0.17;
/** A town whose best sight scores under this has nothing that deserves the top rank. */
const TOP_SCORE = 0.7;
/** What an atlas left out ranks under what it chose. */
const BESIDE_AN_ATLAS = 0.45;
const NEXT_TO_AN_ATLAS_SIGHT_KM = 0.2;
/** Of a sight's score, where a model has ranked it. */
const OPINION_SHARE = 0.65;
const WORLD_FAMOUS_SITELINKS = 70;

interface Group {
  at: Point;
  own?: Place;
  /** The most trusted first. */
  listings: Listing[];
  parts: Listing[];
}

export interface Merging {
  city: City;
  listings: Listing[];
  fame?: Map<string, Fame>;
  atlas?: Place[];
  /** The starter atlas's hours and prices give way to live ones; an operator's never do. */
  atlasGivesWay?: boolean;
  /** The listings are being added to the atlas on purpose, so they are not ranked below it. */
  asEquals?: boolean;
}

const trust = ({ standing }: { standing: Standing }) => Standing.options.indexOf(standing);

const opinionOf = (listings: Listing[]) => listings.find(({ opinion }) => opinion)?.opinion;

function scoreOf({ listings, parts }: Group, fame: Map<string, Fame>): number {
  const worth = Math.max(...listings.map(({ worth }) => worth));
  const renown = Math.max(...listings.map(({ renown }) => renown));
  const sitelinks = Math.max(...listings.map(({ place }) => fame.get(place.wikidata ?? "")?.sitelinks ?? -1));
  const known =
    sitelinks < 0
      ? renown
      : 0.25 * renown + 0.75 * Math.min(1, Math.log1p(sitelinks) / Math.log(WORLD_FAMOUS_SITELINKS));
  const inGuide = [...listings, ...parts].some(({ inGuide }) => inGuide);
  // A statue often carries the Wikidata id of its subject, so fame counts for less where the kind is slight.
  const score = 0.35 * worth + 0.6 * known * Math.min(1, 0.3 + 1.4 * worth) + (inGuide ? 0.18 : 0);
  const opinion = opinionOf(listings);
  return opinion ? OPINION_SHARE * opinion.rank + (1 - OPINION_SHARE) * score : score;
}

function combine({ at, own, listings }: Group, { city, fame, atlasGivesWay }: Merging): Place | undefined {
  const live = listings.map(({ place }) => place).sort((a, b) => trust(a) - trust(b));
  const byTrust = own ? (atlasGivesWay ? [...live, own] : [own, ...live]) : live;
  // A guide's names read best: "Helsinki Cathedral" rather than "Helsingin tuomiokirkko".
  const byWording = [
    ...(own ? [own] : []),
    ...listings.toSorted((a, b) => Number(b.inGuide ?? 0) - Number(a.inGuide ?? 0)).map(({ place }) => place),
  ];
  const [first] = byWording;
  if (!first) return undefined;
  const pick = <Key extends keyof Listing["place"]>(key: Key) =>
    byWording.find((place) => place[key] !== undefined)?.[key];
  const withHours = byTrust.filter(({ hours }) => hours);
  const timed = withHours.find(({ hours = "" }, at) => at === withHours.length - 1 || isReadableHours(hours));
  const priced = byTrust.find(({ price }) => price?.currency === city.currency);
  const weakest = [timed, priced].flatMap((place) => place ?? []).sort((a, b) => trust(b) - trust(a))[0] ?? first;
  const labels = fame?.get(pick("wikidata") ?? "");
  const isUntranslated =
    !own && !listings.some(({ inGuide, place }) => (inGuide && !place.names?.zh) || place.names?.local);
  const isSlight = listings.every(({ worth }) => worth < 0.2);
  const name = (isUntranslated && !isSlight && labels?.en) || first.name;
  const names: Record<string, string> = Object.assign(
    {},
    isSlight ? undefined : knownTexts({ zh: labels?.zh }),
    ...byWording.map((place) => place.names).reverse(),
  );
  const aliases = new Set(byWording.flatMap((place) => [place.name, ...(place.aliases ?? [])]));
  for (const taken of [name, ...Object.values(names)]) aliases.delete(taken);
  const whys = byWording.flatMap(({ why }) => why ?? []);
  return withoutBlanks({
    ...first,
    ...at,
    id: (own ?? live[0] ?? first).id,
    name,
    names: Object.keys(names).length > 0 ? names : undefined,
    aliases: aliases.size > 0 ? [...aliases] : undefined,
    tags: own?.tags ?? tagsOf(byWording),
    minutes:
      own?.minutes ?? opinionOf(listings)?.minutes ?? listings.toSorted((a, b) => b.worth - a.worth)[0]?.place.minutes,
    hours: timed?.hours,
    price: priced?.price,
    priceFor: priced?.priceFor,
    childPrice:
      priced?.childPrice ??
      (own?.childPrice && own.childPrice.minor <= (priced?.price?.minor ?? Infinity) ? own.childPrice : undefined),
    why: whys.length > 0 ? Object.assign({}, ...whys.reverse()) : undefined,
    bookDaysAhead: pick("bookDaysAhead"),
    best: pick("best"),
    exit: pick("exit"),
    tip: pick("tip"),
    months: own ? own.months : pick("months"),
    capacity: pick("capacity"),
    url: pick("url"),
    wikidata: pick("wikidata"),
    source: [...new Set(byWording.flatMap(({ source }) => source.split(", ")))].join(", "),
    standing: weakest.standing,
  });
}

/** All that any provider says, but a single price level. */
function tagsOf(places: Listing["place"][]): string[] {
  const tags = [...new Set(places.flatMap(({ tags }) => tags))];
  const isLevel = (tag: string) => ["budget", "mid", "luxury"].includes(tag);
  return tags.filter((tag) => !isLevel(tag) || tag === tags.find(isLevel));
}

function grouped({ city, listings, atlas = [] }: Merging): Group[] {
  const file = createMatcher<Group>(city.name);
  const groups = atlas.map((own) => {
    const group = { at: { lat: own.lat, lon: own.lon }, own, listings: [], parts: [] };
    file({ place: own, at: group.at, worth: 0, renown: 0 }, group, true);
    return group as Group;
  });
  // The whole comes before its parts, and whatever is located before what is not.
  const weight = ({ at, worth, renown }: Listing) => (at ? 10 : 0) + worth + renown;
  for (const listing of listings.toSorted((a, b) => weight(b) - weight(a))) {
    const { at, place } = listing;
    const isInCity = at && (place.tags.includes("flight") || distanceKm(city, at) <= CITY_KM);
    const fresh = isInCity ? { at, listings: [listing], parts: [] } : undefined;
    const match = file(listing, fresh);
    if (match) match.group[match.isPart ? "parts" : "listings"].push(listing);
    else if (fresh) groups.push(fresh);
  }
  return groups;
}

/** One place for each that the providers and the atlas know, ranked from 0 to 1. The atlas's keep their own rank. */
export function mergePlaces(merging: Merging): Place[] {
  const { fame = new Map() } = merging;
  const curated = merging.asEquals ? [] : (merging.atlas ?? []);
  const groups = grouped(merging);
  const own = groups.flatMap(
    (group) => (group.own && group.listings.length > 0 ? combine(group, merging) : group.own) ?? [],
  );
  const atlasSights = curated.filter(({ kind }) => kind === "sight");
  const ids = new Set(own.map(({ id }) => id));

  const found = PlaceKind.options.flatMap((kind) => {
    const isCovered = curated.some((place) => place.kind === kind);
    if (isCovered && kind === "station") return [];
    const scored = groups
      .filter((group) => !group.own && group.listings[0]?.place.kind === kind)
      .map((group) => ({ group, score: scoreOf(group, fame) }))
      .filter(({ group, score }) => {
        if (kind !== "sight") return true;
        const isNightlife = group.listings.some(({ place }) => place.tags.includes("evening"));
        return (
          (isNightlife || score >= LEAST_SIGHT_SCORE) &&
          !atlasSights.some((sight) => distanceKm(sight, group.at) < NEXT_TO_AN_ATLAS_SIGHT_KM)
        );
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST[kind]);
    const scale =
      (isCovered ? BESIDE_AN_ATLAS : 1) / Math.max(scored[0]?.score ?? 0, kind === "sight" ? TOP_SCORE : 0.5);
    return scored.flatMap(({ group, score }) => {
      const place = combine(group, merging);
      if (!place || ids.has(place.id)) return [];
      ids.add(place.id);
      return [{ ...place, rank: Number((score * scale).toFixed(2)) }];
    });
  });
  return [...own, ...found];
}
