import { describe, expect, test } from "vitest";
import { timeline } from "../../src/render/timeline.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays } from "../../src/trip/time.ts";
import { townAsSight } from "../../src/world/match-wishes.ts";
import { briefOf, madeUpCity, withSights } from "./made-up.ts";
import { clock, planFor, sight } from "./outcomes.ts";

const [LAT, LON] = [45, 9];

function planWith(sights, city = {}, asked = {}, highC = 20) {
  const town = withSights(madeUpCity("Aria", { sights: 12 }), sights);
  const weather = [0, 1, 2, 3].map((day) => {
    const date = addDays(asked.startDate ?? "2027-04-13", day);
    return { date, basis: "climate", highC, lowC: highC - 8, rainChance: 0, rainMm: 0, source: "made up" };
  });
  const facts = { ...town, city: { ...town.city, ...city }, weather };
  const plan = planFor(briefOf([facts], asked));
  const entries = (language = "en") =>
    plan.days.flatMap((_, day) => timeline({ plan, cities: [facts.city] }, day, language));
  return { ...plan, entries };
}
const visitTo = ({ days }, name) => itemsOf(days, "visit").find(({ place }) => place.name === name);
const around = (plan, name) => {
  const entries = plan.entries();
  const at = entries.findIndex(({ title }) => title === name);
  const isTransfer = ({ item }) => item.type === "transfer";
  return [entries.slice(0, at).findLast(isTransfer), entries.slice(at).find(isTransfer)];
};

describe("a circuit", () => {
  const stops = ["Gate", "Court", "Hall", "Garden"].map((name, at) => ({
    name,
    rank: 0.9,
    minutes: 40,
    lat: LAT + 0.002 * (at % 2),
    lon: LON + 0.002 * at,
  }));

  test.each([[["Gate", "Court", "Hall", "Garden"]], [["Hall", "Gate", "Garden", "Court"]]])(
    "is seen in one go, in the order %s",
    (order) => {
      const days = planWith(stops, { circuits: [order] }).days.map((day) =>
        itemsOf([day], "visit")
          .map(({ place }) => place.name)
          .join(),
      );
      expect(days.filter((day) => day.includes(order.join()))).toHaveLength(1);
    },
  );
});

describe("an approach", () => {
  const island = [
    { name: "Fort", rank: 0.98, lat: LAT + 0.05 },
    { name: "Cove", rank: 0.96, lat: LAT + 0.052 },
  ];
  const ferry = {
    by: { en: "Island ferry", zh: "海岛渡轮" },
    mode: "transit",
    from: { lat: LAT + 0.02, lon: LON },
    to: { lat: LAT + 0.05, lon: LON },
    km: 1,
    minutes: 40,
    fare: 9,
  };

  test("is the way there and back, by name, with its time and fare", () => {
    const plan = planWith(island, { approaches: [ferry] });
    const crossings = plan.entries().filter(({ title }) => title.includes("Island ferry"));
    expect(crossings).toHaveLength(2);
    for (const { item } of crossings) {
      expect(Date.parse(item.end) - Date.parse(item.start)).toBeGreaterThanOrEqual(40 * 60_000);
      expect(item.cost.minor).toBeGreaterThanOrEqual(1800);
    }
    expect(plan.entries("zh").filter(({ title }) => title.includes("海岛渡轮"))).toHaveLength(2);
  });

  test("is taken by those who go by car too", () => {
    const plan = planWith(island, { approaches: [ferry] }, { local: ["walk", "car"] });
    expect(plan.entries().filter(({ title }) => title.includes("Island ferry"))).toHaveLength(2);
  });
});

test("a walk that ends elsewhere is left from its end", () => {
  const exit = { lat: LAT + 0.09, lon: LON };
  const [, away] = around(planWith([{ name: "Cliff path", rank: 0.99, minutes: 120, exit }]), "Cliff path");
  expect(away.item.km).toBeGreaterThan(6);
  expect(away.directions).toContain("origin=45.09000");
});

test("a coach tour is named, carries on between its stops, and reaches a stop on the road sooner", () => {
  const by = { en: "Coach tour" };
  const dayTrips = [{ id: "coast", name: "The Coast", mode: "bus", minutes: 150, fare: 40, by, tour: true }];
  const stops = [
    { name: "Arch", rank: 0.9, lat: LAT - 0.6, dayTrip: "coast" },
    { name: "Stacks", rank: 0.99, lat: LAT - 1.2, dayTrip: "coast" },
  ];
  const plan = planWith(stops, { dayTrips, circuits: [["Arch", "Stacks"]] }, { days: 4 });
  const [[out, between], [, back]] = [around(plan, "Arch"), around(plan, "Stacks")];
  expect([out, between, back].map(({ title }) => title)).toEqual(["Coach tour", "Coach tour", "Coach tour"]);
  expect(between.item.cost.minor).toBe(0);
  const length = ({ item }) => Date.parse(item.end) - Date.parse(item.start);
  expect(length(out)).toBeLessThan(0.7 * length(back));
});

