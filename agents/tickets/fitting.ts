import { meetsClass } from "../../src/sources/tickets/classes.ts";
import type { TicketQuery } from "../../src/sources/tickets/provider.ts";
import { dateOf, ridesOf, startOf } from "../../src/specialists/ticket-offer.ts";
import type { Offer, TicketSearch } from "../../src/specialists/tickets.ts";
import { nameKey } from "../../src/world/fold.ts";

/** Local hours of departure. Evening and night overlap, as they do in speech. */
const IS_IN = {
  morning: (hour: number) => hour >= 5 && hour < 12,
  afternoon: (hour: number) => hour >= 12 && hour < 18,
  evening: (hour: number) => hour >= 17,
  night: (hour: number) => hour >= 20 || hour < 5,
};

const SLOW_CHINESE_TRAIN = /^[KLSTYZ]?\d+$/;

export function fits(offer: Offer, question: TicketQuery, now: Date, timeOfDay?: TicketSearch["timeOfDay"]): boolean {
  const { date, untilDate, people, seatClass, highSpeed, artist } = question;
  const start = startOf(offer);
  // A seller's own search also knows who plays under a festival's name.
  const isOtherArtist =
    artist && offer.kind === "concert" && offer.bookable && !nameKey(offer.title).includes(nameKey(artist));
  return (
    dateOf(offer) >= date &&
    dateOf(offer) <= untilDate &&
    (!start || Date.parse(start) > now.getTime()) &&
    (!start || !timeOfDay || IS_IN[timeOfDay](Number(start.slice(11, 13)))) &&
    (offer.seatsLeft ?? people) >= people &&
    meetsClass(offer.class, seatClass) &&
    !(highSpeed && ridesOf(offer).some(({ service = "" }) => SLOW_CHINESE_TRAIN.test(service))) &&
    !isOtherArtist
  );
}

/** Each train or flight once, in its cheapest class that has a seat to sit on. */
export function oneClassEach(offers: Offer[]): Offer[] {
  const isStanding = (offer: Offer) => Number(offer.class === "standing");
  const minor = (offer: Offer) => offer.price?.minor ?? Number.MAX_SAFE_INTEGER;
  const best = new Map<string, Offer>();
  for (const offer of offers.toSorted((a, b) => isStanding(a) - isStanding(b) || minor(a) - minor(b))) {
    const rides = ridesOf(offer).map(({ service, start }) => [service, start]);
    const key = offer.kind === "concert" ? offer.id : JSON.stringify([offer.source, rides]);
    if (!best.has(key)) best.set(key, offer);
  }
  return [...best.values()];
}
