import { z } from "zod";
import { Point } from "./geo.ts";
import { IntercityMode, LocalMode } from "./journey.ts";
import { Names, Translations } from "./language.ts";
import { Currency, Money } from "./money.ts";
import { WEEKDAYS } from "./plain-hours.ts";
import { ClockTime } from "./time.ts";

const Monthly = z.array(z.number()).length(12);
const Slowness = z.number().min(1).max(3);
const StartRange = z.string().regex(/^\d\d:\d\d-\d\d:\d\d$/, "expected a range such as 11:30-13:30");

export const Climate = z.object({ highC: Monthly, lowC: Monthly, rainMm: Monthly, rainDays: Monthly });
export type Climate = z.infer<typeof Climate>;

const Yearly = z.string().regex(/^(\d{4}-)?(0[1-9]|1[0-2])-[0-3]\d$/, "expected a date such as 04-13 or 2027-02-06");

/** A festival, a bloom or a spell of weather. Its dates are the usual ones; with a year they hold for that year alone. */
export const Season = z.object({
  name: Translations,
  from: Yearly,
  to: Yearly,
  note: Translations.optional(),
  /** The ids of the places that are at their best. One that is tagged `seasonal` is there only then. */
  places: z.array(z.string()).optional(),
  /** Every sight and restaurant is shut. */
  shut: z.boolean().optional(),
  /** How many times the usual price a room costs. */
  rooms: z.number().min(0.3).max(4).optional(),
});
export type Season = z.infer<typeof Season>;

/** A usual way to another city: no timetable, but a service that is known to exist. */
export const Link = z.object({
  /** The other city's English name. */
  to: z.string(),
  mode: IntercityMode,
  minutes: z.int().positive(),
  /** For one person; for a drive, for the car. */
  fare: Money.optional(),
  /** The names of the stations here and there, where they are not the cities' main ones. */
  leavesFrom: z.string().optional(),
  arrivesAt: z.string().optional(),
  /** When it leaves in the evening, if it is a train to sleep on. */
  sleeper: ClockTime.optional(),
  /** The stops that a drive makes on the way, which its minutes include, or the scenery for which a boat is taken. */
  via: z.array(Translations).optional(),
});
export type Link = z.infer<typeof Link>;

/** The one way that visitors reach an island, a summit or a gated park: a boat, a cable car, a shuttle. */
const Approach = z.object({
  /** What is ridden, in words that hold for the way back too. */
  by: Translations,
  mode: LocalMode,
  /** Where it is boarded, and where it arrives. */
  from: Point,
  to: Point,
  /** It serves every place this near to where it arrives. */
  km: z.number().positive(),
  /** One way, with the usual wait. */
  minutes: z.number().positive(),
  /** One way, for one person. */
  fare: z.number().optional(),
});
export type Approach = z.infer<typeof Approach>;

/** Prices here are decimal, in the city's currency, as `city.json` has them. */
export const City = Point.extend({
  /** In English. Requests and plans refer to a city by this name. */
  name: z.string().min(1),
  names: Names.default({}),
  /** ISO 3166-1 alpha-2. */
  country: z.string().length(2),
  timezone: z.string(),
  currency: Currency,
  population: z.number().optional(),
  /** Cities that share this can be joined by road or rail; others need a flight or a ferry. */
  landmass: z.string().optional(),
  /** In metres, where travellers mind it. */
  elevation: z.number().optional(),
  /** For a town with no airport or road: the only cities that lead to it, the one with the airport first. */
  reachedFrom: z.array(z.string()).min(1).optional(),
  source: z.string(),
  /** Its hours and prices are a model's recollection. */
  approximate: z.boolean().optional(),
  pitch: Translations.optional(),
  knownFor: z.array(z.string()).optional(),
  /** Transit for a person, and free below the age of `freeUnder`; a taxi for a car of four. */
  fares: z
    .object({
      transit: z.number(),
      freeUnder: z.int().min(0).max(18).optional(),
      taxiBase: z.number(),
      taxiPerKm: z.number(),
    })
    .optional(),
  /** How many times longer a ride takes than in a city with a good metro and clear roads. */
  slowness: z.object({ transit: Slowness, road: Slowness }).optional(),
  /** False where the lines of `transit.csv` are all the public transport there is. */
  buses: z.boolean().optional(),
  /** When the last trains usually leave. */
  lastTrains: z.union([ClockTime, z.literal("all night")], 'expected a time such as 00:30, or "all night"').optional(),
  /** The evenings after which trains run until morning. */
  nightTrains: z.array(z.enum(WEEKDAYS)).optional(),
  /** How visitors get about, where that is not on foot, by transit and by taxi. */
  modes: z.array(LocalMode).min(1).optional(),
  /** Lines along the water that cannot be crossed on foot. */
  waters: z.array(z.array(Point).min(2)).optional(),
  /** From the country's price level, for a meal or a night where no real place is known. */
  typical: z.object({ meal: z.number(), room: z.number() }).optional(),
  /** When locals sit down. */
  mealHours: z.object({ lunch: StartRange, dinner: StartRange }).optional(),
  climate: Climate.optional(),
  seasons: z.array(Season).optional(),
  /** From the atlas's `journeys.csv`. */
  links: z.array(Link).optional(),
  dayTrips: z
    .array(
      z.object({
        id: z.string(),
        name: z.string(),
        names: Names.optional(),
        mode: IntercityMode,
        /** One way from the centre, for one person. */
        minutes: z.number().positive(),
        fare: z.number().optional(),
        /** What is ridden, in words that hold for the way back too. */
        by: Translations.optional(),
        /** One coach takes the party to all its sights, since no public transport does. */
        tour: z.boolean().optional(),
      }),
    )
    .optional(),
  /** The ids of sights that a guide shows in one go, in the guide's order. */
  circuits: z.array(z.array(z.string()).min(2)).optional(),
  approaches: z.array(Approach).optional(),
  dishes: z
    .array(
      z.object({
        name: Translations,
        about: Translations.optional(),
        diet: z.array(z.string()).default([]),
        where: z.array(z.string()).default([]),
      }),
    )
    .optional(),
  customs: z.array(z.object({ topic: z.string(), text: Translations })).optional(),
});
export type City = z.infer<typeof City>;
