import { expect, test } from "vitest";
import { timeline } from "../../src/render/timeline.ts";
import { breakdown } from "../../src/trip/breakdown.ts";
import { isAboutAny } from "../../src/trip/foods.ts";
import { CLIMBS } from "../../src/trip/place.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { matchSeen } from "../../src/world/match-wishes.ts";
import { placesForTaste } from "../../src/world/tastes.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { conflictOf, planFor, stopNames } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const faultsUnder = (plan, brief, wishes) =>
  verify(plan, { ...brief, request: { ...brief.request, ...wishes } }).map(({ kind }) => kind);
const spentOn = (plan, category) => breakdown(plan).categories.find((each) => each.category === category).sum.minor;

test("few stairs leaves out every climb, and the verifier catches one", () => {
  const brief = briefFor({ destinations: ["Lisbon"] });
  expect(faultsUnder(planFor(brief), brief, { fewStairs: true })).toContain("access");
  const plan = planFor(briefFor({ destinations: ["Lisbon"], fewStairs: true }));
  const tags = itemsOf(plan.days, "visit").flatMap(({ place }) => place.tags);
  expect(tags.filter((tag) => CLIMBS.includes(tag))).toEqual([]);
  expect(plan.omitted.some(({ reason }) => reason === "access")).toBe(true);
});

test("a mode for one leg leaves the other legs alone", () => {
  const asked = { origin: "San Francisco", destinations: ["Tokyo", "Kyoto", "Osaka"], days: 9 };
  const brief = briefFor({ ...asked, intercity: ["train"], legModes: [{ from: "San Francisco", mode: "flight" }] });
  const plan = planFor(brief);
  expect(itemsOf(plan.days, "journey").map(({ mode }) => mode)).toEqual(["flight", "train", "train", "flight"]);
  expect(faultsUnder(plan, brief, { legModes: [{ from: "Kyoto", mode: "bus" }] })).toContain("wish");
  const { clashes } = conflictOf(briefFor({ ...asked, legModes: [{ from: "San Francisco", mode: "train" }] }));
  expect(clashes).toMatchObject([{ key: "legModes" }]);
});

test("a trip may begin with days in the city that it starts from", () => {
  const plan = planFor(
    briefFor({ origin: "Beijing", destinations: ["Beijing", "Xi'an"], days: 6, intercity: ["train"] }),
  );
  expect(itemsOf(plan.days, "journey").map(({ mode }) => mode)).toEqual(["train", "train"]);
});

test("foods to avoid rule out restaurants about them, and are a question at every meal", () => {
  const brief = briefFor({ destinations: ["Lisbon"], avoidFoods: ["shellfish"] });
  const plan = planFor(brief);
  expect(itemsOf(plan.days, "meal").flatMap(({ place }) => place?.tags ?? [])).not.toContain("seafood");
  const meals = timeline({ plan, cities: [brief.cities[0].city] }, 1, "en").filter(({ item }) => item.type === "meal");
  expect(meals.length).toBeGreaterThan(1);
  for (const { warning } of meals) expect(warning).toContain("Ask about shellfish: ingredients are not checked");
});

test.each([
  ["eggs", "Egg Slut", true],
  ["egg", "Veggie Garden", false],
  ["海鲜过敏", "Oyster Bar", true],
  ["不吃猪肉", "Tonkatsu Maisen", true],
  ["peanuts", "Doughnut Plant", false],
])("to someone avoiding %s, is %s about it? %s", (food, name, expected) => {
  expect(isAboutAny({ kind: "food", name, tags: [] }, [food])).toBe(expected);
});

test("a budget can leave out the flights, and a toddler needs no room of their own", () => {
  const budget = { amount: 1500, currency: "GBP", per: "trip" };
  const party = { adults: 2, children: 1, childAges: [2] };
  const plan = planFor(
    briefFor({
      origin: "London",
      destinations: ["New York"],
      days: 4,
      ...party,
      budget,
      budgetLeavesOut: ["intercity"],
    }),
  );
  expect(plan.total.minor).toBeGreaterThan(150_000);
  expect(breakdown(plan).budget).toMatchObject({ verdict: "within", leavesOut: ["intercity"] });
  expect(itemsOf(plan.days, "stay")[0].rooms).toBe(1);
});

test.each(["stays", "sights", "meals"])("a cap on %s is kept", (category) => {
  const brief = briefFor({ destinations: ["Paris"] });
  const free = planFor(brief);
  const spendingCaps = { [category]: Math.round(0.007 * spentOn(free, category)) };
  expect(faultsUnder(free, brief, { spendingCaps })).toEqual(["budget"]);
  const plan = planFor(briefFor({ destinations: ["Paris"], spendingCaps }));
  expect(spentOn(plan, category)).toBeLessThanOrEqual(100 * spendingCaps[category]);
});

test("what was seen before is left out, by its short name or its town", () => {
  const [{ city, places }] = briefFor({ destinations: ["Taipei"] }).cities;
  const seenBefore = matchSeen(["101", "故宫", "九份"], [city], places);
  const names = stopNames(planFor(briefFor({ destinations: ["Taipei"], days: 4, seenBefore })).days);
  expect(names.filter((name) => /^Taipei 101|Palace Museum|Jiufen/.test(name))).toEqual([]);
});

test("a taste brings in what suits it, and nothing suits an unknown one", () => {
  const [{ places }] = briefFor({ destinations: ["Kyoto"] }).cities;
  const suited = { manga: placesForTaste("manga", places) };
  const plan = planFor(briefFor({ destinations: ["Kyoto"], days: 3, tastes: ["manga"] }, { suited }));
  expect(itemsOf(plan.days, "visit").some(({ place }) => suited.manga.includes(place.id))).toBe(true);
  expect(placesForTaste("volcanoes", places)).toEqual([]);
});
