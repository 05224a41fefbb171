import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "../../bench/orienteering-cases.ts";
import { Gap } from "../../src/planner/search/gap.ts";
import { Profits } from "../../src/planner/search/objective.ts";
import { optimise } from "../../src/planner/search/optimise.ts";
import { NEVER, Problem } from "../../src/planner/search/problem.ts";
import { Random } from "../../src/planner/search/random.ts";
import { setOf } from "../../src/planner/search/stop-sets.ts";
import { Tour, UNVISITED } from "../../src/planner/search/tour.ts";

const between = (min: number, max: number) => fc.integer({ min, max });
const depot = { x: 20, y: 20, visit: 0, profit: 0, opens: 0, closes: 120 };
const vertex = fc
  .record({
    x: between(0, 40),
    y: between(0, 40),
    visit: between(2, 20),
    profit: between(1, 30),
    opens: between(0, 80),
    width: between(0, 60),
  })
  .map((each) => ({ ...each, closes: each.opens + each.width }));

function fits(route): boolean {
  let [now, here] = [0, depot];
  return [...route, depot].every((stop) => {
    now = Math.max(now + Math.floor(Math.hypot(here.x - stop.x, here.y - stop.y) * 10 + 1e-9), stop.opens * 10);
    const isInTime = now <= stop.closes * 10;
    [now, here] = [now + stop.visit * 10, stop];
    return isInTime;
  });
}

/** By trying every order of every choice. */
function bestProfit(left, routes: number, route = []): number {
  const grown = left
    .filter((stop) => fits([...route, stop]))
    .map(
      (stop) =>
        stop.profit +
        bestProfit(
          left.filter((other) => other !== stop),
          routes,
          [...route, stop],
        ),
    );
  return Math.max(0, ...grown, routes > 1 && route.length > 0 ? bestProfit(left, routes - 1) : 0);
}

test("on small problems the optimiser finds valid routes of the greatest profit", () => {
  fc.assert(
    fc.property(fc.array(vertex, { minLength: 1, maxLength: 7 }), between(1, 2), (stops, m) => {
      const vertices = [depot, ...stops];
      const routes = solve({ instance: "small", m, vertices }, (steps) => steps / 1500).map((route) =>
        route.map((at) => vertices[at]),
      );
      expect(routes.every(fits)).toBe(true);
      expect(new Set(routes.flat()).size).toBe(routes.flat().length);
      expect(routes.flat().reduce((sum, stop) => sum + stop.profit, 0)).toBe(bestProfit(stops, m));
    }),
    { seed: 3, numRuns: 80 },
  );
});

test("a stop with two windows waits for the second when another needs the first", () => {
  const problem = new Problem(2, 1);
  problem.duration.set([30, 30]);
  problem.open(0, 0, [
    [10, 20],
    [80, 90],
  ]);
  problem.open(0, 1, [[15, 15]]);
  problem.open(0, problem.startOf(0), [[0, 0]]);
  problem.open(0, problem.endOf(0), [[0, 200]]);
  const tour = optimise(problem, new Profits([5, 5]), { seed: 1, usualGain: 5, progress: (steps) => steps / 100 });
  expect(tour.stopsOf(0)).toEqual([1, 0]);
  expect(tour.leaves[0]).toBe(110);
});

test("a gap lists exactly the unvisited stops that fit it", () => {
  const stop = fc.record({ opens: between(0, 500), width: between(0, 300), duration: between(0, 90) });
  fc.assert(
    fc.property(fc.array(stop, { minLength: 1, maxLength: 80, size: "max" }), fc.nat(), (stops, seed) => {
      const random = new Random(seed);
      const problem = new Problem(stops.length, 2);
      const nodes = Array.from({ length: problem.size }, (_, node) => node);
      // One-way times, which keep the triangle inequality since none is twice another.
      problem.travel.set(problem.travel.map(() => 20 + random.below(20)));
      for (const route of [0, 1]) {
        problem.open(route, problem.startOf(route), [[0, 0]]);
        problem.open(route, problem.endOf(route), [[0, 700]]);
        stops.forEach(({ opens, width, duration }, index) => {
          problem.duration[index] = duration;
          if (random.next() < 0.8) problem.open(route, index, [[opens, opens + width]]);
        });
      }
      const tour = new Tour(problem);
      tour.reset([0, 1].map((route) => nodes.filter((node) => node < stops.length && node % 16 === route)));
      const gap = new Gap(tour);
      for (const route of [0, 1]) {
        for (const before of [problem.startOf(route), ...tour.stopsOf(route)]) {
          gap.list(
            before,
            setOf(stops, () => true),
          );
          const fitting = nodes
            .filter((node) => tour.routeOf[node] === UNVISITED)
            .filter((node) => tour.startBetween(route, before, node, tour.next[before]) !== NEVER);
          expect([...gap.stops.subarray(0, gap.count)]).toEqual(fitting);
        }
      }
    }),
    { seed: 5, numRuns: 150 },
  );
});
