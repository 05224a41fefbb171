import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { continued } from "../../src/actions/details.ts";
import { rebase } from "../../src/actions/edits/rebase.ts";
import { strengthened, trusted, WEIGHT, weighedAt } from "../../src/features/personal/weights.ts";
import { rankCities } from "../../src/features/plan/rank-cities.ts";
import { Interest, Request } from "../../src/trip/request.ts";
import { exactPhrase } from "../../src/understand/phrases.ts";

const seeded = { seed: 7, numRuns: 200 };
const sight = (name) => ({ kind: "sight", name });
const DAY_MS = 86_400_000;

describe("making a change on a trip that has moved on", () => {
  const requests = fc.record(
    {
      adults: fc.integer({ min: 1, max: 3 }),
      pace: fc.constantFrom("relaxed", "packed"),
      interests: fc.subarray(Interest.options.slice(0, 4)),
      include: fc.subarray(["a", "b", "c"].map(sight)),
      stay: fc.record({ rooms: fc.integer({ min: 1, max: 2 }), beds: fc.integer({ min: 1, max: 2 }) }),
    },
    { requiredKeys: [], noNullPrototype: true },
  );

  it("keeps all that either side changed, and the later where both did", () => {
    fc.assert(
      fc.property(requests, requests, requests, (base, mine, theirs) => {
        const merged = Request.parse(rebase(base, mine, theirs));
        for (const key of ["adults", "pace"]) expect(merged[key]).toBe((mine[key] === base[key] ? theirs : mine)[key]);
        for (const interest of Interest.options) {
          const [was, my, their, now] = [base, mine, theirs, merged].map((one) => !!one.interests?.includes(interest));
          expect(now).toBe(my === was ? their : my);
        }
      }),
      seeded,
    );
  });

  it("joins a new length with a new start, and leaves no end that contradicts them", () => {
    const base = { startDate: "2027-04-12", endDate: "2027-04-14", days: 3 };
    const longer = { ...base, endDate: "2027-04-15", days: 4 };
    const later = { ...base, startDate: "2027-05-01", endDate: "2027-05-03" };
    expect(rebase(base, longer, later)).toEqual({ startDate: "2027-05-01", days: 4 });
    expect(rebase(base, later, longer)).toEqual({ startDate: "2027-05-01", days: 4 });
  });

  it("lets the later of adding and dropping one stop win", () => {
    const merged = rebase({}, { exclude: [sight("a")] }, { include: [sight("a"), sight("b")] });
    expect(merged).toEqual({ include: [sight("b")], exclude: [sight("a")] });
  });
});

describe("continuing a request", () => {
  const rome = { destinations: ["Rome"], startDate: "2027-04-12", endDate: "2027-04-14", days: 3 };

  it("keeps a trip's length when it moves, and its start when it grows", () => {
    expect(continued(rome, { startDate: "2027-05-01" })).toEqual({
      ...rome,
      startDate: "2027-05-01",
      endDate: undefined,
    });
    expect(continued(rome, { days: 5 })).toEqual({ ...rome, days: 5, endDate: undefined });
  });

  it("leaves one city's sights behind on moving to another", () => {
    const moved = continued({ ...rome, include: [sight("Colosseum")], diet: ["vegan"] }, { destinations: ["Paris"] });
    expect(moved).toEqual({ ...rome, destinations: ["Paris"], diet: ["vegan"] });
  });
});

describe("sentences that are commands", () => {
  it("are told from requests that hold the same words", () => {
    expect(exactPhrase("Show me day two, please!", false)).toEqual({ type: "show", day: 2 });
    expect(exactPhrase("set my home city to New York", false)).toEqual({
      type: "settings",
      name: "home",
      value: "new york",
    });
    for (const text of ["start later on day 2", "day trip", "第二天晚点出发"])
      expect(exactPhrase(text, false)).toBeUndefined();
  });

  it("name a day only by a whole number from 1", () => {
    const sentences = fc.tuple(
      fc.constantFrom("day ", "第"),
      fc.oneof(fc.integer().map(String), fc.string({ unit: "grapheme" })),
      fc.constantFrom("", "天"),
    );
    fc.assert(
      fc.property(sentences, (parts) => {
        expect(String(exactPhrase(parts.join(""), false)?.day ?? 1)).toMatch(/^[1-9]\d*$/);
      }),
      seeded,
    );
  });
});

describe("weights", () => {
  const art = { kind: "like", value: "art" };
  const said = (...facts) => facts.reduce((all, fact) => strengthened(all, fact, WEIGHT.said, 0), []);

  it("grow with repetition and halve in half a year", () => {
    expect(weighedAt(said(art, art), 180 * DAY_MS)[0].weight).toBeCloseTo(1);
    expect(trusted(said(art), 200 * DAY_MS)).toEqual([]);
    expect(trusted(said(art, art), 200 * DAY_MS)).toEqual([art]);
  });

  it("follow a change of mind that is said outright, however old the habit", () => {
    const [relaxed, packed] = ["relaxed", "packed"].map((value) => ({ kind: "pace", value }));
    expect(trusted(said(relaxed, packed), 0)).toEqual([packed]);
    expect(trusted(said(relaxed, relaxed, relaxed, relaxed, packed), 0)).toEqual([packed]);
    expect(trusted(said({ ...art, kind: "dislike" }, { ...art, kind: "dislike" }, art), 0)).toEqual([art]);
  });

  it("never trust a like and its dislike together, nor lose a diet", () => {
    const vegan = { kind: "diet", value: "vegan" };
    const tastes = fc.record({ kind: fc.constantFrom("like", "dislike"), value: fc.constantFrom(...Interest.options) });
    fc.assert(
      fc.property(fc.array(tastes, { maxLength: 60 }), fc.nat(5000), (facts, days) => {
        const values = trusted(said(vegan, ...facts), days * DAY_MS).map(({ value }) => value);
        expect(values).toContain("vegan");
        expect(new Set(values).size).toBe(values.length);
      }),
      seeded,
    );
  });
});

describe("suggesting cities", () => {
  const monthly = (value) => Array(12).fill(value);
  const city = (name, highC, room, lon, knownFor = []) => ({
    ...{ name, country: name, lat: 0, lon, currency: "EUR", knownFor, typical: { meal: 10, room } },
    climate: { highC: monthly(highC), rainDays: monthly(5) },
  });
  const cities = [
    city("Cold", 2, 50, 1),
    city("Near", 26, 50, 5),
    city("Far", 26, 50, 100),
    city("Dear", 26, 900, 6),
    city("Arty", 26, 50, 20, ["art"]),
  ];
  const names = (details, from = cities) =>
    rankCities(from, {
      details: { seeking: { climate: "warm" }, ...details },
      ...{ month: 3, origin: city("Home", 0, 0, 0), rates: { perEuro: { EUR: 1 } }, currency: "EUR" },
    }).map(({ city, misses }) => [city.name, ...misses].join(":"));

  it("weighs climate, distance, interests and budget", () => {
    expect(names({})).toEqual(["Near", "Dear", "Arty", "Far"]);
    expect(names({ interests: ["art"] })[0]).toBe("Arty");
    expect(names({ budget: { amount: 200, per: "day" } })).toEqual(["Near", "Arty", "Dear:budget"]);
  });

  it("marks those that only make up the three", () => {
    expect(names({}, cities.slice(0, 3))).toEqual(["Near", "Far", "Cold:climate"]);
  });
});
