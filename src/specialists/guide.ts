import { z } from "zod";
import { Credit } from "../trip/facts.ts";
import { Plan } from "../trip/plan.ts";
import { Request } from "../trip/request.ts";
import { IsoDate } from "../trip/time.ts";

export const Traveller = Request.pick({
  origin: true,
  adults: true,
  children: true,
  childAges: true,
  elderly: true,
  wheelchair: true,
  interests: true,
  avoid: true,
  diet: true,
  budgetLevel: true,
  tripType: true,
  freeWishes: true,
});
export type Traveller = z.infer<typeof Traveller>;

/** What every specialist of the travel guide is asked. */
export const GuideQuestion = z.object({
  city: z.string().min(1).max(200).describe("In English or Chinese."),
  startDate: IsoDate.optional().describe("Without a date or a month: the plan's dates, or else the next few days."),
  endDate: IsoDate.optional().describe("Included. At most 30 days are covered."),
  month: z.int().min(1).max(12).optional().describe("Where the dates are not yet known."),
  days: z.int().min(1).optional().describe("The length of the stay, where there is no end date."),
  traveller: Traveller.optional(),
  remarks: z.boolean().optional().describe("Adds a language model's own advice, if one is set. It is slower."),
  plan: Plan.optional().describe("A plan from plan_trip, which the answer is then fitted to."),
});
export type GuideQuestion = z.infer<typeof GuideQuestion>;

export const WebAddress = z.url({ protocol: /^https?$/ });

/** What every answer has. Its texts are in the call's language wherever the source has it. */
export const Answered = z.object({
  status: z.literal("ok"),
  /** The city or cities. */
  where: z.string(),
  /** What is approximate, or could not be had. */
  caveats: z.array(z.string()),
  /** A model's own advice, to be shown as such. */
  remarks: z.array(z.string()).optional(),
  credits: z.array(Credit),
});
export type Answered = z.infer<typeof Answered>;

export const NoData = z.object({ status: z.literal("no_data"), message: z.string() });
export type NoData = z.infer<typeof NoData>;

export const orNoData = <Answer extends z.ZodObject<typeof Answered.shape>>(answer: Answer) =>
  z.discriminatedUnion("status", [answer, NoData]);
