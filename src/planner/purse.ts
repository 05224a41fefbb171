import { CATEGORY_OF } from "../trip/breakdown.ts";
import type { Brief } from "../trip/brief.ts";
import { convert, type Money, money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { Day } from "../trip/plan.ts";
import { budgetCeiling, Category, onChildPrices, partySize } from "../trip/request.ts";

/** Sums are minor units of the request's currency. */
export interface Purse {
  /** What a cost adds to the total; undefined where it is unknown. */
  count(cost: Money | null | undefined): number | undefined;
  /** Whether spending on this counts towards `most`. */
  covers(category: Category): boolean;
  /** What some days take of it. */
  spent(days: Day[]): number;
  /** The things on which the days spend more than their own caps allow. */
  overCap(days: Day[]): Category[];
  /** Whether the days keep the traveller's own budget. */
  keepsBudget(days: Day[]): boolean;
  /** A decimal amount in the request's currency. */
  minor(amount: number): number;
  /** Admission or a meal for the whole party. */
  ticket(place: Place): Money | null;
  /** What the plan must stay within: the budget, or the lowest private ceiling. */
  most: number;
}

export function createPurse({ request, rates, limits = [] }: Brief): Purse {
  const count = (cost: Money | null | undefined) => (cost ? convert(cost, request.currency, rates)?.minor : undefined);
  const minor = (amount: number) => money(amount, request.currency).minor;
  const stated = request.budget ? minor(budgetCeiling(request.budget, request)) : Number.POSITIVE_INFINITY;
  const budgeted = Category.options.filter((category) => !request.budgetLeavesOut?.includes(category));
  // A private ceiling is for everything, so beside one a budget that leaves things out is checked on its own.
  const covered = limits.some(({ ceiling }) => ceiling) ? Category.options : budgeted;
  const budget = covered.length === budgeted.length ? stated : Number.POSITIVE_INFINITY;
  const sumOf = (days: Day[], categories: Category[]) =>
    days
      .flatMap(({ items }) => items)
      .reduce((sum, { type, cost }) => sum + (categories.includes(CATEGORY_OF[type]) ? (count(cost) ?? 0) : 0), 0);
  const ceilings = limits.flatMap(({ ceiling }) => count(ceiling) ?? []).map((each) => each * partySize(request));
  return {
    count,
    covers: (category) => covered.includes(category),
    spent: (days) => sumOf(days, covered),
    overCap: (days) =>
      Category.options.filter((category) => {
        const cap = request.spendingCaps?.[category];
        return cap !== undefined && sumOf(days, [category]) > minor(cap);
      }),
    keepsBudget: (days) => sumOf(days, budgeted) <= stated,
    minor,
    ticket({ price, childPrice = price, priceFor }) {
      if (!price || !childPrice) return null;
      if (priceFor) return times(price, Math.ceil(partySize(request) / priceFor));
      const children = onChildPrices(request);
      return { ...price, minor: times(price, partySize(request) - children).minor + times(childPrice, children).minor };
    },
    most: Math.min(budget, ...ceilings),
  };
}
