import { z } from "zod";
import { patching } from "../../actions/action.ts";
import { textCard } from "../../chat/card.ts";
import { Conversation } from "../../chat/event.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import type { Booking } from "../../specialists/orders.ts";
import { dateOf, departuresOf } from "../../specialists/ticket-offer.ts";
import type { Offer } from "../../specialists/tickets.ts";
import { documentKind } from "../../store/document.ts";
import { times } from "../../trip/money.ts";
import { Pin, partySize } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatTime } from "../../wording/format.ts";
import { ticketWords } from "../../wording/tickets.ts";
import { organises } from "../trips/access.ts";
import { settle } from "../trips/earlier-versions.ts";
import { currentTrip, loadTrip } from "../trips/store.ts";

const USUAL_SHOW_MINUTES = 150;

const Pinned = z.object({ conversation: Conversation, tripId: z.string(), pins: z.array(Pin) });
/** Where a booking was pinned, by its reference: it may be cancelled from another chat. */
const pinnedBookings = documentKind({
  name: "pinned-booking",
  scope: "user",
  version: 1,
  schema: Pinned,
  keepSeconds: 400 * 24 * 3600,
});

/** None is marked `booked`: to a plan that means paid for, and Caravan takes no payment. */
function pinsOf(offer: Offer, { plan, cities }: Trip): Pin[] {
  const { sample } = offer;
  if (offer.kind !== "concert") return departuresOf(offer).map((departure) => ({ type: "journey", departure, sample }));
  const { title, date, start, price, minutes = USUAL_SHOW_MINUTES } = offer;
  const when = start ? { time: formatTime(start) } : { part: "evening" as const };
  const where = offer.at ?? cities.find(({ name }) => name === offer.city);
  const at = where && { lat: where.lat, lon: where.lon };
  const cost = price && times(price, partySize(plan.request));
  return [{ type: "stop", name: title.slice(0, 200), date, ...when, minutes, at, cost, sample }];
}

/** A trip has one journey from one city to another, so a new choice takes the place of the last. */
function slotOf(pin: Pin): string | undefined {
  if (pin.type === "journey") return JSON.stringify([pin.departure.fromCity, pin.departure.toCity]);
  return pin.type === "stop" ? pin.name : undefined;
}

const whenOf = (pin: Pin) => (pin.type === "journey" ? pin.departure.start : pin.type === "stop" && pin.date);

/** The trip's origin once the offer is in it, or undefined if the offer has no place in the trip. */
function placeIn({ plan }: Trip, offer: Offer): { origin?: string } | undefined {
  const { origin, destinations, startDate, endDate } = plan.request;
  const date = dateOf(offer);
  if (offer.kind === "concert")
    return plan.days.some((day) => day.date === date && day.city === offer.city) ? {} : undefined;
  const { ride, back } = offer;
  const [leavesTrip, joinsTrip] = [ride.fromCity, ride.toCity].map((city) => destinations.includes(city));
  if (leavesTrip && joinsTrip) return date > startDate && date <= endDate && !back ? {} : undefined;
  const home = joinsTrip ? ride.fromCity : ride.toCity;
  const isWayOut = joinsTrip && date === startDate && (!back || back.start.startsWith(endDate));
  const isWayHome = leavesTrip && date === endDate && !back;
  return (isWayOut || isWayHome) && (origin ?? home) === home ? { origin: home } : undefined;
}

export const unpinning = task({
  name: "unpin-booking",
  input: Pinned,
  output: z.undefined(),
  async done(turn, _, { tripId, pins: gone }) {
    const trip = await loadTrip(turn, tripId);
    const held = trip?.asked.pins ?? [];
    const kept = held.filter((pin) => !gone.some((own) => slotOf(own) === slotOf(pin) && whenOf(own) === whenOf(pin)));
    if (trip) await settle(turn, trip, { cancelled: gone });
    if (trip && kept.length < held.length) turn.submit(patching(trip, { pins: kept }));
  },
});

/** Puts an offer in the current trip if it belongs there. `reference` is that of its booking. */
export async function pinOffer(
  turn: Turn,
  offer: Offer,
  reference?: string,
): Promise<"pinned" | "elsewhere" | undefined> {
  const trip = await currentTrip(turn);
  if (!trip) return undefined;
  const place = placeIn(trip, offer);
  if (!place) return "elsewhere";
  const added = pinsOf(offer, trip);
  const others = (trip.asked.pins ?? []).filter((held) => !added.some((pin) => slotOf(pin) === slotOf(held)));
  if (reference)
    turn.save(pinnedBookings, { conversation: turn.conversation, tripId: trip.id, pins: added }, reference);
  if (offer.kind === "concert" && !offer.at) {
    turn.reply(textCard(ticketWords[turn.language].unplacedVenue(offer.venue ?? offer.title)));
  }
  // Dates that were only assumed must not drift away from the ticket.
  const { startDate, days } = trip.plan.request;
  const dates = trip.asked.startDate ? {} : { startDate, days };
  turn.submit(patching(trip, { ...dates, ...place, pins: [...others, ...added] }));
  // For anyone else it becomes a proposal, which speaks for itself.
  return (await organises(turn, trip)) ? "pinned" : undefined;
}

export async function unpinBooking(turn: Turn, reference: string): Promise<void> {
  const pinned = await turn.load(pinnedBookings, reference);
  if (!pinned) return;
  turn.remove(pinnedBookings, reference);
  turn.start(unpinning, pinned, { in: pinned.conversation });
}

/** Keeps a trip true to a booking that has been moved or withdrawn. */
export async function followBooking(turn: Turn, { reference, offer, change }: Booking): Promise<void> {
  const pinned = await turn.load(pinnedBookings, reference);
  const isMovable = pinned && change !== "withdrawn" && pinned.tripId === (await currentTrip(turn))?.id;
  await (isMovable ? pinOffer(turn, offer, reference) : unpinBooking(turn, reference));
}
