import type { Place } from "./place.ts";
import type { Request } from "./request.ts";

const WORSHIP = {
  temple: /temple|shrine|pagoda|\bwat\b|\bpura\b|庙|神社|(?<!清真)寺/i,
  church: /church|cathedral|basilica|chapel|abbey|duomo|教堂|圣殿|修道院/i,
  mosque: /mosque|masjid|清真寺/i,
};

const tagged = (tag: string) => (place: Place) => place.tags.includes(tag);
const taggedOrNamed = (tag: string, named: RegExp) => (place: Place) =>
  place.tags.includes(tag) || named.test(place.name);

/** A place of worship whose tags and name show no faith counts as any. */
const worship = (house: keyof typeof WORSHIP) => (place: Place) => {
  const byTag = Object.keys(WORSHIP).filter((tag) => place.tags.includes(tag));
  if (byTag.length > 0 || !place.tags.includes("religious")) return byTag.includes(house);
  const name = `${place.name} ${place.names?.zh ?? ""}`;
  return (
    WORSHIP[house].test(name) || ![...Object.values(WORSHIP), /synagogue|cemetery/i].some((other) => other.test(name))
  );
};

const SIGHT_KINDS = {
  museums: tagged("museums"),
  temples: worship("temple"),
  churches: worship("church"),
  mosques: worship("mosque"),
  castles: taggedOrNamed("castles", /\b(?:castle|fort)$/i),
  palaces: taggedOrNamed("palace", /\bpalace(?:$| of)/i),
  ruins: taggedOrNamed("ruins", /\bruins\b/i),
  markets: tagged("market"),
  malls: tagged("mall"),
  gardens: tagged("garden"),
  parks: tagged("park"),
  beaches: tagged("beach"),
  "theme-parks": tagged("theme-park"),
  "outdoor-sights": tagged("outdoor"),
};
export type SightKind = keyof typeof SIGHT_KINDS;

export const isSightKind = (words: string): words is SightKind => Object.hasOwn(SIGHT_KINDS, words);

export const isOfKind = (place: Place, kind: SightKind): boolean => place.kind === "sight" && SIGHT_KINDS[kind](place);

export interface SightCap {
  kind: SightKind;
  most: number;
  counts(place: Place): boolean;
}

/** The kinds of sight of which the whole trip may have only so many. */
export const sightCapsOf = ({ atMost = {} }: Request): SightCap[] =>
  Object.entries(atMost).flatMap(([kind, most]) =>
    isSightKind(kind) ? [{ kind, most, counts: (place) => isOfKind(place, kind) }] : [],
  );
