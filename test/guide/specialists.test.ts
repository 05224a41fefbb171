import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { guideChapters } from "../../src/features/guide/chapters.ts";
import { sightsOf } from "../../src/render/describe.ts";
import { openWindows } from "../../src/trip/hours.ts";
import { callIn, openGuide } from "./support.ts";

const { team, ask, read, plan } = openGuide();
const TOPICS = Object.keys(team.guide);
const packed = async (question) => new Map((await ask("packing", question)).items.map((item) => [item.id, item]));

describe("with no model and no network", () => {
  let rome;
  let tour;
  beforeAll(async () => {
    rome = await plan({ destinations: ["Rome"], startDate: "2027-04-12", days: 3, adults: 2, diet: ["vegetarian"] });
    tour = await plan({ destinations: ["Kyoto", "Osaka"], fixedOrder: true, startDate: "2027-04-12", days: 4 });
  });

  it("has an answer on every subject for every city of the atlas, in both languages", async () => {
    for (const [at, { name }] of team.atlas.cities.entries()) {
      for (const topic of TOPICS) {
        const text = await read(topic, { city: name, month: 1 + (at % 12) }, at % 2 ? "zh" : "en");
        expect(text.split("\n").length, `${topic} in ${name}`).toBeGreaterThan(2);
        expect(text).not.toMatch(/undefined|NaN|\[object/);
      }
    }
  });

  it("says so where it knows no such city, no places, or the dates are the wrong way round", async () => {
    expect(await read("weather", { city: "Qwxyzzy" })).toContain("don't know a city called “Qwxyzzy”");
    expect(await read("attractions", { city: "Oslo" })).toContain("no data on places in Oslo");
    expect(await read("weather", { city: "Rome", startDate: "2027-04-02", endDate: "2027-04-01" })).toContain("before");
    expect(await read("weather", { city: "Rome", days: 10_000 })).toContain("first 30 days");
  });

  it("gives each day of a tour its own city's weather, and calls climate no forecast", async () => {
    const { days } = await ask("weather", { city: "Kyoto", plan: tour });
    expect(days.map(({ city, date }) => [city, date])).toEqual(tour.days.map(({ city, date }) => [city, date]));
    expect(await read("weather", { city: "Kyoto", plan: tour })).toContain("not a forecast");
  });

  it("suggests only sights that the plan lacks, and near a day's route only what is open that day", async () => {
    const { best, nearRoute } = await ask("attractions", { city: "Rome", plan: rome });
    const ids = [...best, ...nearRoute].map(({ place }) => place.id).concat(sightsOf(rome.days).map(({ id }) => id));
    expect(new Set(ids).size).toBe(ids.length);
    expect(new Set(nearRoute.map(({ day }) => day))).toEqual(new Set([1, 2, 3]));
    for (const { place, day } of nearRoute) expect(openWindows(place.hours, rome.days[day - 1].date)).not.toEqual([]);
  });

  it("keeps to the traveller's needs and tastes", async () => {
    const traveller = { wheelchair: true, avoid: ["museums"], diet: ["vegan"] };
    const { best } = await ask("attractions", { city: "Paris", traveller });
    expect(best.flatMap(({ place }) => place.tags).filter((tag) => tag === "stairs" || tag === "museums")).toEqual([]);
    const { eateries, dishes } = await ask("food", { city: "Kyoto", traveller });
    expect(dishes.map(({ name }) => name)).toEqual(["Shojin ryori"]);
    for (const { place } of eateries) expect(place.tags).toContain("vegan");
  });

  it("eats more cheaply on a budget", async () => {
    const dearest = async (budgetLevel) => {
      const { eateries, dishes } = await ask("food", { city: "Kyoto", traveller: { budgetLevel } });
      return Math.max(...[...eateries, ...dishes.flatMap(({ at }) => at ?? [])].map(({ place }) => place.price.minor));
    };
    expect(3 * (await dearest("budget"))).toBeLessThan(await dearest("luxury"));
  });

  it("packs for the season, on either side of the equator, and owns up to a guess", async () => {
    expect((await packed({ city: "Beijing", month: 1 })).has("coat")).toBe(true);
    expect((await packed({ city: "Sydney", month: 1 })).has("coat")).toBe(false);
    expect((await packed({ city: "Perth", month: 1 })).has("shirts")).toBe(true);
    const oslo = await read("packing", { city: "Oslo", month: 3 });
    expect(oslo).toMatch(/Warm coat[\s\S]*type C\/F sockets[\s\S]*season and latitude/);
    expect(oslo).not.toContain("°");
  });

  it("packs for the length, the children, the dress codes and the plugs", async () => {
    const family = await packed({
      city: "Rome",
      days: 12,
      traveller: { children: 1, childAges: [1], origin: "London" },
    });
    expect([...family.keys()]).toEqual(expect.arrayContaining(["laundry", "nappies", "adapter", "passport"]));
    expect(family.get("underwear").quantity).toBe(8);
    expect((await packed({ city: "Rome", plan: rome })).get("modest").reason).toMatch(/\w/);
    expect((await packed({ city: "Paris", traveller: { origin: "Berlin" } })).has("adapter")).toBe(false);
  });

  it("offers the plan's own stay and two others, each with a price and a travel time", async () => {
    const { choices, nights } = await ask("stays", { city: "Rome", plan: rome });
    expect([nights, choices.map(({ current }) => current)]).toEqual([2, [true, undefined, undefined]]);
    for (const { place, minutesADay } of choices) expect(place.price.minor * minutesADay).toBeGreaterThan(0);
  });

  it("dates each booking from its visit, and marks those that are due", async () => {
    const soon = await plan({ destinations: ["Rome"], startDate: "2027-03-09", days: 3 });
    const urgency = async (plan) =>
      (await ask("bookahead", { city: "Rome", plan })).bookings.map(({ urgent }) => urgent);
    expect(await urgency(soon)).toContain(true);
    expect(new Set(await urgency(rome))).toEqual(new Set([false]));
  });

  it("gives the PDF a packing list, and food for each city", async () => {
    const chapters = await guideChapters(team.guide)({ plan: tour }, callIn());
    expect(chapters.map(({ heading }) => heading)).toEqual([
      "Packing · Kyoto → Osaka",
      "Food & customs · Kyoto",
      "Food & customs · Osaka",
    ]);
  });

  it("answers any question that its schema allows", async () => {
    const traveller = fc.record(
      { adults: fc.integer({ min: 1, max: 60 }), childAges: fc.array(fc.nat(17)), origin: fc.string({ minLength: 1 }) },
      { requiredKeys: [] },
    );
    const question = fc.record(
      {
        city: fc.constantFrom("Rome", "西安", "Tromsø", "Quito"),
        month: fc.integer({ min: 1, max: 12 }),
        days: fc.integer({ min: 1, max: 90 }),
        traveller,
      },
      { requiredKeys: ["city"] },
    );
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...TOPICS), question, async (topic, asked) => {
        expect(await read(topic, asked)).not.toMatch(/undefined|NaN|Infinity/);
      }),
      { seed: 6, numRuns: 80 },
    );
  });
});
