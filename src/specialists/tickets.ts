import { z } from "zod";
import { Credit } from "../trip/facts.ts";
import { Point } from "../trip/geo.ts";
import { Money } from "../trip/money.ts";
import { Place, Standing } from "../trip/place.ts";
import { TRIP_LIMITS } from "../trip/request.ts";
import { IsoDate, IsoInstant } from "../trip/time.ts";
import { contract } from "./contract.ts";

const Name = z.string().min(1).max(200);

export const TicketKind = z.enum(["train", "flight", "concert"]);
export type TicketKind = z.infer<typeof TicketKind>;

export const TicketSearch = z.object({
  kind: TicketKind,
  from: Name.optional().describe("The city of departure. Not for concerts."),
  to: Name.optional().describe("The city of arrival, or the concert's city."),
  date: IsoDate.optional().describe("The local date of departure. Concerts without one are those of the next 30 days."),
  untilDate: IsoDate.optional().describe("For concerts, the last date to include."),
  returnDate: IsoDate.optional(),
  people: z.int().min(1).max(TRIP_LIMITS.travellers).optional().describe("1 unless given."),
  seatClass: z.enum(["second", "first", "business", "economy", "sleeper", "standing"]).optional(),
  timeOfDay: z.enum(["morning", "afternoon", "evening", "night"]).optional(),
  highSpeed: z.boolean().optional().describe("In China, only G, D and C trains."),
  artist: Name.optional(),
  offerId: Name.optional().describe("Gives only this offer of an earlier search, as it stands now."),
});
export type TicketSearch = z.infer<typeof TicketSearch>;

/** One direction, from the first station to the last. */
export const Ride = z.object({
  /** The numbers of its trains or flights, where the source gives them. */
  service: z.string().optional(),
  fromCity: z.string(),
  toCity: z.string(),
  from: Place,
  to: Place,
  start: IsoInstant,
  end: IsoInstant,
  changes: z.int(),
});
export type Ride = z.infer<typeof Ride>;

const Terms = z.object({
  id: z.string(),
  class: z.string().optional(),
  /** For one person, and for both ways if there is a way `back`. */
  price: Money.optional(),
  /** `price` is the lowest of several. */
  priceVaries: z.boolean().optional(),
  seatsLeft: z.int().optional(),
  /** The seller's own page. */
  url: z.url({ protocol: /^https?$/ }).optional(),
  /** The operator's own seats, which the order specialist can book. */
  bookable: z.boolean().optional(),
  /** Made up for `--demo`. Whatever shows it must say so. */
  sample: z.boolean().optional(),
  source: z.string(),
  standing: Standing,
});

export const Offer = z.discriminatedUnion("kind", [
  Terms.extend({ kind: z.enum(["train", "flight"]), ride: Ride, back: Ride.optional() }),
  Terms.extend({
    kind: z.literal("concert"),
    title: z.string(),
    city: z.string(),
    venue: z.string().optional(),
    at: Point.optional(),
    date: IsoDate,
    /** Absent until the time is announced. */
    start: IsoInstant.optional(),
    minutes: z.int().optional(),
  }),
]);
export type Offer = z.infer<typeof Offer>;

/** The best few for one direction, in order of time. Without `offers`, nothing was found for that direction. */
export const Shortlist = z.object({
  way: z.enum(["out", "back", "both"]),
  offers: z.array(Offer),
  /** How many there were to choose from. */
  found: z.int(),
  recommended: z.object({ offerId: z.string(), reason: z.string() }).optional(),
});
export type Shortlist = z.infer<typeof Shortlist>;

/** Texts are in the call's language. */
export const MissingDetail = z.object({
  status: z.literal("needs_input"),
  asks: z.enum(["kind", "from", "to", "date", "returnDate"]),
  message: z.string(),
});

/** No source covers the route, none answered, or nothing fits. */
export const NoTickets = z.object({ status: z.literal("none"), message: z.string(), searchUrl: z.url() });

export const TicketAnswer = z.discriminatedUnion("status", [
  z.object({
    status: z.literal("ok"),
    title: z.string(),
    lists: z.array(Shortlist),
    /** Sources that did not answer, for instance. */
    notes: z.array(z.string()),
    credits: z.array(Credit),
    searchUrl: z.url(),
  }),
  MissingDetail,
  NoTickets,
]);
export type TicketAnswer = z.infer<typeof TicketAnswer>;

export const findTickets = contract({
  name: "find_tickets",
  description:
    "Finds real trains, flights or concerts with times, class, price and seats left where known, and recommends one.",
  input: TicketSearch,
  output: TicketAnswer,
});
