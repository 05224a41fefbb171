import { z } from "zod";
import { Credit } from "../trip/facts.ts";
import { Point } from "../trip/geo.ts";
import { Money } from "../trip/money.ts";
import { IsoDate } from "../trip/time.ts";
import { contract } from "./contract.ts";
import { WebAddress } from "./guide.ts";
import { Offer } from "./tickets.ts";

export const MOST_GUESTS = 5000;
/** As `music`: no playlist is wanted. */
export const NO_MUSIC = "none";
/** The steps that report progress, in the order shown. */
export const EVENT_STEPS = ["flights", "venues", "playlist"] as const;

const Name = z.string().min(1).max(200);
const Occasion = z.enum(["wedding", "birthday", "offsite", "party"]);
export type Occasion = z.infer<typeof Occasion>;

const Details = z.object({
  destination: Name,
  origin: Name.describe("Where the guests set out from. The destination itself, if nobody has to travel."),
  date: IsoDate,
  guests: z.int().min(1),
  music: Name.describe(`A genre or an artist, or "${NO_MUSIC}".`),
});

export const EventWishes = Details.extend({
  occasion: Occasion,
  venue: Name.describe("The chosen one of the venues that were listed."),
}).partial();
export type EventWishes = z.infer<typeof EventWishes>;

export const Venue = z.object({
  name: z.string(),
  at: Point,
  about: z.string().optional(),
  url: WebAddress.optional(),
  /** Absent where no source gives one. */
  capacity: z.object({ guests: z.int(), source: z.string(), url: WebAddress.optional() }).optional(),
  isChosen: z.boolean().optional(),
  /** For one guest. */
  price: Money.optional(),
});
export type Venue = z.infer<typeof Venue>;

export const Venues = z.object({
  venues: z.array(Venue),
  pages: z.array(z.object({ title: z.string(), url: WebAddress })),
  /** How many were left out for their stated capacity. */
  tooSmall: z.int(),
  /** No map could be searched, so there may be venues that are not listed. */
  unsearched: z.boolean().optional(),
  /** Sources that did not answer. */
  failed: z.array(z.string()),
  credits: z.array(Credit),
});
export type Venues = z.infer<typeof Venues>;

export const Track = z.object({ title: z.string(), artist: z.string(), seconds: z.int(), url: WebAddress.optional() });
export type Track = z.infer<typeof Track>;

export const Playlist = z.object({
  source: z.enum(["library", "deezer"]),
  tracks: z.array(Track),
  seconds: z.int(),
  /** Of buying every track. Deezer gives no prices. */
  cost: Money.optional(),
});
export type Playlist = z.infer<typeof Playlist>;

/** Without a playlist: `failed` where a source broke, `unsearched` where there was none to ask, and else none had such music. */
export const Music = z.object({
  playlist: Playlist.optional(),
  failed: z.array(z.enum(["library", "deezer"])),
  unsearched: z.boolean().optional(),
});
export type Music = z.infer<typeof Music>;

export const Flights = z.object({
  /** A return ticket, or one for each way that was found. Prices are for one person. */
  offers: z.array(Offer),
  bothWays: z.boolean(),
  /** Why there are none, or which sources did not answer. */
  notes: z.array(z.string()),
  searchUrl: WebAddress.optional(),
  credits: z.array(Credit),
});
export type Flights = z.infer<typeof Flights>;

const Cost = z.enum(["flights", "rooms", "venue", "meal", "playlist"]);
export type Cost = z.infer<typeof Cost>;

export const Estimate = z.object({
  /** A line with `upTo` is a rule of thumb, whose range runs from `each` to that. */
  lines: z.array(z.object({ cost: Cost, count: z.int(), each: Money, sum: Money, upTo: Money.optional() })),
  /** Needed, but of no known price, and so not in the total. */
  unknown: z.array(Cost),
  total: Money,
  /** The total with every range at its top. */
  upTo: Money.optional(),
});
export type Estimate = z.infer<typeof Estimate>;

/** Cities are by their English names. */
export const EventPlan = Details.extend({
  status: z.literal("ok"),
  occasion: Occasion,
  /** In the call's language. */
  cityNames: z.object({ origin: z.string(), destination: z.string() }),
  centre: Point,
  /** The guests' days of travel. */
  arrive: IsoDate,
  leave: IsoDate,
  /** Absent where nobody has far to go. */
  flights: Flights.optional(),
  venues: Venues,
  /** Absent where none was wanted. */
  songs: Music.optional(),
  estimate: Estimate,
});
export type EventPlan = z.infer<typeof EventPlan>;

export const EventQuestion = z.object({ status: z.literal("needs_input"), asks: Details.keyof(), message: z.string() });
export type EventQuestion = z.infer<typeof EventQuestion>;

export const EventAnswer = z.discriminatedUnion("status", [EventPlan, EventQuestion]);
export type EventAnswer = z.infer<typeof EventAnswer>;

export const planEvent = contract({
  name: "plan_event",
  description: "Finds flights, venues and a playlist for a wedding, a birthday or an offsite, and estimates its cost.",
  input: EventWishes,
  output: EventAnswer,
});
