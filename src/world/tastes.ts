import type { AskedHour, TasteTimes } from "../trip/brief.ts";
import type { City, Season } from "../trip/city.ts";
import type { Place, PlaceKind } from "../trip/place.ts";
import { cuisinesAt, cuisinesIn, REGIONAL_CUISINES } from "./cuisines.ts";
import { findNamesake, findPlace } from "./find-place.ts";
import { hasHan, nameKey } from "./fold.ts";
import { KINDS, sightKindNamed } from "./kinds.ts";
import { HOURS_SAID, isKnownTaste, type Taste, tasteIn } from "./taste-words.ts";

const MOST_SUITED = 20;
const A_NATIONALITY = /^[a-z]{2,}(?:ese|ish|an|ch|ai)$/;
const A_VENUE = /[馆园]$/;
const ONE_SITE = /(?:遗址|古[镇城村]|城堡|瀑布)$/;
/** Words that add nothing to a taste: "Mughal history", "a wine tasting". */
const PADDING =
  /^(?:eat|try|drink|ride|catch) |\b(?:an?|the|of|some|good|proper|local|quarter|district|culture|history|art|architecture|food|cuisine|tours?|trips?|tastings?|class(?:es)?|lessons?|workshops?|rentals?|hire|rides?|crawls?|games?$|match$|day trip|(?:watch|mak|blow|jump)ing)\b|文化|文明|风情|网红|周边|体验|建筑|^(?:[吃喝看听坐穿逛做泡玩环买拜]点?|一[次场顿])(?=..)/g;

/** Words round a taste that narrow it little, and are let go where no place answers to them: 老市场, "magic shows". */
const TRIMMINGS =
  /^(?:(?:an?|the|old|famous|local|traditional|authentic|classic|typical|real|best|great|nice|cute|cool|quirky|hidden|cos?z?y|live|street|tiny|little|outlying) )+|^(?:老字号|老|当地|本地|地道|正宗|特色|传统|著名|着名|经典|小众|各种|[打喂撸嗦求拍采])的?(?=..)| (?:bars?|shops?|stores?|shopping|stalls?|joints?|places|spots|scene|stuff|things|sites|shows?|nights?|days?|experiences?|sessions?|fans?|lovers?|mad|obsessed|dancing|services?|heritage|walks|signs)(?: (?:kids?|child|teen(?:ager)?|sons?|daughters?))?$|(?<=..)(?:店|馆|景点|表演|打卡地|圣地)$/g;

/** The tags that a taste in someone's own words may go by. */
export function tasteTags(taste: string): string[] {
  const words = nameKey(taste);
  // 福尔摩斯博物馆 is not just any museum.
  const isOneOfAKind = (said: RegExp) => A_VENUE.test(words) && (said.exec(bare(words))?.index ?? 0) > 1;
  const kinds = KINDS.filter(({ kind, said }) => kind !== "stay" && said.test(words) && !isOneOfAKind(said)).flatMap(
    ({ tags }) => tags.slice(0, 1),
  );
  const sightKind = sightKindNamed(words) ?? [];
  return [words.replaceAll(" ", "-"), ...(tasteIn(words)?.tags ?? kinds.concat(sightKind))];
}

const HOURS = Object.entries(HOURS_SAID).map(([hour, { after, before }]) => ({
  hour: hour as AskedHour,
  said: new RegExp(`^(?<first>.{2,}?) ?(?:${after})$|^(?:${before}) ?(?<last>.{2,})$`),
}));

/** "The Taj at sunrise" is a thing and an hour. */
function hourIn(taste: string): { hour: AskedHour; thing: string } | undefined {
  for (const { hour, said } of HOURS) {
    const { first, last } = said.exec(nameKey(taste))?.groups ?? {};
    const thing = first ?? last;
    if (thing) return { hour, thing };
  }
  return undefined;
}

const singular = (words: string) => ` ${words} `.replaceAll("s ", " ");

/** Whether a text holds every word of a phrase. */
const holds = (text: string, phrase: string): boolean =>
  hasHan(phrase) ? text.includes(phrase) : phrase.split(/ +/).every((word) => singular(text).includes(singular(word)));

const anyHolds = (texts: (string | undefined)[], phrase: string) =>
  texts.some((text) => text && holds(nameKey(text), phrase));
const anyMeans = (texts: (string | undefined)[], known?: Taste) =>
  texts.some((text) => text && known?.said.test(nameKey(text)));

const bare = (words: string) => words.replace(PADDING, "").trim();

/** Whether some words say nothing without the taste that they follow: the "rental" of "kimono rental". */
export const isPadding = (words: string): boolean => bare(nameKey(words)) === "";

const namesOf = ({ name, names, aliases = [] }: Place) => [name, names?.zh, ...aliases];
const whyOf = ({ why }: Place) => [why?.en, why?.zh];

