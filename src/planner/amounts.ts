import { sightCapsOf } from "../trip/amounts.ts";
import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import { itemsOf } from "../trip/plan.ts";
import { isAtItsBest } from "../trip/seasons.ts";
import { rankOf, sightAppeal } from "./appeal.ts";
import { partyOf } from "./party.ts";
import { bestFew } from "./sifting.ts";
import { isAFavourite, isOnOffer, withTastesOnOffer } from "./tastes.ts";
import { matches } from "./wishes.ts";

/** A day trip may not be made, and its sight would then have taken a place for nothing. */
const ON_A_DAY_TRIP = 0.4;
const AT_ITS_BEST = 1.5;

/**
 * The brief with only so many sights of each capped kind, so that the search can neither exceed a cap nor spend it on
 * whatever is handy. Those seen or asked for stay, then those already planned, then the best.
 */
export function withinCaps(asked: Brief): Brief {
  const caps = sightCapsOf(asked.request);
  if (caps.length === 0) return asked;
  const brief = withTastesOnOffer(asked);
  const { request, previous, underway } = brief;
  const party = partyOf(brief);
  const idsOn = (days = previous?.days ?? []) => new Set(itemsOf(days, "visit").map(({ place }) => place.id));
  const [planned, seen] = [idsOn(), idsOn(underway ? previous?.days.slice(0, underway.day + 1) : [])];
  const isNamed = (place: Place) =>
    request.include?.some((wish) => "name" in wish && matches(wish, place)) ||
    request.pins?.some((pin) => pin.type === "stop" && pin.name === place.name);
  const ranked = brief.cities
    .flatMap((facts) =>
      facts.places
        .filter((place) => caps.some(({ counts }) => counts(place)) && isOnOffer(place, facts, brief, party))
        .map((place) => {
          const reach = place.dayTrip && !isAFavourite(place, brief) ? ON_A_DAY_TRIP : 1;
          const season = isAtItsBest(place, facts.city, request.startDate) ? AT_ITS_BEST : 1;
          return {
            place,
            points: sightAppeal(place, brief, party) * reach * season + (planned.has(place.id) ? 1e4 : 0),
          };
        }),
    )
    .sort((a, b) => b.points - a.points)
    .map(({ place }) => place);

  const kept = brief.cities.flatMap(({ places }) => places.filter((place) => seen.has(place.id) || isNamed(place)));
  // A wish for hot springs still needs one, though all of them be in temples.
  for (const wish of request.include ?? []) {
    const isFree = (place: Place) => matches(wish, place) && !caps.some(({ counts }) => counts(place));
    const isMet = kept.some((place) => matches(wish, place)) || brief.cities.some(({ places }) => places.some(isFree));
    if (!isMet) kept.push(...ranked.filter((place) => matches(wish, place)).slice(0, 1));
  }
  for (const place of ranked) {
    const hasRoom = caps.every(({ counts, most }) => !counts(place) || kept.filter(counts).length < most);
    if (hasRoom && !kept.includes(place)) kept.push(place);
  }
  const isCut = (place: Place) => !kept.includes(place) && caps.some(({ counts }) => counts(place));
  const cities = asked.cities.map((facts) => {
    // Nobody goes to Nara without its temple, except for something else that they asked for.
    const isPointless = ({ id }: { id: string }) => {
      const sights = facts.places.filter(({ dayTrip, kind }) => dayTrip === id && kind === "sight");
      const [chief] = bestFew(sights, 1, rankOf);
      const isWanted = (place: Place) =>
        kept.includes(place) ||
        planned.has(place.id) ||
        isAFavourite(place, brief) ||
        request.include?.some((wish) => matches(wish, place));
      return chief !== undefined && isCut(chief) && !sights.some(isWanted);
    };
    const dropped = facts.city.dayTrips?.filter(isPointless).map(({ id }) => id) ?? [];
    const stays = (place: Place) => !isCut(place) && !(place.kind === "sight" && dropped.includes(place.dayTrip ?? ""));
    return { ...facts, places: facts.places.filter(stays) };
  });
  return { ...asked, cities };
}
