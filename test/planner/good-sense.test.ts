import { describe, expect, test } from "vitest";
import { itemsOf } from "../../src/trip/plan.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { atlasBriefs } from "./atlas-briefs.ts";
import { briefOf, madeUpCity, member } from "./made-up.ts";
import { clock, conflictOf, planFor, sight, stopNames } from "./outcomes.ts";

const { briefFor } = atlasBriefs();
const minutesOf = ({ start, end }) => (Date.parse(end) - Date.parse(start)) / 60_000;
const withCity = (brief, change) => ({
  ...brief,
  cities: brief.cities.map((facts) => ({ ...facts, ...change(facts) })),
});

describe("an all-day visit", () => {
  const brief = briefFor({ destinations: ["Osaka"], include: [sight("Universal Studios Japan")] });
  const around = (plan) => {
    const items = plan.days.flatMap((day) => day.items);
    return items.slice(items.findIndex(({ place }) => place?.name === "Universal Studios Japan")).slice(0, 3);
  };

  test("starts in the morning and has a priced lunch inside it", () => {
    const [visit, lunch, rest] = around(planFor(brief));
    expect(clock(visit.start) <= "11:00").toBe(true);
    expect(lunch).toMatchObject({ meal: "lunch", start: visit.end, estimated: true });
    expect(lunch.cost.minor).toBeGreaterThan(0);
    expect(rest).toMatchObject({ purpose: "resume", place: visit.place, start: lunch.end });
    expect(minutesOf({ start: visit.start, end: rest.end })).toBe(visit.place.minutes);
  });

  test("stays as it is through a change", () => {
    const previous = planFor(brief);
    expect(around(planFor({ ...brief, previous }))).toEqual(around(previous));
  });

  test("is verified to its very end", () => {
    const plan = planFor(brief);
    const closingEarly = withCity(brief, ({ places }) => ({
      places: places.map((place) => (place.id === "osaka-usj" ? { ...place, hours: "09:00-15:00" } : place)),
    }));
    expect(verify(plan, closingEarly).map(({ kind }) => kind)).toEqual(["closed"]);
    around(plan)[2].place = itemsOf(plan.days, "stay")[0].place;
    expect(verify(plan, brief).map(({ kind }) => kind)).toContain("invented");
  });
});

describe("a stay", () => {
  test("of two days makes the day trip that the city is known for", () => {
    expect(stopNames(planFor(briefFor({ destinations: ["Xi'an"], days: 2 })).days)).toContain("Terracotta Army");
  });

  test("keeps its icons when a member adds one must-see", () => {
    const members = [member("a", { mustSee: [sight("Pantheon")] })];
    const { days } = planFor(briefFor({ destinations: ["Rome"], days: 2, startDate: "2027-03-19" }, { members }));
    expect(stopNames(days)).toEqual(expect.arrayContaining(["Colosseum and Roman Forum", "Vatican Museums"]));
  });

  test("with no journey home ends by collecting the bags", () => {
    const { days } = planFor(briefFor({ destinations: ["Porto"], days: 2 }));
    expect(days[1].items.at(-1)).toMatchObject({ purpose: "bags", place: itemsOf(days, "stay")[0].place });
  });

  test("has one observation deck a day at most", () => {
    const { days } = planFor(briefFor({ destinations: ["Dubai"], days: 4 }));
    const towers = days.map(
      (day) => itemsOf([day], "visit").filter(({ place }) => place.tags.includes("tower")).length,
    );
    expect(Math.max(...towers)).toBe(1);
  });

  test("is not called a trip where no sight fits", () => {
    const brief = briefOf([madeUpCity("Aria")], { days: 1, arriveBy: "18:30" });
    const byDayOnly = withCity(brief, ({ places }) => ({
      places: places.map((place) => (place.kind === "sight" ? { ...place, hours: "09:00-17:00" } : place)),
    }));
    expect(conflictOf(byDayOnly).remedy).toBeDefined();
  });
});

