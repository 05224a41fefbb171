import type { Place } from "../trip/place.ts";
import { isDayOut, usualMinutes } from "./appeal.ts";
import { clamp, HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { hasAny } from "./wishes.ts";

/** What small children and the old can take of a theme park, with time left for dinner. */
const GENTLE_DAY_OUT_MINUTES = 7 * HOUR;
/** How long small children, and the old, last in a museum or a palace. */
const INDOOR_MINUTES = { small: 105, elderly: 150 };
const SMALL_ON_A_BEACH = 2 * HOUR;
/** Places with no end to reach, and how long those who came for them stay at most. */
const OPEN_ENDED: Record<string, number> = { beach: 3.5 * HOUR, shopping: 2.5 * HOUR };

/** A museum or a park can be seen briskly. A show, a theme park, a boat, a climb or a booked tour takes as long as it takes. */
export const hasFixedLength = (place: Place): boolean =>
  hasAny(place, ["evening", "theme-park", "cruise", "strenuous"]) ||
  (place.bookDaysAhead !== undefined && !place.tags.includes("museums"));

/** Whether spare time is as well spent there as anywhere. */
export const invitesLingering = (place: Place): boolean =>
  !hasFixedLength(place) &&
  usualMinutes(place) >= HOUR &&
  ["beach", "shopping", "park", "baths", "hot-springs"].includes(place.tags[0] ?? "");

/** How long this party stays. */
export function minutesFor(place: Place, { party, request }: Context): number {
  const usual = usualMinutes(place);
  if (isDayOut(place)) return party.gentle ? Math.min(usual, GENTLE_DAY_OUT_MINUTES) : usual;
  if (hasFixedLength(place) || (place.dayTrip && !party.hasSmallChildren)) return usual;
  const loved = request.interests?.find((interest) => interest === place.tags[0]);
  if (party.hasSmallChildren && place.tags[0] === "beach") return clamp(SMALL_ON_A_BEACH, 0.7 * usual, usual);
  if (loved && OPEN_ENDED[loved]) return Math.max(usual, Math.min(1.5 * usual, OPEN_ENDED[loved]));
  if (!hasAny(place, ["museums", "art"])) return usual;
  const isForThem = place.tags.includes("kids");
  const most =
    party.hasSmallChildren && !isForThem
      ? INDOOR_MINUTES.small
      : request.elderly || party.hasSmallChildren
        ? INDOOR_MINUTES.elderly
        : usual;
  return clamp(most, 0.7 * usual, usual);
}
