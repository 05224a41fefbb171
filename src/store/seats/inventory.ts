import { randomInt } from "node:crypto";
import { z } from "zod";
import type { Clock } from "../../clock.ts";
import type { Config } from "../../config.ts";
import { type Booking, type Quote, Refusal } from "../../specialists/orders.ts";
import { whenAndWhere } from "../../specialists/ticket-offer.ts";
import { Offer } from "../../specialists/tickets.ts";
import { Money, times } from "../../trip/money.ts";
import type { Connection } from "../connection.ts";
import { digest, keys } from "../keys.ts";
import { durabilityOf, evalAndSync } from "./durability.ts";
import { CANCEL, CONFIRM, EXPORT, FIND, HOLD, LIST, PEEK, PRELUDE, RELEASE, STOCK } from "./scripts.ts";

export const HOLD_MINUTES = 10;
const FORMAT = 1;
/** No vowels, so that no word appears, and nothing that looks like a digit. */
const REFERENCE_LETTERS = "BCDFGHJKMNPQRTVWXY";

/** Seats of one class on one train, flight or concert. Its offer's id is a `stockId`. */
export interface Stock {
  offer: Offer;
  seats: number;
  startMs: number;
}

interface Route {
  kind: string;
  from: { name: string };
  to: { name: string };
}

/** Ids sort by route and then by date, which is the index. They leave out the time and the price, which may change. */
const routeOn = ({ kind, from, to }: Route, date: string) => `${digest(kind, from.name, to.name).slice(0, 12)}-${date}`;
export const stockId = (route: Route, date: string, ...names: string[]): string =>
  `${routeOn(route, date)}-${digest(...names).slice(0, 12)}`;

const json = <Value>(schema: z.ZodType<Value>) => z.string().transform((text) => schema.parse(JSON.parse(text)));
const Listing = json(z.object({ v: z.literal(FORMAT), offer: Offer }).transform(({ offer }) => offer));
const Order = json(
  z.object({
    v: z.literal(FORMAT),
    token: z.string(),
    caller: z.string(),
    name: z.string().optional(),
    people: z.int(),
    state: z.enum(["held", "booked", "cancelled"]),
    offer: Listing,
    listed: Listing.optional(),
    withdrawn: z.boolean().optional(),
    expiresMs: z.number(),
    bookedMs: z.number().default(0),
    reference: z.string().default(""),
  }),
);
type Order = z.infer<typeof Order>;
const Outcome = z.tuple([z.enum([...Refusal.options, "ok", "unlisted"]), Order.optional()]);

function seatsOf({ offer, listed = offer, people }: Order) {
  const price = Money.parse(offer.price);
  return { offer: { ...listed, price }, people, total: times(price, people) };
}

const quoteOf = (order: Order): Quote => ({
  ...seatsOf(order),
  token: order.token,
  expiresAt: new Date(order.expiresMs).toISOString(),
});

function changeOf({ state, offer, listed = offer, withdrawn }: Order): Booking["change"] {
  if (withdrawn) return "withdrawn";
  return state === "booked" && whenAndWhere(listed) !== whenAndWhere(offer) ? "moved" : undefined;
}

const bookingOf = (order: Order): Booking => ({
  ...seatsOf(order),
  change: changeOf(order),
  reference: order.reference,
  state: order.state === "cancelled" ? "cancelled" : "booked",
  bookedAt: new Date(order.bookedMs).toISOString(),
});

export interface Settled {
  outcome: z.infer<typeof Outcome>[0];
  booking?: Booking;
}

function settled(reply: unknown): Settled {
  const [outcome, order] = Outcome.parse(reply);
  return { outcome, booking: order && order.state !== "held" ? bookingOf(order) : undefined };
}

