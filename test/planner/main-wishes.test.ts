import { describe, expect, test } from "vitest";
import { noticeLines } from "../../src/render/cards/notices.ts";
import { timeline } from "../../src/render/timeline.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { placesForTaste } from "../../src/world/tastes.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { clock, planFor, sight } from "./outcomes.ts";

const { briefFor } = atlasBriefs();

function tripTo(city, asked = {}) {
  const brief = briefFor({ destinations: [city], ...asked });
  const [{ places, city: known }] = brief.cities;
  const suited = Object.fromEntries((asked.tastes ?? []).map((taste) => [taste, placesForTaste(taste, places)]));
  const plan = planFor({ ...brief, suited });
  return { plan, cities: [known], assumed: [], unmatched: [], gaps: [], credits: [] };
}
const visits = ({ plan }) => itemsOf(plan.days, "visit");
const visitTo = (trip, name) => visits(trip).find(({ place }) => place.name.includes(name));
const tagged = (trip, tag) => visits(trip).filter(({ place }) => place.tags.includes(tag));

describe("an evening that is why they came", () => {
  test("a show that ends by bedtime only if dinner is skipped gets a longer day", () => {
    const trip = tripTo("New York", { startDate: "2027-09-18", tastes: ["Broadway show"] });
    expect(clock(visitTo(trip, "Broadway").start) >= "19:00").toBe(true);
  });

  test("the one night of a festival is not given to a day trip", () => {
    expect(visitTo(tripTo("Sydney", { startDate: "2027-12-29", days: 4 }), "fireworks").start).toContain("12-31");
  });

  test("dinner waits for a famous sunset in summer", () => {
    expect(clock(visitTo(tripTo("Santorini", { startDate: "2027-07-06" }), "Oia").end) >= "20:30").toBe(true);
  });

  test("a far trip for the dusk comes back late", () => {
    const trip = tripTo("Melbourne", { startDate: "2027-02-08", days: 4, tastes: ["penguins"] });
    expect(clock(visitTo(trip, "Penguin Parade").start) >= "20:00").toBe(true);
  });
});

describe("what a town is famous for", () => {
  test("keeps the one day on which it is open from a day trip", () => {
    expect(visitTo(tripTo("Agra", { startDate: "2027-03-05", days: 2 }), "Taj Mahal").start).toContain("03-06");
  });

  test("is not traded for a far and lesser town", () => {
    const { plan } = tripTo("New York", { days: 5, budgetLevel: "budget" });
    expect(plan.days.flatMap(({ dayTrip }) => dayTrip ?? [])).toEqual([]);
  });
});

test("a taste for gardens is met by a garden before a place that is only called one", () => {
  const [{ places }] = briefFor({ destinations: ["London"] }).cities;
  const [best] = placesForTaste("gardens", places);
  expect(places.find(({ id }) => id === best).tags).toContain("garden");
});

describe("meals", () => {
  test("a grand hotel does not make every dinner grand", () => {
    const dinners = itemsOf(tripTo("Hangzhou", { stay: { style: "luxury" } }).plan.days, "meal");
    expect(dinners.filter(({ place }) => place?.tags.includes("luxury"))).toEqual([]);
  });

  test("a cooking class is that day's meal, and is paid for once", () => {
    const trip = tripTo("Chiang Mai", { tastes: ["cooking"] });
    const day = trip.plan.days.findIndex((each) => itemsOf([each], "visit").includes(visitTo(trip, "Cooking")));
    const entries = timeline(trip, day, "en");
    const meal = entries[entries.findIndex(({ title }) => title.includes("Cooking")) + 1];
    expect(meal.title).toMatch(/^(Lunch|Dinner): included$/);
    expect(meal.item.cost.minor).toBe(0);
  });

  test("lunch falls inside a boat trip over midday", () => {
    const { plan } = tripTo("Phuket", { include: [sight("Phi Phi Islands")] });
    const day = plan.days.find(({ dayTrip }) => dayTrip === "phi-phi");
    expect(itemsOf([day], "meal").find(({ meal }) => meal === "lunch")).toMatchObject({ onSite: true });
  });

  test("a nap follows an early lunch, and does not cost a theme park", () => {
    const asked = { children: 1, childAges: [5], nap: true, include: [sight("Shanghai Disneyland")] };
    const trip = tripTo("Shanghai", asked);
    const naps = itemsOf(trip.plan.days, "free").filter(({ need }) => need === "nap");
    // One day is the park's, and the last has no room.
    expect(naps.map(({ start, end }) => Date.parse(end) - Date.parse(start) >= 90 * 60_000)).toEqual([true]);
    for (const { start } of naps) expect(clock(start) <= "13:45").toBe(true);
    expect(noticeLines(trip, "en").join()).toContain("after lunch");
  });
});

describe("what is worth the time", () => {
  test("a small town gives its days to what lies around it", () => {
    const { plan } = tripTo("Sorrento", { startDate: "2027-05-10", days: 4 });
    expect(plan.days.filter(({ dayTrip }) => dayTrip).length).toBeGreaterThanOrEqual(2);
    expect(tripTo("Lucerne", { startDate: "2027-06-07" }).plan.days.some(({ dayTrip }) => dayTrip)).toBe(true);
  });

  test("nothing comes outside its months, even where sights are few", () => {
    const trip = tripTo("Yosemite", { startDate: "2027-01-11", days: 4 });
    expect(visits(trip).filter(({ place }) => place.months?.includes(1) === false)).toEqual([]);
  });

  test("those who mind the altitude go high only if they name the place", () => {
    const goes = (asked) => tagged(tripTo("Lijiang", asked), "high-altitude").length;
    const minds = ["altitude"];
    expect([{}, { minds }, { minds, include: [sight("Glacier Park")] }].map(goes)).toEqual([1, 0, 1]);
  });

  test("one hammam is enough, and none comes unasked", () => {
    const baths = (asked) => tagged(tripTo("Istanbul", { days: 4, ...asked }), "hammam").length;
    expect([{}, { tastes: ["hammam"] }].map(baths)).toEqual([0, 1]);
  });

  test("a hiker gets a trail", () => {
    expect(visits(tripTo("Hong Kong", { interests: ["hiking"] })).map(({ place }) => place.tags[0])).toContain(
      "hiking",
    );
  });

  test("an icon that finds no room is named", () => {
    expect(noticeLines(tripTo("New York", { days: 1 }), "en").join()).toMatch(/Left out.*(no time|too far)/);
  });
});
