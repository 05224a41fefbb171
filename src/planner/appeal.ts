import type { Brief } from "../trip/brief.ts";
import type { MemberWishes } from "../trip/member.ts";
import type { Place } from "../trip/place.ts";
import { leansTo, type Wish } from "../trip/request.ts";
import type { Party } from "./party.ts";
import { hasAny, matches } from "./wishes.ts";

// Everything that the planner weighs is in points. A first-visit staple is worth about 120.

export const rankOf = (place: Place): number => place.rank ?? 0.4;

export const isIcon = (place: Place): boolean => rankOf(place) >= 0.95;

/** It is why people come: the Great Wall, the Terracotta Army. */
export const isEmblematic = (place: Place): boolean => rankOf(place) >= 0.97;

export const usualMinutes = (place: Place): number => Math.round(place.minutes ?? (place.kind === "food" ? 60 : 75));

/** A park whose ticket is for the day, and is wasted on part of one. */
export const isDayOut = (place: Place): boolean => place.tags.includes("theme-park") && usualMinutes(place) >= 300;

const PASTIMES = [
  "cooking",
  "hammam",
  "massage",
  "spa",
  "casinos",
  "skiing",
  "diving",
  "surfing",
  "sport",
  "afternoon-tea",
];

/** Something to do that takes a liking for it, and is not what the place is famous for. */
export const pastimeOf = (place: Place): string | undefined =>
  rankOf(place) < 0.7 ? PASTIMES.find((tag) => place.tags.includes(tag)) : undefined;

/** Of these one is much like another, so a second is seldom worth it. */
export const LOOKALIKES = [
  "tower",
  "cruise",
  "animals",
  "mall",
  "baths",
  "theme-park",
  "beach",
  "night-market",
  "shows",
  "cafe",
];

/** The best place for a taste is all but a must-see, and the next ones count for less and less. */
function tastePoints(place: Place, { suited = {}, request, cities }: Brief): number {
  const isOnceEnough = place.tags[0] !== "beach" && (hasAny(place, LOOKALIKES) || pastimeOf(place));
  const fading = isOnceEnough ? 2.5 : request.days > 3 ? 1.4 : 1.8;
  const turnIn = (ids: string[]) => {
    const turn = ids.indexOf(place.id);
    if (turn < 2 || isOnceEnough) return turn;
    // Each town of a tour has its own share of what the party loves.
    const { places = [] } = cities.find((facts) => facts.places.includes(place)) ?? {};
    return Math.max(1, ids.slice(0, turn).filter((id) => places.some((each) => each.id === id)).length);
  };
  const turns = Object.values(suited).map(turnIn);
  return Math.max(0, ...turns.map((turn) => (turn < 0 ? 0 : 600 / (1 + turn) ** fading)));
}

/** Those who have said what they like are not given lesser museums of other things. */
const isOffTheSubject = (place: Place, { request: { interests = [], tastes = [] } }: Brief): boolean =>
  interests.length + tastes.length > 1 && place.tags[0] === "museums" && !isIcon(place) && !hasAny(place, interests);

/** What a sight is worth to this party, whatever the day. */
export function sightAppeal(place: Place, brief: Brief, party: Party): number {
  const { request, scores } = brief;
  const has = (tag: string) => place.tags.includes(tag);
  const rank = rankOf(place);
  // A long visit counts for more, or the Louvre would always lose to three fountains.
  const length = (usualMinutes(place) / 90) ** 0.15 + Math.max(0, usualMinutes(place) - 210) / 250;
  // The one sight that a city is known for is not traded for two lesser ones, except by a group's own wishes.
  const emblem = brief.members?.length ? 0 : 5000 * Math.max(0, rank - 0.96);
  let points = (10 + 170 * rank ** 2 + 1200 * Math.max(0, rank - 0.85) + emblem) * length;
  const isOfAWishedKind = request.include?.some((wish) => "tag" in wish && matches(wish, place));
  if (isOfAWishedKind || hasAny(place, request.interests)) points = points * 1.5 + 30;
  if (pastimeOf(place)) points *= 0.3;
  if (leansTo(request, "resort") && has("beach")) points = points * 1.5 + 100;
  if (leansTo(request, "fewer-crowds") && has("crowded") && !isIcon(place)) points *= 0.5;
  if (isOffTheSubject(place, brief)) points *= 0.65;
  if (party.gentle && has("hiking") && !request.interests?.includes("hiking") && !isIcon(place)) points *= 0.5;
  if (has("kids")) points = party.hasYoungChildren ? points * 1.4 + 50 : points * (party.hasChildren ? 1.1 : 0.9);
  if (has("theme-park"))
    points = party.hasChildren
      ? points + 100
      : points * (request.elderly ? 0.2 : party.level === "budget" ? 0.5 : 0.75);
  const oldest = Math.max(...party.ages);
  if (has("thrills") && party.hasChildren && oldest < 6) points *= 0.1;
  if (has("for-children") && party.hasChildren && Math.min(...party.ages) >= 11) points *= 0.2;
  if (party.hasSmallChildren && !hasAny(place, ["kids", "outdoor"]) && hasAny(place, ["museums", "art", "religious"]))
    points *= 0.7;
  if (party.hasChildren && hasAny(place, ["nightlife", "wine", "beer", "whisky"]) && !has("kids")) points *= 0.3;
  if (party.romantic && has("romantic")) points = points * 1.3 + 30;
  if (has("luxury")) points = { budget: points * 0.6, mid: points, luxury: points + 45 }[party.level];
  if (party.level === "budget" && hasAny(place, ["market", "park"])) points += 15;
  if (has("strenuous") && rank < 0.7 && !request.interests?.includes("hiking")) points *= 0.4;
  if (party.gentle && has("stairs")) points *= 0.7;
  if (party.wheelchair && has("wheelchair")) points *= 1.15;
  const opinion = scores?.[place.id] ?? 0;
  return points * (1 + 0.7 * opinion) + 40 * opinion + tastePoints(place, brief);
}

/** What a place means to one member. A sight that suits their interests is about 1. */
export function enjoyment(member: MemberWishes, place: Place): number {
  const weigh = (wishes: Wish[], byName: number, byTag: number) =>
    Math.max(0, ...wishes.filter((wish) => matches(wish, place)).map((wish) => ("name" in wish ? byName : byTag)));
  const wished = weigh(member.mustSee, 3, 1.5) + weigh(member.likes, 1.5, 0.75) - weigh(member.dislikes, 1.5, 0.75);
  if (place.kind !== "sight") return wished;
  // Whoever names no interest has come for the icons, however long they take.
  const fame = member.interests.length === 0 && isIcon(place) ? Math.max(1, usualMinutes(place) / 60) : 1;
  const taste = hasAny(place, member.avoid)
    ? -0.5
    : hasAny(place, member.interests)
      ? 0.5 + rankOf(place)
      : 0.3 * rankOf(place) * fame;
  return wished + taste;
}
