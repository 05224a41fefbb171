import { describe, expect, test } from "vitest";
import { noticeLines } from "../../src/render/cards/notices.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { clock, planFor, sight } from "./outcomes.ts";

const { briefFor } = atlasBriefs();

const planTo = (city, asked, more) => planFor(briefFor({ destinations: [city], ...asked }, more));
const notices = (plan) =>
  noticeLines({ plan, cities: [], assumed: [], unmatched: [], gaps: [], credits: [] }, "en").join("\n");
const lengthOf = ({ start, end }) => (Date.parse(end) - Date.parse(start)) / 60_000;
const meals = (plan, kind) => itemsOf(plan.days, "meal").filter(({ meal }) => meal === kind);
const sightsOn = (day) => itemsOf([day], "visit");
const names = (plan) => itemsOf(plan.days, "visit").map(({ place }) => place.name);

describe("at table", () => {
  test("long dinners last two hours, and quick lunches half of one", () => {
    const plan = planTo("Rome", { leanings: ["long-dinners", "quick-meals"] });
    expect(meals(plan, "dinner").map((meal) => lengthOf(meal) >= 120)).toEqual([true, true, true]);
    expect(meals(plan, "lunch").map(lengthOf)).toEqual([30, 30, 30]);
    expect(notices(plan)).toContain("long dinners, quick meals");
  });

  test("dinner is early where the town dines late, and late where it dines early", () => {
    const hours = (city, leaning) =>
      meals(planTo(city, { leanings: [leaning, "no-day-trips"] }), "dinner").map(({ start }) => clock(start));
    expect(hours("Barcelona", "early-dinners").map((hour) => hour <= "18:30")).toEqual([true, true, true]);
    expect(hours("London", "late-dinners").map((hour) => hour >= "20:30")).toEqual([true, true, true]);
  });
});

test("early nights give way to the one show that was asked for, and cheap meals cost less", () => {
  const plan = planTo("New York", { days: 4, leanings: ["early-nights"], include: [sight("Broadway show")] });
  const bedtimes = itemsOf(plan.days, "stay").map(({ start }) => clock(start));
  expect(names(plan)).toContain("Broadway show");
  expect(bedtimes.filter((time) => time > "20:00").length).toBeLessThanOrEqual(1);
  const bill = (asked) =>
    itemsOf(planTo("Singapore", asked).days, "meal").reduce((sum, { cost }) => sum + cost.minor, 0);
  expect(bill({ leanings: ["cheap-meals"] })).toBeLessThan(0.9 * bill({}));
});

describe("the quieter side", () => {
  test("those who have been before get no icon but the one they name, and none is mourned", () => {
    const plan = planTo("Paris", { days: 4, leanings: ["no-icons"], include: [sight("Musée d'Orsay")] });
    expect(names(plan)).toContain("Musée d'Orsay");
    expect(names(plan).filter((name) => /^Louvre|Eiffel|Versailles|Disney|Arc de/.test(name))).toEqual([]);
    expect(notices(plan)).not.toContain("Left out");
  });

  test("hidden gems come beside the icons", () => {
    const plan = planTo("Rome", { days: 4, leanings: ["hidden-gems"] });
    expect(names(plan)).toEqual(expect.arrayContaining(["Vatican Museums", "Colosseum and Roman Forum"]));
    expect(names(plan)).not.toEqual(names(planTo("Rome", { days: 4 })));
  });

  test("those who hate crowds reach the bridge before them", () => {
    const plan = planTo("Prague", { leanings: ["fewer-crowds"] });
    const bridge = itemsOf(plan.days, "visit").find(({ place }) => place.name === "Charles Bridge");
    expect(clock(bridge.start) <= "09:30").toBe(true);
  });
});

