import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import { enjoyment } from "./appeal.ts";
import type { Party } from "./party.ts";
import { rhythmOf } from "./party.ts";
import type { Town } from "./town.ts";

/** A member's satisfaction is what the plan gives them, as a share of what a trip of their own would. */
export interface Fairness {
  members: number;
  /** What a place adds to each member's satisfaction. */
  shares(place: Place): number[];
  /** The points for the whole of the mean satisfaction, and for the whole of the least. */
  meanWeight: number;
  leastWeight: number;
}

/** How many times more the least satisfied member counts than the mean. */
export const LIFT = 2.5;

export function fairnessOf({ members = [], request }: Brief, party: Party, towns: Town[], lift: number): Fairness {
  const room = Math.ceil(0.75 * request.days * rhythmOf(request, party, 0).mostSights);
  const places = members.length > 0 ? towns.flatMap((town) => [...town.sights, ...town.foods]) : [];
  const wishing = members
    .filter(
      ({ mustSee, likes, dislikes, interests, avoid }) =>
        [mustSee, likes, dislikes, interests, avoid].flat().length > 0,
    )
    .map((member) => {
      const favourites = Float64Array.from(places, (place) => Math.max(0, enjoyment(member, place))).sort();
      return {
        member,
        alone: Math.max(
          1,
          favourites.slice(-room).reduce((sum, value) => sum + value, 0),
        ),
      };
    });
  const meanWeight = 250 * room;
  return {
    members: wishing.length,
    shares: (place) => wishing.map(({ member, alone }) => enjoyment(member, place) / alone),
    meanWeight,
    leastWeight: lift * meanWeight,
  };
}
