import { z } from "zod";
import { Conflict } from "../trip/brief.ts";
import { MemberWishes, PrivateLimit } from "../trip/member.ts";
import { Plan } from "../trip/plan.ts";
import { Report } from "../trip/progress.ts";
import { Request } from "../trip/request.ts";
import { IsoDate } from "../trip/time.ts";
import { Itinerary } from "../trip/trip.ts";
import { contract } from "./contract.ts";

/** The steps that report progress, in the order shown. */
export const PLAN_STEPS = ["research", "places", "stays", "weather", "transport", "schedule", "verify"] as const;

const PlanOrder = z.object({
  request: Request,
  /** The traveller's own date, from which missing dates are assumed. */
  today: IsoDate.optional(),
  /** For programs: an `include` that matches no place makes the request infeasible. People are told and get a plan. */
  strict: z.boolean().optional(),
  /** For a caller that can come back: slow facts are not waited for, and their gaps are marked as pending. */
  hurried: z.boolean().optional(),
  previous: Plan.optional(),
  /** Days of `previous`, from 1, whose free time is to be filled. */
  fill: z.array(z.int().min(1)).optional(),
  /** Lets a change move stops between the days that it does not name, to lose less. */
  reshuffle: z.boolean().optional(),
  /** What the travellers of `previous` tell of today. Only the rest of the day is then planned. */
  report: Report.optional(),
  members: z.array(MemberWishes).optional(),
  limits: z.array(PrivateLimit).optional(),
});
export type PlanOrder = z.infer<typeof PlanOrder>;

/** Each `message` is in the call's language, and fit for everyone in a group to read. */
export const PlanAnswer = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("ok"),
    itinerary: Itinerary,
    /** Private limits that no plan could keep, each to be told to its owner alone. */
    unkeptLimits: z.array(Conflict).optional(),
  }),
  z.object({ status: z.literal("infeasible"), message: z.string(), conflict: Conflict }),
  z.object({
    status: z.literal("needs_input"),
    message: z.string(),
    asks: z.enum(["destination", "origin", "startDate"]),
  }),
  z.object({
    status: z.literal("no_data"),
    message: z.string(),
    city: z.string(),
    /** Only for a hurried order: the city is still being researched, and has no sights yet. */
    pending: z.boolean().optional(),
  }),
  /** The request is past a limit, or no plan passed the verifier. */
  z.object({ status: z.literal("error"), message: z.string() }),
]);
export type PlanAnswer = z.infer<typeof PlanAnswer>;

export const planTrip = contract({
  name: "plan_trip",
  description: "Plans a trip day by day from real places, checked against opening hours, travel times and the budget.",
  input: PlanOrder,
  output: PlanAnswer,
});
