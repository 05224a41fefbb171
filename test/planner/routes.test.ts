import { describe, expect, test } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { createGazetteer } from "../../src/world/gazetteer/gazetteer.ts";
import { hindranceTo, routesThrough } from "../../src/world/routes.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { planFor } from "./outcomes.ts";

const { briefFor, cities } = atlasBriefs();
const gazetteer = createGazetteer(loadAtlas(parseConfig({ CARAVAN_DATA_DIR: "/nonexistent" })).cities);
const routes = (region, asked) => routesThrough(gazetteer.region(region), asked, ({ name }) => cities.includes(name));
const bases = ({ stops }) => stops.map(({ city }) => city.name);

test.each([
  ["Italy", { days: 14, month: 6 }, 3],
  ["Bali", {}, 2],
  ["Iceland", { days: 7, intercity: ["car"] }, 2],
  ["云南", { days: 7 }, 3],
  ["Highway 1", { days: 6 }, 2],
])("%s has routes whose nights add up, and are planned as offered", (region, asked, count) => {
  const offers = routes(region, asked);
  expect(offers).toHaveLength(count);
  for (const { stops, request } of offers) {
    const { days } = planFor(briefFor({ ...asked, ...request }));
    expect(days).toHaveLength(asked.days ?? request.days);
    const nightsIn = (name) =>
      itemsOf(
        days.filter(({ city }) => city === name),
        "stay",
      ).length;
    expect(stops.map(({ city }) => nightsIn(city.name))).toEqual(stops.map(({ nights }) => nights));
  }
});

test("routes follow the length, the season and the tastes", () => {
  expect(bases(routes("Italy", { days: 6 })[0])).toEqual(["Rome", "Florence"]);
  expect(routes("Italy", { days: 14, month: 1 }).flatMap(bases)).not.toContain("Sorrento");
  expect(bases(routes("Italy", { days: 14, month: 7, interests: ["beach"] })[0])).toContain("Sorrento");
  expect(bases(routes("Japan", { days: 14, tastes: ["onsen"] })[0])).toContain("Hakone");
});

test("a named city comes first where a route has it, and is said where it does not", () => {
  const offers = routes("Italy", { days: 14, destinations: ["Milan", "Amalfi"] });
  expect(bases(offers[0])).toContain("Milan");
  expect(offers.map(({ leftOut }) => leftOut).slice(0, 2)).toEqual([["Amalfi"], ["Milan", "Amalfi"]]);
});

test("a route begins at the city that is flown into", () => {
  const [best] = routes("Japan", { days: 14, destinations: ["Osaka"], fixedOrder: true });
  expect(bases(best)).toEqual(expect.arrayContaining(["Tokyo", "Kyoto"]));
  expect(bases(best)[0]).toBe("Osaka");
});

describe("a named route is never replaced in silence", () => {
  const road = gazetteer.region("Highway 1");
  const lacking =
    (...names) =>
    ({ name }) =>
      !names.includes(name);

  test("a stop that cannot be planned is named on the route", () => {
    const [{ unknown }] = routesThrough(road, { days: 7 }, lacking("Santa Barbara"));
    expect(unknown.map(({ name }) => name)).toEqual(["Santa Barbara"]);
  });

  test("where no route is left, the cause is known", () => {
    expect(hindranceTo(road, { days: 2 }, lacking())).toEqual({ fewestDays: 5 });
    expect(hindranceTo(gazetteer.region("Ring Road"), { month: 1 }, lacking())).toEqual({ month: 1 });
    const onlyOne = ({ name }) => name === "Monterey";
    expect(hindranceTo(road, {}, onlyOne).unknown.map(({ name }) => name)).toContain("Los Angeles");
  });
});
