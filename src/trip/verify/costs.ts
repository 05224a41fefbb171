import { CATEGORY_OF } from "../breakdown.ts";
import { amountOf, convert, type Money, money } from "../money.ts";
import { type Item, isMainMeal } from "../plan.ts";
import { budgetCeiling, Category, onChildPrices, partySize } from "../request.ts";
import { nightPrice } from "../rooms.ts";
import type { Entry, Evidence, Fault } from "./check.ts";

function listPrice({ item, place, day }: Entry, { brief, cityOf }: Evidence): Money | null | undefined {
  const { request, departures, cities } = brief;
  const each = (price: Money | undefined, count: number) => (price ? { ...price, minor: price.minor * count } : null);
  if (item.type === "journey" && item.service) {
    const classes = departures.filter(({ service, start }) => service === item.service && start === item.start);
    const fares = classes.map(({ price }) => each(price, partySize(request)));
    return fares.find((fare) => fare?.minor === item.cost?.minor) ?? fares[0];
  }
  if (!place || item.type === "free" || (item.type === "meal" && place.kind === "stay")) return undefined;
  if (item.type === "stay") {
    const city = cities.find((facts) => facts.city.name === cityOf.get(place.id))?.city;
    return each(city ? nightPrice(place, city, day.date, request) : place.price, item.rooms);
  }
  if (place.priceFor) return each(place.price, Math.ceil(partySize(request) / place.priceFor));
  const adults = each(place.price, partySize(request) - onChildPrices(request));
  const children = each(place.childPrice ?? place.price, onChildPrices(request));
  return adults && children && { ...adults, minor: adults.minor + children.minor };
}

export function* prices(evidence: Evidence): Iterable<Fault> {
  const { previous, underway } = evidence.brief;
  const keyOf = (item: Item) => [item.type, "place" in item && item.place?.id, item.cost?.minor].join();
  // A day that is only timed again keeps the prices that it was planned with.
  const kept = new Set(underway?.report ? previous?.days[underway.day]?.items.map(keyOf) : []);
  for (const entry of evidence.entries) {
    const { cost, estimated, pinned, paid, start } = entry.item;
    const expected = pinned || paid || kept.has(keyOf(entry.item)) ? undefined : listPrice(entry, evidence);
    if (expected === undefined || (expected === null && estimated)) continue;
    if (expected?.minor !== cost?.minor || expected?.currency !== cost?.currency) {
      yield { kind: "cost", detail: `the item at ${start} is not at its listed price` };
    }
  }
}

export function* budget({ plan, brief, entries }: Evidence): Iterable<Fault> {
  const { request, rates } = brief;
  const counted = entries.map(({ item }) => ({ item, cost: item.cost && convert(item.cost, request.currency, rates) }));
  const total = counted.reduce((sum, { cost }) => sum + (cost?.minor ?? 0), 0);
  if (plan.total.minor !== total || plan.total.currency !== request.currency) {
    yield { kind: "cost", detail: "the total is not the sum" };
  }
  if (plan.total.unknown !== counted.filter(({ cost }) => !cost).length) {
    yield { kind: "cost", detail: "the unknown prices are miscounted" };
  }
  const spentOn = (categories: Category[] = []) =>
    counted.reduce(
      (sum, { item, cost }) => sum + (categories.includes(CATEGORY_OF[item.type]) ? (cost?.minor ?? 0) : 0),
      0,
    );
  const ceiling = request.budget && money(budgetCeiling(request.budget, request), request.currency);
  if (ceiling && total - spentOn(request.budgetLeavesOut) > ceiling.minor) {
    yield { kind: "budget", detail: "over the budget" };
  }
  for (const category of Category.options) {
    const cap = request.spendingCaps?.[category];
    if (cap && spentOn([category]) > money(cap, request.currency).minor) {
      yield { kind: "budget", detail: `${category} is over its cap` };
    }
  }
  const people = partySize(request);
  for (const { ceiling } of brief.limits ?? []) {
    const most = ceiling && convert(ceiling, request.currency, rates);
    if (most && total > most.minor * people) yield { kind: "budget", detail: "over the budget" };
  }

  const perPerson = (type: "meal" | "stay") =>
    counted.flatMap(({ item, cost }) =>
      item.type === type && cost && !item.paid && (item.type !== "meal" || isMainMeal(item))
        ? [amountOf(cost) / people]
        : [],
    );
  const meals = perPerson("meal");
  if (meals.reduce((sum, price) => sum + price, 0) > (request.maxMealPerPerson ?? Number.NaN) * meals.length + 0.01) {
    yield { kind: "budget", detail: "meals are over their cap" };
  }
  if (perPerson("stay").some((price) => price > (request.stay?.maxPerPersonNight ?? Number.NaN) + 0.01)) {
    yield { kind: "budget", detail: "a stay is over its cap" };
  }
}
