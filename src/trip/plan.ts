import { z } from "zod";
import { IntercityMode, LocalMode } from "./journey.ts";
import { Names, Translations } from "./language.ts";
import { Money, Rates } from "./money.ts";
import { Place } from "./place.ts";
import { SettledRequest, Wish } from "./request.ts";
import { ClockTime, IsoDate, IsoInstant } from "./time.ts";
import { Ride } from "./transit.ts";
import { DayWeather } from "./weather.ts";

const Timed = z.object({
  start: IsoInstant,
  end: IsoInstant,
  /** For the whole party, in the currency it is paid in; null when unknown. */
  cost: Money.nullable(),
  /** The cost is an estimate, and for a journey so are the times. */
  estimated: z.boolean().optional(),
  pinned: z.boolean().optional(),
  paid: z.boolean().optional(),
});

export const Item = z.discriminatedUnion("type", [
  Timed.extend({
    type: z.literal("journey"),
    mode: IntercityMode,
    /** Absent from an estimate. */
    service: z.string().optional(),
    from: Place,
    to: Place,
    /** An estimate for a service that is known to run, rather than one made from the distance. */
    usual: z.boolean().optional(),
    /** The night is spent in a berth. */
    sleeper: z.boolean().optional(),
    /** The stops that a drive makes on the way. */
    via: z.array(Translations).optional(),
  }),
  Timed.extend({
    type: z.literal("transfer"),
    mode: LocalMode,
    km: z.number(),
    rides: z.array(Ride).optional(),
    /** Its stages in order, where one of them is a ride that the atlas names. */
    stages: z.array(z.union([LocalMode, Translations])).optional(),
    /** The city's lines are known and none serves, so a bus is assumed. */
    bus: z.boolean().optional(),
    /** It sets out from wherever the party was when the day was planned again, which the plan does not keep. */
    detour: z.boolean().optional(),
  }),
  Timed.extend({ type: z.literal("visit"), place: Place, hoursUnknown: z.boolean().optional() }),
  Timed.extend({
    type: z.literal("meal"),
    meal: z.enum(["breakfast", "lunch", "dinner"]),
    /** Eaten during the journey, ride or visit that follows, so it takes no time of its own. */
    onTheWay: z.boolean().optional(),
    /** It is eaten during a visit, at the sight itself. */
    onSite: z.boolean().optional(),
    /** A bite between meals, which like breakfast is no main meal. */
    snack: z.boolean().optional(),
    place: Place.optional(),
    hoursUnknown: z.boolean().optional(),
  }),
  Timed.extend({
    type: z.literal("stay"),
    place: Place,
    rooms: z.int(),
    /** The date on which it begins, if not its day's: flying east, one can land the day before setting out. */
    night: IsoDate.optional(),
  }),
  Timed.extend({
    type: z.literal("free"),
    place: Place.optional(),
    /** `resume` is the rest of a long visit, after lunch at the sight. */
    purpose: z.enum(["bags", "rest", "resume", "arrival", "departure"]).optional(),
    /** What a rest is for. */
    need: z.enum(["nap", "warmth"]).optional(),
  }),
]);
export type Item = z.infer<typeof Item>;
export type ItemOf<Type extends Item["type"]> = Extract<Item, { type: Type }>;

export const Day = z.object({
  date: IsoDate,
  /** Where the day's sights are; on a moving day, the city moved to. */
  city: z.string(),
  /** The id of one of the city's day trips. */
  dayTrip: z.string().optional(),
  weather: DayWeather.optional(),
  holiday: z.string().optional(),
  /** On a day with a sight that is best at sunset. Good to about ten minutes. */
  sunset: ClockTime.optional(),
  items: z.array(Item),
});
export type Day = z.infer<typeof Day>;

/** Why a wish, or a well-known sight, is not in the plan. */
export const Omission = z.object({
  wish: Wish,
  names: Names.optional(),
  owner: z.string().optional(),
  /** The request's taste that nothing in the plan meets, and that this place would have. */
  taste: z.string().optional(),
  /** It is one of the few sights that a first visit is expected to have. */
  isIcon: z.boolean().optional(),
  reason: z.enum([
    "closed",
    "out-of-season",
    "too-far",
    "no-time",
    "budget",
    "access",
    "avoided",
    "vetoed",
    "not-found",
    "book-ahead",
    "other-hour",
  ]),
});
export type Omission = z.infer<typeof Omission>;

export const Plan = z.object({
  request: SettledRequest,
  days: z.array(Day),
  /** In the request's currency. `unknown` counts the items with no price. */
  total: Money.extend({ unknown: z.int() }),
  /** The rates that the total was counted at, for the plan's currencies only. */
  rates: Rates,
  omitted: z.array(Omission),
  /** For each taste that is met, the ids of the plan's places that meet it. */
  suited: z.record(z.string(), z.array(z.string())).optional(),
  /** Cities whose sights fill only so many of the days spent there. */
  outstayed: z.array(z.object({ city: z.string(), enoughDays: z.int() })).optional(),
});
export type Plan = z.infer<typeof Plan>;

export const itemsOf = <Type extends Item["type"]>(days: readonly Day[], ...types: Type[]): ItemOf<Type>[] =>
  days.flatMap((day) => day.items).filter((item): item is ItemOf<Type> => (types as string[]).includes(item.type));

export const nightDate = (item: Item, day: Day): string => (item.type === "stay" && item.night) || day.date;

/** A lunch or dinner in town, which is what a cap on meals is about. */
export const isMainMeal = (item: Item): boolean => item.type === "meal" && item.meal !== "breakfast" && !item.onTheWay;
