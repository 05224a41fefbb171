import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { readCount, readMoney } from "../../src/understand/values.ts";
import { fieldsOf, reading } from "./support.ts";

describe("money", () => {
  it.each([
    ["paid 18,50 €", 18.5, "EUR"],
    ["budget €2.300", 2300, "EUR"],
    ["1.234,56 eur", 1234.56, "EUR"],
    ["HK$8000", 8000, "HKD"],
    ["₹1,50,000", 150_000, "INR"],
    ["two thousand five hundred dollars", 2500, "USD"],
    ["三千五百块", 3500, "CNY"],
    ["一万五日元", 15_000, "JPY"],
    ["1.5万", 15_000, undefined],
    ["dinner for two 45", 45, undefined],
  ])("reads %s", (text, amount, currency) => {
    const sum = readMoney(text);
    expect([sum?.amount, sum?.currency]).toEqual([amount, currency]);
  });

  it("returns the rest of the text, and settles a shared sign by the likely currency", () => {
    expect(readMoney("Taxi ¥90 to the Bund", "CNY")).toEqual({ amount: 90, currency: "CNY", rest: "Taxi to the Bund" });
  });

  it("reads a sum as any locale prints it", () => {
    const locales = fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN", "es-ES");
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 99_999_999 }), locales, (cents, locale) => {
        const text = new Intl.NumberFormat(locale, { style: "currency", currency: "EUR" }).format(cents / 100);
        expect(readMoney(text)).toMatchObject({ amount: cents / 100, currency: "EUR" });
      }),
      { seed: 2, numRuns: 500 },
    );
  });

  it.each([
    ["madrid a week budget €2.300", { amount: 2300, currency: "EUR", per: "trip" }],
    ["porto 3 nights, budget 600 each", { amount: 600, per: "person" }],
    ["€50 a day each, budapest 4 days", { amount: 50, currency: "EUR", per: "person-day" }],
    ["budget 1500-2000 for 5 days in rome", { amount: 2000, per: "trip" }],
    ["porto 4 nights, €1,200 per couple", { amount: 600, currency: "EUR", per: "person" }],
    ["oslo 3 days 9000 kr", { amount: 9000, currency: "NOK", per: "trip" }],
    ["shanghai 4 days ¥5000", { amount: 5000, currency: "CNY", per: "trip" }],
    ["东京5天，每人1万5", { amount: 15_000, currency: "CNY", per: "person" }],
    ["我一个人去成都玩一天预算1200", { amount: 1200, currency: "CNY", per: "trip" }],
  ])("reads the budget of %s", (text, budget) => {
    expect(reading(text).budget).toEqual(budget);
  });

  it.each([
    ["paris 3 days for 2, hotel under €150 a night", { budget: undefined, stay: { maxPerPersonNight: 75 } }],
    ["vienna 3 days, meals under 25 euros", { budget: undefined, maxMealPerPerson: 25, currency: "EUR" }],
    ["rome 3 days, $900, hotel under €80 a night", { stay: undefined, unread: ["hotel under €80 a night"] }],
  ])("keeps a cap apart from the budget in %s", (text, expected) => {
    expect(fieldsOf(text, expected)).toEqual(expected);
  });
});

describe("counts", () => {
  it.each([
    ["twenty-one", 21],
    ["二十五个", 25],
    ["两三个", undefined],
    ["none", undefined],
  ])("reads %s", (text, count) => {
    expect(readCount(text)).toBe(count);
  });

  it.each([
    ["me n 3 mates, prague", 4, undefined],
    ["my parents and I want to visit rome", 3, undefined],
    ["two couples, porto", 4, undefined],
    ["rome for a family of 4 (kids 7 and 10)", 2, 2],
    ["family of four to london, kids are 8 and 12", 2, 2],
    ["Me, my wife, and our 19 year old son, Tokyo", 3, undefined],
    ["bangkok with our 2 kids", undefined, 2],
    ["rome with friends", undefined, undefined],
    ["visiting my sister in denver", undefined, undefined],
    ["青岛3天，两个大人一个小孩", 2, 1],
    ["带两个孩子和老婆去三亚", 2, 2],
    ["北京 一家三口 孩子6岁", 2, 1],
    ["我和两个朋友想去西安", 3, undefined],
  ])("counts the party in %s", (text, adults, children) => {
    expect(fieldsOf(text, { adults, children })).toEqual({ adults, children });
  });

  it("notes ages", () => {
    expect(reading("seoul, 2 adults and a 3 year old")).toMatchObject({ children: 1, childAges: [3] });
    expect(reading("a couple in our 70s, vienna")).toMatchObject({ adults: 2, elderly: true });
  });
});
