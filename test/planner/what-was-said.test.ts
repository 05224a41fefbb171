import { describe, expect, test } from "vitest";
import { publicView } from "../../src/features/share/public-view.ts";
import { checkedLine, noticeLines } from "../../src/render/cards/notices.ts";
import { money } from "../../src/trip/money.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { placesForTaste, timesOfTaste } from "../../src/world/tastes.ts";
import { briefOf, madeUpCity, withSights } from "./made-up.ts";
import { clock, planFor, sight, stopNames } from "./outcomes.ts";

const euros = (amount) => money(amount, "EUR");
const eatery = (name, tags, more = {}) => ({ name, kind: "food", tags, price: euros(20), rank: 0.6, ...more });

function tripWith(places, asked, { seasons, mealHours, sights = 30, foods = 16 } = {}) {
  const made = withSights(madeUpCity("Aria", { sights, foods }), places);
  const town = { ...made, city: { ...made.city, seasons, mealHours } };
  const each = (find) => Object.fromEntries((asked.tastes ?? []).map((taste) => [taste, find(taste)]));
  const brief = briefOf([town], asked, {
    suited: each((taste) => placesForTaste(taste, town.places, [town.city])),
    tasteTimes: each((taste) => timesOfTaste(taste, [town.city])),
  });
  const plan = planFor(brief);
  const trip = { plan, cities: [town.city], assumed: [], unmatched: [], gaps: [], credits: [] };
  const stops = itemsOf(plan.days, "visit", "meal");
  return {
    brief,
    plan,
    names: stopNames(plan.days),
    stopAt: (name) => stops.find(({ place }) => place?.name === name),
    notices: noticeLines(trip, "en").join("\n"),
    isTicked: checkedLine(trip, "en").includes("your wishes"),
  };
}

describe("a cap on a kind", () => {
  const temples = [0.99, 0.98, 0.97, 0.96, 0.95].map((rank, at) => ({ name: `Wat ${at}`, tags: ["temple"], rank }));
  const templesIn = ({ names }) => names.filter((name) => name.startsWith("Wat")).sort();

  test("keeps the best of it, and the card neither hides the cap nor mourns the rest", () => {
    const trip = tripWith(temples, { atMost: { temples: 2 } });
    expect(templesIn(trip)).toEqual(["Wat 0", "Wat 1"]);
    expect(trip.notices).toContain("at most 2 temples");
    expect(trip.notices).not.toContain("Wat 2");
  });

  test("counts a must-see first, passes over what is shut, and gives way to must-sees alone", () => {
    const shut = temples.with(0, { ...temples[0], hours: "Su 09:00-17:00" });
    expect(templesIn(tripWith(shut, { atMost: { temples: 2 }, include: [sight("Wat 4")] }))).toEqual([
      "Wat 1",
      "Wat 4",
    ]);
    const include = [sight("Wat 3"), sight("Wat 4")];
    expect(templesIn(tripWith(temples, { atMost: { temples: 1 }, include }))).toEqual(["Wat 3", "Wat 4"]);
  });

  test("makes no day trip whose chief sight it rules out", () => {
    const away = { dayTrip: "lake", lat: 45.4 };
    const places = [
      ...temples,
      { name: "Wat Far", tags: ["temple"], rank: 0.94, ...away },
      { name: "Deer", rank: 0.9, ...away },
    ];
    expect(tripWith(places, { days: 6 }).names).toContain("Deer");
    expect(tripWith(places, { days: 6, atMost: { temples: 2 } }).names).not.toContain("Deer");
  });

  test("is checked by the verifier", () => {
    const { plan, brief } = tripWith(temples, {});
    const request = { ...brief.request, atMost: { temples: 1 } };
    expect(verify({ ...plan, request }, { ...brief, request }).map(({ kind }) => kind)).toEqual(["wish"]);
  });
});

