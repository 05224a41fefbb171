import { describe, expect, it } from "vitest";
import { budgetCard } from "../../src/render/cards/budget-card.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { progressCard } from "../../src/render/cards/progress-card.ts";
import { summaryCard } from "../../src/render/cards/summary-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import { money } from "../../src/trip/money.ts";
import { euros, item, madeUp, place, visit } from "./made-up.ts";

const summary = (trip, language = "en", units = undefined) => plainText(summaryCard(trip, language, [], units));
const day = (trip, index = 0, language = "en") => plainText(dayCard(trip, index, language, []));
const weather = (basis) => ({
  date: "2027-04-05",
  basis,
  highC: 20,
  lowC: 10,
  sky: "rain",
  rainChance: 0.8,
  source: "test",
});

describe("the summary", () => {
  it("does not call a trip within budget while a price is unknown", () => {
    const request = { adults: 3, budget: { amount: 100, currency: "EUR", per: "trip" } };
    const priced = visit("Castle", "09:00-10:00", { cost: euros(60) });
    const unsure = madeUp([[priced, visit("Belfry", "10:00-11:00", { cost: null })]], { request });
    for (const text of [summary(unsure), plainText(budgetCard(unsure, "en"))]) {
      expect(text).toContain("€60 in all · €20 each");
      expect(text).toContain("1 item with no known price");
      expect(text).not.toMatch(/within|Checked.*budget/i);
    }
    expect(summary(madeUp([[priced]], { request }))).toContain("Within your €100 budget, €40 to spare");
  });

  it("does not call the wishes checked when one was lost", () => {
    const days = [[visit("Castle", "09:00-10:00")]];
    const request = { include: [{ kind: "sight", name: "Castle" }] };
    expect(summary(madeUp(days, { request }))).toMatch(/Checked.*wishes/);
    expect(summary(madeUp(days, { request, unmatched: ["Big Sur"] }))).not.toMatch(/Checked.*wishes/);
  });

  it("owns up to what was assumed, not understood, missing and remembered", () => {
    const trip = madeUp(
      [[visit("Castle", "09:00-10:00", { hoursUnknown: true, place: place("Castle", { standing: "estimated" }) })]],
      {
        assumed: ["startDate", "adults", "currency"],
        unmatched: ["see the moon"],
        gaps: [{ subject: "weather", city: "Ghent" }],
        remembered: ["vegetarian"],
        credits: [{ text: "© OpenStreetMap", url: "https://osm.org/copyright" }],
        story: "Once upon a time.",
      },
    );
    const text = summary(trip);
    for (const part of [
      "5 Apr 2027 · 1 adult",
      "I assumed a start on Mon 5 Apr, 1 adult, a budget in EUR",
      "“see the moon”",
      "Couldn't get: the forecast",
      "vegetarian",
      "fit with approximate hours (unknown for 1 place)",
      "approximate",
      "https://osm.org/copyright",
      "Once upon a time.",
    ]) {
      expect(text).toContain(part);
    }
  });

  it("says how early and where to book, but not for what is already booked", () => {
    const booked = (name, bookDaysAhead) => place(name, { bookDaysAhead, url: "https://www.tickets.example/buy" });
    const text = summary(
      madeUp([
        [
          visit("", "09:00-10:00", { place: booked("Altar", 0) }),
          visit("", "10:00-11:00", { place: booked("Paid", 9), paid: true }),
        ],
        [visit("", "09:00-10:00", { place: booked("Palace", 7) })],
      ]),
    );
    expect(text).toContain(
      "Book ahead\nPalace (Day 2) · Book 7 days ahead · tickets.example [1]\nAltar (Day 1) · Needs a reservation",
    );
    expect(text).not.toContain("Paid (Day 1)");
  });

  it("never passes the climate off as a forecast", () => {
    const usual = madeUp([{ items: [], weather: weather("climate") }]);
    for (const text of [summary(usual), day(usual)]) {
      expect(text).toContain("Usual for April: 10–20°C (not a forecast)");
      expect(text).not.toMatch(/🌧|rain/);
    }
    const forecast = madeUp([{ items: [], weather: weather("forecast") }]);
    expect(summary(forecast, "en", "imperial")).toContain("🌧️68°");
    expect(day(forecast)).toContain("Forecast: rain · 10–20°C · 80% chance of rain");
  });

  it.each([1, 5, 14, 15, 16, 30])("of %i days fits a phone and five rows of buttons", (length) => {
    const cityOf = (index) => ["Ghent", "Kyoto", "Beijing"][Math.floor((index * 3) / length)];
    const trip = madeUp(
      Array.from({ length }, (_, index) => ({ city: cityOf(index), items: [visit(`Sight ${index}`, "09:00-10:00")] })),
    );
    const extra = Array.from({ length: 9 }, (_, index) => ({ label: "More", action: `extra-${index}` }));
    const card = summaryCard(trip, "en", extra);
    expect(plainText(card).split("\n").filter(Boolean).length).toBeLessThanOrEqual(22);
    expect(card.buttons.length).toBeLessThanOrEqual(5);
    expect(Math.max(...card.buttons.map((row) => row.length))).toBeLessThanOrEqual(5);
    expect(card.buttons.flat()).toEqual(expect.arrayContaining(extra));
    if (length <= 15) expect(card.buttons.flat().filter(({ action }) => action === "day")).toHaveLength(length);
  });
});

