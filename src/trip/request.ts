import { z } from "zod";
import { Point } from "./geo.ts";
import { Departure, IntercityMode, LocalMode } from "./journey.ts";
import { Currency, Money } from "./money.ts";
import { ClockTime, IsoDate } from "./time.ts";

export const TRIP_LIMITS = { days: 30, cities: 8, travellers: 50 } as const;

/** A last night in a city that was seen before: the day of coming back, and that of leaving. */
export const RETURN_DAYS = 2;

export const MOST_TASTES = 20;

export const Interest = z.enum([
  "art",
  "history",
  "food",
  "nature",
  "nightlife",
  "shopping",
  "architecture",
  "museums",
  "religious",
  "beach",
  "hiking",
  "kids",
]);
export type Interest = z.infer<typeof Interest>;

export const Diet = z.enum(["vegetarian", "vegan", "halal", "kosher", "gluten-free"]);
export type Diet = z.infer<typeof Diet>;

/** How the party likes its days to go, whatever it sees. Each is kept where the day allows. */
export const Leaning = z.enum([
  "long-lunches",
  "long-dinners",
  "quick-meals",
  "cheap-meals",
  "early-nights",
  "early-dinners",
  "late-dinners",
  "fewer-crowds",
  "hidden-gems",
  "no-icons",
  "resort",
  "no-day-trips",
]);
export type Leaning = z.infer<typeof Leaning>;

const OPPOSITE_LEANINGS: [Leaning, Leaning][] = [
  ["long-lunches", "quick-meals"],
  ["early-dinners", "late-dinners"],
  ["early-nights", "late-dinners"],
];

export const areOpposed = (a: Leaning, b: Leaning): boolean =>
  a !== b && OPPOSITE_LEANINGS.some((pair) => pair.includes(a) && pair.includes(b));

export const Pace = z.enum(["relaxed", "packed"]);
export const BudgetLevel = z.enum(["budget", "mid", "luxury"]);

/** As the traveller said it: decimal, and perhaps without a currency. */
export const Budget = z.object({
  amount: z.number().positive(),
  currency: Currency.optional(),
  per: z.enum(["trip", "person", "day", "person-day"]),
});
export type Budget = z.infer<typeof Budget>;

/** What a trip's money goes on. */
export const Category = z.enum(["intercity", "stays", "sights", "meals", "local"]);
export type Category = z.infer<typeof Category>;

const WishKind = z.enum(["sight", "food", "stay"]);
const Name = z.string().min(1).max(200);
const DayNumber = z.int().min(1);

/** By the time the planner sees it, a name is exactly a place's `name`, and a tag one of the city's own. */
export const Wish = z.union([z.object({ kind: WishKind, name: Name }), z.object({ kind: WishKind, tag: Name })]);
export type Wish = z.infer<typeof Wish>;

/** One booking that Caravan made. `booking` is a digest of its reference, which a shared trip must not show. */
export const Seats = z.object({ booking: z.string(), people: z.int().min(1), total: Money });

/** A booked pin counts as paid, and keeps its date when the trip's dates move. A sample is a made-up ticket. */
const Fixed = z.object({
  booked: z.boolean().optional(),
  cost: Money.optional(),
  /** They are not paid for, since Caravan takes no payment. */
  seats: z.array(Seats).min(1).optional(),
  sample: z.boolean().optional(),
});