describe("time off", () => {
  test("no day trip is made unless it is named", () => {
    const trips = (asked) => planTo("Lisbon", { days: 6, ...asked }).days.flatMap(({ dayTrip }) => dayTrip ?? []);
    expect(trips({}).length).toBeGreaterThan(0);
    expect(trips({ leanings: ["no-day-trips"] })).toEqual([]);
    expect(trips({ leanings: ["no-day-trips"], include: [sight("Pena Palace")] })).toHaveLength(1);
  });

  test("as many day trips are made as were asked for", () => {
    const trips = (asked) => planTo("Tokyo", asked).days.filter(({ dayTrip }) => dayTrip).length;
    expect([trips({ days: 4, dayTrips: 1 }), trips({ days: 9, dayTrips: 1 })]).toEqual([1, 1]);
  });

  test("lunch comes before a nap at set hours", () => {
    const plan = planTo("Sydney", { children: 1, childAges: [2], busy: [{ from: "13:00", to: "15:00" }] });
    expect(meals(plan, "lunch").map(({ end }) => clock(end) <= "13:00")).toEqual([true, true, true]);
  });

  test("a family that dines in a theme park stays in it until then", () => {
    const asked = { children: 1, childAges: [5], include: [sight("Shanghai Disneyland")] };
    const day = planTo("Shanghai", asked).days.find((each) => /Disney/.test(sightsOn(each)[0]?.place.name));
    expect(itemsOf([day], "free").filter(({ purpose, start }) => !purpose && clock(start) > "12:00")).toEqual([]);
  });

  test("a resort holiday has short days, one outing and a day off", () => {
    const { days } = planTo("Phuket", { days: 6, startDate: "2027-01-22", leanings: ["resort"] });
    expect(days.filter(({ dayTrip }) => dayTrip)).toHaveLength(1);
    expect(days.filter((day) => sightsOn(day).length === 0)).toHaveLength(1);
    expect(Math.max(...days.map((day) => sightsOn(day).length))).toBeLessThanOrEqual(3);
  });

  test("a free day and a free afternoon are kept, named, and outlast another change", () => {
    const asked = { days: 6, freeDays: 1, freeAfternoons: 1 };
    const freeIn = ({ days }) => days.flatMap((day, at) => (sightsOn(day).length === 0 ? at + 1 : []));
    const previous = planTo("London", asked);
    expect(freeIn(previous)).toHaveLength(1);
    expect(notices(previous)).toContain(`Kept free: Day ${freeIn(previous)[0]}`);
    expect(notices(previous)).toContain("Free afternoon: Day");
    const changed = planTo("London", { ...asked, exclude: [sight("British Museum")] }, { previous });
    expect(freeIn(changed)).toEqual(freeIn(previous));
  });

  test("a free day that there is no room for is said so", () => {
    expect(notices(planTo("Rome", { days: 1, freeDays: 1 }))).toContain("no room for a free day");
  });

  test("a long rest is taken at the hotel, never in the street", () => {
    const plan = planTo("Beijing", { days: 5, elderly: true, nap: true });
    const rests = itemsOf(plan.days, "free").filter(({ purpose }) => purpose === "rest");
    expect(rests.filter(({ place, need }) => place && need === "nap").length).toBeGreaterThan(1);
    expect(rests.filter((rest) => !rest.place && lengthOf(rest) > 45)).toEqual([]);
  });
});

test("a family whose children were not counted is asked, and gets nothing for adults alone", () => {
  const plan = planTo("Amsterdam", { tripType: "family" });
  expect(notices(plan)).toContain("How many children");
  expect(itemsOf(plan.days, "visit").filter(({ place }) => place.tags.includes("adults-only"))).toEqual([]);
});

describe("after midnight", () => {
  const visitTo = (plan, name) => itemsOf(plan.days, "visit").find(({ place }) => place.name.includes(name));

  test("a club night runs into the small hours, and the next day starts late", () => {
    const plan = planTo("Berlin", { startDate: "2027-09-17", include: [sight("Tresor")] });
    const club = visitTo(plan, "Tresor");
    expect(clock(club.end) >= "01:00" && clock(club.end) < "03:00").toBe(true);
    const next = plan.days.find(({ date }) => club.end.startsWith(date));
    expect(clock(sightsOn(next)[0].start) >= "11:00").toBe(true);
  });

  test("nobody leaves the New Year fireworks as they begin", () => {
    const plan = planTo("Sydney", { startDate: "2027-12-29", days: 4 });
    expect(visitTo(plan, "fireworks").end).toMatch(/^2028-01-01T00:[123]/);
  });
});
