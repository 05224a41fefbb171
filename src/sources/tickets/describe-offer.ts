import { minutesOfRide, ridesOf } from "../../specialists/ticket-offer.ts";
import type { Offer, Ride } from "../../specialists/tickets.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { daysBetween } from "../../trip/time.ts";
import { formatDate, formatDuration, formatMoney, formatTime } from "../../wording/format.ts";
import { ticketWords } from "../../wording/tickets.ts";

export const dotted = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

function rideLines(ride: Ride, language: Language, withDate: boolean): string[] {
  const days = daysBetween(ride.start.slice(0, 10), ride.end.slice(0, 10));
  const times = `${formatTime(ride.start)}–${formatTime(ride.end)}${days ? ` (${days > 0 ? "+" : ""}${days})` : ""}`;
  return [
    dotted(ride.service, withDate && formatDate(ride.start, language), times),
    dotted(
      `${nameIn(ride.from, language)} → ${nameIn(ride.to, language)}`,
      formatDuration(minutesOfRide(ride), language),
      ticketWords[language].changes(ride.changes),
    ),
  ];
}

/** What the ticket is and what it costs. The first line names it. */
export function describeOffer(offer: Offer, language: Language, { withDate = true } = {}): string[] {
  const words = ticketWords[language];
  const price = offer.price ? formatMoney(offer.price, language) : words.noPrice;
  const terms = dotted(
    offer.class && words.seatClass(offer.class, offer.kind),
    offer.priceVaries ? words.from(price) : price,
    offer.seatsLeft !== undefined && words.seatsLeft(offer.seatsLeft),
    offer.bookable && offer.seatsLeft !== undefined && words.bookableHere,
    offer.sample ? words.sampleTag : offer.standing === "estimated" && words.unconfirmed,
  );
  if (offer.kind !== "concert")
    return [...ridesOf(offer).flatMap((ride) => rideLines(ride, language, withDate)), terms];
  const time = offer.start ? formatTime(offer.start) : words.noTime;
  return [offer.title, dotted(formatDate(offer.date, language), time, offer.venue), terms];
}
