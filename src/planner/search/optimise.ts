import type { Objective } from "./objective.ts";
import type { Problem } from "./problem.ts";
import { Random } from "./random.ts";
import { Refill } from "./refill.ts";
import { Ruin } from "./ruin.ts";
import { Tour } from "./tour.ts";
import { T } from "./tune.ts";

interface Options {
  seed: number;
  /** The stopping rule: how much of the search is done after so many steps, from 0 to 1. */
  progress(steps: number): number;
  /** What a usual stop adds to the score. It sets the temperature. */
  usualGain: number;
  /** Routes to start from. */
  start?: readonly (readonly number[])[];
}

const STEPS_A_ROUND = 32;

/** Ruin and refill under simulated annealing. Returns the best tour met. */
export function optimise(problem: Problem, objective: Objective, options: Options): Tour {
  const random = new Random(options.seed);
  const tour = new Tour(problem);
  if (problem.stops === 0) return tour;
  const ruin = new Ruin(tour, random);
  const refill = new Refill(tour, objective, random);
  options.start?.forEach((stops, route) => {
    tour.assign(route, stops);
  });
  const best = tour.state.slice();
  let bestScore = objective.count(tour);
  refill.apply();

  // Of two tours with one score, the shorter has more room to grow.
  let hours = 1;
  let visited = 1;
  for (let route = 0; route < problem.routes; route++) {
    hours += tour.latest[problem.endOf(route)]! - tour.leaves[problem.startOf(route)]!;
    visited += tour.length[route]!;
  }
  const charge = (T.charge * options.usualGain * visited) / hours;
  const judge = (): number => {
    let score = objective.count(tour);
    if (score > bestScore) {
      bestScore = score;
      best.set(tour.state);
    }
    for (let route = 0; route < problem.routes; route++) score -= charge * tour.travelled[route]!;
    return score;
  };

  const current = tour.state.slice();
  let currentScore = judge();
  for (let steps = 0, done = 0; done < 1; steps += STEPS_A_ROUND, done = options.progress(steps)) {
    const temperature = options.usualGain * T.hot * (T.cold / T.hot) ** done;
    for (let step = 0; step < STEPS_A_ROUND; step++) {
      ruin.apply();
      refill.apply(ruin);
      const score = judge();
      if (score >= currentScore || score > currentScore + temperature * Math.log(random.next())) {
        currentScore = score;
        current.set(tour.state);
      } else tour.state.set(current);
    }
  }
  tour.state.set(best);
  return tour;
}
