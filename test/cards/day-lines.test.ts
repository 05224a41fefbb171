import { describe, expect, test } from "vitest";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import { item, madeUp, place, visit } from "./made-up.ts";

const dayText = (trip, language = "en") => plainText(dayCard(trip, 0, language, []));
const transfer = (mode, more = {}) => item("transfer", "09:00-09:30", { mode, km: 3, ...more });

describe("advice on a diet", () => {
  const meals = [item("meal", "12:00-13:00", { meal: "lunch" }), item("meal", "19:00-20:00", { meal: "dinner" })];
  function adviceIn(country, diet) {
    const trip = madeUp([meals], { request: { diet } });
    trip.cities = trip.cities.map((city) => ({ ...city, country }));
    return dayText(trip).match(/I know no .*/g) ?? [];
  }

  test.each([
    ["BE", ["vegetarian"], /ask about meat stock$/],
    ["TH", ["vegetarian"], /fish sauce/],
    ["JP", ["vegetarian", "vegan"], /^I know no vegan [^·]*dashi[^·]*$/],
    ["CN", ["gluten-free"], /soy sauce/],
    ["BE", ["halal"], /certificate/],
  ])("is given once a day, for the country: %s %s", (country, diet, advice) =>
    expect(adviceIn(country, diet)).toEqual([expect.stringMatching(advice)]),
  );

  test("is not given where the diet is the usual one", () =>
    expect([adviceIn("IN", ["vegetarian"]), adviceIn("TR", ["halal"])]).toEqual([[], []]));
});

describe("a day trip that is named after two places", () => {
  const outing = {
    id: "out",
    name: "Stonehenge and Salisbury",
    names: { zh: "巨石阵与索尔兹伯里" },
    mode: "bus",
    minutes: 90,
  };
  function titleWith(sights, language = "en") {
    const items = sights.map((name) => visit(name, "10:00-11:00", { place: place(name, { dayTrip: "out" }) }));
    const trip = madeUp([{ items, dayTrip: "out" }]);
    trip.cities = trip.cities.map((city) => ({ ...city, dayTrips: [outing] }));
    return dayCard(trip, 0, language, []).title;
  }

  test("keeps its name when both are seen", () =>
    expect(titleWith(["Stonehenge", "Salisbury Cathedral"])).toContain("Stonehenge and Salisbury"));

  test("is named after what is seen", () => {
    expect(titleWith(["Salisbury Cathedral"])).toMatch(/^(?!.*Stonehenge).*Salisbury/);
    expect(titleWith(["Stonehenge"], "zh")).toMatch(/巨石阵(?!.*索尔兹伯里)/);
    expect(titleWith(["Old Sarum"])).toMatch(/^(?!.*Stonehenge).*Old Sarum/);
  });
});

test.each([
  ["Golden Circle coach tour", "🚌"],
  ["Express bus 131R", "🚌"],
  ["Vernon train and shuttle bus", "🚆"],
  ["Keihan Line", "🚆"],
  ["Bus and island ferry", "⛴️"],
  ["Namsan cable car", "🚡"],
  ["Metro Line 17", "🚇"],
])("%s has the icon %s", (en, icon) =>
  expect(dayText(madeUp([[transfer("transit", { stages: [{ en }] })]]))).toContain(`${icon} ${en}`),
);

test("a sight's station is named only to those who come by public transport", () => {
  const sight = visit("Belfry", "09:30-10:30", { place: place("Belfry", { station: { name: "Korenmarkt" } }) });
  const isNamed = (mode) => dayText(madeUp([[transfer(mode), sight]])).includes("Nearest station: Korenmarkt");
  expect(["transit", "taxi", "walk"].map(isNamed)).toEqual([true, false, false]);
});
