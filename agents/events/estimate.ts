import type { Cost, Estimate, EventPlan } from "../../src/specialists/events.ts";
import { convert, type Money, money, type Rates, times } from "../../src/trip/money.ts";
import { daysBetween } from "../../src/trip/time.ts";
import type { EventBrief } from "./gather.ts";

type Found = Pick<EventPlan, "flights" | "venues" | "songs">;

/** In the guests' own currency. A cost with no known price is named, and never counted as nothing. */
export function estimateCost(brief: EventBrief, { flights, venues, songs }: Found, rates: Rates): Estimate {
  const { guests, to, arrive, leave } = brief;
  const currency = rates.perEuro[brief.from.currency] ? brief.from.currency : to.currency;
  const usual = (amount: number | undefined) => (amount === undefined ? undefined : money(amount, to.currency));
  const estimate: Estimate = { lines: [], unknown: [], total: { minor: 0, currency } };

  function add(cost: Cost, count: number, prices: (Money | undefined)[]): void {
    const known = prices.flatMap((price) => (price && convert(price, currency, rates)) ?? []);
    if (known.length === 0 || known.length < prices.length) return void estimate.unknown.push(cost);
    const each = { minor: known.reduce((sum, { minor }) => sum + minor, 0), currency };
    const sum = times(each, count);
    estimate.lines.push({ cost, count, each, sum });
    estimate.total.minor += sum.minor;
  }

  if (flights) {
    add("flights", guests, flights.bothWays ? flights.offers.map(({ price }) => price) : []);
    add("rooms", Math.ceil(guests / 2) * daysBetween(arrive, leave), [usual(to.typical?.room)]);
  }
  add("venue", guests, [venues.venues[0]?.price]);
  add("meal", guests, [usual(to.typical?.meal)]);
  if (songs) add("playlist", 1, [songs.playlist?.cost]);
  return estimate;
}
