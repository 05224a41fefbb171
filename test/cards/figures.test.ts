import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { changeLines } from "../../src/render/cards/change-lines.ts";
import { conflictLines } from "../../src/render/cards/conflict-lines.ts";
import { breakdown } from "../../src/trip/breakdown.ts";
import { money } from "../../src/trip/money.ts";
import { planJson } from "../../src/trip/plan-json.ts";
import { formatDateRange, formatDistance, formatMoney } from "../../src/wording/format.ts";
import { euros, item, madeUp, place, visit } from "./made-up.ts";

const KINDS = [
  { type: "visit", place: place("Sight") },
  { type: "meal", meal: "lunch" },
  { type: "transfer", mode: "taxi", km: 1 },
  { type: "stay", place: place("Inn"), rooms: 1 },
  { type: "journey", mode: "train", from: place("A"), to: place("B") },
];

it("categories, cities and shares each add up to the total exactly", () => {
  const cost = fc.option(fc.record({ minor: fc.nat(1e6), currency: fc.constantFrom("EUR", "JPY", "CNY", "XOF") }));
  const items = fc.array(
    fc.tuple(fc.constantFrom(...KINDS), cost).map(([kind, cost]) => item(kind.type, "09:00-10:00", { ...kind, cost })),
  );
  const days = fc.array(fc.record({ city: fc.constantFrom("Ghent", "Kyoto"), items }), { minLength: 1, maxLength: 4 });
  const request = fc.record({ adults: fc.integer({ min: 1, max: 50 }), currency: fc.constantFrom("EUR", "JPY") });
  const total = (sums) => sums.reduce((all, { minor }) => all + minor, 0);
  fc.assert(
    fc.property(days, request, (days, request) => {
      const { plan } = madeUp(days, { request });
      const figures = breakdown(plan);
      expect(figures.total).toEqual(plan.total);
      for (const parts of [
        figures.categories.map(({ sum }) => sum),
        [...figures.cities.map(({ sum }) => sum), figures.intercity],
        figures.shares.map(({ each, people }) => ({ minor: each.minor * people })),
      ]) {
        expect(total(parts)).toBe(plan.total.minor);
      }
    }),
    { seed: 1, numRuns: 60 },
  );
});

it("JSON has decimal amounts everywhere, and null for an unknown one", () => {
  const castle = place("Castle", { price: euros(12.5), childPrice: euros(0.5) });
  const pins = [{ type: "hotel", name: "Inn", booked: true, cost: money(9000, "JPY") }];
  const { plan } = madeUp(
    [[visit("", "09:00-10:00", { place: castle, cost: euros(12.5) }), visit("Belfry", "10:00-11:00", { cost: null })]],
    { request: { pins } },
  );
  const json = planJson(plan);
  expect(JSON.stringify(json)).not.toContain("minor");
  expect(json.total).toEqual({ amount: 12.5, currency: "EUR", unknown: 1 });
  expect(json.days[0].items).toMatchObject([{ place: { childPrice: { amount: 0.5 } } }, { cost: null }]);
  expect(json.request.pins[0].cost).toEqual({ amount: 9000, currency: "JPY" });
});

it("formats keep yen and yuan apart, and write ranges across months and years", () => {
  for (const language of ["en", "zh"]) {
    expect(formatMoney(money(100, "JPY"), language)).not.toBe(formatMoney(money(100, "CNY"), language));
  }
  expect(formatDateRange("2027-03-29", "2027-04-02", "en")).toBe("29 Mar – 2 Apr 2027");
  expect(formatDateRange("2027-12-30", "2028-01-02", "zh")).toBe("2027年12月30日–2028年1月2日");
  expect([0.98, 12.4].map((km) => formatDistance(km, "en"))).toEqual(["1 km", "12 km"]);
  expect(formatDistance(3.2, "en", "imperial")).toBe("2 mi");
});

describe("changes", () => {
  const sights = (count) =>
    Array.from({ length: count }, (_, day) =>
      [0, 1, 2, 3].map((at) => visit(`S${day}-${at}`, `1${at}:00-1${at}:30`, { cost: euros(1) })),
    );

  it("name every stop that a shorter trip drops", () => {
    const lines = changeLines(madeUp(sights(6)).plan, madeUp(sights(4)).plan, "en");
    expect(lines).toEqual([
      "📅 Dates: 5–10 Apr 2027 → 5–8 Apr 2027",
      "➖ Dropped: S4-0, S4-1, S4-2, S4-3, S5-0, S5-1, S5-2, S5-3",
      "💰 Total: €24 → €16 (−€8)",
    ]);
  });

  it("tell a move from a new time, and say so when nothing changed", () => {
    const before = madeUp([[visit("A", "09:00-10:00"), visit("B", "10:00-11:00")], []]).plan;
    const after = madeUp([[visit("B", "09:00-10:00")], [visit("A", "09:00-10:00")]]).plan;
    expect(changeLines(before, after, "en")).toEqual(["🔀 Moved: A (Day 1 → Day 2)", "🕒 New times: B 09:00"]);
    expect(changeLines(before, before, "en")).toEqual([expect.stringContaining("same as before")]);
  });
});

describe("a conflict", () => {
  const louvre = { kind: "sight", name: "Louvre" };
  const request = {
    ...madeUp([[]]).plan.request,
    include: [louvre],
    budget: { amount: 50, currency: "EUR", per: "person" },
  };

  it("names the wishes, the cheapest price and the change that works", () => {
    const clashes = [{ key: "budget" }, { key: "include", wish: louvre }];
    const remedy = { ...request, budget: { ...request.budget, amount: 80 } };
    expect(conflictLines({ clashes, remedy, cheapest: euros(78) }, request, "en").slice(1)).toEqual([
      "• A budget of €50 a person",
      "• Seeing Louvre",
      "The cheapest trip I found costs €78.",
      "It would work with a budget of €80 a person.",
    ]);
  });

  it("uses the reader's names for places", () => {
    const conflict = {
      clashes: [{ key: "include", wish: louvre, cause: "closed" }],
      remedy: { ...request, include: [] },
    };
    const text = conflictLines(conflict, request, "zh", [{ name: "Louvre", names: { zh: "卢浮宫" } }]).join("\n");
    expect(text).toContain("去卢浮宫：能安排的时段都不开放");
    expect(text).not.toMatch(/[a-z]/i);
  });

  it("does not say whose a private limit is", () => {
    expect(conflictLines({ clashes: [{ key: "limit", owner: "discord:42" }] }, request, "en").join()).not.toContain(
      "42",
    );
  });
});
