import { distanceKm } from "../trip/geo.ts";
import type { MapPlace } from "../trip/map-place.ts";
import type { Place, PlaceKind } from "../trip/place.ts";
import { hasHan, nameKey, slips } from "./fold.ts";

/** Likeness runs from 0 to 1. Below this two names are different places. */
const LEAST_LIKENESS = 0.5;
/** What it takes for a place of another kind than was asked for. */
const CLEAR_LIKENESS = 0.75;
const SURE_LIKENESS = 0.85;

const SMALL_WORDS = /\b(?:the|of|de|du|des|di|del|della|la|le|el|and|at)\b/g;
const KIND_WORDS =
  /\b(?:museum|musee|museo|gallery|temple|shrine|cathedral|basilica|church|palace|castle|park|gardens?|market|hotel|restaurant|tower|bridge|square|street)\b|(?:风景名胜区|旅游度假区|度假区|风景区|旅游区|景区|博物[馆院]|乐园|公园|广场|大?酒店|宾馆|餐厅|饭店|店)$/g;

interface Name {
  whole: string;
  /** Without its brackets, which tell branches apart. */
  main: string;
  branch: string;
  /** Without words such as "museum". */
  core: string;
}

const tidy = (key: string) =>
  hasHan(key) ? key.replaceAll(" ", "") : key.replace(SMALL_WORDS, "").replace(/ +/g, " ").trim();

function parse(name: string): Name {
  const [, before = name, branch = "", after = ""] = /^([^(（]+)[(（]([^)）]*)[)）](.*)$/.exec(name) ?? [];
  const main = tidy(nameKey(before + after));
  const core = main.replace(KIND_WORDS, "").replace(/ +/g, " ").trim();
  return { whole: tidy(nameKey(name)), main, branch: tidy(nameKey(branch)), core };
}

const parsed = new WeakMap<Place, Name[]>();

function namesOf(place: Place): Name[] {
  const names =
    parsed.get(place) ?? [place.name, ...Object.values(place.names ?? {}), ...(place.aliases ?? [])].map(parse);
  parsed.set(place, names);
  return names;
}

const holds = (long: string, short: string) =>
  hasHan(short) ? short.length > 1 && long.includes(short) : short.length > 2 && ` ${long} `.includes(` ${short} `);

/** The share of the pairs of neighbouring characters in `part` that `whole` also has. */
function overlap(part: string, whole: string): number {
  const pairs = Array.from({ length: Math.max(0, part.length - 1) }, (_, at) => part.slice(at, at + 2));
  return pairs.length > 0 ? pairs.filter((pair) => whole.includes(pair)).length / pairs.length : 0;
}

function likeness(asked: Name, known: Name): number {
  if (asked.whole === known.whole) return 1;
  if (asked.main === known.main) return 0.95;
  // "Central Park" is not the Central Market.
  const sameSort =
    asked.core === asked.main ||
    known.core === known.main ||
    hasHan(asked.core) ||
    holds(known.main, asked.main.replace(asked.core, "").trim());
  if (asked.core && asked.core === known.core && sameSort) return 0.85;
  if (!asked.core && /hotel|restaurant|店|厅|宾馆/.test(asked.main)) return 0;
  if (holds(known.main, asked.main)) return 0.55 + (0.3 * asked.main.length) / known.main.length;
  if (holds(asked.main, known.main) && known.core && known.main.length * 2 >= asked.main.length)
    return 0.4 + (0.4 * known.main.length) / asked.main.length;
  if (hasHan(asked.main)) {
    if (asked.core.length > 2 && known.main.includes(asked.core))
      return 0.5 + (0.2 * asked.core.length) / known.main.length;
    return asked.core.length > 3 && overlap(asked.core, known.whole) >= 0.75 ? 0.52 : 0;
  }
  if (slips(asked.main.replaceAll(" ", ""), known.main.replaceAll(" ", "")) !== undefined) return 0.8;
  const [words, knownWords] = [asked.core.split(" "), known.main.split(" ")];
  const isThere = (word: string) => knownWords.some((other) => other === word || slips(word, other) !== undefined);
  return sameSort && asked.core.length > 3 && words.every(isThere)
    ? 0.5 + (0.25 * words.length) / knownWords.length
    : 0;
}

