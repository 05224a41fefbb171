import { distanceKm } from "../../trip/geo.ts";
import { hasHan, nameKey } from "../../world/fold.ts";
import { namesOf } from "../names.ts";
import type { Listing } from "./listing.ts";

/** Providers put a park's point at different gates, whereas two branches of a restaurant may share a street. */
const SAME_NAME_KM = { sight: 1.5, food: 0.25, stay: 0.25, station: 3, venue: 0.5 };
const PART_KM = 0.12;
const BANDS_A_DEGREE = 800;
const SMALL_WORDS = new Set([
  "the",
  "of",
  "de",
  "la",
  "le",
  "du",
  "des",
  "di",
  "del",
  "and",
  "s",
  "restaurant",
  "hotel",
]);

export interface Match<Group> {
  group: Group;
  /** A part of the place, such as its crypt or its shop, whose hours and prices are not the place's own. */
  isPart: boolean;
}

/** Finds, among the listings added so far, the one that a new listing is about. */
export function createMatcher<Group>(cityName: string) {
  type Entry = { listing: Listing; names: string[][]; group: Group };
  const byKey = new Map<string, Entry[]>();
  const cityWord = nameKey(cityName);

  /** The words of each name, sorted, so that "Museum of Rhodes" and "Rhodes Museum" agree. */
  const wordsOf = ({ place }: Listing): string[][] =>
    namesOf(place)
      .map((name) => {
        const words = nameKey(name)
          .split(" ")
          .filter((word) => word && !SMALL_WORDS.has(word));
        const own = words.filter((word) => word !== cityWord);
        return (own.length > 1 ? own : words).sort();
      })
      .filter((words) => words.length > 0);

  const holds = (whole: string[], part: string[]) =>
    part.every((word) => whole.some((own) => own === word || (hasHan(word) && word.length > 1 && own.includes(word))));
  const band = ({ at, place }: Listing, step = 0) =>
    at && place.kind === "sight" ? [`band ${Math.round(at.lat * BANDS_A_DEGREE) + step}`] : [];
  const keysOf = ({ place }: Listing, names: string[][]) => names.map((words) => `${place.kind} ${words.join("")}`);
  const idOf = ({ place }: Listing) => (place.wikidata ? [`${place.kind} ${place.wikidata}`] : []);

  function among(keys: string[], { at }: Listing, km: number): Entry[] {
    const entries = keys.flatMap((key) => byKey.get(key) ?? []);
    return entries.filter(({ listing }) => !at || !listing.at || distanceKm(at, listing.at) <= km);
  }

  function find(listing: Listing, names: string[][]): Match<Group> | undefined {
    const { kind, wikidata, source } = listing.place;
    const mayBeIt = ({ listing: { place } }: Entry) =>
      !wikidata || !place.wikidata || place.wikidata === wikidata || place.source !== source;
    const [namesake] = among(keysOf(listing, names), listing, SAME_NAME_KM[kind]).filter(mayBeIt);
    if (namesake) return { group: namesake.group, isPart: false };
    const sameItem = among(idOf(listing), listing, 2 * SAME_NAME_KM[kind]);
    if (sameItem[0])
      return { group: sameItem[0].group, isPart: sameItem.some((other) => other.listing.place.source === source) };
    const neighbour = among(
      [-1, 0, 1].flatMap((step) => band(listing, step)),
      listing,
      PART_KM,
    ).find((other) => other.names.some((theirs) => names.some((ours) => holds(ours, theirs) || holds(theirs, ours))));
    return neighbour && { group: neighbour.group, isPart: true };
  }

  /** Files the listing under the group that it matches, or else under `fresh` if that is given. */
  return function file(listing: Listing, fresh?: Group, keepApart = false): Match<Group> | undefined {
    const names = wordsOf(listing);
    const match = keepApart ? undefined : find(listing, names);
    const group = match ? match.group : fresh;
    if (group === undefined || match?.isPart || !listing.at) return match;
    for (const key of new Set([...keysOf(listing, names), ...idOf(listing), ...band(listing)])) {
      const entry = { listing, names, group };
      if (!byKey.get(key)?.push(entry)) byKey.set(key, [entry]);
    }
    return match;
  };
}
