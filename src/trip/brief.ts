import { z } from "zod";
import type { Season } from "./city.ts";
import type { Facts } from "./facts.ts";
import type { MemberWishes, PrivateLimit } from "./member.ts";
import { Money } from "./money.ts";
import type { Plan } from "./plan.ts";
import type { Underway } from "./progress.ts";
import { Pin, Request, type SettledRequest, Wish } from "./request.ts";

/** When in the day someone wants to see a place. */
export type AskedHour = "sunrise" | "early" | "sunset" | "dark";

export interface TasteTimes {
  hour?: AskedHour;
  seasons?: Season[];
}

/** Everything that the planner plans from, and that the verifier checks against. */
export interface Brief extends Facts {
  request: SettledRequest;
  members?: MemberWishes[];
  limits?: PrivateLimit[];
  /** A change keeps as much of this plan as it can. */
  previous?: Plan;
  /** Set where `previous` has begun, so that only what lies ahead may change. */
  underway?: Underway;
  /** The plan is for today alone, so nothing can be booked ahead. */
  isForToday?: boolean;
  /** For a trip that starts today: no journey can be boarded sooner. */
  setsOutFromMs?: number;
  /** So many days of `previous` have begun, and stay in their cities. */
  daysBegun?: number;
  /** Days of `previous`, from 1, whose free time is to be filled. */
  fill?: number[];
  /** Lets a change move stops between the days that it does not name, to lose less. */
  reshuffle?: boolean;
  /** For each of the request's tastes, the ids of the places that suit it, the best first. */
  suited?: Record<string, string[]>;
  /** For a taste that is met only at one hour, or only in some seasons. */
  tasteTimes?: Record<string, TasteTimes>;
  /** The curator's opinion of places by id, from -1 to 1. */
  scores?: Record<string, number>;
  /** Raised for each repair, so that the search takes another path. */
  attempt?: number;
}

/** One of the wishes that cannot all be kept. */
export const Clash = z.object({
  /** The key of the request that holds it, or `limit` for a private one, which only its owner may hear of. */
  key: z.union([Request.keyof(), z.literal("limit")]),
  wish: Wish.optional(),
  pin: Pin.optional(),
  owner: z.string().optional(),
  /** Set where the wish fails all by itself. */
  cause: z.enum(["closed", "not-found", "no-service", "outside-trip", "vetoed", "past", "out-of-reach"]).optional(),
});
export type Clash = z.infer<typeof Clash>;

export const Conflict = z.object({
  clashes: z.array(Clash),
  /** The smallest change found that does give a plan: the request with that change made. */
  remedy: Request.optional(),
  /** Where money is the trouble, the cost of the cheapest trip found. */
  cheapest: Money.optional(),
});
export type Conflict = z.infer<typeof Conflict>;

export type Outcome = { status: "ok"; plan: Plan } | { status: "infeasible"; conflict: Conflict };
