import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { schedule } from "../../src/planner/schedule.ts";
import { createRoutes, hopMinutes, NO_WAY } from "../../src/planner/transit/routes.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { planJson } from "../../src/trip/plan-json.ts";
import { verify } from "../../src/trip/verify/verify.ts";
import { briefOf, madeUpCity } from "../planner/made-up.ts";
import { planFor, sight } from "../planner/outcomes.ts";
import { GRID, straightLine } from "./support.ts";

function between(lines, from, to) {
  const routes = createRoutes(lines);
  const [on, off] = [from, to].map((name) => routes.hubs.find((hub) => hub.name === name));
  const seconds = routes.secondsFrom(on)[off.index];
  const rides = routes.rides(on, off).map(({ line, from, to, stops }) => [line, from, to, stops]);
  return { minutes: seconds === NO_WAY ? undefined : seconds / 60, rides };
}

describe("the way between two stations", () => {
  const timed = (line, minutes) => ({ ...line, stations: line.stations.map((station) => ({ ...station, minutes })) });

  test("takes the doors, half the interval and the timetable's minutes", () => {
    const line = timed(straightLine("A", [45, 9], [45, 9.1], 6, { everyMinutes: 8 }), 2.5);
    expect(between([line], "A4", "A1")).toEqual({ minutes: 3 + 4 + 7.5, rides: [["A", "A4", "A1", 3]] });
  });

  test("changes where two lines cross, and waits again", () => {
    const lines = [timed(GRID[0], 2), timed(GRID[6], 1)];
    expect(between(lines, "A0", "X5")).toEqual({
      minutes: 6 + 8 + 6 + 5,
      rides: [
        ["A", "A0", "A4", 4],
        ["X", "X0", "X5", 5],
      ],
    });
  });

  test("does not change between namesakes across town", () => {
    const far = straightLine("B", [45.1, 9], [45.1, 9.1], 3);
    far.stations[0].name = "A2";
    expect(between([straightLine("A", [45, 9], [45, 9.1], 3), far], "A0", "B2").minutes).toBeUndefined();
  });

  test("goes round a ring the short way, unless it runs one way", () => {
    const corner = (at) => ({
      name: `R${at % 8}`,
      lat: 45 + Math.sin(at * 0.7854) / 50,
      lon: 9 + Math.cos(at * 0.7854) / 35,
    });
    const ring = { name: "R", mode: "metro", stations: Array.from({ length: 9 }, (_, at) => corner(at)) };
    expect(between([ring], "R1", "R7").rides).toEqual([["R", "R1", "R7", 2]]);
    expect(between([{ ...ring, oneWay: true }], "R1", "R7").rides).toEqual([["R", "R1", "R7", 6]]);
  });

  test("is as long as its reverse, and no longer than staying on one line", () => {
    const point = fc.tuple(fc.integer({ min: 0, max: 8 }), fc.integer({ min: 0, max: 8 }));
    const network = fc.array(fc.uniqueArray(point, { minLength: 2, maxLength: 6, selector: String }), {
      minLength: 1,
      maxLength: 4,
    });
    fc.assert(
      fc.property(network, (ways) => {
        const lines = ways.map((way, at) => ({
          name: `L${at}`,
          mode: "metro",
          stations: way.map(([y, x]) => ({ name: `${y}${x}`, lat: 45 + y / 100, lon: 9 + x / 100 })),
        }));
        const { hubs, secondsFrom, rides } = createRoutes(lines);
        for (const from of hubs) {
          for (const to of hubs) {
            expect(secondsFrom(from)[to.index]).toBe(secondsFrom(to)[from.index]);
            if (secondsFrom(from)[to.index] < NO_WAY) expect(rides(from, to).at(-1).to).toBe(to.name);
          }
        }
        const { stations } = lines[0];
        const direct = stations.slice(1).reduce((sum, to, at) => sum + hopMinutes("metro", stations[at], to), 6);
        expect(between(lines, stations[0].name, stations.at(-1).name).minutes).toBeLessThan(direct + 0.1);
      }),
      { seed: 3, numRuns: 40 },
    );
  });
});