/** The place that someone means by a name: in any of its languages, in part, or misspelt. The better known wins a tie. */
export function findPlace(name: string, places: readonly Place[], kind?: PlaceKind): Place | undefined {
  const asked = parse(name);
  if (!asked.main) return undefined;
  let best: { place: Place; score: number } | undefined;
  for (const place of places) {
    if (place.name === name && place.kind === (kind ?? place.kind)) return place;
    // "The cathedral" is the city's own.
    if (!asked.core && place.dayTrip) continue;
    const names = namesOf(place);
    const alike = Math.max(...names.map((known) => likeness(asked, known)));
    const isOtherKind = place.kind !== (kind ?? "sight");
    if (alike < (kind && isOtherKind ? CLEAR_LIKENESS : LEAST_LIKENESS)) continue;
    const branch = Math.max(...names.map((known) => overlap(asked.branch, known.whole)));
    const score = alike + 0.3 * branch + 0.15 * (place.rank ?? 0) - (isOtherKind ? 0.2 : 0);
    if (!best || score > best.score) best = { place, score };
  }
  return best?.place;
}

/** As `findPlace`, for a name that was written out and not typed in haste: a part of another name will not do. */
export function findNamesake(name: string, places: readonly Place[]): Place | undefined {
  const asked = parse(name);
  const isAlike = (place: Place) => namesOf(place).some((known) => likeness(asked, known) >= SURE_LIKENESS);
  return findPlace(name, places.filter(isAlike));
}

/** The middle of a park may be this far from its gate. */
const NAMESAKE_KM = 2;
const ALIKE_KM = 0.4;
const SAME_SPOT_KM = 0.04;
/** These are often named after the sight beside them. */
export const A_BUSINESS =
  /\b(?:cafe|caffe|coffee|bar|bistro|brasserie|restaurante?|ristorante|trattoria|pizzeria|bakery|shop|store|hotel|hostel|parking|station)\b|[店厅]|咖啡|停车场|地铁站/;

/** The listed place that a map's name and pin stand for. The nearer it lies, the less alike its name need be. */
export function findMapPlace({ name, at }: MapPlace, places: readonly Place[]): Place | undefined {
  if (!at) return name ? findNamesake(name, places) : undefined;
  const near = places.filter((place) => distanceKm(place, at) <= NAMESAKE_KM);
  const within = (km: number) => near.filter((place) => distanceKm(place, at) <= km);
  if (!name) return within(SAME_SPOT_KM).sort((a, b) => distanceKm(a, at) - distanceKm(b, at))[0];
  const isBusiness = A_BUSINESS.test(nameKey(name));
  const beside = within(ALIKE_KM).filter(({ kind }) => !isBusiness || kind !== "sight");
  return findNamesake(name, near) ?? findPlace(name, beside);
}

const MOST_CHARACTERS = 24;

/** 故宫长城: Chinese lists names with nothing between them. A name stays whole unless it begins with two that are known. */
export function namesRunTogether(name: string, places: readonly Place[]): string[] {
  if (!hasHan(name) || name.length < 4 || name.length > MOST_CHARACTERS) return [name];
  const isLike = (words: string, least: number) => {
    const asked = parse(words);
    return places.some((place) => namesOf(place).some((known) => likeness(asked, known) >= least));
  };
  if (isLike(name, CLEAR_LIKENESS)) return [name];
  const parts: string[] = [];
  for (let start = 0, end = name.length - 2; start < name.length; end--) {
    if (end - start < 2) return parts.length > 1 && name.length - start > 1 ? [...parts, name.slice(start)] : [name];
    if (!isLike(name.slice(start, end), SURE_LIKENESS)) continue;
    parts.push(name.slice(start, end));
    [start, end] = [end, name.length + 1];
  }
  return parts;
}
