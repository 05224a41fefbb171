import type { Departure } from "../trip/journey.ts";
import { split } from "../trip/money.ts";
import type { Offer, Ride } from "./tickets.ts";

export const startOf = (offer: Offer): string | undefined =>
  offer.kind === "concert" ? offer.start : offer.ride.start;

/** The local date on which it begins. */
export const dateOf = (offer: Offer): string => (offer.kind === "concert" ? offer.date : offer.ride.start.slice(0, 10));

export const ridesOf = (offer: Offer): Ride[] =>
  offer.kind === "concert" ? [] : [offer.ride, ...(offer.back ? [offer.back] : [])];

/** Changes when a traveller would have to be somewhere else, or at another time. */
export const whenAndWhere = (offer: Offer): string =>
  offer.kind === "concert"
    ? [offer.start, offer.venue].join()
    : [offer.ride.start, offer.ride.end, offer.ride.from.id, offer.ride.to.id].join();

export const minutesOfRide = ({ start, end }: Ride): number => (Date.parse(end) - Date.parse(start)) / 60_000;

/** As a plan holds it. The two ways of a return ticket share its price. */
export function departuresOf(offer: Offer): Departure[] {
  if (offer.kind === "concert") return [];
  const { kind: mode, price, seatsLeft, url, source, standing } = offer;
  const rides = ridesOf(offer);
  const shares = price && split(price, Array(rides.length).fill(1));
  return rides.map(({ service = source, changes: _, ...ride }, at) => ({
    ...ride,
    service,
    mode,
    price: shares?.[at],
    class: offer.class,
    seatsLeft,
    url,
    source,
    standing,
  }));
}
