import { describe, expect, test } from "vitest";
import { settle } from "../../agents/planning/settle.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { calendar } from "../../src/render/calendar.ts";
import { checkedLine, noticeLines } from "../../src/render/cards/notices.ts";
import { timeline } from "../../src/render/timeline.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { SettledRequest } from "../../src/trip/request.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { clock, conflictOf, planFor, sight, stopNames } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const plan = (request, more = {}) => planFor(briefFor(request, more));
const visitTo = ({ days }, name) => itemsOf(days, "visit").find(({ place }) => place.name.includes(name));
const mealsOn = (day) => itemsOf([day], "meal").map(({ meal }) => meal);
const minutesOf = ({ start, end }) => (Date.parse(end) - Date.parse(start)) / 60_000;

function tripFor(request) {
  const brief = briefFor(request);
  const cities = brief.cities.map(({ city }) => city);
  return { id: "t", version: 1, plan: planFor(brief), cities, assumed: [], unmatched: [], gaps: [], credits: [] };
}

describe("no choice made before the search causes a refusal", () => {
  test("a day trip leaves a must-see its one open day", () => {
    const { days } = plan({ destinations: ["Beijing"], days: 2, include: [sight("Forbidden City")] });
    expect(stopNames([days[1]])).toContain("Forbidden City");
  });

  test("the route reaches a city on a day when its must-see is open", () => {
    const include = [sight("Louvre Museum")];
    expect(
      visitTo(plan({ destinations: ["Paris", "London"], startDate: "2027-04-13", days: 2, include }), "Louvre"),
    ).toBeDefined();
  });

  test("a far day trip and a dawn flight get the hours that they need", () => {
    expect(visitTo(plan({ destinations: ["Cusco"], days: 4 }), "Machu Picchu")).toBeDefined();
    const include = [sight("Hot-Air Balloon Flight")];
    const balloon = visitTo(plan({ destinations: ["Goreme"], days: 2, pace: "relaxed", include }), "Balloon");
    expect(clock(balloon.start) < "06:30").toBe(true);
  });
});

describe("a small budget", () => {
  test.each([
    ["Paris", 5, 100, "EUR"],
    ["London", 4, 330, "GBP"],
  ])("in %s gives every day its meals and sights, or names a least sum that does", (city, days, amount, currency) => {
    const brief = briefFor({ destinations: [city], days, adults: 1, budget: { amount, currency, per: "trip" } });
    const request = schedule(brief).status === "ok" ? brief.request : SettledRequest.parse(conflictOf(brief).remedy);
    for (const day of planFor({ ...brief, request }).days) {
      expect(mealsOn(day)).toEqual(expect.arrayContaining(["lunch", "dinner"]));
      expect(itemsOf([day], "visit").length).toBeGreaterThan(1);
    }
  });

  test("saves on the room before the sight that the city is known for", () => {
    const budget = { amount: 3200, currency: "CNY", per: "person" };
    const trip = plan({ destinations: ["Xi'an"], startDate: "2027-10-05", budgetLevel: "luxury", budget });
    expect(visitTo(trip, "Terracotta Army")).toBeDefined();
  });

  test("takes the train, and keeps the pandas", () => {
    const budget = { amount: 1500, currency: "CNY", per: "person" };
    const trip = plan({
      origin: "Xi'an",
      destinations: ["Chengdu"],
      budget,
      include: [{ kind: "sight", tag: "pandas" }],
    });
    expect(itemsOf(trip.days, "journey").map(({ mode }) => mode)).toEqual(["train", "train"]);
    expect(visitTo(trip, "Panda")).toBeDefined();
  });

  test("the verifier catches a day that sits idle through lunch", () => {
    const brief = briefFor({ destinations: ["Rome"], days: 2 });
    const hungry = structuredClone(planFor(brief));
    hungry.days[1].items = hungry.days[1].items.map((item) =>
      item.meal === "lunch" ? { type: "free", start: item.start, end: item.end, cost: item.cost } : item,
    );
    expect(verify(hungry, brief).map(({ kind }) => kind)).toContain("meal");
  });
});

