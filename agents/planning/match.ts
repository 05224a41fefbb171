import { FEWEST_SIGHTS } from "../../src/sources/research/dossiers.ts";
import { isSightKind } from "../../src/trip/amounts.ts";
import type { City } from "../../src/trip/city.ts";
import { isAboutAny } from "../../src/trip/foods.ts";
import { nameIn } from "../../src/trip/language.ts";
import type { MemberWishes } from "../../src/trip/member.ts";
import type { Place, PlaceKind } from "../../src/trip/place.ts";
import { MOST_TASTES, type Pin, type Request, type Wish } from "../../src/trip/request.ts";
import { daysBetween } from "../../src/trip/time.ts";
import { planningWords } from "../../src/wording/planning.ts";
import { fold } from "../../src/world/fold.ts";
import { sightKindNamed } from "../../src/world/kinds.ts";
import {
  findPlace,
  matchMemberWish,
  matchSeen,
  matchWishes,
  townAsSight,
  wordsOf,
} from "../../src/world/match-wishes.ts";
import { isKnownTaste } from "../../src/world/taste-words.ts";
import { isCuisine, placesForTaste, tastesRunTogether, tasteTags, timesOfTaste } from "../../src/world/tastes.ts";
import { sightsAmong } from "./gather.ts";
import { noData } from "./resolve.ts";
import type { Run, State, Update } from "./state.ts";

const MOST_LOOK_UPS = 5;

/** Asks a map source for the named places that the cities' own lists lack. */
async function locate(named: { name: string; kind: PlaceKind }[], state: State, { team, call }: Run) {
  const listed = Object.values(state.places).flat();
  const missing = named.filter(({ name }) => !findPlace(name, listed)).slice(0, MOST_LOOK_UPS);
  const found = await Promise.all(
    missing.map(async ({ name, kind }) => {
      const hits = await Promise.all(state.cities.map((city) => team.sources.locate(name, city, call.signal)));
      const at = hits.findIndex(Boolean);
      const [city, place] = [state.cities[at], hits[at]];
      if (!city || !place || listed.some(({ id }) => id === place.id)) return [];
      return [{ city: city.name, place: { ...place, kind, aliases: [...(place.aliases ?? []), name] } }];
    }),
  );
  return found.flat();
}

const byName = (wishes: Wish[]) => wishes.filter((wish) => "name" in wish);

export async function findStays(state: State, run: Run): Promise<Update> {
  const { include = [], pins = [], days } = state.request;
  if (days === 1) return {};
  run.call.progress({ step: "stays", state: "started" });
  const booked = pins.flatMap((pin) =>
    pin.type === "hotel" && !pin.at ? [{ name: pin.name, kind: "stay" as const }] : [],
  );
  const located = await locate([...booked, ...byName(include).filter((wish) => wish.kind === "stay")], state, run);
  const listed = Object.values(state.places).flatMap((places) => places.filter((place) => place.kind === "stay"));
  run.call.progress({ step: "stays", state: "done", count: listed.length + located.length });
  return { located };
}

export async function findWishedPlaces(state: State, run: Run): Promise<Update> {
  const { include = [], pins = [] } = state.request;
  const pinned = pins.flatMap((pin) =>
    pin.type === "stop" && !pin.at ? [{ name: pin.name, kind: "sight" as const }] : [],
  );
  const wished = byName([...include, ...(state.order.members ?? []).flatMap((member) => member.mustSee)]);
  return { located: await locate([...pinned, ...wished.filter((wish) => wish.kind !== "stay")], state, run) };
}

/** A must-see that matches nothing stays as it was said, so that the plan can report it as not found. */
function matchMember(member: MemberWishes, { cities }: State, places: Place[]): MemberWishes {
  const match = (wishes: Wish[]) => wishes.flatMap((wish) => matchMemberWish(wish, cities, places));
  return {
    ...member,
    mustSee: member.mustSee.map((wish) => match([wish])[0] ?? wish),
    likes: match(member.likes),
    dislikes: match(member.dislikes),
    vetoes: match(member.vetoes),
  };
}

export const placesIn = (city: string, { places, located }: State): Place[] =>
  (places[city] ?? []).concat(located.filter((found) => found.city === city).map(({ place }) => place));

/** A booked bed that no map has must not block the plan, which then starts from the centre and says so. */
function roughlyPlaced(pin: Pin, { cities, request }: State, places: Place[]): Pin {
  if (pin.type !== "hotel" || !pin.booked || pin.at) return pin;
  // The cities share the trip's days about evenly, so its date says which it is in.
  const share =
    pin.date && request.startDate ? (daysBetween(request.startDate, pin.date) + 1) / (request.days ?? 1) : 0;
  const city = cities.find(({ name }) => name === pin.city) ?? cities[Math.floor(share * cities.length)] ?? cities[0];
  const isListed = places.some(({ kind, name }) => kind === "stay" && name === pin.name);
  return isListed || !city ? pin : { ...pin, city: city.name, at: { lat: city.lat, lon: city.lon }, isUnplaced: true };
}

