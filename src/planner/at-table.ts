import { leansTo, type Request } from "../trip/request.ts";
import type { Window } from "../trip/time.ts";
import type { Candidate } from "./candidate.ts";
import { HOUR, upToFive } from "./clock.ts";
import { type Meal, within } from "./opening.ts";
import { hasAny } from "./wishes.ts";

const LONG = { lunch: 100, dinner: 130 };
const QUICK = { lunch: 30, dinner: 45 };
const COUNTERS = ["street-food", "standing", "food-court", "snacks", "noodles", "ramen", "udon", "sandwich", "burgers"];
const CASUAL = [...COUNTERS, "kebab", "tacos", "bakery", "cafe", "pizza", "dumplings", "budget"];
const DINNER_AT: Record<"early" | "late", Window> = { early: [0, 18.5 * HOUR], late: [20.5 * HOUR, 22 * HOUR] };
/** What a meal loses for not being as the party likes it. It is still better than none. */
const NOT_AS_LIKED = 250;

function likedMinutes({ site, isPlaceless, minutes }: Candidate, meal: Meal, request: Request): number | undefined {
  const isA = (kinds: string[]) => !isPlaceless && hasAny(site, kinds);
  if (leansTo(request, meal === "lunch" ? "long-lunches" : "long-dinners"))
    return isA(CASUAL) ? undefined : Math.max(minutes, LONG[meal]);
  if (leansTo(request, "quick-meals")) return isPlaceless || isA(CASUAL) ? Math.min(minutes, QUICK[meal]) : undefined;
  return minutes;
}

/** A meal at the length and hour that the party likes, and as usual for a day that has no room for that. */
export function asLiked(lasting: (minutes: number) => Candidate, usual: Candidate, request: Request): Candidate[] {
  const { meal = "lunch" } = usual;
  const minutes = likedMinutes(usual, meal, request);
  const when = leansTo(request, "early-dinners") ? "early" : leansTo(request, "late-dinners") && "late";
  const hours = meal === "dinner" && when && DINNER_AT[when];
  if (minutes === usual.minutes && !hours) return [usual];
  const otherwise: Candidate = { ...usual, worth: (frame) => usual.worth(frame) - NOT_AS_LIKED };
  if (minutes === undefined) return [otherwise];
  const liked = lasting(upToFive(minutes));
  return [hours ? { ...liked, starts: (frame) => within(liked.starts(frame), hours) } : liked, otherwise];
}
