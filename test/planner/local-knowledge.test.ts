import { describe, expect, test } from "vitest";
import { itemsOf } from "../../src/trip/plan.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { clock, planFor, sight } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const daysIn = (city, asked = {}) => planFor(briefFor({ destinations: [city], ...asked })).days;
const tagged = (days, tag) => itemsOf(days, "visit").filter(({ place }) => place.tags.includes(tag));
const minutesOf = ({ start, end }) => (Date.parse(end) - Date.parse(start)) / 60_000;

describe("what suits the party", () => {
  test("a park of thrill rides is for older children", () => {
    const parks = (age) => tagged(daysIn("Osaka", { days: 4, children: 1, childAges: [age] }), "thrills").length;
    expect([2, 10].map(parks)).toEqual([0, 1]);
  });

  test("a grown-up's wish for museums is none for a children's museum", () => {
    const days = daysIn("New York", { days: 8, interests: ["museums"], include: [{ kind: "sight", tag: "museums" }] });
    expect(tagged(days, "for-children")).toEqual([]);
  });

  test("those who come for the nightlife are out late", () => {
    const nights = tagged(daysIn("Berlin", { interests: ["nightlife"] }), "nightlife");
    expect(nights.filter(({ end }) => clock(end) >= "22:30").length).toBeGreaterThanOrEqual(2);
  });

  test("those who come for the beach stay there longer", () => {
    const longest = (asked) =>
      Math.max(
        ...tagged(daysIn("Phuket", asked), "beach")
          .filter(({ place }) => !place.dayTrip)
          .map(minutesOf),
      );
    expect(longest({ interests: ["beach"] })).toBeGreaterThanOrEqual(180);
  });

  test("lovers of museums are not given four in a day", () => {
    for (const day of daysIn("Amsterdam", { days: 4, interests: ["museums"] }))
      expect(tagged([day], "museums").length).toBeLessThanOrEqual(3);
  });
});

describe("meals", () => {
  test("breakfast is had at a morning market, and not before it", () => {
    const pins = [{ type: "stop", name: "Tsukiji Outer Market", day: 2, time: "09:00" }];
    const [, day] = daysIn("Tokyo", { startDate: "2027-05-10", pins });
    expect(itemsOf([day], "meal").filter(({ meal }) => meal === "breakfast")).toMatchObject([{ onSite: true }]);
  });

  test("lunch is well after a late breakfast", () => {
    for (const day of daysIn("Kyoto", { dayRules: [{ startAt: "10:00" }] }))
      expect(clock(itemsOf([day], "meal").find(({ meal }) => meal === "lunch").start) >= "12:30").toBe(true);
  });

  test("a town's most famous dish is eaten", () => {
    const [{ city }] = briefFor({ destinations: ["Xi'an"] }).cities;
    const eaten = itemsOf(daysIn("Xi'an"), "meal").map(({ place }) => place?.id);
    expect(eaten).toContain(city.dishes[0].where[0]);
  });

  test("a family dines in the theme park", () => {
    const days = daysIn("Tokyo", { children: 1, childAges: [8], include: [sight("Tokyo Disneyland")] });
    const { items } = days.find((day) => tagged([day], "theme-park").length > 0);
    const inside = items.slice(
      items.findIndex(({ type }) => type === "visit"),
      items.findLastIndex(({ type }) => type === "transfer"),
    );
    expect(inside.map(({ meal }) => meal)).toContain("dinner");
  });
});

test("those who drive take their own car on a day trip, and pay for its fuel once", () => {
  const rides = (adults) =>
    itemsOf(daysIn("Reykjavik", { adults, local: ["walk", "car"], include: [sight("Gullfoss")] }), "transfer").filter(
      ({ km }) => km > 40,
    );
  expect(new Set(rides(2).map(({ mode }) => mode))).toEqual(new Set(["car"]));
  for (const { cost, km } of rides(4)) expect(cost.minor / km).toBeLessThan(50);
});

describe("journeys", () => {
  const journeysOf = (asked) => {
    const plan = planFor(briefFor({ days: 5, fixedOrder: true, ...asked }));
    return { plan, journeys: itemsOf(plan.days, "journey") };
  };

  test("a famous cruise is the way to the next town, once, and only downstream", () => {
    const { plan, journeys } = journeysOf({ destinations: ["Guilin", "Yangshuo"] });
    expect(journeys.map(({ mode }) => mode)).toEqual(["ferry"]);
    expect(
      [...plan.days.map(({ dayTrip }) => dayTrip), ...plan.omitted.map(({ wish }) => wish.name)].join(),
    ).not.toMatch(/li.river(,|$)/i);
    expect(journeysOf({ destinations: ["Yangshuo", "Guilin"] }).journeys[0].mode).toBe("bus");
  });

  test("late risers get a later train", () => {
    const { journeys } = journeysOf({ destinations: ["Kunming", "Dali"], dayRules: [{ startAt: "10:00" }] });
    expect(clock(journeys[0].start) >= "11:00").toBe(true);
  });
});

test("the party is seated before the curtain", () => {
  const { items } = daysIn("New York", { include: [sight("Broadway show")] }).find(
    (day) => tagged([day], "shows").length > 0,
  );
  const at = items.findIndex(({ place }) => place?.name === "Broadway show");
  expect(minutesOf({ start: items[at - 1].end, end: items[at].start })).toBeGreaterThanOrEqual(15);
  expect(clock(items[at].start)).toMatch(/:[03]0/);
});

test("two adults and two young children share a family room, which costs more", () => {
  const [couple, family] = [{}, { children: 2, childAges: [4, 7] }].map(
    (party) => itemsOf(daysIn("London", { adults: 2, ...party }), "stay")[0],
  );
  expect(family.rooms).toBe(1);
  expect(family.cost.minor / family.place.price.minor).toBeCloseTo(
    (1.4 * couple.cost.minor) / couple.place.price.minor,
  );
});

test("a teenager pays the full price", () => {
  const ticket = (age) => {
    const days = daysIn("Tokyo", { adults: 1, children: 1, childAges: [age], include: [sight("Tokyo Disneyland")] });
    const [{ cost, place }] = tagged(days, "theme-park");
    return cost.minor / place.price.minor;
  };
  expect(ticket(15)).toBe(2);
  expect(ticket(8)).toBeLessThan(2);
});

test("the morning after a midnight out begins late", () => {
  const days = daysIn("Sydney", { startDate: "2027-12-29", days: 5 });
  expect(clock(itemsOf([days[3]], "visit")[0].start) >= "10:00").toBe(true);
});

describe("a tour", () => {
  test("gives a city of long sights its days, at a slow pace too", () => {
    const asked = { destinations: ["Rome", "Florence", "Venice"], days: 10, pace: "relaxed", interests: ["art"] };
    expect(planFor(briefFor(asked)).days.filter(({ city }) => city === "Rome").length).toBeGreaterThanOrEqual(3);
  });

  test("does not call a town left out that it stays in", () => {
    const { omitted } = planFor(briefFor({ destinations: ["Delhi", "Agra", "Jaipur"], days: 7 }));
    expect(omitted.map(({ wish }) => wish.name)).not.toContain("Agra");
  });
});