/** The blooms and festivals that a taste is for. Tea is not only had at the tea harvest. */
function seasonsForTaste(taste: string, cities: readonly City[]): Season[] {
  const words = nameKey(taste);
  const known = tasteIn(words);
  if (known && known.sort !== "seasonal") return [];
  const phrases = [bare(words) || words, ...(known?.tags ?? []).map(nameKey)];
  return cities
    .flatMap(({ seasons = [] }) => seasons)
    .filter(
      ({ name: { en, zh } }) => phrases.some((phrase) => anyHolds([en, zh], phrase)) || anyMeans([en, zh], known),
    );
}

/** The places that a city names for those of its dishes that hold these words. */
const placesForDish = (phrase: string, cities: readonly City[]): string[] =>
  cities
    .flatMap(({ dishes = [] }) => dishes)
    .filter(({ name: { en, zh } }) => anyHolds([en, zh], phrase))
    .flatMap(({ where }) => where);

/** The tags of what is only to be seen at one hour. */
const OWN_HOURS: Record<string, AskedHour> = {
  "christmas-lights": "dark",
  "night-views": "dark",
  neon: "dark",
  "flag-raising": "sunrise",
};

/** The hour that a taste names, and the seasons outside which it is not to be had. */
export const timesOfTaste = (taste: string, cities: readonly City[]): TasteTimes => ({
  hour: hourIn(taste)?.hour ?? Object.entries(OWN_HOURS).find(([tag]) => tasteTags(taste).includes(tag))?.[1],
  seasons: tasteIn(nameKey(taste))?.sort === "seasonal" ? seasonsForTaste(taste, cities) : [],
});

const A_CUISINE = /^(.+?) ?(?:food|cuisine|dishes|菜|料理|(?<![早午晚])餐)$/;

/** The cooking of some land or region, known or not. */
export const isCuisine = (words: string): boolean =>
  A_CUISINE.test(nameKey(words)) &&
  !/^(?:local|traditional|regional|fast|street)\b|^[当本]地|地道|特色|[快简助]餐/.test(nameKey(words));

/** Whether the words are for the place's own cooking, which an atlas tags `local`: Peruvian food in Peru, 海南菜 in Sanya. */
function isHomeCooking(words: string, cities: readonly City[]): boolean {
  const [, cuisine] = A_CUISINE.exec(words) ?? [];
  const isOfTheCity = (city: City) =>
    cuisinesAt(city).some((tag) => tasteTags(words).includes(tag)) ||
    [city.name, city.names.zh].some((name) => name && cuisine?.startsWith(nameKey(name).replace(/e$/, "")));
  if (cities.some(isOfTheCity)) return true;
  // 泰北菜 is not all of Thailand's.
  if (REGIONAL_CUISINES.some(({ tag }) => tasteTags(words).includes(tag))) return false;
  return !!cuisine && isOfTheCountry(cuisine, cities);
}

/** Whether an adjective is for the country of one of these cities, or for its language. */
function isOfTheCountry(adjective: string, cities: readonly City[]): boolean {
  const stem = adjective.slice(0, hasHan(adjective) ? 1 : 4);
  const namesFor = (country: string) => [
    ...["en", "zh"].map((language) => new Intl.DisplayNames(language, { type: "region" }).of(country)),
    new Intl.DisplayNames("en", { type: "language" }).of(new Intl.Locale(`und-${country}`).maximize().language),
  ];
  return cities.some(({ country }) => namesFor(country).some((name) => nameKey(name ?? "").startsWith(stem)));
}

/** A restaurant's description may speak of these, and it is still not what was asked for. */
const NOT_ON_A_MENU =
  /\b(?:history|art|architecture|culture|heritage|streets|lanes|houses|buildings|walks|views|making)$|(?:文化|历史|建筑|[院村])$|^喂/;

/** A museum of Chinese art is not Chinese food, nor a restaurant with a mural modern art. */
function kindsFor(words: string, known?: Taste): PlaceKind[] {
  if (!known) return A_CUISINE.test(words) ? ["food"] : NOT_ON_A_MENU.test(words) ? ["sight"] : ["sight", "food"];
  return ["dish", "fare", "performance"].includes(known.sort) || known.tags.includes("rooftop")
    ? ["sight", "food"]
    : ["sight"];
}

/** `elephants+shows` is a place tagged `shows` that has elephants, by a tag or by its description. */
function isBlend(place: Place, blend: string): boolean {
  const [subject = "", tag] = blend.split("+");
  return !!tag && place.tags.includes(tag) && (place.tags.includes(subject) || anyHolds(whyOf(place), subject));
}

/** From this rank a sight is seen for its own sake, whatever else can be done there. */
const FAMOUS_RANK = 0.8;