describe("a plan in a city with lines", () => {
  function aria(city = {}, lines = GRID, seed = 1) {
    const facts = madeUpCity("Aria", { seed });
    return { ...facts, city: { ...facts.city, ...city }, lines };
  }
  const byTransit = (plan) => itemsOf(plan.days, "transfer").filter(({ mode }) => mode === "transit");
  const textOf = (brief, plan, language = "en") => {
    const trip = { id: "t", plan, cities: brief.cities.map(({ city }) => city), credits: [] };
    return plan.days.map((_, day) => plainText(dayCard(trip, day, language, []))).join("\n");
  };
  const noTaxis = { days: 2, local: ["walk", "transit"] };

  test("names its rides in the JSON and on the card, in both languages", () => {
    const brief = briefOf([aria({ buses: false })], noTaxis);
    const plan = planFor(brief);
    const [ride] = byTransit(planJson(plan)).flatMap(({ rides }) => rides);
    expect(byTransit(plan).filter(({ rides }) => !rides?.length)).toEqual([]);
    expect(textOf(brief, plan)).toContain(`Line ${ride.line} from ${ride.from} to ${ride.to}, ${ride.stops} stop`);
    expect(textOf(brief, plan, "zh")).toContain(`${ride.line}线：${ride.from} → ${ride.to}，${ride.stops}站`);
  });

  test("reaches a place far from any station by a labelled bus, by taxi, or not at all", () => {
    const withAbbey = (city) => {
      const facts = aria(city);
      facts.places.push({
        ...facts.places[0],
        id: "abbey",
        name: "Abbey",
        lat: 45.12,
        hours: "24/7",
        minutes: 60,
        tags: [],
      });
      return [facts];
    };
    const wish = { include: [sight("Abbey")] };
    const wayThere = (plan) => {
      const items = plan.days.flatMap(({ items }) => items);
      return items
        .slice(
          0,
          items.findIndex(({ place }) => place?.id === "abbey"),
        )
        .findLast(({ type }) => type === "transfer");
    };
    const withBuses = briefOf(withAbbey({}), { ...noTaxis, ...wish });
    expect(wayThere(planFor(withBuses))).toMatchObject({ mode: "transit", bus: true });
    expect(textOf(withBuses, planFor(withBuses))).toMatch(/Bus.*\n.*the time is an estimate/);
    expect(wayThere(planFor(briefOf(withAbbey({ buses: false }), { days: 2, ...wish }))).mode).toBe("taxi");
    expect(schedule(briefOf(withAbbey({ buses: false }), { ...noTaxis, ...wish })).status).toBe("infeasible");
  });

  test("warns of a ride that ends after the last trains, and of no other", () => {
    const brief = briefOf([aria({ buses: false })], noTaxis);
    const plan = planFor(brief);
    const [last] = byTransit(plan)
      .map(({ end }) => end.slice(11, 16))
      .sort()
      .reverse();
    const warns = (lastTrains) => textOf(briefOf([aria({ lastTrains })]), plan).includes("Last trains usually leave");
    expect(["08:00", last, "00:30", "all night"].map(warns)).toEqual([true, false, false, false]);
  });

  test("names a sight's nearest station where the lines are not known", () => {
    const facts = aria({}, []);
    for (const place of facts.places) place.station = { name: "Duomo", names: { zh: "大教堂" } };
    const brief = briefOf([facts], noTaxis);
    expect(textOf(brief, planFor(brief))).toContain("Nearest station: Duomo");
    expect(textOf(brief, planFor(brief), "zh")).toContain("最近车站：大教堂");
  });

  test("is refused by the verifier if a ride is invented, miscounted or hurried", () => {
    const brief = briefOf([aria({ buses: false })], noTaxis);
    const faultsAfter = (spoil) => {
      const plan = planFor(brief);
      spoil(byTransit(plan)[0]);
      return verify(plan, brief).map(({ kind }) => kind);
    };
    expect(faultsAfter(({ rides }) => Object.assign(rides[0], { line: "Q" }))).toEqual(["invented"]);
    expect(faultsAfter(({ rides }) => rides[0].stops++)).toEqual(["invented"]);
    expect(faultsAfter((item) => Object.assign(item, { end: item.start }))).toContain("unreachable");
  });

  test("passes the verifier on any mix of lines, one-way or not", () => {
    const lines = fc.subarray(GRID, { minLength: 1 });
    fc.assert(
      fc.property(lines, fc.boolean(), fc.boolean(), fc.nat(99), (some, oneWay, buses, seed) => {
        const mixed = some.map((line, at) => ({
          ...line,
          oneWay: oneWay && at % 2 === 0,
          mode: at % 3 ? "metro" : "tram",
        }));
        planFor(briefOf([aria({ buses }, mixed, seed)], { days: 2, budgetLevel: "budget" }));
      }),
      { seed: 5, numRuns: 12 },
    );
  });
});
