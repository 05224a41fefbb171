import { z } from "zod";
import { Point } from "../../trip/geo.ts";
import { Request } from "../../trip/request.ts";
import { ClockTime, IsoDate } from "../../trip/time.ts";

/** A moment of the trip, as far as it was said. Days count from 1, and may lie outside the trip. */
const When = z
  .object({
    day: z.int(),
    time: ClockTime,
    part: z.enum(["morning", "afternoon", "evening", "lunch", "dinner"]),
  })
  .partial();
export type When = z.infer<typeof When>;

/** A stop as someone refers to it. With nothing in it, it is "it": the stop last talked of. */
const StopRef = When.extend({
  name: z.string(),
  /** Its number within the day, or -1 for the last. */
  nth: z.int(),
  hotel: z.boolean(),
  /** Set once the traveller has picked among several. */
  id: z.string(),
  /** "The museums" means every one that fits. */
  all: z.boolean(),
}).partial();
export type StopRef = z.infer<typeof StopRef>;

const Step = z.union([z.literal(-1), z.literal(1)]);
const edit = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z
    .object(shape)
    .partial()
    .extend({ type: z.literal(type) });
const ofStop = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  edit(type, shape).extend({ stop: StopRef });

/** One change, whether it was typed or pressed. */
export const Edit = z.discriminatedUnion("type", [
  /** `name` is a place or a kind of place. Without it, some are offered. */
  edit("add", { name: z.string(), when: When, booked: z.boolean() }),
  ofStop("drop", {}),
  /** `price` asks for something cheaper (-1) or better (1). */
  ofStop("swap", { name: z.string(), price: Step }),
  ofStop("move", { when: When, step: Step }),
  /** `loose` keeps it in the plan, on whichever day. */
  ofStop("pin", { when: When, loose: z.boolean() }),
  ofStop("unpin", {}),
  /** Without `before`, it comes first in its day. */
  ofStop("order", { before: StopRef }),
  ofStop("linger", { minutes: z.int(), step: Step }),
  /** Asks what to do with the stop. */
  ofStop("choose", {}),
  /** `from` is the date of checking in. */
  edit("hotel", { name: z.string(), booked: z.boolean(), at: Point, from: IsoDate }),
  edit("length", { days: z.int(), by: z.int(), atStart: z.boolean() }),
  edit("shift", { by: z.int(), to: IsoDate }),
  edit("dropDay", {}).extend({ day: z.int() }),
  edit("swapDays", {}).extend({ days: z.tuple([z.int(), z.int()]) }),
  /** `days` is its share of the trip and `by` a change to that; `longer` says whether the trip grows to hold it. */
  edit("city", { add: z.string(), drop: z.string(), days: z.int(), by: z.int(), longer: z.boolean() }),
  /** `adults` and `children` join or leave; `total` is everyone. */
  edit("party", {
    adults: z.int(),
    children: z.int(),
    ages: z.array(z.int()),
    total: z.int(),
    adultsOnly: z.boolean(),
  }),
  /** Without a step, the limit is lifted. */
  edit("spend", { on: z.enum(["trip", "stay", "meals"]), step: Step, by: z.number() }),
  edit("pace", { day: z.int(), step: Step, mostSights: z.int() }),
  edit("start", { day: z.int(), time: ClockTime, byMinutes: z.int() }),
  edit("end", { day: z.int(), time: ClockTime, byMinutes: z.int() }),
  edit("indoors", { day: z.int() }).extend({ from: ClockTime, to: ClockTime }),
  /** Time to spare at the airport or the station on the way home. */
  edit("buffer", {}).extend({ minutes: z.int() }),
  edit("delay", {}).extend({ minutes: z.int() }),
  /** What a new request could have said as well. `lifted` no longer holds; `perRoom` says that a cap is a whole room's. */
  edit("wishes", { lifted: Request, perRoom: z.boolean() }).extend({ wishes: Request }),
]);
export type Edit = z.infer<typeof Edit>;
export type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;

export const Question = z.object({
  about: z.enum(["hours", "way", "length", "whyNot", "cost", "sleep", "eat", "day", "booking", "when", "place"]),
  stop: StopRef.optional(),
  /** Where the way begins. */
  from: StopRef.optional(),
  when: When.optional(),
  now: z.boolean().optional(),
});
export type Question = z.infer<typeof Question>;

/** All that a message or a button asks of a trip. */
export const Revision = z.object({
  edits: z.array(Edit),
  questions: z.array(Question).optional(),
  /** Parts that ask for something which no rule understood. */
  unread: z.array(z.string()).optional(),
});
export type Revision = z.infer<typeof Revision>;