/** The sights that are for a pastime that someone will not have. Undefined for words that are no known pastime. */
export function placesRefused(taste: string, sights: readonly Place[]): Place[] | undefined {
  const known = isKnownTaste(nameKey(taste)) ? tasteIn(nameKey(taste)) : undefined;
  const isTagged = ({ tags, rank = 0 }: Place) => rank < FAMOUS_RANK && known?.tags.some((tag) => tags.includes(tag));
  const isNamed = (place: Place) =>
    anyMeans(namesOf(place), known) &&
    (known?.sort !== "subject" || known.tags.some((tag) => place.tags.includes(tag)));
  return (
    known &&
    sights.filter((place) => isTagged(place) || isNamed(place) || known.tags.some((tag) => isBlend(place, tag)))
  );
}

/** A dish is had in a restaurant that is chiefly for it, anything else at a sight, and a performance not in a museum. */
function merit(place: Place, phrase: string, known?: Taste): number {
  const { rank = 0, kind, tags } = place;
  if (known?.sort === "dish") return rank + Number(kind === "food") + (known.tags.includes(tags[0] ?? "") ? 0.1 : 0);
  const isLive = known?.sort === "performance" && tags.includes("shows");
  const isSecondHand = known && known.sort !== "subject" && tags.includes("museums");
  // A museum of history may have art too.
  const isChieflyIt = known?.tags.some((tag) => tag.startsWith(`${tags[0]}+`));
  // The Science Museum comes before an observatory, and a whisky tour before a pub that has some.
  const isNamedForIt = known
    ? (known.sort === "fare" || (known.sort === "subject" && tags.includes("museums"))) && anyMeans([place.name], known)
    : kind === "sight" && nameKey(place.name).includes(phrase);
  const isOwnTag = known?.tags.length !== 1 && tags.includes(known?.tags[0] ?? "");
  const focus = (isChieflyIt ? 0.4 : 0) + (isNamedForIt ? 0.2 : 0) + (isOwnTag ? 0.2 : 0);
  return rank + Number(kind === "sight") + focus + (isLive ? 0.5 : 0) - (isSecondHand ? 0.5 : 0);
}

/** 泡馍肉夹馍: Chinese lists dishes with nothing between them. Words stay whole unless the city has each half. */
export function tastesRunTogether(taste: string, places: readonly Place[]): string[] {
  const isHad = (words: string) => placesForTaste(words, places).length > 0;
  if (!/^\p{Script=Han}{4,7}$/u.test(taste) || A_VENUE.test(taste) || isHad(taste)) return [taste];
  const cuts = Array.from({ length: taste.length - 3 }, (_, at) => [taste.slice(0, at + 2), taste.slice(at + 2)]);
  return cuts.find((halves) => halves.every(isHad)) ?? [taste];
}

/** Below this rank, a word in a place's description is no reason for a day out of town. */
const WORTH_A_TRIP_RANK = 0.5;

/** The ids of the places that suit a taste, the best first. A loose match may not be what was meant. */
interface Match {
  ids: string[];
  isLoose: boolean;
}

export function matchTaste(taste: string, places: readonly Place[], cities: readonly City[] = []): Match {
  const match = matchWords(taste, places, cities);
  if (match.ids.length > 0 || isKnownTaste(nameKey(taste))) return match;
  // In Thailand all silk is Thai.
  const [first = "", ...rest] = nameKey(taste).split(" ");
  const isHomeland = rest.length > 0 && first.length > 3 && !isCuisine(taste) && isOfTheCountry(first, cities);
  const trimmed = (isHomeland ? rest.join(" ") : nameKey(taste)).replace(TRIMMINGS, "");
  // "Irish dancing" is not whatever is Irish.
  return trimmed === nameKey(taste) || A_NATIONALITY.test(trimmed) ? match : matchWords(trimmed, places, cities);
}

