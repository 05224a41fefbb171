import { describe, expect, test } from "vitest";
import { timeline } from "../../src/render/timeline.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays } from "../../src/trip/time.ts";
import { briefOf, madeUpCity, withSights } from "./made-up.ts";
import { clock, planFor, sight, stopNames } from "./outcomes.ts";

function planWith(sights, asked = {}, highC = 20, town = madeUpCity("Aria")) {
  const weather = [0, 1, 2, 3].map((day) => {
    const date = addDays(asked.startDate ?? "2027-04-13", day);
    return { date, basis: "climate", highC, lowC: highC - 8, rainChance: 0, rainMm: 0, source: "made up" };
  });
  return planFor(briefOf([{ ...withSights(town, sights), weather }], asked));
}
const visitTo = ({ days }, name) => itemsOf(days, "visit").find(({ place }) => place.name === name);
const outdoors = ({ days }) => itemsOf(days, "visit").filter(({ place }) => place.tags.includes("outdoor"));
const parks = Array.from({ length: 8 }, (_, at) => ({
  name: `Park ${at}`,
  tags: ["outdoor"],
  rank: 0.8,
  minutes: 110,
}));

describe("the weather", () => {
  test("in great heat a long visit in the open keeps clear of midday too", () => {
    const ruins = { name: "Ruins", tags: ["outdoor"], rank: 0.99, minutes: 200 };
    const { start, end } = visitTo(planWith([ruins], {}, 41), "Ruins");
    expect(clock(end) <= "12:00" || clock(start) >= "15:00").toBe(true);
  });

  test("those who mind the heat are indoors at midday on a day that others would bear", () => {
    const atMidday = (plan) =>
      outdoors(plan).filter(({ start, end }) => clock(start) < "15:30" && clock(end) > "12:00");
    expect(atMidday(planWith(parks, {}, 30))).not.toEqual([]);
    expect(atMidday(planWith(parks, { minds: ["heat"] }, 30))).toEqual([]);
  });

  test("the heat does not empty a far day trip", () => {
    const town = madeUpCity("Aria");
    town.city.dayTrips[0].minutes = 150;
    const canyon = {
      name: "Canyon",
      tags: ["outdoor"],
      hours: "Mo-Su 09:00-17:00",
      dayTrip: "lake",
      lat: 45.4,
      rank: 0.99,
      minutes: 220,
    };
    expect(visitTo(planWith([canyon], {}, 41, town), "Canyon")).toBeDefined();
  });

  test("deep cold moves much of a stay indoors", () => {
    expect(outdoors(planWith(parks, {}, -10)).length).toBeLessThan(0.7 * outdoors(planWith(parks)).length);
  });

  test("a famous square is seen by daylight, though it is lit at night", () => {
    const square = { name: "Square", tags: ["outdoor", "night"], rank: 0.96 };
    expect(clock(visitTo(planWith([square], { startDate: "2027-12-07" }), "Square").end) < "17:15").toBe(true);
  });

  test("those who mind the altitude have a short first day with no climb", () => {
    const hill = { name: "Hill", tags: ["steep"], rank: 0.99 };
    const { days } = planWith([hill], { minds: ["altitude"] });
    expect(stopNames(days.slice(1))).toContain("Hill");
    expect(itemsOf([days[0]], "visit").length).toBeLessThan(itemsOf([days[1]], "visit").length);
  });
});

describe("the party", () => {
  const toddler = { children: 1, youngest: "toddler" };

  test("the old and the very young are spared a far day trip on a short stay", () => {
    const town = madeUpCity("Aria");
    town.city.dayTrips[0].minutes = 140;
    const tomb = { name: "Tomb", dayTrip: "lake", lat: 45.4, rank: 0.99, minutes: 120 };
    const goes = (asked) => visitTo(planWith([tomb], asked, 20, town), "Tomb") !== undefined;
    expect([{}, { elderly: true }, toddler, { elderly: true, include: [sight("Tomb")] }].map(goes)).toEqual([
      true,
      false,
      false,
      true,
    ]);
  });

  test("a trip for the afternoon leaves the morning to the town", () => {
    const dunes = { name: "Dunes", tags: ["sunset", "outdoor"], dayTrip: "lake", lat: 45.4, rank: 0.99 };
    const town = madeUpCity("Aria");
    town.places = town.places.filter(({ dayTrip }) => !dayTrip);
    const [first, ...rest] = itemsOf(
      planWith([dunes], {}, 20, town).days.filter(({ dayTrip }) => dayTrip),
      "visit",
    );
    expect(first.place.dayTrip).toBeUndefined();
    expect(rest.at(-1).place.name).toBe("Dunes");
  });

  test("a short trip leaves the afternoon to the town", () => {
    const mine = { name: "Mine", dayTrip: "lake", lat: 45.4, rank: 0.99, minutes: 120 };
    const town = madeUpCity("Aria");
    town.places = town.places.filter(({ dayTrip }) => !dayTrip);
    const [first, next] = itemsOf(
      planWith([mine], {}, 20, town).days.filter(({ dayTrip }) => dayTrip),
      "visit",
    );
    expect(first.place.name).toBe("Mine");
    expect(clock(next.start) < "17:00").toBe(true);
  });

  test("a small child leaves a theme park in time to sit down to dinner", () => {
    const park = { name: "Wonderland", tags: ["theme-park"], minutes: 540, hours: "Mo-Su 10:00-21:00" };
    const { days } = planWith([park], { ...toddler, include: [sight("Wonderland")] });
    expect(itemsOf(days, "meal").filter(({ meal, onTheWay }) => meal === "dinner" && !onTheWay)).toHaveLength(3);
    expect(stopNames([days[2]])).not.toContain("Wonderland");
  });

  test("with a toddler, back by seven means dinner too", () => {
    const { days } = planWith([], { ...toddler, dayRules: [{ endBy: "19:00" }] });
    for (const { start } of itemsOf(days, "stay")) expect(clock(start) <= "19:00").toBe(true);
  });

  test("teenagers are not taken to a children's museum", () => {
    const museum = { name: "Play House", tags: ["kids", "for-children"], rank: 0.9 };
    expect(visitTo(planWith([museum], { children: 2 }), "Play House")).toBeDefined();
    expect(visitTo(planWith([museum], { children: 2, youngest: "teenager" }), "Play House")).toBeUndefined();
  });

  test("late risers still see what is quietest at dawn", () => {
    const shrine = { name: "Shrine", tags: ["early"], rank: 0.9 };
    expect(visitTo(planWith([shrine], { dayRules: [{ startAt: "10:30" }] }), "Shrine")).toBeDefined();
  });

  test("a meal with no known place for the diet says how to find one", () => {
    const trip = { plan: planWith([], { diet: ["gluten-free"] }), cities: [madeUpCity("Aria").city] };
    expect(timeline(trip, 0, "en").find(({ item }) => item.meal === "lunch").warning).toContain("fryers");
  });
});
