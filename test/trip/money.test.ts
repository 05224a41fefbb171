import fc from "fast-check";
import { expect, test } from "vitest";
import { amountOf, convert, money, split } from "../../src/trip/money.ts";

const rates = { date: "2027-01-01", live: false, perEuro: { EUR: 1, JPY: 180 } };
const seeded = { seed: 1, numRuns: 500 };

test("each currency has its own minor unit", () => {
  expect([money(18.5, "EUR"), money(1000, "JPY"), money(1.234, "KWD")].map((sum) => sum.minor)).toEqual([
    1850, 1000, 1234,
  ]);
});

test("an amount survives the way to decimal and back", () => {
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom("EUR", "JPY", "KWD"), (minor, currency) => {
      expect(money(amountOf({ minor, currency }), currency)).toEqual({ minor, currency });
    }),
    seeded,
  );
});

test("a sum with no rate converts to unknown, not to zero", () => {
  expect(convert(money(9000, "JPY"), "EUR", rates)).toEqual(money(50, "EUR"));
  expect(convert(money(10, "GEL"), "EUR", rates)).toBeUndefined();
});

test("the odd unit goes to the first of equal shares", () => {
  expect(split(money(100, "EUR"), [1, 1, 1]).map(amountOf)).toEqual([33.34, 33.33, 33.33]);
  expect(split(money(1000, "JPY"), [1, 1, 1]).map(amountOf)).toEqual([334, 333, 333]);
});

test("shares add up exactly, and each is within a unit of its proportion", () => {
  fc.assert(
    fc.property(
      fc.integer(),
      fc.array(fc.integer({ min: 1, max: 99 }), { minLength: 1, maxLength: 50 }),
      (minor, weights) => {
        const shares = split({ minor, currency: "EUR" }, weights).map((share) => share.minor);
        const whole = weights.reduce((a, b) => a + b);
        expect(shares.reduce((a, b) => a + b, 0)).toBe(minor);
        expect(shares.every((share, at) => Math.abs(share - (minor * weights[at]) / whole) < 1)).toBe(true);
      },
    ),
    seeded,
  );
});
