import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import { leansTo, type Request } from "../trip/request.ts";
import { rankOf } from "./appeal.ts";
import { hasAny } from "./wishes.ts";

/** Sights above this rank are on every first visit, and the best of the rest lie just under it. */
const WELL_TRODDEN_RANK = 0.7;
const FOR_VISITORS = ["crowded", "tower", "cruise", "mall", "theme-park"];
const GEM_RANKS = { from: 0.45, to: 0.7, lift: 0.17 };
const WITH_CHARACTER = ["neighbourhood", "market", "garden", "street-art", "hutongs", "temple", "church", "art"];

/** Whether the party has asked to be spared it for its fame. A festival is worth coming back for. */
export const isTooWellKnown = (place: Place, request: Request): boolean =>
  leansTo(request, "no-icons") &&
  (rankOf(place) > WELL_TRODDEN_RANK || hasAny(place, FOR_VISITORS)) &&
  !place.tags.includes("seasonal");

function rankFor(place: Place, request: Request): number {
  const rank = rankOf(place);
  if (isTooWellKnown(place, request)) return hasAny(place, FOR_VISITORS) ? 0.1 : Math.max(0.1, 1.1 - rank);
  const isGem = rank >= GEM_RANKS.from && rank <= GEM_RANKS.to && hasAny(place, WITH_CHARACTER);
  return isGem && !hasAny(place, FOR_VISITORS) ? rank + GEM_RANKS.lift : rank;
}

/** Ranks are for a first visit. Those who want the quieter side of a place get others, save for what they named. */
export function withLesserKnownFirst(brief: Brief): Brief {
  const { request, cities } = brief;
  if (!leansTo(request, "no-icons") && !leansTo(request, "hidden-gems")) return brief;
  const reranked = (place: Place) => (place.kind === "sight" ? { ...place, rank: rankFor(place, request) } : place);
  return { ...brief, cities: cities.map((facts) => ({ ...facts, places: facts.places.map(reranked) })) };
}
