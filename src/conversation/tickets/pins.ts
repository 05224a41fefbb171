import { z } from "zod";
import { Conversation } from "../../chat/event.ts";
import { dateOf, departuresOf } from "../../sources/tickets/offer.ts";
import type { Booking } from "../../specialists/orders.ts";
import { Offer } from "../../specialists/tickets.ts";
import { documentKind } from "../../store/document.ts";
import { times } from "../../trip/money.ts";
import { type Pin, partySize } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Talk } from "../talk.ts";
import { currentTrip, loadTrip } from "../trips/store.ts";
import { type Turn, task } from "../turn.ts";

const USUAL_SHOW_MINUTES = 150;

const Pinned = z.object({ conversation: Conversation, tripId: z.string(), offer: Offer });
/** Where a booking was pinned, by its reference: it may be cancelled from another chat. */
const pinnedBookings = documentKind({
  name: "pinned-booking",
  scope: "user",
  version: 1,
  schema: Pinned,
  keepSeconds: 400 * 24 * 3600,
});

function pinsOf(offer: Offer, people: number): Pin[] {
  if (offer.kind !== "concert") return departuresOf(offer).map((departure) => ({ type: "journey", departure }));
  const { title, date, start, at, price, minutes = USUAL_SHOW_MINUTES } = offer;
  const when = start ? { time: start.slice(11, 16) } : { part: "evening" as const };
  return [{ type: "stop", name: title.slice(0, 200), date, ...when, minutes, at, cost: price && times(price, people) }];
}

/** A trip has one journey from one city to another, so a new choice takes the place of the last. */
const slotOf = (pin: Pin): string | undefined => {
  if (pin.type === "journey") return JSON.stringify([pin.departure.fromCity, pin.departure.toCity]);
  return pin.type === "stop" ? pin.name : undefined;
};

/** The trip's origin once the offer is in it, or undefined if the offer has no place in the trip. */
function placeIn({ plan }: Trip, offer: Offer): { origin?: string } | undefined {
  const { origin, destinations, startDate, endDate } = plan.request;
  const date = dateOf(offer);
  if (offer.kind === "concert")
    return plan.days.some((day) => day.date === date && day.city === offer.city) ? {} : undefined;
  const { fromCity, toCity } = offer.ride;
  const [leavesTrip, joinsTrip] = [fromCity, toCity].map((city) => destinations.includes(city));
  if (leavesTrip && joinsTrip) return date > startDate && date <= endDate && !offer.back ? {} : undefined;
  const home = joinsTrip ? fromCity : toCity;
  const isOnItsDay = joinsTrip
    ? date === startDate && (!offer.back || offer.back.start.startsWith(endDate))
    : leavesTrip && date === endDate && !offer.back;
  return isOnItsDay && (origin ?? home) === home ? { origin: home } : undefined;
}

export function createPins(talk: Talk) {
  const withoutPinsLike = (trip: Trip, pins: Pin[]) =>
    (trip.asked.pins ?? []).filter((held) => !pins.some((pin) => slotOf(pin) === slotOf(held)));

  const unpin = task({
    name: "unpin-booking",
    input: Pinned,
    output: z.undefined(),
    async done(turn, _, { tripId, offer }) {
      const trip = await loadTrip(turn, tripId);
      if (!trip?.asked.pins) return;
      const own = pinsOf(offer, 1);
      const isOwn = (held: Pin) =>
        own.some(
          (pin) =>
            slotOf(pin) === slotOf(held) &&
            (pin.type !== "journey" || held.type !== "journey" || pin.departure.start === held.departure.start),
        );
      const pins = trip.asked.pins.filter((held) => !(held.booked && isOwn(held)));
      if (pins.length < trip.asked.pins.length) await talk.replan(turn, trip, { ...trip.asked, pins });
    },
  });

  return {
    tasks: [unpin],

    /** Puts an offer in the current trip if it belongs there. With its booking, if that seats everyone, as booked. */
    async pin(turn: Turn, offer: Offer, booking?: Booking): Promise<"pinned" | "no-trip" | "elsewhere" | "taken"> {
      const trip = await currentTrip(turn);
      if (!trip) return "no-trip";
      const place = placeIn(trip, offer);
      if (!place) return "elsewhere";
      const { startDate, days } = trip.plan.request;
      const people = partySize(trip.plan.request);
      const isBooked = booking && booking.people >= people;
      const added = pinsOf(offer, people).map((pin) => (isBooked ? { ...pin, booked: true } : pin));
      const others = withoutPinsLike(trip, added);
      if (!isBooked && trip.asked.pins?.some((held) => held.booked && !others.includes(held))) return "taken";
      if (isBooked)
        turn.save(pinnedBookings, { conversation: turn.conversation, tripId: trip.id, offer }, booking.reference);
      // Dates that were only assumed must not drift away from the ticket.
      const dates = trip.asked.startDate ? {} : { startDate, days };
      await talk.replan(turn, trip, { ...trip.asked, ...dates, ...place, pins: [...others, ...added] });
      return "pinned";
    },

    async unpin(turn: Turn, { reference }: Booking): Promise<void> {
      const pinned = await turn.load(pinnedBookings, reference);
      if (!pinned) return;
      turn.remove(pinnedBookings, reference);
      turn.start(unpin, pinned, { in: pinned.conversation });
    },
  };
}

export type Pins = ReturnType<typeof createPins>;
