import fc from "fast-check";
import { expect, test } from "vitest";
import { solve } from "../../bench/orienteering-cases.ts";
import { Profits } from "../../src/planner/search/objective.ts";
import { optimise } from "../../src/planner/search/optimise.ts";
import { Problem } from "../../src/planner/search/problem.ts";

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