describe("two weeks in Japan", () => {
  const brief = briefFor({ origin: "London", destinations: ["Tokyo", "Kyoto", "Osaka"], days: 14, children: 2 });
  const { days } = planFor(brief);

  test("go to Nara once, and the verifier knows one place under two cities", () => {
    expect(days.filter(({ dayTrip }) => dayTrip === "nara")).toHaveLength(1);
    const twice = structuredClone(planFor(brief));
    const [one, other] = itemsOf(twice.days, "visit");
    [one.place, other.place] = [1, 2].map((at) => brief.cities[at].places.find(({ name }) => name === "Todai-ji"));
    expect(verify(twice, brief)).toContainEqual({ kind: "repeat", detail: "Todai-ji" });
  });

  test("have no theme park on a day with a journey, and an easy first day", () => {
    const moving = days.filter((day) => itemsOf([day], "journey").length > 0);
    expect(itemsOf(moving, "visit").flatMap(({ place }) => place.tags)).not.toContain("theme-park");
    const first = itemsOf([days.find((day) => itemsOf([day], "visit").length > 0)], "visit");
    expect(first.reduce((sum, visit) => sum + minutesOf(visit), 0)).toBeLessThanOrEqual(270);
    expect(clock(first.at(-1).end) <= "19:30").toBe(true);
  });

  test("have a priced breakfast after each night, and meals on the flight", () => {
    for (const [index, day] of days.slice(1).entries()) {
      if (itemsOf([days[index]], "stay").length === 0) continue;
      expect(itemsOf([day], "meal")[0]).toMatchObject({ meal: "breakfast", estimated: true });
    }
    expect(itemsOf([days[0]], "meal").some(({ onTheWay }) => onTheWay)).toBe(true);
  });
});

test("dinner after a day trip is not waited for at the sight", () => {
  const { days } = plan({ destinations: ["Cancun"], startDate: "2027-03-05", days: 6 });
  const { items } = days.find(({ dayTrip }) => dayTrip === "chichen-itza");
  const longRides = items.flatMap((item, at) => (item.type === "transfer" && item.km > 100 ? [at] : []));
  expect(items.findIndex(({ meal }) => meal === "dinner")).toBeGreaterThan(longRides[1]);
});

test("no day trip goes to a town where the party stays anyway", () => {
  const { days } = plan({ destinations: ["Shanghai", "Suzhou"], days: 9 });
  expect(days.map(({ dayTrip }) => dayTrip)).not.toContain("suzhou");
});

