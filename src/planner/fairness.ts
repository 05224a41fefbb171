import type { Brief } from "../trip/brief.ts";
import type { MemberWishes } from "../trip/member.ts";
import type { Place } from "../trip/place.ts";
import { itemsOf, type Plan } from "../trip/plan.ts";
import { enjoyment } from "./appeal.ts";
import { type Party, rhythmOf } from "./party.ts";
import type { Town } from "./town.ts";

/** A member's satisfaction is what the plan gives them, as a share of what a trip of their own would. */
export interface Fairness {
  /** Those who wished for anything. */
  members: number;
  /** What a place adds to each one's satisfaction. */
  shares(place: Place): number[];
  /** The points for the whole of the mean satisfaction, and for the whole of the least. */
  meanWeight: number;
  leastWeight: number;
}

export interface Weighing {
  /** The share of the members' whole weight that goes to the least satisfied. The rest goes to their mean. */
  lift: number;
  /** What each member, by owner, gets from a trip of their own. Where it is absent, it is guessed from their favourites. */
  alone: ReadonlyMap<string, number>;
}

export const LIFT = 0.85;
/** Several times a sight's own appeal, since a group's wishes come before the guidebook's. */
const POINTS_A_STOP = 800;
/** For a larger or longer trip, planning each member's own would take too long. */
const MOST_MEMBER_DAYS = 60;

const wishing = ({ members = [] }: Brief): MemberWishes[] =>
  members.filter(
    ({ mustSee, likes, dislikes, interests, avoid }) => [mustSee, likes, dislikes, interests, avoid].flat().length > 0,
  );

export const gainFrom = (plan: Plan, member: MemberWishes): number =>
  itemsOf(plan.days, "visit", "meal").reduce((sum, { place }) => sum + (place ? enjoyment(member, place) : 0), 0);

export function gainsAlone(brief: Brief, sketch: (brief: Brief) => Plan | undefined): Weighing["alone"] {
  const members = wishing(brief);
  if (members.length < 2 || members.length * brief.request.days > MOST_MEMBER_DAYS) return new Map();
  return new Map(
    members.flatMap((member) => {
      const plan = sketch({ ...brief, members: [member], previous: undefined });
      return plan ? [[member.owner, gainFrom(plan, member)]] : [];
    }),
  );
}

export function fairnessOf(brief: Brief, party: Party, towns: Town[], { lift, alone }: Weighing): Fairness {
  const { request } = brief;
  const room = Math.ceil(0.85 * request.days * rhythmOf(request, party, 0).mostSights);
  const favourites = (member: MemberWishes) =>
    Float64Array.from(
      towns.flatMap((town) => [...town.sights, ...town.foods]),
      (place) => Math.max(0, enjoyment(member, place)),
    )
      .sort()
      .slice(-room)
      .reduce((sum, value) => sum + value, 0);
  const scaled = wishing(brief).map((member) => ({
    member,
    whole: Math.max(1, alone.get(member.owner) ?? favourites(member)),
  }));
  return {
    members: scaled.length,
    shares: (place) => scaled.map(({ member, whole }) => enjoyment(member, place) / whole),
    meanWeight: (1 - lift) * POINTS_A_STOP * room,
    leastWeight: lift * POINTS_A_STOP * room,
  };
}