/** Tags, names, dishes and seasons speak first, then descriptions, and the next best thing only where nothing else does. */
function matchWords(taste: string, places: readonly Place[], cities: readonly City[]): Match {
  const sights = places.filter(({ kind }) => kind === "sight");
  const thing = hourIn(taste)?.thing;
  if (thing) {
    const named = findPlace(thing, sights, "sight");
    const { ids, isLoose } = named ? { ids: [named.id], isLoose: false } : matchTaste(thing, sights, cities);
    return { ids: ids.slice(0, 1), isLoose };
  }
  const words = nameKey(taste);
  const phrase = bare(words) || words;
  const known = tasteIn(words);
  /** The "Seine" of "Seine cruise". */
  const detail = known ? bare(words.replace(known.said, "")) : "";
  const tags = tasteTags(taste).map((tag) => singular(nameKey(tag)));
  const ownTags = [...new Set(places.flatMap((place) => place.tags))].filter(
    (tag) =>
      tags.includes(singular(nameKey(tag))) ||
      (known ? hasHan(tag) && anyMeans([tag], known) : anyHolds([tag], phrase)),
  );
  const inSeason = seasonsForTaste(taste, cities).flatMap((season) => season.places ?? []);
  // Milk tea is one of the city's dishes, and not where tea is to be had.
  const serving = known && !detail && known.sort !== "dish" ? [] : placesForDish(phrase, cities);
  const isJustIt = (place: Place) =>
    serving.includes(place.id) || place.tags.some((tag) => singular(nameKey(tag)) === singular(words));
  const trips = cities
    .flatMap(({ dayTrips = [] }) => dayTrips)
    .filter(({ name, names }) => anyHolds([name, names?.zh], phrase));
  const isAnHour = known?.tags.some((tag) => tag in HOURS_SAID);
  const isTagged = (place: Place) =>
    place.tags.some((tag) => ownTags.includes(tag)) ||
    inSeason.includes(place.id) ||
    serving.includes(place.id) ||
    !!known?.tags.some((tag) => isBlend(place, tag));
  const isNamed = (place: Place) => !isAnHour && known?.sort !== "manner" && anyHolds(namesOf(place), phrase);
  const isCalled = (place: Place) => !isAnHour && anyMeans(namesOf(place), known);
  const isDescribed = (place: Place) =>
    !place.tags.includes("cooking") &&
    (!!known || !place.dayTrip || (place.rank ?? 0) >= WORTH_A_TRIP_RANK) &&
    (anyHolds(whyOf(place), phrase) || anyMeans(whyOf(place), known));
  const isOnlyAWord = !known && ownTags.length + inSeason.length + serving.length === 0;
  const isNamedForIt = isOnlyAWord && sights.some(isNamed);
  // Kew Gardens is one place, and no taste for gardens.
  const isAName =
    isOnlyAWord ||
    (detail !== "" && known?.sort === "subject") ||
    (!isKnownTaste(words) && sights.some(({ name, names }) => taste === name || taste === names?.zh));
  const namesake = isAName ? findNamesake(taste, sights) : undefined;
  const likeliest = known ? undefined : findPlace(phrase, sights, "sight");
  const tests: ((place: Place) => boolean)[] = [
    (place) => place === namesake,
    // Beef noodles are not any noodles, and a concert hall is not Disney for its name.
    (place) => (known ? !isKnownTaste(words) : tags.length > 1 || place.kind === "sight") && isJustIt(place),
    (place) => detail !== "" && (isTagged(place) || isCalled(place)) && hasDetail(place),
    // The square that is named after an artist is not where his work hangs.
    (place) => isTagged(place) || isNamed(place) || (isNamedForIt && place.kind === "sight" && isDescribed(place)),
    (place) => place.kind === "sight" && !known && trips.some(({ id }) => id === place.dayTrip),
    (place) => place.kind === "food" && place.tags.includes("local") && isHomeCooking(words, cities),
    (place) => place.kind === "food" && place.tags.some((tag) => cuisinesIn(words).includes(tag)),
    (place) => isCalled(place) || (known?.sort !== "doing" && isDescribed(place)),
    (place) => detail !== "" && known?.sort === "subject" && anyHolds(whyOf(place), detail),
    (place) => place === likeliest || place.tags.some((tag) => known?.nextBest.includes(tag)),
  ];
  const kinds = kindsFor(words, known);
  const hasDetail = (place: Place) => place === namesake || anyHolds([...namesOf(place), ...whyOf(place)], detail);
  // 金沙遗址 is one site, for which no other ruins will do.
  const isOneSite = known?.sort === "subject" && detail.length > 1 && ONE_SITE.test(words);
  const outings = places.filter(
    (place) => (kinds.includes(place.kind) || serving.includes(place.id)) && (!isOneSite || hasDetail(place)),
  );
  const isSure = (place: Place) =>
    known
      ? isTagged(place) || isNamed(place) || isCalled(place) || isDescribed(place) || place === namesake
      : place.kind === "food" || !isDescribed(place) || isTagged(place) || isNamed(place) || place === namesake;
  // Covent Garden is no garden.
  const worth = (place: Place) => merit(place, phrase, known) + Number(known?.sort === "subject" && isTagged(place));
  for (const test of tests) {
    const suited = outings.filter(test).sort((a, b) => worth(b) - worth(a));
    if (suited.length > 0)
      return { ids: suited.slice(0, MOST_SUITED).map(({ id }) => id), isLoose: !suited.some(isSure) };
  }
  return { ids: [], isLoose: false };
}

export const placesForTaste = (taste: string, places: readonly Place[], cities: readonly City[] = []): string[] =>
  matchTaste(taste, places, cities).ids;
