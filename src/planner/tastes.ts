import type { Brief } from "../trip/brief.ts";
import type { CityFacts } from "../trip/facts.ts";
import { isPraisedAgainst } from "../trip/foods.ts";
import { openWindows } from "../trip/hours.ts";
import type { Place } from "../trip/place.ts";
import { isOn, isOutOfSeason, isWorthSeeingOn } from "../trip/seasons.ts";
import { addDays } from "../trip/time.ts";
import { rankOf } from "./appeal.ts";
import { type Party, partyOf } from "./party.ts";
import type { Town } from "./town.ts";
import { barredBy } from "./wishes.ts";

/** A place in town that ranks this near is as good for a taste as one that takes a day trip. */
const NEARLY_AS_GOOD = 0.08;
const GREAT_FESTIVAL_RANK = 0.88;

export const isInSeason = (place: Place, { city }: CityFacts, date: string): boolean =>
  !isOutOfSeason(place, city, date) && isWorthSeeingOn(place, date);

const datesOf = ({ request }: Brief) =>
  Array.from({ length: request.days }, (_, day) => addDays(request.startDate, day));

/** A park is open all year, and its cherry trees are not in flower. */
export function isTasteInSeason(taste: string, brief: Brief): boolean {
  const { seasons = [] } = brief.tasteTimes?.[taste] ?? {};
  return seasons.length === 0 || datesOf(brief).some((date) => seasons.some((season) => isOn(season, date)));
}

/** Whether this party could go there on some day of the trip. */
export const isOnOffer = (place: Place, facts: CityFacts, brief: Brief, party: Party): boolean =>
  !barredBy(place, brief, party) &&
  datesOf(brief).some((date) => isInSeason(place, facts, date) && openWindows(place.hours, date, false)?.length !== 0);

/** Nobody leaves town for a meal, or for what the town has nearly as good. On a budget the cheaper table comes first. */
function handiestFirst(places: Place[], { level }: Party): Place[] {
  const [best] = places;
  if (best?.kind === "food") {
    const prices = places.flatMap(({ price }) => price?.minor ?? []);
    const isDear = ({ price, tags }: Place) =>
      level === "budget" ? (price?.minor ?? 0) > 1.5 * Math.min(...prices) : level === "mid" && tags.includes("luxury");
    const drawbacks = (place: Place) =>
      4 * Number(place.kind !== "food") + 2 * Number(!!place.dayTrip) + Number(isDear(place));
    return places.toSorted((a, b) => drawbacks(a) - drawbacks(b));
  }
  const inTown = places.find(({ dayTrip, kind }) => !dayTrip && kind === "sight");
  const willDo = best?.dayTrip && inTown && rankOf(inTown) >= rankOf(best) - NEARLY_AS_GOOD;
  return willDo ? [inTown, ...places.filter((place) => place !== inTown)] : places;
}

/** Where the best place for a taste is shut or does not suit the party, the next one takes its part. */
export function withTastesOnOffer(brief: Brief): Brief {
  const { suited, cities } = brief;
  if (!suited) return brief;
  const party = partyOf(brief);
  const onOffer = (id: string) =>
    cities.flatMap((facts) => facts.places.filter((place) => place.id === id && isOnOffer(place, facts, brief, party)));
  const left = Object.entries(suited).map(([taste, ids]) => {
    const places = isTasteInSeason(taste, brief) ? handiestFirst(ids.flatMap(onOffer), party) : [];
    // Helpings of a dish are counted meal by meal. Of a pastime that is wanted once, only the best is offered.
    const most = places[0]?.kind === "sight" ? brief.request.atMost?.[taste] : undefined;
    return [taste, places.slice(0, most).map(({ id }) => id)];
  });
  return { ...brief, suited: Object.fromEntries(left) };
}

/** Vegetarians are not told of a restaurant's butter chicken. A private diet changes nothing that others could read. */
export function withoutPraiseOfMeat(brief: Brief): Brief {
  const { diet } = brief.request;
  if (!diet?.length) return brief;
  const cities = brief.cities.map((facts) => ({
    ...facts,
    places: facts.places.map((place) => (isPraisedAgainst(place, diet) ? { ...place, why: undefined } : place)),
  }));
  return { ...brief, cities };
}

/** The best place for a taste, or a great festival. Room is made for it, as for a must-see. */
export const isAFavourite = (place: Place, { suited = {} }: Brief): boolean =>
  Object.values(suited).some(([best]) => place.id === best) ||
  (rankOf(place) >= GREAT_FESTIVAL_RANK && place.tags.includes("seasonal"));

export const favouritesIn = ({ sights }: Town, brief: Brief): Place[] =>
  sights.filter((place) => isAFavourite(place, brief));

/** Whether a day trip has the best place for a taste. */
export const isTripForATaste = (trip: string, { sights }: Town, { suited = {} }: Brief): boolean =>
  Object.values(suited).some(([best]) => sights.some(({ id, dayTrip }) => id === best && dayTrip === trip));

/** Which helping of a wished dish a restaurant would be, from 0: one on a short stay, and up to three on a long one. */
export function helpingAt({ id }: Place, { suited = {}, request }: Brief): number | undefined {
  const usual = Math.min(3, 1 + Math.floor(request.days / 3));
  const helpings = Object.entries(suited).flatMap(([taste, ids]) => {
    const helping = ids.indexOf(id);
    return helping >= 0 && helping < (request.atMost?.[taste] ?? usual) ? helping : [];
  });
  return helpings.length > 0 ? Math.min(...helpings) : undefined;
}

/** Whether a restaurant would be one helping too many of a dish that was asked for only so often. */
export const isSurplus = ({ id }: Place, { suited = {}, request: { atMost = {} } }: Brief): boolean =>
  Object.entries(atMost).some(([dish, most]) => (suited[dish]?.indexOf(id) ?? -1) >= most);
