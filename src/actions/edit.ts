import { z } from "zod";
import { Point } from "../trip/geo.ts";
import { IntercityMode } from "../trip/journey.ts";
import { Money } from "../trip/money.ts";
import { BusyHours, Pin, Request, TRIP_LIMITS } from "../trip/request.ts";
import { ClockTime, IsoDate } from "../trip/time.ts";

/** A moment of the trip, as far as it was said. Days count from 1, and may lie outside the trip. */
export const When = z
  .object({ day: z.int(), time: ClockTime, part: z.enum(["morning", "afternoon", "evening", "lunch", "dinner"]) })
  .partial();
export type When = z.infer<typeof When>;

const Name = z.string().min(1).max(200);
/** Less or more. */
const Step = z.union([z.literal(-1), z.literal(1)]);
const day = z.int();
/** The id of a place in the plan, or of a day trip. Without it, the traveller is asked which. */
const stop = Name;
/** A place or a kind of place, by name. Without it, some are offered. */
const place = Name;

/** Of a booked ride. `date` outweighs `day`. */
const ticket = { day, date: IsoDate, mode: IntercityMode, service: Name, cost: Money };

const edit = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z
    .object(shape)
    .partial()
    .extend({ type: z.literal(type) });

/** One change to a trip, whether it was typed or pressed. */
export const Edit = z.discriminatedUnion("type", [
  /** With `at`, it is a place of the traveller's own, which no list has. */
  edit("add", { place, ...When.shape, booked: z.boolean(), at: Point, cost: Money }),
  edit("drop", { stop }),
  /** `step` asks for something cheaper or better. */
  edit("swap", { stop, place, step: Step }),
  edit("move", { stop, ...When.shape, byMinutes: z.int(), byDays: z.int() }),
  /** Keeps it in the plan, on whichever day. `pin` also holds its day and time. */
  edit("keep", { stop }),
  edit("pin", { stop }),
  edit("unpin", { stop }),
  /** Without `before`, it comes first in its day. */
  edit("order", { stop, before: stop }),
  edit("linger", { stop, minutes: z.int().positive(), byMinutes: z.int() }),
  /** Asks what to do with the stop. */
  edit("choose", { stop }),
  /** `date` is that of checking in. With no place or point, others are offered: by `step`, cheaper or better ones. */
  edit("hotel", { place, booked: z.boolean(), at: Point, date: IsoDate, checkOut: IsoDate, step: Step, cost: Money }),

  edit("start", { day, time: ClockTime, byMinutes: z.int() }),
  edit("end", { day, time: ClockTime, byMinutes: z.int() }),
  edit("pace", { day, step: Step, mostSights: z.int().min(0) }),
  edit("indoors", { day, time: ClockTime, until: ClockTime }),
  /** Halves the sights of a kind, such as `museums`: in the whole trip, or in a day or a part of it. */
  edit("fewer", { day, part: When.shape.part.unwrap() }).extend({ kind: Name }),
  /** Brings sights into the day's free time, and keeps those that it has. */
  edit("fill", { day }),
  edit("dropDay", {}).extend({ day }),
  /** `closed` says what becomes of a sight that is shut on its new day. Without it, the traveller is asked. */
  edit("swapDays", { closed: z.enum(["move", "drop"]) }).extend({ day, withDay: day }),

  edit("length", { days: z.int(), byDays: z.int(), atStart: z.boolean() }),
  edit("shift", { byDays: z.int(), date: IsoDate }),
  /** `days` is its share of the trip and `byDays` a change to that; `longer` says whether the trip grows to hold it. */
  edit("city", { add: Name, drop: Name, days: z.int(), byDays: z.int(), longer: z.boolean() }),
  /** The first of the trip's cities, in a new order. */
  edit("route", {}).extend({ cities: z.array(Name).min(1).max(TRIP_LIMITS.cities) }),
  /** `adults` and `children` join or leave; `total` is everyone. */
  edit("party", {
    adults: z.int(),
    children: z.int(),
    ages: z.array(z.int()),
    total: z.int(),
    adultsOnly: z.boolean(),
  }),
  /** Without a step, the limit is lifted. */
  edit("spend", { on: z.enum(["trip", "stay", "meals"]), step: Step, amount: z.number().positive() }),

  /** `city` is the one of the trip's that it then begins or ends in. */
  edit("arrival", { ...ticket, city: Name }).extend({ time: ClockTime }),
  edit("departure", { ...ticket, city: Name }).extend({ time: ClockTime }),
  /** A booked ride between two of the trip's cities, which arrives at `until`. */
  edit("journey", { ...ticket, from: Name, to: Name, until: ClockTime, untilDate: IsoDate }).extend({
    time: ClockTime,
  }),
  /** Something booked, in place of what the trip held for it. */
  edit("commit", {}).extend({ pin: Pin }),
  /** A booking or some busy hours that no longer hold. */
  edit("uncommit", { pin: Pin, busy: BusyHours }),
  edit("delay", {}).extend({ minutes: z.int() }),
  /** Time to spare at the airport or the station on the way home. */
  edit("buffer", {}).extend({ minutes: z.int().positive() }),

  /** What a new request could have said as well. `lifted` no longer holds; `perRoom` says that a cap is a whole room's. */
  edit("wishes", { lifted: Request, perRoom: z.boolean() }).extend({ wishes: Request }),
  /** A change that code worked out on the request as it then was: a proposal, a remedy or a ticket. */
  edit("patch", {}).extend({ base: Request, request: Request }),
]);
export type Edit = z.infer<typeof Edit>;
export type EditOf<Type extends Edit["type"]> = Extract<Edit, { type: Type }>;
