import { describe, expect, test } from "vitest";
import { outdoorSights } from "../../src/trip/outdoors.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { SettledRequest } from "../../src/trip/request.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { briefOf, madeUpCity } from "./made-up.ts";
import { conflictOf, planFor, sight, stopNames } from "./outcomes.ts";

const { briefFor } = atlasBriefs();

describe("a change", () => {
  const asked = { destinations: ["Kyoto"], startDate: "2027-04-12", days: 4 };
  const previous = planFor(briefFor(asked));
  const replan = (change) => planFor(briefFor({ ...asked, ...change }, { previous }));
  const changedDays = ({ days }) =>
    days.flatMap((day, at) => (stopNames([day]).join() === stopNames([previous.days[at]]).join() ? [] : [at]));
  const keptShare = (plan) =>
    stopNames(plan.days).filter((name) => stopNames(previous.days).includes(name)).length / stopNames(plan.days).length;

  test("of nothing moves nothing", () => {
    expect(replan({}).days).toEqual(previous.days);
  });

  test("that drops a sight touches only its day", () => {
    for (const day of [0, 1, 3]) {
      const [{ place }] = itemsOf([previous.days[day]], "visit");
      expect(changedDays(replan({ exclude: [sight(place.name)] }))).toEqual([day]);
    }
  });

  test("that adds a sight leaves most days alone", () => {
    const plan = replan({ include: [sight("Kyoto Railway Museum")] });
    expect(changedDays(plan).length).toBeLessThanOrEqual(2);
  });

  test("to one day's start leaves the other days alone", () => {
    expect(
      changedDays(replan({ dayRules: [{ day: 1, startAt: "11:00" }] })).filter((day) => day !== 0).length,
    ).toBeLessThanOrEqual(1);
  });

  test("of dates or length keeps the hotel and the stops", () => {
    for (const plan of [replan({ startDate: "2027-04-19" }), replan({ days: 3 })]) {
      expect(keptShare(plan)).toBeGreaterThan(0.85);
      expect(itemsOf(plan.days, "stay")[0].place).toEqual(itemsOf(previous.days, "stay")[0].place);
    }
  });

  test("to a smaller budget takes a cheaper hotel and keeps the sights", () => {
    const plan = replan({ budget: { amount: Math.round(0.85 * previous.total.minor), currency: "JPY", per: "trip" } });
    const [before, after] = [previous, plan].map(({ days }) => itemsOf(days, "visit").map(({ place }) => place.name));
    expect(itemsOf(plan.days, "stay")[0].cost.minor).toBeLessThan(itemsOf(previous.days, "stay")[0].cost.minor);
    expect(before.filter((name) => !after.includes(name)).length).toBeLessThanOrEqual(1);
  });

  test("in the forecast moves outdoor sights off the wet day, and leaves past days alone", () => {
    const outdoors = (day) => outdoorSights(day).length;
    const wet = [1, 2, 3].sort((a, b) => outdoors(previous.days[b]) - outdoors(previous.days[a]))[0];
    const brief = briefFor(asked, { previous });
    brief.cities[0].weather = [1, 2, 3].map((day) => ({
      date: previous.days[day].date,
      basis: "forecast",
      highC: 15,
      lowC: 9,
      rainChance: day === wet ? 0.9 : 0.1,
      source: "test",
    }));
    const plan = planFor(brief);
    expect(outdoors(plan.days[wet])).toBeLessThan(outdoors(previous.days[wet]) - 1);
    expect(changedDays(plan)).not.toContain(0);
    expect(keptShare(plan)).toBeGreaterThan(0.7);
  });

  test("of style does change the hotel", () => {
    expect(itemsOf(replan({ budgetLevel: "luxury" }).days, "stay")[0].place.tags).toContain("luxury");
  });
});

describe("when no plan exists", () => {
  const aria = madeUpCity("Aria");

  test("a budget too small gets the cheapest trip and a budget that works", () => {
    const brief = briefOf([aria], { budget: { amount: 20, currency: "EUR", per: "person" } });
    const { clashes, cheapest, remedy } = conflictOf(brief);
    expect(clashes).toEqual([{ key: "budget" }]);
    expect(remedy.budget.per).toBe("person");
    expect(remedy.budget.amount * 200).toBeLessThan(cheapest.minor * 1.2);
    planFor({ ...brief, request: SettledRequest.parse(remedy) });
  });

  test("a must-see that is shut, or unknown, is named with its cause", () => {
    const shut = conflictOf(
      briefFor({
        destinations: ["Paris"],
        startDate: "2027-04-13",
        days: 1,
        include: [sight("Louvre Museum"), sight("Eiffel Tower")],
      }),
    );
    expect(shut.clashes).toEqual([{ key: "include", wish: sight("Louvre Museum"), cause: "closed" }]);
    expect(shut.remedy).toMatchObject({
      startDate: "2027-04-14",
      include: [sight("Louvre Museum"), sight("Eiffel Tower")],
    });
    expect(conflictOf(briefOf([aria], { include: [sight("Atlantis")] })).clashes).toEqual([
      { key: "include", wish: sight("Atlantis"), cause: "not-found" },
    ]);
  });

  test("two tickets for one hour are both named, and the innocent wishes are not", () => {
    const pins = ["Opera", "Match"].map((name) => ({ type: "stop", name, at: aria.city, day: 1, time: "19:00" }));
    const { clashes } = conflictOf(briefOf([aria], { pins, diet: ["vegan"], include: [sight("Aria sight 3")] }));
    expect(clashes.map(({ pin }) => pin?.name).sort()).toEqual(["Match", "Opera"]);
  });

  test("more must-sees than the pace allows are all planned where the hours allow", () => {
    const include = [
      "Pantheon",
      "Trevi Fountain",
      "Spanish Steps",
      "Villa Borghese Gardens",
      "Piazza Navona",
      "Trastevere",
    ].map(sight);
    planFor(briefFor({ destinations: ["Rome"], days: 1, pace: "relaxed", include }));
  });

  test("a trip that is all journey asks for more days", () => {
    const { clashes, remedy } = conflictOf(briefOf([madeUpCity("Dori")], { origin: "Aria", days: 1 }));
    expect(clashes).toEqual([{ key: "days" }]);
    expect(remedy.days).toBeGreaterThan(1);
  });
});

describe("a change to a tour", () => {
  const asked = { destinations: ["Rome", "Florence", "Venice"], days: 10 };
  const previous = planFor(briefFor(asked));

  test("in its first city leaves the others as they were, with the days of moving", () => {
    const plan = planFor(briefFor({ ...asked, dayRules: [{ day: 1, startAt: "11:00" }] }, { previous }));
    const elsewhere = ({ days }) => days.filter(({ city }) => city !== previous.days[0].city);
    expect(plan.days[0]).not.toEqual(previous.days[0]);
    expect(elsewhere(plan)).toEqual(elsewhere(previous));
  });

  test("gives up dear restaurants to keep a new cap on meals", () => {
    const plan = planFor(briefFor({ ...asked, maxMealPerPerson: 15 }, { previous }));
    const bills = itemsOf(plan.days, "meal").flatMap(({ meal, cost }) => (meal === "breakfast" ? [] : cost.minor));
    expect(bills).toHaveLength(2 * asked.days);
    expect(bills.reduce((sum, bill) => sum + bill) / bills.length).toBeLessThanOrEqual(2 * 1500);
  });
});