/** The operator's seats and the orders for them. Every method is one atomic step in Redis. */
export function createInventory(
  shelf: "real" | "sample",
  dependencies: { redis: Connection; clock: Clock; config: Config },
) {
  const { redis, clock, config } = dependencies;
  const key = keys.seats(shelf);
  const run = (lua: string, args: (string | number)[] = []) =>
    redis.call("EVAL", [PRELUDE + lua, 1, key, clock().getTime(), ...args]);
  /** Nothing depends on a sample booking. */
  const durability = async () => (shelf === "sample" ? "always" : durabilityOf(redis, key));
  const runAndSync = (lua: string, args: string[]) =>
    evalAndSync(redis, PRELUDE + lua, key, [clock().getTime(), ...args]);

  return {
    shelf,
    isDurable: async () => (await durability()) !== "none",

    /** Bookings stay as they are. Returns the ids of coming stock that now has fewer seats than are taken. */
    async stock(items: Stock[], how: "replace" | "add"): Promise<string[]> {
      const rows = items.flatMap(({ offer, seats, startMs }) => [
        offer.id,
        JSON.stringify({ v: FORMAT, offer }),
        seats,
        startMs,
      ]);
      return z.array(z.string()).parse(await run(STOCK, [how, ...rows]));
    },

    async find(route: Route, date: string, untilDate: string): Promise<Offer[]> {
      const found = await run(FIND, [routeOn(route, date), `${routeOn(route, untilDate)}~`]);
      return z
        .array(z.tuple([Listing, z.int()]))
        .parse(found)
        .map(([offer, seatsLeft]) => ({ ...offer, seatsLeft }));
    },

    /** What an earlier attempt at the same call put on hold. */
    async heldFor(caller: string, callId: string): Promise<Quote | undefined> {
      const order = Order.nullable().parse(await run(PEEK, [digest(shelf, caller, callId)]));
      return order ? quoteOf(order) : undefined;
    },

    async hold(wish: { offerId: string; people: number; caller: string; callId: string; name?: string }) {
      const { offerId, people, caller, callId, name } = wish;
      const order = {
        ...{ v: FORMAT, state: "held", stock: offerId, people, caller, name: name?.replace(/\p{Cs}/gu, "") },
        token: digest(shelf, caller, callId),
        owner: digest(caller),
        expiresMs: clock().getTime() + HOLD_MINUTES * 60_000,
      };
      const caps = [config.BOOKING_SEATS_PER_PERSON, config.BOOKING_HOLDS_PER_PERSON];
      const [outcome, held] = Outcome.parse(await run(HOLD, [JSON.stringify(order), ...caps]));
      return { outcome, quote: held && quoteOf(held) };
    },

    /** Resolves only when the booking is on disk. */
    async confirm(token: string, caller: string, callId: string): Promise<Settled> {
      const promise = await durability();
      if (promise === "none") {
        const released = settled(await run(RELEASE, [token, digest(caller)]));
        return released.outcome === "ok" ? { outcome: "unsafe-store" } : released;
      }
      const letters = Array.from({ length: 4 }, () => REFERENCE_LETTERS[randomInt(REFERENCE_LETTERS.length)]).join("");
      const args = [token, digest(caller), digest(callId), shelf === "sample" ? `SAMPLE-${letters}` : letters];
      return settled(await (promise === "always" ? run : runAndSync)(CONFIRM, args));
    },

    release: async (token: string, caller: string) => settled(await run(RELEASE, [token, digest(caller)])),
    cancel: async (reference: string, caller: string) => settled(await run(CANCEL, [digest(caller), reference])),

    /** The caller's coming bookings. */
    async list(caller: string, how: "list" | "forget"): Promise<Booking[]> {
      return z
        .array(Order)
        .parse(await run(LIST, [digest(caller), how]))
        .map(bookingOf);
    },

    /** For the operator: everyone's bookings, with whose they are. */
    async everyBooking() {
      const orders = z.array(Order).parse(await run(EXPORT));
      return orders
        .toSorted((a, b) => a.bookedMs - b.bookedMs)
        .map((order) => ({ ...bookingOf(order), caller: order.caller, name: order.name }));
    },
  };
}

export type Inventory = ReturnType<typeof createInventory>;