describe("the best hour", () => {
  test("Times Square is after dark, and the bamboo grove early", () => {
    const square = visitTo(plan({ destinations: ["New York"], startDate: "2027-10-05", days: 4 }), "Times Square");
    expect(clock(square.start) > "18:30").toBe(true);
    expect(clock(visitTo(plan({ destinations: ["Kyoto"], days: 4 }), "Bamboo").start) < "09:50").toBe(true);
  });

  test.each(["2027-03-10", "2027-10-20"])("Oia is at sunset, which follows the date: %s", (startDate) => {
    const trip = plan({ destinations: ["Santorini"], startDate });
    const { start, end } = visitTo(trip, "Oia");
    const { sunset } = trip.days.find(({ date }) => start.startsWith(date));
    expect([clock(start) < sunset, sunset <= clock(end), sunset > "18:10", sunset < "18:50"]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });
});

describe("the season", () => {
  test.each([
    ["Munich", "2027-09-24", "Oktoberfest", "Oktoberfest"],
    ["Tokyo", "2027-04-01", "Chidorigafuchi", "Cherry blossom"],
    ["Bangkok", "2027-04-13", "Songkran", "Songkran"],
  ])("in %s from %s shapes the plan and the prices, and is told", (city, startDate, place, season) => {
    const trip = tripFor({ destinations: [city], startDate });
    expect(visitTo(trip.plan, place)).toBeDefined();
    expect(noticeLines(trip, "en").join("\n")).toContain(`${season} (usually `);
    const [night] = itemsOf(trip.plan.days, "stay");
    expect(night.cost.minor).toBeGreaterThan(night.place.price.minor);
    expect(visitTo(plan({ destinations: [city], startDate: "2027-06-01" }), place)).toBeUndefined();
  });

  test("nothing is planned on Bali's day of silence", () => {
    const { days } = plan({ destinations: ["Ubud"], startDate: "2027-03-07" });
    expect(days.map((day) => stopNames([day]).length > 0)).toEqual([true, false, true]);
  });

  test("a start that is assumed keeps clear of a national holiday", () => {
    const cities = briefFor({ destinations: ["Guilin"] }).cities.map(({ city }) => city);
    expect(settle({ month: 10, days: 3 }, { cities, today: "2027-01-02" }).request.startDate).toBe("2027-10-08");
  });

  test("a festival out of season cannot be had", () => {
    const { clashes } = conflictOf(briefFor({ destinations: ["Munich"], include: [sight("Oktoberfest")] }));
    expect(clashes).toMatchObject([{ key: "include", cause: "closed" }]);
  });
});

test("ten days in Porto are evenly paced, and a longer stay is told of a second base", () => {
  const { days } = plan({ destinations: ["Porto"], days: 10 });
  const counts = days.filter(({ dayTrip }) => !dayTrip).map((day) => itemsOf([day], "visit").length);
  expect(Math.min(...counts)).toBeGreaterThanOrEqual(2);
  expect(Math.max(...counts) - Math.min(...counts)).toBeLessThanOrEqual(4);
  expect(noticeLines(tripFor({ destinations: ["Porto"], days: 12 }), "en").join()).toContain("A second base");
});

describe("what suits the party", () => {
  test("a place for children is only for those who bring some", () => {
    const { days } = plan({ destinations: ["Bangkok"], days: 9, adults: 1, tripType: "backpacking" });
    expect(itemsOf(days, "visit").flatMap(({ place }) => place.tags)).not.toContain("for-children");
  });

  test("bad knees go to the Great Wall by car, and still see the Forbidden City", () => {
    const trip = plan({ destinations: ["Beijing"], days: 4, elderly: true, fewStairs: true });
    const { items } = trip.days.find(({ dayTrip }) => dayTrip);
    expect(items.find(({ type }) => type === "transfer").stages[0]).toBe("taxi");
    expect(visitTo(trip, "Forbidden City")).toBeDefined();
  });

  test("a dish that is asked for comes once", () => {
    const { days } = plan({ destinations: ["Beijing"], include: [{ kind: "food", tag: "roast-duck" }] });
    expect(itemsOf(days, "meal").filter(({ place }) => place?.tags.includes("roast-duck"))).toHaveLength(1);
  });
});

test("Disneyland, added to a trip, gets the day", () => {
  const asked = { destinations: ["Tokyo"], days: 4 };
  const trip = plan({ ...asked, include: [sight("Tokyo Disneyland")] }, { previous: plan(asked) });
  const { start, place } = visitTo(trip, "Disneyland");
  const { end } = itemsOf(trip.days, "free").find(({ purpose }) => purpose === "resume");
  expect(minutesOf({ start, end })).toBeGreaterThanOrEqual(place.minutes);
});

describe("between neighbours", () => {
  test("Shanghai to Hangzhou is the fast train, from its real stations", () => {
    const [leg] = itemsOf(plan({ origin: "Shanghai", destinations: ["Hangzhou"], days: 2 }).days, "journey");
    expect([leg.mode, leg.from.name, minutesOf(leg)]).toEqual(["train", "Shanghai Hongqiao Railway Station", 55]);
  });

  test("a drive is a day with stops and lunch on the way", () => {
    const trip = tripFor({ destinations: ["Monterey", "Santa Barbara"], fixedOrder: true, days: 4 });
    const day = trip.plan.days.findIndex((each) => itemsOf([each], "journey").length > 0);
    expect(mealsOn(trip.plan.days[day])).toEqual(["breakfast", "lunch", "dinner"]);
    expect(timeline(trip, day, "en").find(({ item }) => item.type === "journey").why).toContain("Bixby Bridge");
  });
});

describe("what is shown", () => {
  const trip = tripFor({ destinations: ["Kyoto"], days: 4, children: 1, childAges: [4], include: [sight("Todai-ji")] });

  test("a day trip's sights are in their own town in the calendar", () => {
    expect(calendar(trip, "en", new Date())).toContain("LOCATION:Todai-ji\\, Nara");
  });

  test("a stay names a hotel, and links to a search for the dates and the party", () => {
    const { why, booking } = timeline(trip, 0, "en").at(-1);
    expect(why).toMatch(/^Such as /);
    expect(booking.site.url).toContain(
      "checkin=2027-04-12&checkout=2027-04-15&group_adults=2&group_children=1&no_rooms=1&age=4",
    );
  });

  test("approximate hours are not called checked", () => {
    expect(checkedLine(trip, "en")).toContain("fit with approximate hours");
  });
});

describe("a sight that is open only late", () => {
  const asked = { destinations: ["Paris"], startDate: "2027-04-13" };
  const include = [sight("Moulin Rouge")];

  test("stretches one day, and is seen whole, in a first plan or added to one", () => {
    for (const more of [{}, { previous: plan(asked) }]) {
      const trip = plan({ ...asked, include }, more);
      expect(minutesOf(visitTo(trip, "Moulin Rouge"))).toBe(visitTo(trip, "Moulin Rouge").place.minutes);
      expect(itemsOf(trip.days, "visit").filter(({ end }) => clock(end) > "22:00")).toHaveLength(1);
    }
  });

  test("gives way to the traveller's own end of the day, but not to a late start", () => {
    const { clashes } = conflictOf(briefFor({ ...asked, include, dayRules: [{ endBy: "21:00" }] }));
    expect(clashes.map(({ key }) => key)).toContain("include");
    expect(visitTo(plan({ ...asked, include, dayRules: [{ startAt: "10:00" }] }), "Moulin Rouge")).toBeDefined();
  });
});

test("a sight that shuts before the day begins starts one day early", () => {
  const brief = briefFor({ destinations: ["Tokyo"], pace: "relaxed", include: [sight("Dawn Auction")] });
  const { places } = brief.cities[0];
  const model = places.find(({ kind }) => kind === "sight");
  places.push({
    ...model,
    id: "auction",
    name: "Dawn Auction",
    names: {},
    aliases: [],
    lat: model.lat + 0.01,
    tags: [],
    hours: "05:30-07:00",
    minutes: 60,
  });
  expect(clock(visitTo(planFor(brief), "Dawn Auction").end) <= "07:00").toBe(true);
});
