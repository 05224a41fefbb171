import type { City } from "../trip/city.ts";
import { distanceKm } from "../trip/geo.ts";
import type { Place } from "../trip/place.ts";
import { Interest, type Pin, type Request, type Wish } from "../trip/request.ts";
import { INTERESTS } from "../understand/rules/tastes.ts";
import { cuisinesAt } from "./cuisines.ts";
import { findPlace, namesRunTogether } from "./find-place.ts";
import { fold, hasHan, nameKey } from "./fold.ts";
import { KINDS, type Kind } from "./kinds.ts";
import { placesRefused } from "./tastes.ts";

export { findPlace };

const MOST_OF_A_KIND = 20;
/** What a request may hold. */
const MOST_EXCLUDED = 200;
const MOST_SEEN = 100;
/** Two maps may put one hotel this far apart. */
const SAME_HOTEL_KM = 0.5;

type Wishable = Place & { kind: Wish["kind"] };

const isWishable = (place: Place): place is Wishable =>
  place.kind === "sight" || place.kind === "food" || place.kind === "stay";
const byName = ({ kind, name }: Wishable): Wish => ({ kind, name });
export const wordsOf = (wish: Wish): string => ("name" in wish ? wish.name : wish.tag);

/** The city's own tag that is in a kind's words: one that is wholly so before one that is partly, then the commoner. */
function tagInWordsOf({ said }: Kind, counts: Map<string, number>): string | undefined {
  const likeness = (tag: string) => {
    const parts = fold(tag).split("/");
    return parts.some((part) => said.exec(part)?.[0] === part) ? 2 : Number(hasHan(tag) && said.test(fold(tag)));
  };
  const alike = [...counts].filter(([tag]) => likeness(tag) > 0);
  return alike.sort(([a, many], [b, others]) => likeness(b) - likeness(a) || others - many)[0]?.[0];
}

/** A city's own tag for some words, or else the places whose names show them to be of that kind, best first. */
function matchKind(wish: Wish, places: Wishable[]): Wish[] {
  const words = fold(wordsOf(wish));
  const kinds = KINDS.filter(({ said, tags }) => said.exec(words)?.[0] === words || tags.includes(words));
  for (const kind of new Set([wish.kind, ...kinds.map(({ kind }) => kind)])) {
    if (kind !== wish.kind && (kind === "stay" || wish.kind === "stay")) continue;
    const candidates = places.filter((place) => place.kind === kind);
    const counts = new Map<string, number>();
    for (const { tags } of candidates) for (const tag of tags) counts.set(tag, (counts.get(tag) ?? 0) + 1);
    const own = [...counts.keys()];
    const ownFor = (tag: string) => {
      const meant = KINDS.find((other) => other.kind === kind && other.tags[0] === tag);
      return counts.has(tag) ? tag : meant && tagInWordsOf(meant, counts);
    };
    const known = kinds.filter((other) => other.kind === kind);
    // An atlas may tag cuisines, and not what is local.
    const home = candidates[0] && known.some(({ tags }) => tags.includes("local")) ? cuisinesAt(candidates[0]) : [];
    const tag =
      own.find((tag) => fold(tag) === words || tag === words.replaceAll(" ", "-")) ??
      known.map((each) => tagInWordsOf(each, counts)).find(Boolean) ??
      [...known.flatMap(({ tags }) => tags), ...home].map(ownFor).find(Boolean) ??
      ("tag" in wish && hasHan(words) && words.length > 1 && known.length === 0
        ? own.find((tag) => hasHan(tag) && (tag.includes(words) || words.includes(tag)))
        : undefined);
    if (tag) return [{ kind, tag }];
    const named = candidates.filter((place) =>
      known.some(({ named }) => named?.test(fold(`${place.name} ${place.names?.zh ?? ""}`))),
    );
    if (named.length > 0) return named.sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0)).map(byName);
  }
  return [];
}

const GENERAL_WORDS = /^(?:(?:an?|some|more|nice|good|the) )*|^(?:个|一?些|好的|好玩的)/;

/** The sights and restaurants of the kind that some words name, such as "museum" or 火锅. None for a proper name. */
export function placesOfKind(said: string, places: readonly Place[]): Place[] {
  const words = fold(said).replace(GENERAL_WORDS, "");
  const wishable = places.filter(isWishable).filter(({ kind }) => kind !== "stay");
  const forms = [words, `${words}s`, words.replace(/y$/, "ies")];
  const isKind = KINDS.some(({ said, tags }) =>
    forms.some((form) => said.exec(form)?.[0] === form || tags.includes(form)),
  );
  const wishes = isKind ? forms.flatMap((tag) => matchKind({ kind: "sight", tag }, wishable)) : [];
  const interests = Interest.options.filter((interest) =>
    forms.some((form) => INTERESTS[interest].exec(form)?.[0] === form),
  );
  const fits = (place: Place, wish: Wish) => ("tag" in wish ? place.tags.includes(wish.tag) : place.name === wish.name);
  const exact = wishable.filter((place) => wishes.some((wish) => wish.kind === place.kind && fits(place, wish)));
  return exact.length > 0
    ? exact
    : wishable.filter(({ kind, tags }) => kind === "sight" && interests.some((tag) => tags.includes(tag)));
}

function match(wish: Wish, places: Wishable[]): Wish[] {
  if ("tag" in wish) return matchKind(wish, places);
  // To stay near a sight is not to visit it.
  const place = findPlace(
    wish.name,
    wish.kind === "stay" ? places.filter(({ kind }) => kind === "stay") : places,
    wish.kind,
  );
  if (place?.name === wish.name && isWishable(place)) return [byName(place)];
  const kinds = matchKind(wish, places);
  return kinds.length === 0 && place && isWishable(place) ? [byName(place)] : kinds;
}

