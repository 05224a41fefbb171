import { describe, expect, test } from "vitest";
import { money } from "../../src/trip/money.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { briefOf, madeUpCity } from "./made-up.ts";
import { clock, conflictOf, planFor, stopNames } from "./outcomes.ts";

const [aria, bora, cala, dori] = ["Aria", "Bora", "Cala", "Dori"].map((name) => madeUpCity(name));
const station = ({ places }) => places.find(({ tags }) => tags.includes("train"));
const train = (service, from, to, start, end, euros) => ({
  service,
  mode: "train",
  fromCity: from.city.name,
  toCity: to.city.name,
  from: station(from),
  to: station(to),
  start: `2027-04-${start}:00+02:00`,
  end: `2027-04-${end}:00+02:00`,
  price: money(euros, "EUR"),
  source: "test",
  standing: "guide",
});
const departures = [
  train("night", bora, aria, "13T03:00", "13T05:00", 35),
  train("morning", bora, aria, "13T08:40", "13T10:40", 40),
  train("late", bora, aria, "13T17:00", "13T19:00", 10),
  train("home", aria, bora, "15T15:00", "15T17:00", 40),
];
const services = (plan) => itemsOf(plan.days, "journey").map(({ service }) => service);

describe("journeys", () => {
  test("come from the timetable at a humane hour, and the last day ends at the station with time to board", () => {
    const plan = planFor(briefOf([aria], { origin: "Bora" }, { departures }));
    expect(services(plan)).toEqual(["morning", "home"]);
    const [transfer] = plan.days[2].items.slice(-2);
    expect(transfer.type).toBe("transfer");
    expect(clock(transfer.end) <= "14:30").toBe(true);
  });

  test("keep to `arriveBy`, and to a pinned departure", () => {
    expect(services(planFor(briefOf([aria], { origin: "Bora", arriveBy: "09:00" }, { departures })))[0]).toBe("night");
    const pinned = planFor(
      briefOf(
        [aria],
        { origin: "Bora", pins: [{ type: "journey", departure: departures[2], booked: true }] },
        { departures },
      ),
    );
    expect(pinned.days[0].items[0]).toMatchObject({ service: "late", pinned: true, paid: true });
  });

  test("are labelled estimates without a timetable, and never drive across the sea", () => {
    const legs = itemsOf(planFor(briefOf([cala], { origin: "Aria" })).days, "journey");
    expect(legs.map(({ mode, estimated, service }) => [mode, estimated, service])).toEqual(
      new Array(2).fill(["flight", true, undefined]),
    );
    expect(conflictOf(briefOf([cala], { origin: "Aria", intercity: ["car", "train"] })).clashes).toEqual([
      { key: "intercity", cause: "no-service" },
    ]);
  });

  test("cross time zones and currencies", () => {
    const plan = planFor(briefOf([dori], { origin: "Aria", days: 5 }));
    const [out] = itemsOf(plan.days, "journey");
    expect([out.start.slice(-6), out.end.slice(-6)]).toEqual(["+02:00", "+09:00"]);
    expect(itemsOf(plan.days, "stay")[0].cost.currency).toBe("JPY");
    expect(Object.keys(plan.rates.perEuro)).toEqual(["EUR", "JPY"]);
  });
});

describe("several cities", () => {
  const order = (plan) => [...new Set(plan.days.map(({ city }) => city))];
  const daysIn = (plan, city) => plan.days.filter((day) => day.city === city).length;

  test("are put in a good order, unless the traveller fixed one", () => {
    expect(order(planFor(briefOf([aria, dori, bora], { days: 7 })))[1]).not.toBe("Dori");
    expect(order(planFor(briefOf([aria, dori, bora], { days: 8, fixedOrder: true })))).toEqual([
      "Aria",
      "Dori",
      "Bora",
    ]);
  });

  test("share the days by what each offers, unless the traveller shared them", () => {
    const cities = [aria, madeUpCity("Bora", { sights: 5 })];
    expect(daysIn(planFor(briefOf(cities, { days: 6 })), "Aria")).toBeGreaterThan(3);
    expect(daysIn(planFor(briefOf(cities, { days: 6, cityDays: { Bora: 4 } })), "Bora")).toBe(4);
  });

  test("are ordered around a ticket for a date, with no meal twice on the moving day", () => {
    const plan = planFor(
      briefOf([aria, bora], {
        days: 4,
        pins: [{ type: "stop", name: "Opera", at: bora.city, date: "2027-04-13", time: "20:00" }],
      }),
    );
    expect(order(plan)).toEqual(["Bora", "Aria"]);
    for (const day of plan.days) expect(itemsOf([day], "meal").length).toBeLessThanOrEqual(3);
  });

  test("past the limits are refused", () => {
    expect(conflictOf(briefOf([aria], { days: 31 })).clashes).toEqual([{ key: "days" }]);
    expect(conflictOf(briefOf([aria], { adults: 51 })).clashes).toEqual([{ key: "adults" }]);
  });
});

describe("what is already booked", () => {
  test("bounds the days, stays put and counts as paid", () => {
    const pins = [
      { type: "arrival", time: "15:10", mode: "flight", booked: true },
      { type: "departure", time: "11:00", mode: "flight", booked: true },
      { type: "hotel", name: "Our flat", at: aria.city, booked: true, cost: money(301, "EUR") },
      {
        type: "stop",
        name: "Opera",
        at: aria.city,
        day: 2,
        time: "20:30",
        minutes: 180,
        booked: true,
        cost: money(90, "EUR"),
      },
    ];
    const { days } = planFor(briefOf([aria], { pins }));
    expect(itemsOf(days, "stay").map(({ place, cost, paid }) => [place.name, cost.minor, paid])).toEqual(
      new Array(2).fill(["Our flat", 15050, true]),
    );
    expect(itemsOf([days[1]], "visit").at(-1)).toMatchObject({
      start: "2027-04-14T20:30:00+02:00",
      paid: true,
      cost: money(90, "EUR"),
    });
    expect(itemsOf([days[1]], "meal").map(({ meal }) => meal)).toContain("dinner");
    expect(stopNames([days[2]])).toEqual([]);
  });

  test("may be a flight in the small hours", () => {
    const pins = [
      { type: "arrival", time: "00:40", mode: "flight" },
      { type: "departure", time: "01:00", mode: "flight" },
    ];
    const plan = planFor(briefOf([aria, bora], { days: 6, pins }));
    expect(stopNames(plan.days.filter(({ city }) => city === "Bora")).length).toBeGreaterThan(3);
  });
});