describe("a wished dish", () => {
  const grills = [0, 1, 2, 3].map((at) => eatery(`Grill ${at}`, ["barbecue"], { rank: 0.6 - at / 10 }));
  const grillsIn = ({ plan }) =>
    plan.days.flatMap((day) => itemsOf([day], "meal").filter(({ place }) => place?.name.startsWith("Grill")));

  test("is had at the best house for it, at dinner, and again on other days of a longer stay", () => {
    const meals = grillsIn(tripWith(grills, { tastes: ["烤肉"], days: 4 }));
    expect(meals.filter(({ meal }) => meal === "dinner").map(({ place }) => place.name)).toEqual(
      expect.arrayContaining(["Grill 0", "Grill 1"]),
    );
    expect(new Set(meals.map(({ start }) => start.slice(0, 10))).size).toBe(meals.length);
  });

  test("is had once by those who said once", () => {
    const include = [{ kind: "food", tag: "barbecue" }];
    expect(grillsIn(tripWith(grills, { tastes: ["烤肉"], include, atMost: { 烤肉: 1 }, days: 4 }))).toHaveLength(1);
  });

  test("is lunch where it is dim sum, and the cheap house on a budget", () => {
    const houses = [eatery("Palace", ["dim-sum"], { price: euros(70), rank: 0.9 }), eatery("Corner", ["dim-sum"])];
    const trip = tripWith(houses, { tastes: ["早茶"], days: 2, budgetLevel: "budget" });
    expect([trip.stopAt("Corner")?.meal, trip.stopAt("Palace")]).toEqual(["lunch", undefined]);
  });
});

describe("an hour for a place", () => {
  const tomb = { name: "White Tomb", tags: ["outdoor"], rank: 0.9 };

  test.each([
    ["White Tomb at sunrise", "05:30", "07:15"],
    ["White Tomb before the crowds", "06:30", "08:00"],
    ["White Tomb at sunset", "18:30", "20:00"],
    ["White Tomb by night", "19:45", "22:30"],
  ])("%s is kept", (taste, from, to) => {
    const trip = tripWith([tomb], { tastes: [taste] });
    const start = clock(trip.stopAt("White Tomb").start);
    expect([start >= from, start <= to, trip.isTicked]).toEqual([true, true, true]);
  });

  test("that cannot be kept is said, and the place is still seen", () => {
    const trip = tripWith([{ ...tomb, hours: "10:00-17:00" }], { tastes: ["White Tomb at sunrise"] });
    expect(trip.names).toContain("White Tomb");
    expect(trip.notices).toContain("not at that hour");
    expect(trip.isTicked).toBe(false);
  });
});

test("a wished show that fills the dinner hours is still seen", () => {
  const show = { name: "Arena", tags: ["wrestling", "evening"], hours: "19:30-22:00", minutes: 140 };
  expect(
    tripWith(
      [show],
      { tastes: ["wrestling"] },
      { sights: 8, mealHours: { lunch: "13:30-15:30", dinner: "19:30-21:00" } },
    ).names,
  ).toContain("Arena");
});

test("a trip's link shows no taste", () => {
  const { plan, brief } = tripWith([{ name: "Arena", tags: ["wrestling"] }], { tastes: ["grappling", "Arena"] });
  const shown = publicView({ plan, cities: [brief.cities[0].city] }).plan;
  expect([Object.keys(plan.suited), shown.suited, shown.request.tastes]).toEqual([["Arena"], undefined, undefined]);
});

test("the real thing earns its day trip, though the town has a token of it", () => {
  const places = [
    { name: "The Platform", tags: ["harry-potter"], rank: 0.5 },
    { name: "The Studio", tags: ["harry-potter"], rank: 0.75, dayTrip: "lake", lat: 45.4, minutes: 200 },
  ];
  expect(tripWith(places, { tastes: ["Harry Potter"], days: 2 }).names).toContain("The Studio");
});