/** The sights of the day trip to a town of this name, the best known first. */
function sightsOfTown(name: string, cities: readonly City[], places: readonly Place[]): Place[] {
  const trip = cities
    .flatMap(({ dayTrips = [] }) => dayTrips)
    .find((each) => [each.name, ...Object.values(each.names ?? {})].map(nameKey).includes(nameKey(name)));
  const sights = trip ? places.filter(({ kind, dayTrip }) => kind === "sight" && dayTrip === trip.id) : [];
  return sights.sort((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
}

/** Whoever wants to go to Sintra means what it is known for, and not the one sight with Sintra in its name. */
export function townAsSight(wish: Wish, cities: readonly City[], places: readonly Place[]): Wish {
  if (!("name" in wish) || places.some(({ name }) => name === wish.name)) return wish;
  const [chief] = wish.kind === "sight" ? sightsOfTown(wish.name, cities, places) : [];
  return chief ? { kind: "sight", name: chief.name } : wish;
}

/** The names of the sights that these are, a day trip's town standing for all of its own. What is not known cannot come up. */
export function matchSeen(names: readonly string[], cities: readonly City[], places: readonly Place[]): string[] {
  const sights = places.filter(({ kind }) => kind === "sight");
  const seen = names
    .flatMap((name) => namesRunTogether(name, sights))
    .flatMap((name) => {
      const inTown = sightsOfTown(name, cities, sights);
      return (inTown.length > 0 ? inTown : [findPlace(name, sights, "sight")]).map((place) => place?.name ?? name);
    });
  return [...new Set(seen)].slice(0, MOST_SEEN);
}

/** What one member's wish means, the likeliest first. A day trip's town stands for its sights. */
export function matchMemberWish(wish: Wish, cities: readonly City[], places: readonly Place[]): Wish[] {
  const inTown = "name" in wish ? sightsOfTown(wish.name, cities, places) : [];
  if (inTown.length > 0) return inTown.map(({ name }) => ({ kind: "sight", name }));
  return matchWishes({ include: [wish] }, places).request.include ?? [];
}

const distinct = (wishes: Wish[]) => [...new Map(wishes.map((wish) => [JSON.stringify(wish), wish])).values()];

/** Turns the words of a request into the cities' own names and tags. What matches nothing is taken out and returned. */
export function matchWishes<Asked extends Request>(
  request: Asked,
  places: readonly Place[],
): { request: Asked; unmatched: string[] } {
  const wishable = places.filter(isWishable);
  const unmatched: string[] = [];
  const sights = wishable.filter(({ kind }) => kind === "sight");
  const apart = (wish: Wish): Wish[] =>
    wish.kind === "sight" && "name" in wish
      ? namesRunTogether(wish.name, sights).map((name) => ({ ...wish, name }))
      : [wish];
  const matched = (wishes: Wish[], most: number) =>
    distinct(
      wishes.flatMap(apart).flatMap((wish) => {
        const found = match(wish, wishable).slice(0, most);
        if (found.length === 0) unmatched.push(wordsOf(wish));
        return found;
      }),
    );

  const matchPin = (pin: Pin): Pin[] => {
    if (pin.type === "journey") return [pin];
    if (!("name" in pin)) {
      const station =
        pin.station &&
        findPlace(
          pin.station,
          places.filter(({ kind }) => kind === "station"),
          "station",
        );
      return [station ? { ...pin, station: station.name } : pin];
    }
    // The Café du Louvre, pinned on a map, is not the Louvre.
    if (pin.type === "stop" && pin.at && !pin.booked) return [pin];
    const candidates = places.filter(({ kind }) => (kind === "stay") === (pin.type === "hotel") && kind !== "station");
    // A hotel with a position of its own is not its namesake across town.
    const here = pin.type === "hotel" && !pin.isUnplaced ? pin.at : undefined;
    const near = candidates.filter((one) => !here || distanceKm(one, here) <= SAME_HOTEL_KM);
    const place = findPlace(pin.name, near, pin.type === "hotel" ? "stay" : undefined);
    // A booked hotel is one building, not the district that it is named after.
    const isArea = pin.type === "hotel" && pin.booked && place?.tags.includes("area") && place.name !== pin.name;
    if (place && isArea) return [{ at: { lat: place.lat, lon: place.lon }, ...pin }];
    if (place) return [{ ...pin, name: place.name }];
    if (pin.at || pin.booked) return [pin];
    unmatched.push(pin.name);
    return [];
  };

  // A refused pastime that no place offers is kept to, and is no wish that was lost.
  const exclude = request.exclude?.flatMap((wish) => {
    const isAKind = "tag" in wish && matchKind(wish, wishable).length > 0;
    const refused = wish.kind === "sight" && !isAKind ? placesRefused(wordsOf(wish), sights) : undefined;
    return refused?.map(({ name }): Wish => ({ kind: "sight", name })) ?? [wish];
  });
  const { pins } = request;
  const include = request.include && matched(request.include, 1);
  // "No museums, but we must see the Louvre": the name outweighs the kind.
  const named = wishable.filter((place) => include?.some((wish) => "name" in wish && wish.name === place.name));
  const spareNamed = (wish: Wish) =>
    !("tag" in wish && named.some(({ kind, tags }) => kind === wish.kind && tags.includes(wish.tag)));
  const own = {
    ...(include && { include }),
    ...(exclude && { exclude: matched(exclude, MOST_OF_A_KIND).filter(spareNamed).slice(0, MOST_EXCLUDED) }),
    ...(pins && { pins: pins.flatMap(matchPin) }),
  };
  return { request: { ...request, ...own }, unmatched: [...new Set(unmatched)] };
}
