import type { Brief } from "../trip/brief.ts";
import { convert, type Money, money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { budgetCeiling, partySize } from "../trip/request.ts";

/** Sums are minor units of the request's currency. */
export interface Purse {
  /** What a cost adds to the total; undefined where it is unknown. */
  count(cost: Money | null | undefined): number | undefined;
  /** A decimal amount in the request's currency. */
  minor(amount: number): number;
  /** Admission or a meal for the whole party. */
  ticket(place: Place): Money | null;
  /** What the plan aims to stay within, and what it must. They differ by the margin under a private ceiling. */
  aim: number;
  most: number;
}

/** From 4% to 12%, and unrelated to anything that others can see, so that the total does not spell out the ceiling. */
function hiddenMargin(owner: string, ceiling: Money): number {
  let hash = 2166136261;
  for (const letter of `${owner} ${ceiling.minor}`) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619);
  return 0.04 + (0.08 * (hash >>> 0)) / 2 ** 32;
}

export function createPurse({ request, rates, limits = [] }: Brief): Purse {
  const count = (cost: Money | null | undefined) => (cost ? convert(cost, request.currency, rates)?.minor : undefined);
  const minor = (amount: number) => money(amount, request.currency).minor;
  const budget = request.budget ? minor(budgetCeiling(request.budget, request)) : Number.POSITIVE_INFINITY;
  const under = (marginShare: number) =>
    limits.map(({ owner, ceiling }) => {
      const each = count(ceiling);
      if (!ceiling || each === undefined) return budget;
      return Math.floor(each * partySize(request) * (1 - marginShare * hiddenMargin(owner, ceiling)));
    });
  return {
    count,
    minor,
    ticket({ price, childPrice = price }) {
      if (!price || !childPrice) return null;
      return { ...price, minor: times(price, request.adults).minor + times(childPrice, request.children ?? 0).minor };
    },
    aim: Math.min(budget, ...under(1)),
    most: Math.min(budget, ...under(0.25)),
  };
}