const BETWEEN_MEALS = ["coffee", "pastries", "teahouse"];

/** Tulips are not the Tulip Museum for sharing its name, and a wish for cafés need not cost a dinner. */
function isBetterAsATaste(wish: Wish, places: Place[], cities: City[]): boolean {
  const words = fold(wordsOf(wish));
  if (wish.kind === "stay" || !isKnownTaste(words)) return false;
  const [bestId] = placesForTaste(words, places, cities);
  const best = places.find(({ id }) => id === bestId);
  if ("name" in wish) return best !== undefined && findPlace(wish.name, places, wish.kind) !== best;
  return wish.kind === "food" && best?.kind === "sight" && tasteTags(words).some((tag) => BETWEEN_MEALS.includes(tag));
}

/** Hunan food, and nothing spicy: the plan is made without it, and the card says why. */
function isAllAvoided(wish: Wish, places: Place[], { avoidFoods }: Request): boolean {
  if (wish.kind !== "food" || "name" in wish || !avoidFoods) return false;
  const ids = placesForTaste(wish.tag, places);
  const houses = places.filter(({ id, kind }) => kind === "food" && ids.includes(id));
  return houses.length > 0 && houses.every((place) => isAboutAny(place, avoidFoods));
}

/** Turns the names that people used into the cities' own. */
export function matchNames(state: State, run: Run): Update {
  const isPending = (city: string) => state.gaps.some((gap) => gap.city === city && gap.pending);
  // A handful of sights is no plan while more are on their way.
  const empty = state.cities.find(
    ({ name }) =>
      sightsAmong(state.places[name] ?? []).length < (isPending(name) && state.order.hurried ? FEWEST_SIGHTS : 1),
  );
  if (empty) {
    const name = nameIn(empty, run.call.language);
    const unanswered = state.gaps.some((gap) => gap.subject === "places" && gap.city === empty.name);
    const message = planningWords[run.call.language].researching(name);
    if (isPending(empty.name)) return { answer: { status: "no_data", city: empty.name, message, pending: true } };
    return { answer: noData(empty.name, run, empty, unanswered) };
  }
  const places = state.cities.flatMap((city) => placesIn(city.name, state));
  const { seenBefore, include = [] } = state.request;
  const seen = seenBefore && { seenBefore: matchSeen(seenBefore, state.cities, places) };
  const softened = state.order.strict
    ? []
    : include.filter(
        (wish) => isBetterAsATaste(wish, places, state.cities) || isAllAvoided(wish, places, state.request),
      );
  const firm = state.request.include &&
    !state.order.strict && {
      include: include
        .filter((wish) => !softened.includes(wish))
        .map((wish) => townAsSight(wish, state.cities, places)),
    };
  const { request: matched, unmatched } = matchWishes({ ...state.request, ...seen, ...firm }, places);
  const request = matched.pins
    ? { ...matched, pins: matched.pins.map((pin) => roughlyPlaced(pin, state, places)) }
    : matched;
  const lost = include.filter((wish) => unmatched.includes(wordsOf(wish)));
  // 想看企鹅 reads as a name, and is a taste. Whoever asks for hot springs or seafood wants the best, and not just any.
  const isATaste = (words: string) => isKnownTaste(fold(words)) || isCuisine(words);
  const kinds = include.filter((wish) => isATaste(wordsOf(wish)));
  const apart = (words: string) => tastesRunTogether(words, places);
  const liked = [...lost, ...kinds, ...softened]
    .filter(({ kind }) => kind !== "stay" && !state.order.strict)
    .flatMap((wish) => apart(wordsOf(wish)))
    .filter((words) => isATaste(words) || placesForTaste(words, places, state.cities).length > 0);
  const tastes = [...new Set([...(request.tastes ?? []).flatMap(apart), ...liked])].slice(0, MOST_TASTES);
  const suited = Object.fromEntries(tastes.map((taste) => [taste, placesForTaste(taste, places, state.cities)]));
  const amounts = Object.entries(request.atMost ?? {}).map(
    ([words, most]) => [sightKindNamed(fold(words)) ?? words, most] as const,
  );
  const isUnderstood = (words: string) => isSightKind(words) || [...tastes, ...include.map(wordsOf)].includes(words);
  return {
    request: {
      ...request,
      ...(tastes.length > 0 && { tastes }),
      ...(amounts.length > 0 && { atMost: Object.fromEntries(amounts) }),
      ...(state.order.strict && lost.length > 0 && { include: request.include?.concat(lost) }),
    },
    members: state.order.members?.map((member) => matchMember(member, state, places)),
    suited,
    tasteTimes: Object.fromEntries(tastes.map((taste) => [taste, timesOfTaste(taste, state.cities)])),
    unmatched: [
      ...[...unmatched.flatMap(apart), ...tastes].filter((words) => !suited[words]?.length),
      ...amounts.map(([words]) => words).filter((words) => !isUnderstood(words)),
    ],
  };
}