describe("a best hour", () => {
  const fair = { name: "Fair", rank: 0.9, best: "Th 14:00-15:00", tip: { en: "Bring cash." } };

  test("is kept, and the place's tip is shown", () => {
    const plan = planWith([fair]);
    expect(visitTo(plan, "Fair").start).toMatch(/^2027-04-15T(14:|15:00)/);
    expect(plan.entries().find(({ title }) => title === "Fair").tip).toBe("Bring cash.");
  });

  test("that a stay lacks loses the sight only if it is nothing at other times, and is not asked for", () => {
    const onlyThen = { ...fair, tags: ["only-then"] };
    expect(visitTo(planWith([fair], {}, { days: 2 }), "Fair")).toBeDefined();
    expect(visitTo(planWith([onlyThen], {}, { days: 2 }), "Fair")).toBeUndefined();
    expect(visitTo(planWith([onlyThen], {}, { days: 2, include: [sight("Fair")] }), "Fair")).toBeDefined();
  });

  test("keeps a crowded sight off the weekend", () => {
    const plan = planWith([{ name: "Palace", rank: 0.99, tags: ["crowded"] }], {}, { startDate: "2027-04-17" });
    expect(visitTo(plan, "Palace").start).toMatch(/^2027-04-19/);
  });
});

test("dinner comes early before a long show, where the town dines late", () => {
  const opera = { name: "Opera", tags: ["evening"], hours: "20:00-23:00", minutes: 180 };
  const mealHours = { lunch: "13:00-14:30", dinner: "20:00-21:30" };
  const { days } = planWith([opera], { mealHours }, { include: [sight("Opera")] });
  const day = days.find((each) => visitTo({ days: [each] }, "Opera"));
  const dinner = itemsOf([day], "meal").find(({ meal }) => meal === "dinner");
  expect(dinner.onTheWay).toBeUndefined();
  expect(clock(dinner.end) <= "20:00").toBe(true);
});

test("great heat loses no icon in the open, and a beach is not shut by ordinary heat", () => {
  const temple = { name: "Temple", tags: ["outdoor", "early"], hours: "08:30-15:30", minutes: 150, rank: 1 };
  expect(clock(visitTo(planWith([temple], {}, { elderly: true }, 38), "Temple").start) <= "10:00").toBe(true);
  const beach = { name: "Beach", tags: ["outdoor", "beach"], hours: "12:00-16:00", minutes: 120, rank: 0.9 };
  expect(visitTo(planWith([beach], {}, {}, 33), "Beach")).toBeDefined();
});

test("a show with dinner in its ticket is that evening's dinner, at its best hour too", () => {
  const show = { name: "Camp", tags: ["with-meal", "dark"], rank: 0.99, minutes: 150 };
  const day = planWith([show]).days.find((each) => visitTo({ days: [each] }, "Camp"));
  expect(itemsOf([day], "meal").filter(({ onSite }) => onSite)).toMatchObject([{ cost: { minor: 0 } }]);
});

test("the name of a day trip's town means its chief sight", () => {
  const { city, places } = withSights(madeUpCity("Aria"), [
    { name: "The Lake Museum", dayTrip: "lake", rank: 0.4 },
    { name: "Water Castle", dayTrip: "lake", rank: 0.95 },
  ]);
  expect(townAsSight(sight("the lake"), [city], places)).toEqual(sight("Water Castle"));
  expect(townAsSight(sight("The Lake Museum"), [city], places)).toEqual(sight("The Lake Museum"));
});

describe("rests", () => {
  const family = { adults: 2, children: 1, childAges: [2] };

  test("a toddler naps at the hotel while there is a room, and rests on the spot after checking out", () => {
    const { days } = planWith([], { dayTrips: [] }, family);
    const naps = itemsOf(days, "free").filter(({ need }) => need === "nap");
    const [hotel] = itemsOf(days, "stay");
    expect(naps.map(({ place }) => place?.id)).toEqual([hotel.place.id, hotel.place.id]);
    expect(itemsOf(days.slice(-1), "free").filter(({ purpose }) => purpose === "rest")).toHaveLength(1);
    for (const { start } of naps) expect(clock(start) < "15:00").toBe(true);
  });

  test("in bitter cold no long visit in the open follows another without a warm room between", () => {
    const parks = Array.from({ length: 9 }, (_, at) => ({ name: `Ice ${at}`, tags: ["outdoor"], rank: 0.97 }));
    const stops = itemsOf(planWith(parks, {}, {}, -14).days, "visit", "meal", "free");
    const isIce = (item) => item?.type === "visit" && item.place.name.startsWith("Ice");
    expect(stops.filter(({ need }) => need === "warmth")).not.toEqual([]);
    expect(stops.filter((item, at) => isIce(item) && isIce(stops[at + 1]))).toEqual([]);
  });

  test("a great museum is shorter with a small child", () => {
    const museum = { name: "Museum", tags: ["museums"], rank: 0.99, minutes: 180 };
    const { start, end } = visitTo(planWith([museum], {}, { ...family, childAges: [4] }), "Museum");
    expect(Date.parse(end) - Date.parse(start)).toBeLessThanOrEqual(130 * 60_000);
  });
});