export const Pin = z.discriminatedUnion("type", [
  Fixed.extend({
    type: z.enum(["arrival", "departure"]),
    time: ClockTime,
    date: IsoDate.optional(),
    mode: IntercityMode.optional(),
    station: Name.optional(),
    /** Where the station is, if the city does not list it. */
    at: Point.optional(),
    service: Name.optional(),
  }),
  Fixed.extend({
    type: z.literal("hotel"),
    name: Name,
    city: Name.optional(),
    /** Of checking in. With neither date, it is for every night in its city that has no other hotel. */
    date: IsoDate.optional(),
    checkOut: IsoDate.optional(),
    /** Told before the trip had dates: so many nights from one of its days. Both dates follow from it. */
    nights: z.object({ fromDay: DayNumber, count: z.int().min(1).max(TRIP_LIMITS.days) }).optional(),
    at: Point.optional(),
    /** Nobody could place it, so `at` is the centre. */
    isUnplaced: z.boolean().optional(),
  }),
  Fixed.extend({
    /** A sight, a restaurant or a show, held to a date or a day of the trip, and perhaps a time. */
    type: z.literal("stop"),
    name: Name,
    date: IsoDate.optional(),
    day: DayNumber.optional(),
    time: ClockTime.optional(),
    part: z.enum(["morning", "afternoon", "evening", "lunch", "dinner"]).optional(),
    minutes: z.int().positive().optional(),
    at: Point.optional(),
  }),
  Fixed.extend({ type: z.literal("journey"), departure: Departure }),
]);
export type Pin = z.infer<typeof Pin>;

/** Without `day` it holds for every day. */
export const DayRule = z.object({
  day: DayNumber.optional(),
  startAt: ClockTime.optional(),
  endBy: ClockTime.optional(),
  pace: Pace.optional(),
  /** Pins may exceed it. 0 keeps the day free. */
  mostSights: z.int().min(0).optional(),
  /** No outdoor sight overlaps these hours. */
  indoors: z.object({ from: ClockTime, to: ClockTime }).optional(),
});
export type DayRule = z.infer<typeof DayRule>;

/** Hours that are taken, as by a conference or a nap. Monday is 1. With no `weekdays` or `dates` it is every day. */
export const BusyHours = z.object({
  from: ClockTime,
  to: ClockTime,
  weekdays: z.array(z.int().min(1).max(7)).optional(),
  dates: z.array(IsoDate).max(TRIP_LIMITS.days).optional(),
});
export type BusyHours = z.infer<typeof BusyHours>;

/** What was asked for, and nothing more. */
export const Request = z
  .object({
    origin: Name,
    /** A city that the trip comes back to is listed again, and the order then holds. */
    destinations: z.array(Name),
    /** The traveller named the order of the cities. */
    fixedOrder: z.boolean(),
    /** Days that the traveller gave to a city, or to the first stay in it. */
    cityDays: z.record(z.string(), DayNumber),
    startDate: IsoDate,
    endDate: IsoDate,
    days: DayNumber,
    month: z.int().min(1).max(12),
    /** "Late October": where in `month` the dates fall, if they must be assumed. */
    partOfMonth: z.enum(["early", "mid", "late"]),
    /** "A weekend in Rome": the dates, if they must be assumed, cover a Saturday and a Sunday. */
    weekend: z.boolean(),
    adults: z.int().min(1),
    children: z.int().min(0),
    childAges: z.array(z.int().min(0).max(17)),
    /** More than one travels, though no count was given. */
    inCompany: z.boolean(),
    /** What was said of the youngest child, where its age was not. */
    youngest: z.enum(["toddler", "teenager"]),
    elderly: z.boolean(),
    students: z.boolean(),
    guests: z.int().min(1),
    budget: Budget,
    /** What the budget is not meant to cover: "not counting flights" is `intercity`. */
    budgetLeavesOut: z.array(Category),
    /** The most to spend on one thing, for the whole party and trip, in the currency of totals. */
    spendingCaps: z.partialRecord(Category, z.number().positive()),
    /** The currency of totals. */
    currency: Currency,
    pace: Pace,
    tripType: Name,
    budgetLevel: BudgetLevel,
    interests: z.array(Interest),
    /** Finer tastes in the traveller's words, such as wine, hot springs or Harry Potter. Each brings in what suits it. */
    tastes: z.array(Name).max(MOST_TASTES),
    avoid: z.array(Interest),
    /** The most of a kind of sight in the whole trip, such as `museums`, or how often a dish is wanted. */
    atMost: z.record(Name, z.int().min(1)),
    diet: z.array(Diet),
    /** Allergies and foods that someone will not eat, in the traveller's words. No source lists ingredients. */
    avoidFoods: z.array(Name).max(20),
    wheelchair: z.boolean(),
    lessWalking: z.boolean(),
    /** Bad knees or a pushchair: stairs and steep slopes are avoided. */
    fewStairs: z.boolean(),
    /** Someone sleeps after lunch, at no set hour. */
    nap: z.boolean(),
    leanings: z.array(Leaning),
    /** Days and afternoons with no sights, on dates that the planner chooses. */
    freeDays: z.int().min(1).max(TRIP_LIMITS.days),
    freeAfternoons: z.int().min(1).max(TRIP_LIMITS.days),
    /** How many day trips are wanted, where none was named. */
    dayTrips: z.int().min(1).max(TRIP_LIMITS.days),
    /** What the party feels more than most. */
    minds: z.array(z.enum(["heat", "cold", "altitude", "heights"])),
    include: z.array(Wish).max(100),
    exclude: z.array(Wish).max(200),
    /** Sights and day trips' towns from an earlier visit, by name. They are left out, and others take their place. */
    seenBefore: z.array(Name).max(100),
    stay: z
      .object({ rooms: z.int().min(1), beds: z.int().min(1), maxPerPersonNight: z.number().positive(), style: Name })
      .partial(),
    maxMealPerPerson: z.number().positive(),
    intercity: z.array(IntercityMode),
    /** A mode for the journeys from or to one city, either way round unless `oneWay`. It wins over `intercity`. */
    legModes: z
      .array(z.object({ from: Name, to: Name.optional(), oneWay: z.boolean().optional(), mode: IntercityMode }))
      .max(20),
    /** Whether sleeper trains are wanted where they run. Unsaid, they are taken to save money or a day. */
    sleeper: z.boolean(),
    local: z.array(LocalMode),
    arriveBy: ClockTime,
    /** The airport or station at which the trip begins, and that at which it ends, whether or not a pin has the hour. */
    arrivesAt: Name,
    leavesFrom: Name,
    pins: z.array(Pin).max(100),
    dayRules: z.array(DayRule).max(100),
    busy: z.array(BusyHours).max(20),
    /** Wishes in the traveller's own words that no other key holds, for the curator. */
    freeWishes: z.array(Name).max(20),
  })
  .partial();
