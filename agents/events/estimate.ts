import type { Cost, Estimate, EventPlan, Occasion } from "../../src/specialists/events.ts";
import { convert, type Money, money, type Rates, times } from "../../src/trip/money.ts";
import { daysBetween } from "../../src/trip/time.ts";
import type { EventBrief } from "./gather.ts";

type Found = Pick<EventPlan, "flights" | "venues" | "songs">;

type Range = [low: number, high: number];
/** Rules of thumb for one guest, in everyday restaurant meals of the country. */
const IN_MEALS: Record<Occasion, { venue: Range; meal: Range }> = {
  wedding: { venue: [1.5, 5], meal: [4, 9] },
  birthday: { venue: [0.5, 2], meal: [2, 4] },
  party: { venue: [0.5, 2], meal: [2, 4] },
  offsite: { venue: [1, 3], meal: [2, 4] },
};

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

  function addRange(cost: "venue" | "meal"): void {
    const [low, upTo] = IN_MEALS[brief.occasion][cost].map((meals) => {
      const local = usual(to.typical && to.typical.meal * meals);
      const own = local && convert(local, currency, rates);
      return own && { minor: Number(own.minor.toPrecision(2)), currency };
    });
    add(cost, guests, [low]);
    const line = estimate.lines.find((one) => one.cost === cost);
    if (line) line.upTo = upTo;
  }

  if (flights) {
    add("flights", guests, flights.bothWays ? flights.offers.map(({ price }) => price) : []);
    add("rooms", Math.ceil(guests / 2) * daysBetween(arrive, leave), [usual(to.typical?.room)]);
  }
  const price = venues.venues[0]?.price;
  if (price) add("venue", guests, [price]);
  else addRange("venue");
  addRange("meal");
  if (songs) add("playlist", 1, [songs.playlist?.cost]);
  const most = estimate.lines.reduce((sum, { count, each, upTo = each }) => sum + count * upTo.minor, 0);
  return most > estimate.total.minor ? { ...estimate, upTo: { minor: most, currency } } : estimate;
}
