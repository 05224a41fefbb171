import { dateOf, minutesOfRide, ridesOf, startOf } from "../../src/specialists/ticket-offer.ts";
import type { Offer, Shortlist } from "../../src/specialists/tickets.ts";
import type { Language } from "../../src/trip/language.ts";
import type { Money } from "../../src/trip/money.ts";
import { formatDuration, formatMoney } from "../../src/wording/format.ts";
import { ticketWords } from "../../src/wording/tickets.ts";

/** Costs are in multiples of the lowest price: doubling the time is as bad as paying 80% more. */
const COST = { time: 0.8, change: 0.2, smallHours: 0.5, standing: 0.5, unknownPrice: 1.5 };

interface Candidate {
  offer: Offer;
  /** In one currency for all. */
  price?: Money;
  minutes: number;
  changes: number;
  smallHours: boolean;
  when: string;
}

const least = (values: number[]) => values.reduce((a, b) => Math.min(a, b), Infinity);
const minorOf = ({ price }: Candidate) => price?.minor ?? Infinity;
const byTime = (a: Candidate, b: Candidate) => a.when.localeCompare(b.when);
const isSmallHour = (instant: string) => instant.slice(11, 13) < "06";

function candidateOf(offer: Offer, price?: Money): Candidate {
  const rides = ridesOf(offer);
  return {
    offer,
    price,
    minutes: rides.reduce((sum, ride) => sum + minutesOfRide(ride), 0),
    changes: rides.reduce((sum, ride) => sum + ride.changes, 0),
    smallHours: rides.some(({ start, end }) => isSmallHour(start) || isSmallHour(end)),
    when: startOf(offer) ?? `${dateOf(offer)}T24`,
  };
}

/** Best first. Taste in music cannot be ranked, so concerts go by date and then by price. */
function ranked(candidates: Candidate[]): Candidate[] {
  const lowest = least(candidates.map(minorOf));
  const shortest = Math.max(1, least(candidates.map(({ minutes }) => minutes)));
  const costOf = ({ offer, price, minutes, changes, smallHours }: Candidate) =>
    (price ? (price.minor + 1) / (lowest + 1) : COST.unknownPrice) +
    (COST.time * minutes) / shortest +
    COST.change * changes +
    (smallHours ? COST.smallHours : 0) +
    (offer.class === "standing" ? COST.standing : 0);
  return candidates.toSorted((a, b) =>
    a.offer.kind === "concert"
      ? dateOf(a.offer).localeCompare(dateOf(b.offer)) || minorOf(a) - minorOf(b) || byTime(a, b)
      : costOf(a) - costOf(b) || byTime(a, b),
  );
}

/** Says only what is true of the best one among its rivals. */
function reasonFor(best: Candidate, rivals: Candidate[], language: Language): string {
  const words = ticketWords[language];
  if (rivals.length === 0) return words.only;
  const cheaper = rivals.filter((rival) => best.price && minorOf(rival) < minorOf(best));
  const quicker = rivals.filter(({ minutes }) => minutes < best.minutes);
  const isCheapest = best.price && cheaper.length === 0;
  const allPriced = rivals.every(({ price }) => price);
  const cheapestWords = allPriced ? words.cheapest : words.cheapestKnown;
  if (best.offer.kind === "concert") return isCheapest ? cheapestWords : words.soonest;
  if (isCheapest) return allPriced && quicker.length === 0 ? words.cheapestAndQuickest : cheapestWords;

  const [cheapest] = cheaper.toSorted((a, b) => minorOf(a) - minorOf(b) || a.minutes - b.minutes);
  if (best.price && cheapest && cheapest.minutes > best.minutes) {
    const more = formatMoney({ ...best.price, minor: minorOf(best) - minorOf(cheapest) }, language);
    return words.worthIt(more, formatDuration(cheapest.minutes - best.minutes, language));
  }
  if (quicker.length === 0) return words.quickest;
  const tempting = [...cheaper, ...quicker];
  if (tempting.every(({ changes }) => changes > best.changes)) return words.fewerChanges;
  return !best.smallHours && tempting.every(({ smallHours }) => smallHours) ? words.kinderHours : words.balanced;
}

/** The best few, always with the cheapest, the quickest and one that can be booked here. */
export function shortlist(
  offers: Offer[],
  terms: { way: Shortlist["way"]; size: number; language: Language; comparable(price: Money): Money | undefined },
): Shortlist {
  const all = offers.map((offer) => candidateOf(offer, offer.price && terms.comparable(offer.price)));
  // A sample is never set against a real ticket.
  const real = all.filter(({ offer }) => !offer.sample);
  const samples = ranked(all.filter(({ offer }) => offer.sample));
  const [best, ...rivals] = real.length > 0 ? ranked(real) : samples;
  if (!best) return { way: terms.way, offers: [], found: 0 };
  const order = [best, ...rivals];
  const picks = new Set([
    best,
    [...order, ...samples].find(({ offer }) => offer.bookable),
    order.toSorted((a, b) => minorOf(a) - minorOf(b) || 0)[0],
    order.toSorted((a, b) => a.minutes - b.minutes)[0],
    ...rivals,
    ...samples,
  ]);
  const shown = [...picks].flatMap((pick) => pick ?? []).slice(0, terms.size);
  return {
    way: terms.way,
    offers: shown.toSorted(byTime).map(({ offer }) => offer),
    found: offers.length,
    recommended: { offerId: best.offer.id, reason: reasonFor(best, rivals, terms.language) },
  };
}
