import { describe, expect, test } from "vitest";
import { checkedLine, noticeLines } from "../../src/render/cards/notices.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { placesForTaste } from "../../src/world/tastes.ts";
import { briefOf, madeUpCity, withSights } from "./made-up.ts";
import { clock, planFor, stopNames } from "./outcomes.ts";

function tripWith(sights, asked) {
  const town = withSights(madeUpCity("Aria"), sights);
  const suited = Object.fromEntries(asked.tastes.map((taste) => [taste, placesForTaste(taste, town.places)]));
  const plan = planFor(briefOf([town], asked, { suited }));
  const unmatched = asked.tastes.filter((taste) => suited[taste].length === 0);
  return { plan, cities: [town.city], assumed: [], unmatched, gaps: [], credits: [] };
}

describe("a taste finds", () => {
  const { places, city } = withSights(madeUpCity("Aria"), [
    { name: "Sea Safari", tags: ["whales"] },
    { name: "Penguin Parade" },
    { name: "The Baths", aliases: ["Old Hammam"] },
    { name: "Fronteira", why: { en: "Tiles all over a garden" } },
    { name: "Maple Temple" },
    { name: "Concert Hall", tags: ["music"] },
    { name: "Splash", tags: ["water-park"] },
  ]);
  const seasons = [{ name: { en: "Autumn leaves" }, from: "11-10", to: "12-05", places: ["Maple Temple"] }];

  test.each([
    ["whale watching", ["Sea Safari"]],
    ["观鲸", ["Sea Safari"]],
    ["企鹅", ["Penguin Parade"]],
    ["hammam", ["The Baths"]],
    ["瓷砖", ["Fronteira"]],
    ["红叶", ["Maple Temple"]],
    ["water parks", ["Splash"]],
    ["classical music", ["Concert Hall"]],
    ["jazz", []],
  ])("%s", (taste, ids) => expect(placesForTaste(taste, places, [{ ...city, seasons }])).toEqual(ids));
});

test("a late show that meets a taste keeps the party up for one night, and the card names it", () => {
  const show = { name: "Milonga", tags: ["tango", "evening"], hours: "Mo-Su 21:30-23:30", minutes: 100 };
  const trip = tripWith([show], { tastes: ["tango"] });
  const visit = itemsOf(trip.plan.days, "visit").find(({ place }) => place.name === "Milonga");
  expect(clock(visit.start) >= "21:30").toBe(true);
  expect(noticeLines(trip, "en")).toContain("❤️ For tango: Milonga");
});

test("a taste that only a day trip meets earns the trip, on a short stay too", () => {
  const fields = { name: "Bulb Fields", tags: ["tulips"], dayTrip: "lake", lat: 45.4, rank: 0.6 };
  expect(stopNames(tripWith([fields], { tastes: ["郁金香"], days: 2 }).plan.days)).toContain("Bulb Fields");
});

test("where the best place does not suit the party, the next takes its part", () => {
  const sights = [
    { name: "Tile Tower", tags: ["tiles", "stairs"], rank: 0.9 },
    { name: "Tile Works", tags: ["tiles"], rank: 0.1 },
  ];
  expect(tripWith(sights, { tastes: ["tiles"], fewStairs: true }).plan.suited).toEqual({ tiles: ["Tile Works"] });
});

test("a taste that is out of season, or that nothing meets, is said", () => {
  const boat = { name: "Sea Safari", tags: ["whales"], months: [7, 8] };
  const trip = tripWith([boat], { tastes: ["whales", "fado"], diet: ["vegetarian"] });
  expect(stopNames(trip.plan.days)).not.toContain("Sea Safari");
  expect(noticeLines(trip, "en")).toEqual([
    "➖ Nothing for “whales” is in the plan: Sea Safari (out of season)",
    "❓ I know of no place here for “fado”.",
    ...noticeLines(trip, "en").filter((line) => line.startsWith("➖ Left out")),
  ]);
  expect(checkedLine({ ...trip, unmatched: [] }, "en")).not.toContain("your wishes");
});

test.each([
  ["techno", { tags: ["techno"] }, true],
  ["techno", { tags: ["nightlife"] }, false],
  ["bishop", { why: { en: "A village beside a bishop's castle" } }, false],
])("only a sure match for %s counts as a wish checked: %j", (taste, fields, isChecked) => {
  const trip = tripWith([{ name: "Old Works", ...fields }], { tastes: [taste] });
  expect(stopNames(trip.plan.days)).toContain("Old Works");
  expect(checkedLine(trip, "en").includes("your wishes")).toBe(isChecked);
});