export type Request = z.infer<typeof Request>;

/** A request with every gap that planning needs filled in. `budget.currency` is set, and equals `currency`. */
export const SettledRequest = Request.required({
  destinations: true,
  startDate: true,
  endDate: true,
  days: true,
  adults: true,
  currency: true,
});
export type SettledRequest = z.infer<typeof SettledRequest>;

/** Child prices seldom reach teenagers, and a budget must not count on them. */
export const onChildPrices = ({ children = 0, childAges = [], youngest }: Request): number =>
  youngest === "teenager" ? 0 : Math.max(0, children - childAges.filter((age) => age > 12).length);

/** "With the kids": a family, of which no more than the parents have been counted. */
export const hasUncountedChildren = ({ tripType, children, adults = 0, elderly }: Request): boolean =>
  tripType === "family" && children === undefined && adults <= 2 && !elderly;

export const leansTo = ({ leanings = [] }: Request, leaning: Leaning): boolean => leanings.includes(leaning);

export const partySize = (request: SettledRequest): number => request.adults + (request.children ?? 0);

/** The most that the whole trip may cost, in the request's currency, as a decimal amount. */
export function budgetCeiling({ amount, per }: Budget, request: SettledRequest): number {
  const people = per === "person" || per === "person-day" ? partySize(request) : 1;
  return amount * people * (per === "day" || per === "person-day" ? request.days : 1);
}

/** The modes allowed from `a` to `b`, or undefined where any will do. A rule for that very leg comes first. */
export function modesBetween({ legModes = [], intercity }: Request, a: string, b: string): IntercityMode[] | undefined {
  const rules = legModes.filter(({ from, to, oneWay }) =>
    oneWay ? from === a && to === b : [a, b].includes(from) && (!to || [a, b].includes(to)),
  );
  const rule = rules.findLast(({ to }) => to) ?? rules.at(-1);
  return rule ? [rule.mode] : intercity;
}
