import type { Config } from "../src/config.ts";
import { describeOffer } from "../src/sources/tickets/describe-offer.ts";
import type { Call, SpecialistFor } from "../src/specialists/contract.ts";
import {
  type Booking,
  type OrderAnswer,
  type OrderRequest,
  orderTickets,
  type Quote,
  type Refusal,
} from "../src/specialists/orders.ts";
import { dateOf } from "../src/specialists/ticket-offer.ts";
import type { findTickets, Offer, Shortlist } from "../src/specialists/tickets.ts";
import { HOLD_MINUTES, type Inventory, type Settled } from "../src/store/seats/inventory.ts";
import type { Language } from "../src/trip/language.ts";
import { formatMoney } from "../src/wording/format.ts";
import { orderWords } from "../src/wording/orders.ts";
import { ticketWords } from "../src/wording/tickets.ts";

interface Dependencies {
  tickets: SpecialistFor<typeof findTickets>;
  inventories: Record<Inventory["shelf"], Inventory>;
  config: Config;
}

/** Seats that can be booked here come before a better offer from elsewhere. */
function choose({ offers, recommended }: Shortlist): Offer | undefined {
  const merit = ({ bookable, sample, id }: Offer) =>
    (bookable ? (sample ? 2 : 4) : 0) + Number(id === recommended?.offerId);
  return offers.toSorted((a, b) => merit(b) - merit(a))[0];
}

function tell(offer: Offer, language: Language, ...lines: (string | false | undefined)[]): string {
  const notice = offer.sample && ticketWords[language].sampleNotice;
  return [...describeOffer(offer, language), ...lines, notice].filter(Boolean).join("\n");
}

const totalOf = ({ people, total }: Quote | Booking, language: Language) =>
  orderWords[language].total(people, formatMoney(total, language));

export function createOrderAgent({ tickets, inventories, config }: Dependencies): SpecialistFor<typeof orderTickets> {
  const shelves = [inventories.sample, inventories.real];

  function refuse(cause: Refusal, language: Language, booking?: Booking): OrderAnswer {
    const caps = { seats: config.BOOKING_SEATS_PER_PERSON, holds: config.BOOKING_HOLDS_PER_PERSON };
    return { status: "refused", cause, booking, message: orderWords[language].refusal(cause, caps) };
  }

  async function quote(request: OrderRequest, call: Call): Promise<OrderAnswer> {
    const { action: _, token: _token, reference: _reference, name, kind, ...search } = request;
    const { language, caller } = call;
    const words = orderWords[language];
    if (!kind) return { status: "needs_input", asks: "kind", message: ticketWords[language].asks.kind };
    // A retry must find its own hold, even where that took the last seats.
    const callId = JSON.stringify([call.id, kind, search]);
    const quoted = (held: Quote): OrderAnswer => {
      const isHalf = Boolean(search.returnDate && !search.offerId);
      const lines = [totalOf(held, language), isHalf && words.oneWayOnly, words.held(HOLD_MINUTES)];
      return { status: "quoted", quote: held, message: tell(held.offer, language, ...lines) };
    };
    const [earlier] = (await Promise.all(shelves.map((shelf) => shelf.heldFor(caller, callId)))).filter(Boolean);
    if (earlier) return quoted(earlier);

    const found = await tickets.run({ ...search, kind }, call);
    if (found.status !== "ok") return found;
    const [offer] = found.lists.flatMap((list) => (list.way === "back" && !search.offerId ? [] : (choose(list) ?? [])));
    if (!offer) return { status: "none", message: ticketWords[language].noneFit(kind), searchUrl: found.searchUrl };

    const wish = { offerId: offer.id, people: search.people ?? 1, caller, callId, name };
    const held = offer.bookable ? await inventories[offer.sample ? "sample" : "real"].hold(wish) : undefined;
    if (held?.quote) return quoted(held.quote);
    // A remote ticket agent may offer seats that are its own operator's, which are unlisted here.
    if (held && held.outcome !== "ok" && held.outcome !== "unlisted") return refuse(held.outcome, language);
    return {
      status: "outside",
      offer,
      url: offer.url ?? found.searchUrl,
      message: tell(offer, language, words.outside),
    };
  }

  /** Tokens and references do not say which shelf they are from. */
  async function settle(
    unknown: Refusal,
    { language }: Call,
    step: (shelf: Inventory) => Promise<Settled>,
  ): Promise<OrderAnswer> {
    const words = orderWords[language];
    for (const shelf of shelves) {
      const { outcome, booking } = await step(shelf);
      if (outcome === unknown || outcome === "unlisted") continue;
      if (outcome !== "ok") return refuse(outcome, language, booking);
      if (!booking) return { status: "released", message: words.released };
      const lines =
        booking.state === "booked"
          ? [totalOf(booking, language), words.booked(booking.reference), words.noPayment]
          : [words.cancelled(booking.reference)];
      return { status: booking.state, booking, message: tell(booking.offer, language, ...lines) };
    }
    return refuse(unknown, language);
  }

  async function list(how: "list" | "forget", { caller, language }: Call): Promise<OrderAnswer> {
    const all = await Promise.all(shelves.map((shelf) => shelf.list(caller, how)));
    const bookings = all
      .flat()
      .toSorted((a, b) => dateOf(a.offer).localeCompare(dateOf(b.offer)) || a.bookedAt.localeCompare(b.bookedAt));
    const each = bookings.map((booking) => {
      const change = booking.change && orderWords[language].change[booking.change];
      return tell(booking.offer, language, `${booking.reference}: ${totalOf(booking, language)}`, change);
    });
    return {
      status: "listed",
      bookings,
      message: [orderWords[language].bookings(bookings.length), ...each].join("\n\n"),
    };
  }

  function run(request: OrderRequest, call: Call): Promise<OrderAnswer> {
    const { action, token = "", reference = "" } = request;
    switch (action) {
      case "quote":
        return quote(request, call);
      case "confirm":
        return settle("no-hold", call, (shelf) => shelf.confirm(token, call.caller, call.id));
      case "release":
        return settle("no-hold", call, (shelf) => shelf.release(token, call.caller));
      case "cancel":
        return settle("no-booking", call, (shelf) => shelf.cancel(reference.trim().toUpperCase(), call.caller));
      default:
        return list(action, call);
    }
  }

  return { ...orderTickets, run };
}
