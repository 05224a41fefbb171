import { expect, test } from "vitest";
import { amountOf } from "../../src/trip/money.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { conflictOf, planFor, sight, stopNames } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const trip = { destinations: ["Tokyo", "Kyoto", "Osaka", "Seoul"], days: 8 };
const museum = sight("Tokyo National Museum");

test("a long trip with a budget far too low is told the cheapest cost, and a budget that works", () => {
  const brief = briefFor({ ...trip, budget: { amount: 100, currency: "USD", per: "trip" } });
  const { clashes, cheapest, remedy } = conflictOf(brief);
  expect(clashes).toEqual([{ key: "budget" }]);
  expect(remedy.budget.amount / amountOf(cheapest)).toBeGreaterThan(1);
  expect(remedy.budget.amount / amountOf(cheapest)).toBeLessThan(1.2);
  expect(amountOf(planFor({ ...brief, request: remedy }).total)).toBeLessThanOrEqual(remedy.budget.amount);
});

test("a must-see in one city of several is refused only when the hours rule it out", () => {
  expect(stopNames(planFor(briefFor({ ...trip, include: [museum] })).days)).toContain(museum.name);
  const brief = briefFor({ ...trip, include: [museum], dayRules: [{ startAt: "17:30" }] });
  const { clashes, remedy } = conflictOf(brief);
  expect(clashes).toEqual([{ key: "include", wish: museum }, { key: "dayRules" }]);
  planFor({ ...brief, request: remedy });
});
