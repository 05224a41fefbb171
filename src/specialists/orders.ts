import { z } from "zod";
import { Money } from "../trip/money.ts";
import { IsoInstant } from "../trip/time.ts";
import { contract } from "./contract.ts";
import { MissingDetail, NoTickets, Offer, TicketSearch } from "./tickets.ts";

const Code = z.string().min(1).max(100);

/** One flat object, because that is what a tool's arguments must be. */
export const OrderRequest = TicketSearch.partial().extend({
  action: z
    .enum(["quote", "confirm", "release", "list", "cancel", "forget"])
    .describe(
      "quote: hold the offer `offerId`, or else the best seats for the search, and get a token. " +
        "confirm: book a quote, once a person has agreed to it. release: give a quote up. " +
        "list: your bookings. cancel: give a booking up. forget: erase all but your coming bookings.",
    ),
  name: z.string().max(200).optional().describe("For quote: whom the seats are for, as the operator will see it."),
  token: Code.optional().describe("For confirm and release."),
  reference: Code.optional().describe("For cancel."),
});
export type OrderRequest = z.infer<typeof OrderRequest>;

const Seats = z.object({ offer: Offer, people: z.int(), total: Money });

/** Seats on hold. The token is good once, for the caller who asked, at this price. */
export const Quote = Seats.extend({ token: z.string(), expiresAt: IsoInstant });
export type Quote = z.infer<typeof Quote>;

export const Booking = Seats.extend({
  reference: z.string(),
  state: z.enum(["booked", "cancelled"]),
  bookedAt: IsoInstant,
  /** What the operator has done to the service since. A moved one's `offer` has the new times and places. */
  change: z.enum(["moved", "withdrawn"]).optional(),
});
export type Booking = z.infer<typeof Booking>;

export const Refusal = z.enum([
  "sold-out",
  "too-many-seats",
  "too-many-holds",
  /** The hold has run out, or it is not this caller's: the two look alike on purpose. */
  "no-hold",
  "changed",
  "used",
  "no-booking",
  "departed",
  "unsafe-store",
]);
export type Refusal = z.infer<typeof Refusal>;

const Said = z.object({ message: z.string() });

/** Each `message` says the whole outcome in the call's language. */
export const OrderAnswer = z.discriminatedUnion("status", [
  Said.extend({ status: z.literal("quoted"), quote: Quote }),
  Said.extend({ status: z.enum(["booked", "cancelled"]), booking: Booking }),
  /** Someone else sells it. Nothing is held or booked. */
  Said.extend({ status: z.literal("outside"), offer: Offer, url: z.url() }),
  Said.extend({ status: z.literal("released") }),
  /** After `forget`, those that remain. */
  Said.extend({ status: z.literal("listed"), bookings: z.array(Booking) }),
  /** With `used`, `booking` is what the token was spent on. */
  Said.extend({ status: z.literal("refused"), cause: Refusal, booking: Booking.optional() }),
  MissingDetail,
  NoTickets,
]);
export type OrderAnswer = z.infer<typeof OrderAnswer>;

/** Orders belong to `call.caller`. A call repeated with the same `call.id` gets the same quote or booking. */
export const orderTickets = contract({
  name: "order_tickets",
  description:
    "Books the operator's own seats in two steps, quote and confirm, and lists or cancels the caller's bookings. " +
    "It takes no payment. For another seller's offer it gives the link to their checkout.",
  input: OrderRequest,
  output: OrderAnswer,
});