describe("a change", () => {
  const request = { destinations: ["Paris"], startDate: "2027-05-12" };

  test("that shortens a day, and may reshuffle, moves its icon to another", () => {
    const previous = planFor(briefFor(request));
    const day = 1 + previous.days.findIndex((each) => stopNames([each]).includes("Louvre Museum"));
    const changed = planFor(
      briefFor({ ...request, dayRules: [{ day, endBy: "11:00" }] }, { previous, reshuffle: true }),
    );
    expect(stopNames(changed.days)).toContain("Louvre Museum");
  });

  test.each([
    ["is ruled out", () => ({ exclude: [sight("Great Wall at Mutianyu")] })],
    ["cannot be seen indoors", (day) => ({ dayRules: [{ day, indoors: { from: "00:00", to: "23:59" } }] })],
  ])("gives up a day trip whose point %s", (_, change) => {
    const beijing = { destinations: ["Beijing"], days: 4 };
    const previous = planFor(briefFor(beijing));
    const day = previous.days.findIndex(({ dayTrip }) => dayTrip === "mutianyu");
    const { days } = planFor(briefFor({ ...beijing, ...change(day + 1) }, { previous }));
    expect(days[day].dayTrip).not.toBe("mutianyu");
    expect(itemsOf([days[day]], "visit").length).toBeGreaterThan(0);
  });

  test("that asks for a vetoed sight is told why not", () => {
    const louvre = sight("Louvre Museum");
    const brief = briefFor({ ...request, include: [louvre] }, { members: [member("a", { vetoes: [louvre] })] });
    expect(conflictOf(brief).clashes).toEqual([{ key: "include", wish: louvre, cause: "vetoed" }]);
  });

  test("that adds a day trip clears the town's daytime sights from that day", () => {
    const previous = planFor(briefFor(request));
    const { days } = planFor(briefFor({ ...request, include: [sight("Palace of Versailles")] }, { previous }));
    const visits = itemsOf(
      days.filter(({ dayTrip }) => dayTrip),
      "visit",
    );
    expect(visits.length).toBeGreaterThan(0);
    expect(visits.filter(({ place, start }) => !place.dayTrip && clock(start) < "17:30")).toEqual([]);
  });
});

describe("getting about", () => {
  const dayOut = (destination, names, local) =>
    briefFor({
      destinations: [destination],
      startDate: "2027-04-14",
      days: 1,
      local,
      include: names.map(sight),
      dayRules: [{ mostSights: 2 }],
    });

  test("never walks on water", () => {
    const brief = dayOut("Venice", ["San Giorgio Maggiore", "Doge's Palace"]);
    const rides = (each) => itemsOf(planFor(each).days, "transfer").filter(({ mode }) => mode !== "walk");
    expect(rides(brief).length).toBeGreaterThan(0);
    expect(rides(withCity(brief, ({ city }) => ({ city: { ...city, waters: [], approaches: [] } })))).toEqual([]);
  });

  test("keeps walks to ten minutes for those who would walk less", () => {
    const transfers = itemsOf(planFor(briefFor({ destinations: ["Rome"], lessWalking: true })).days, "transfer");
    expect(Math.max(...transfers.filter(({ mode }) => mode === "walk").map(minutesOf))).toBeLessThanOrEqual(10);
  });

  test("takes longer in a slow city", () => {
    const brief = dayOut("Los Angeles", ["Getty Center", "Griffith Observatory"], ["transit"]);
    const longest = (each) => Math.max(...itemsOf(planFor(each).days, "transfer").map(minutesOf));
    const swift = withCity(brief, ({ city }) => ({ city: { ...city, slowness: undefined } }));
    expect(longest(brief)).toBeGreaterThan(longest(swift));
  });

  test("assumes a train only where one can count on a railway", () => {
    const modeIn = (country) => {
      const cities = (["Aria", "Bora"] as const).map((name) => madeUpCity(name, { isSparse: true }));
      const brief = withCity(briefOf(cities, { days: 4 }), ({ city }) => ({ city: { ...city, country } }));
      return itemsOf(planFor(brief).days, "journey")[0].mode;
    };
    expect([modeIn("IT"), modeIn("CO")]).toEqual(["train", "bus"]);
  });
});