describe("a day", () => {
  it("gives times, reasons and costs, and marks what is unknown or empty", () => {
    const trip = madeUp([
      [
        visit("", "09:00-10:30", { place: place("Castle", { why: { en: "A moat." } }), cost: euros(12.5) }),
        item("transfer", "10:30-10:42", { mode: "walk", km: 0.82 }),
        visit("Belfry", "10:45-11:30", { cost: null, hoursUnknown: true }),
        item("meal", "13:30-14:30", { meal: "lunch", cost: euros(15), estimated: true }),
      ],
      [],
    ]);
    expect(
      day(trip)
        .split("\n")
        .slice(2, 9)
        .map((line) => line.trim()),
    ).toEqual([
      "09:00 1️⃣ Castle · 1 h 30 min · €12.50",
      "A moat.",
      "🚶 Walk [1] · 12 min · 800 m",
      "10:45 2️⃣ Belfry · 45 min · price unknown",
      "⚠️ Opening hours unknown; check before you go",
      "11:30 ☕ Free time · 2 h",
      "13:30 🍽️ Lunch: your own pick nearby · 1 h · ~€15",
    ]);
    expect(day(trip)).toContain("€27.50 + 1 unpriced");
    expect(day(trip, 1)).toContain("No sights are planned");
  });

  it("tells collecting the bags from dropping them", () => {
    const bags = (times) => item("free", times, { purpose: "bags" });
    const train = item("journey", "11:00-12:00", { mode: "train", from: place("A"), to: place("B") });
    const text = day(madeUp([[bags("09:00-09:15"), visit("Castle", "09:15-10:30"), bags("10:30-10:45"), train]]));
    expect(text).toMatch(/09:00 🧳 Drop your bags.*10:30 🧳 Collect your bags/s);
  });

  it("links to AMap in GCJ-02 within mainland China, starting from last night's hotel", () => {
    const hotel = place("Inn", { kind: "stay", lat: 39.92, lon: 116.41 });
    const gate = place("Tiananmen", { names: { zh: "天安门,广场" }, lat: 39.90733, lon: 116.39122 });
    const trip = madeUp([
      { city: "Beijing", items: [item("stay", "20:00-23:59", { place: hotel, rooms: 1 })] },
      {
        city: "Beijing",
        items: [item("transfer", "09:00-09:20", { mode: "transit", km: 2 }), visit("", "09:20-10:00", { place: gate })],
      },
    ]);
    const url = new URL(/https:\S+/.exec(day(trip, 1))[0]);
    expect(url.host).toBe("uri.amap.com");
    expect(url.searchParams.get("to")).toMatch(/^116\.397\d+,39\.908\d+,天安门 广场$/);
    expect(url.searchParams.get("from")).toMatch(/,Inn$/);
    expect(JSON.stringify(dayCard(trip, 1, "en", []))).not.toContain("google");
  });

  it("offers the whole route only where the link can hold every stop", () => {
    const routeOf = (stops) => {
      const visits = Array.from({ length: stops }, (_, at) =>
        visit("", "09:00-09:00", { place: place(`${at}`, { lat: -33.123456, lon: -170.123456 }) }),
      );
      return dayCard(madeUp([visits]), 0, "en", [])
        .buttons.flat()
        .find(({ url }) => url)?.url;
    };
    expect(routeOf(11).length).toBeLessThanOrEqual(512);
    expect(routeOf(12)).toBeUndefined();
  });
});

it("the budget shows exact shares, each city, what is paid and the rate used", () => {
  const flight = item("journey", "08:00-09:00", {
    mode: "flight",
    from: place("A"),
    to: place("B"),
    cost: euros(40),
    paid: true,
  });
  const trip = madeUp(
    [
      [visit("Castle", "09:00-10:00", { cost: euros(10) })],
      { city: "Kyoto", items: [flight, visit("Temple", "10:00-11:00", { cost: money(9000, "JPY") })] },
    ],
    { request: { adults: 3 } },
  );
  const text = plainText(budgetCard(trip, "en"));
  for (const part of [
    "€33.34 × 1, €33.33 × 2",
    "Ghent €10",
    "Kyoto €50",
    "Between cities €40",
    "paid €40; €60 still",
    "1 EUR = 180 JPY",
  ]) {
    expect(text).toContain(part);
  }
});

it("progress calls a step done only when every city's is", () => {
  const reports = ["Rome", "Paris"].map((city) => ({ step: "places", state: "started", city }));
  const done = (city) => ({ step: "places", state: "done", city, count: 40 });
  expect(plainText(progressCard("Planning", [...reports, done("Rome")], "en"))).toContain("⏳ Finding places");
  expect(plainText(progressCard("Planning", [...reports, done("Rome"), done("Paris")], "en"))).toContain(
    "✅ Finding places · 80",
  );
});

it("plain text carries no terminal controls and no link that is not on the web", () => {
  const text = plainText({ sections: [{ lines: ["\u001b[2JCafé", [{ text: "site", url: "javascript:alert(1)" }]] }] });
  expect(text).toBe(" [2JCafé\nsite");
});