test("a season's places meet its taste in the season, and not outside it", () => {
  const seasons = [{ name: { en: "Christmas season" }, from: "12-01", to: "12-31", places: ["Plaza"] }];
  const on = (startDate) =>
    tripWith([{ name: "Plaza", rank: 0.9 }], { tastes: ["Christmas lights"], startDate }, { seasons });
  const winter = on("2027-12-09");
  expect([
    winter.notices.includes("For Christmas lights: Plaza"),
    clock(winter.stopAt("Plaza").start) > "16:00",
  ]).toEqual([true, true]);
  expect(on("2027-06-09").notices).toContain("Plaza (out of season)");
});

test("a place that only speaks of a pastime, or shares its season, is not for it", () => {
  const { places, city } = withSights(madeUpCity("Aria"), [
    { name: "Red Bridge", why: { en: "Walk beside the bikes" } },
    { name: "Causeway" },
    { name: "Royal Museum", why: { en: "Chinese bronzes and food vessels" } },
    eatery("Tasca", ["local"]),
  ]);
  const seasons = [{ name: { en: "Spring tea" }, from: "03-20", to: "04-20", places: ["Causeway"] }];
  const found = ["biking", "tea", "Chinese food", "Italian food"].map((taste) =>
    placesForTaste(taste, places, [{ ...city, seasons }]),
  );
  expect(found).toEqual([[], [], [], ["Tasca"]]);
});

test("an interest that nothing meets is said, and the wishes are not ticked", () => {
  const places = [{ name: "Square", tags: ["history"] }];
  const trip = tripWith(places, { interests: ["beach"], include: [sight("Square")], days: 1 }, { sights: 0 });
  expect([trip.notices.includes("nothing for: beach"), trip.isTicked]).toEqual([true, false]);
});

test("a party on a budget pays for one great sight a day, and eats cheaply", () => {
  const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
  const places = [
    ...many(8, (at) => ({ name: `Paid ${at}`, price: euros(25), rank: 0.9 - at / 100 })),
    ...many(12, (at) => ({ name: `Free ${at}`, rank: 0.5 })),
    ...many(5, (at) => eatery(`Canteen ${at}`, ["local"], { price: euros(10), rank: 0.4 })),
    ...many(6, (at) => eatery(`Bistro ${at}`, ["local"], { price: euros(28), rank: 0.9 })),
  ];
  const { names } = tripWith(places, { budgetLevel: "budget", days: 2, interests: ["food"] }, { sights: 0, foods: 0 });
  expect(names.filter((name) => /Paid|Bistro/.test(name)).sort()).toEqual(["Paid 0", "Paid 1"]);
});

describe("the party's table", () => {
  const best = { rank: 1, price: euros(12) };

  test("a seafood allergy rules out tempura and the fish market, and not the aquarium", () => {
    const places = [
      eatery("Tempura Ten", ["local"], best),
      { name: "Harbour Market", tags: ["market", "seafood"], rank: 0.99 },
      { name: "Crab and Fish Aquarium", tags: ["animals"], rank: 0.99 },
    ];
    const isOurs = (name) => places.some((place) => place.name === name);
    expect(tripWith(places, {}, { foods: 2 }).names.filter(isOurs)).toHaveLength(3);
    expect(tripWith(places, { avoidFoods: ["海鲜"] }, { foods: 2 }).names.filter(isOurs)).toEqual([places[2].name]);
  });

  test.each([[{ wheelchair: true }], [{ elderly: true }]])("%o is not sent to eat standing", (asked) => {
    const places = [eatery("Counter", ["standing"], best)];
    expect(tripWith(places, {}, { foods: 2 }).names).toContain("Counter");
    expect(tripWith(places, asked, { foods: 2 }).names).not.toContain("Counter");
  });

  test("vegetarians are not told of the butter chicken", () => {
    const places = [
      eatery("Moti", ["vegetarian"], { ...best, why: { en: "The home of butter chicken" } }),
      eatery("Bhavan", ["vegetarian"], { ...best, why: { en: "Crisp dosas" } }),
    ];
    const { stopAt } = tripWith(places, { diet: ["vegetarian"] }, { foods: 0 });
    expect([stopAt("Moti").place.why, stopAt("Bhavan").place.why]).toEqual([undefined, { en: "Crisp dosas" }]);
  });
});
