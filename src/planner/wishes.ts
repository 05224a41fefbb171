import type { Brief } from "../trip/brief.ts";
import { isAboutAny } from "../trip/foods.ts";
import type { Needs } from "../trip/member.ts";
import { CLIMBS, isClimb, type Place } from "../trip/place.ts";
import type { Omission } from "../trip/plan.ts";
import type { Diet, Wish } from "../trip/request.ts";
import type { Party } from "./party.ts";

/** What is booked this far ahead is not to be had on the day. */
const SOLD_OUT_DAYS = 7;

export const matches = (wish: Wish, place: Place): boolean =>
  wish.kind === place.kind && ("name" in wish ? wish.name === place.name : place.tags.includes(wish.tag));

export const hasAny = (place: Place, tags: readonly string[] = []): boolean =>
  tags.some((tag) => place.tags.includes(tag));

export const wishFor = (place: Place): Wish => ({ kind: place.kind === "food" ? "food" : "sight", name: place.name });

const serves = (place: Place, diet: Diet): boolean => hasAny(place, diet === "vegetarian" ? [diet, "vegan"] : [diet]);

/** Whether the party can get in, and eat there. */
export const suits = (place: Place, { wheelchair, diets }: Pick<Party, "wheelchair" | "diets">): boolean =>
  !(wheelchair && hasAny(place, [...CLIMBS, "standing"])) &&
  (place.kind !== "food" || diets.every((diet) => serves(place, diet)));

export const meetsNeeds = (place: Place, { wheelchair = false, diet = [], avoidFoods, fewStairs }: Needs): boolean =>
  suits(place, { wheelchair, diets: diet }) && !(fewStairs && isClimb(place)) && !isAboutAny(place, avoidFoods);

/** Nobody's choice outweighs another member's private need. */
export const breaksLimit = (place: Place, { limits = [] }: Brief): boolean =>
  limits.some((limit) => !meetsNeeds(place, limit));

/** Grown-ups may ask for a zoo, but a wish for museums is none for a children's museum. */
function isOnlyForChildren(place: Place, { request, suited = {} }: Brief): boolean {
  if (!place.tags.includes("for-children") || request.interests?.includes("kids")) return false;
  const isAsked =
    request.include?.some((wish) => matches(wish, place)) ||
    Object.values(suited).some((ids) => ids.includes(place.id));
  return !isAsked || place.tags.includes("museums");
}

/** Why a place is out of the question, if it is. Asking for it by name outweighs the party's own general rules. */
export function barredBy(place: Place, brief: Brief, party: Party): Omission["reason"] | undefined {
  const { request, members = [] } = brief;
  if (members.some((member) => member.vetoes.some((wish) => matches(wish, place)))) return "vetoed";
  if (request.exclude?.some((wish) => matches(wish, place))) return "avoided";
  if (breaksLimit(place, brief)) return "access";
  if (request.include?.some((wish) => "name" in wish && matches(wish, place))) return undefined;
  if (!suits(place, party)) return "access";
  if (brief.isForToday && (place.bookDaysAhead ?? 0) >= SOLD_OUT_DAYS) return "book-ahead";
  if (request.seenBefore?.includes(place.name)) return "avoided";
  if (request.fewStairs && isClimb(place)) return "access";
  if (isAboutAny(place, request.avoidFoods)) return "avoided";
  if (request.minds?.includes("heights") && place.tags.includes("heights")) return "avoided";
  if (isOnlyForChildren(place, brief) && !party.hasYoungChildren) return "avoided";
  if (request.include?.some((wish) => matches(wish, place))) return undefined;
  if (party.gentle && place.tags.includes("strenuous")) return "access";
  if ((request.elderly || request.lessWalking || party.hasSmallChildren) && place.tags.includes("standing"))
    return "access";
  if (party.hasChildren && place.tags.includes("adults-only")) return "access";
  if (party.hasYoungChildren && place.tags.includes("harrowing")) return "access";
  const needsAir = request.minds?.includes("altitude") || request.elderly || party.hasSmallChildren;
  if (needsAir && place.tags.includes("high-altitude")) return "access";
  if (party.hasSmallChildren && hasAny(place, ["massage", "hammam"]) && !place.tags.includes("kids")) return "access";
  return place.kind === "sight" && hasAny(place, request.avoid) ? "avoided" : undefined;
}
