import { describe, expect, test } from "vitest";
import { Random } from "../../src/planner/search/random.ts";
import { openWindows } from "../../src/trip/hours.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { addDays } from "../../src/trip/time.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor, sight, stopNames } from "./outcomes.ts";

const { briefFor, cities } = atlasBriefs();
const timesOf = (day) => itemsOf([day], "visit", "meal").map(({ place, start, end }) => [place?.id, start, end]);
const visited = (days) => itemsOf(days, "visit").map(({ place }) => place.name);

describe.each(cities.map((city, seed) => ({ city, seed })))("a change in $city", ({ city, seed }) => {
  test("leaves every other day as it was", () => {
    const random = new Random(seed);
    const pick = (list) => list[random.below(list.length)];
    const asked = { destinations: [city], days: 3, startDate: addDays("2027-01-04", random.below(360)) };
    const previous = planFor(briefFor(asked));
    const replan = (change) => planFor(briefFor({ ...asked, ...change }, { previous }));
    const dayOf = (plan, name) => plan.days.findIndex((day) => visited([day]).includes(name));
    const expectSameBut = (plan, ...touched) => {
      const others = ({ days }) => days.filter((_, day) => !touched.includes(day)).map(timesOf);
      expect(others(plan)).toEqual(others(previous));
    };

    const dropped = pick(visited(previous.days));
    const without = replan({ exclude: [sight(dropped)] });
    expectSameBut(without, dayOf(previous, dropped));
    expect(new Set(visited(without.days))).toEqual(new Set(visited(previous.days).filter((name) => name !== dropped)));

    const isOpen = (place) =>
      !place.tags.includes("seasonal") &&
      previous.days.every(({ date }) => openWindows(place.hours, date)?.length !== 0);
    const inTown = briefFor(asked).cities[0].places.filter(
      (place) => place.kind === "sight" && !place.dayTrip && isOpen(place),
    );
    const added = pick(inTown.filter(({ name }) => dayOf(previous, name) < 0))?.name;
    if (added) {
      const plan = replan({ include: [sight(added)] });
      expectSameBut(plan, dayOf(plan, added));
    }

    const moved = pick(inTown.filter(({ name }) => dayOf(previous, name) >= 0)).name;
    const from = dayOf(previous, moved);
    const to = pick([0, 1, 2].filter((day) => day !== from && !previous.days[day].dayTrip));
    if (to !== undefined) expectSameBut(replan({ pins: [{ type: "stop", name: moved, day: to + 1 }] }), from, to);

    const late = random.below(3);
    expectSameBut(replan({ dayRules: [{ day: late + 1, startAt: "11:00" }] }), late);
    expectSameBut(replan({ adults: pick([1, 3, 4, 5, 9]) }));
  });
});

describe("a local change", () => {
  const asked = { destinations: ["Tokyo"], days: 4 };
  const previous = planFor(briefFor(asked));
  const [first, second] = itemsOf([previous.days[1]], "visit").map(({ place }) => sight(place.name));

  test("leaves free time where a stop was dropped, until it is asked to fill it", () => {
    const change = { ...asked, exclude: [first, second] };
    const dropped = planFor(briefFor(change, { previous }));
    expect(timesOf(previous.days[1])).toEqual(
      expect.arrayContaining(timesOf({ items: itemsOf([dropped.days[1]], "visit") })),
    );
    const filled = planFor(briefFor(change, { previous: dropped, fill: [2] }));
    expect(visited([filled.days[1]])).toEqual(expect.arrayContaining(visited([dropped.days[1]])));
    expect(visited([filled.days[1]]).length).toBeGreaterThan(visited([dropped.days[1]]).length);
    expect(filled.days.toSpliced(1, 1).map(timesOf)).toEqual(previous.days.toSpliced(1, 1).map(timesOf));
  });

  test("gives the time of a stop that is moved to one that it pushes out", () => {
    const trip = { destinations: ["Rome"], startDate: "2027-04-13", days: 3 };
    const before = planFor(briefFor(trip));
    const [from, to] = ["Colosseum and Roman Forum", "Pantheon"].map((name) =>
      before.days.findIndex((day) => visited([day]).includes(name)),
    );
    const pins = [{ type: "stop", name: "Colosseum and Roman Forum", day: to + 1, time: "10:00" }];
    const plan = planFor(briefFor({ ...trip, pins }, { previous: before }));
    expect(visited([plan.days[from]]).filter((name) => visited([before.days[to]]).includes(name))).not.toEqual([]);
    expect(from).not.toBe(to);
    const [other] = [0, 1, 2].filter((day) => day !== from && day !== to);
    expect(timesOf(plan.days[other])).toEqual(timesOf(before.days[other]));
  });

  test("replaces a dropped restaurant and nothing else", () => {
    const { place } = itemsOf(previous.days, "meal").find((meal) => meal.place);
    const plan = planFor(briefFor({ ...asked, exclude: [{ kind: "food", name: place.name }] }, { previous }));
    expect(itemsOf(plan.days, "meal")).toHaveLength(itemsOf(previous.days, "meal").length);
    expect(stopNames(previous.days).filter((name) => !stopNames(plan.days).includes(name))).toEqual([place.name]);
  });

  test("to a thrifty plan is as thrifty, and moves nothing else", () => {
    const budget = { amount: 594, currency: "USD", per: "person" };
    const thrifty = { origin: "Las Vegas", destinations: ["Los Angeles"], startDate: "2027-01-19", days: 4, budget };
    const before = planFor(briefFor(thrifty));
    expect(planFor(briefFor(thrifty, { previous: before })).days).toEqual(before.days);
  });

  test("fills one more day and keeps the others", () => {
    const plan = planFor(briefFor({ ...asked, days: 5 }, { previous }));
    expect(plan.days.slice(0, 4).map(timesOf)).toEqual(previous.days.map(timesOf));
    expect(visited([plan.days[4]]).length).toBeGreaterThan(1);
  });
});
