import { convert, type Money, money, split } from "./money.ts";
import type { Item, Plan } from "./plan.ts";
import { budgetCeiling, Category, partySize } from "./request.ts";

export const CATEGORY_OF: Record<Item["type"], Category> = {
  journey: "intercity",
  stay: "stays",
  visit: "sights",
  free: "sights",
  meal: "meals",
  transfer: "local",
};

/** What is known of some items' cost, in the plan's currency, and how many have no price. */
export type Sum = Plan["total"];

export interface Breakdown {
  total: Sum;
  /** Those with something to pay. They add up to the total. */
  categories: { category: Category; sum: Sum }[];
  /** With `intercity`, they add up to the total. */
  cities: { city: string; sum: Sum }[];
  intercity: Sum;
  paid: Money;
  /** The part of the total that no source quoted. */
  estimated: Money;
  unpriced: { dayIndex: number; item: Item }[];
  /** They add up to the total exactly, so two may differ by one minor unit; the larger comes first. */
  shares: { each: Money; people: number }[];
  /** `unsure` while any price is unknown, unless the known ones are already too much. */
  budget?: { ceiling: Money; left: Money; verdict: "within" | "unsure" | "over"; leavesOut?: Category[] };
}

export function isEstimated(item: Item): boolean {
  if (item.paid) return false;
  const place = item.type === "free" || !("place" in item) ? undefined : item.place;
  return Boolean(item.estimated || place?.priceEstimated || place?.standing === "estimated");
}

export function breakdown({ days, request, rates }: Plan): Breakdown {
  const { currency } = request;
  const rows = days.flatMap(({ items, city }, dayIndex) =>
    items.map((item) => ({ item, city, dayIndex, cost: item.cost && convert(item.cost, currency, rates) })),
  );
  const sumOf = (counts: (row: (typeof rows)[number]) => unknown): Sum => {
    const chosen = rows.filter(counts);
    const minor = chosen.reduce((sum, { cost }) => sum + (cost?.minor ?? 0), 0);
    return { minor, currency, unknown: chosen.filter(({ cost }) => !cost).length };
  };
  const total = sumOf(() => true);
  const budgeted = sumOf(({ item }) => !request.budgetLeavesOut?.includes(CATEGORY_OF[item.type]));
  const shares = split(total, Array(partySize(request)).fill(1));
  return {
    total,
    categories: Category.options
      .map((category) => ({
        category,
        sum: sumOf(({ item }) => CATEGORY_OF[item.type] === category),
      }))
      .filter(({ sum }) => sum.minor || sum.unknown),
    cities: [...new Set(days.map((day) => day.city))].map((city) => ({
      city,
      sum: sumOf((row) => row.city === city && row.item.type !== "journey"),
    })),
    intercity: sumOf(({ item }) => item.type === "journey"),
    paid: { minor: sumOf(({ item }) => item.paid).minor, currency },
    estimated: { minor: sumOf(({ item }) => isEstimated(item)).minor, currency },
    unpriced: rows.filter(({ cost }) => !cost).map(({ dayIndex, item }) => ({ dayIndex, item })),
    shares: [...new Set(shares.map((share) => share.minor))].map((minor) => ({
      each: { minor, currency },
      people: shares.filter((share) => share.minor === minor).length,
    })),
    budget:
      request.budget &&
      against(money(budgetCeiling(request.budget, request), currency), budgeted, request.budgetLeavesOut),
  };
}

function against(ceiling: Money, total: Sum, leavesOut?: Category[]): Breakdown["budget"] {
  const left = { ...ceiling, minor: ceiling.minor - total.minor };
  const verdict = left.minor < 0 ? "over" : total.unknown ? "unsure" : "within";
  return { ceiling, left, verdict, ...(leavesOut?.length && { leavesOut }) };
}
