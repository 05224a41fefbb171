import type { Objective } from "./objective.ts";
import type { Problem } from "./problem.ts";
import { Random } from "./random.ts";
import { Refill } from "./refill.ts";
import { Ruin } from "./ruin.ts";
import { Tour } from "./tour.ts";

export interface Options {
  seed: number;
  /** The stopping rule: how much of the search is done after so many steps, from 0 to 1. */
  progress(steps: number): number;
  /** What a usual stop adds to the score. Temperatures are shares of it. */
  usualGain: number;
  /** Routes to start from. */
  start?: readonly (readonly number[])[];
}

export interface Cooling {
  stepsAStop: number;
  hot: number;
  cold: number;
}

export interface Found {
  state: Int32Array;
  /** Its score, less the charge for travel. */
  merit: number;
}

const STEPS_A_ROUND = 16;
/** Of two tours with one score, the shorter has more room to grow. Travel is charged at this share of what time earns. */
const TRAVEL_CHARGE = 0.08;

/** Ruins and refills one tour under simulated annealing, and remembers the best that it ever met. */
export class Annealer {
  readonly tour: Tour;
  readonly random: Random;
  readonly best: Int32Array;
  done = 0;
  private bestScore: number;
  private steps = 0;
  private readonly objective: Objective;
  private readonly options: Options;
  private readonly ruin: Ruin;
  private readonly refill: Refill;
  private readonly usualStops: number;
  private readonly charge: number;

  constructor(problem: Problem, objective: Objective, options: Options) {
    const tour = new Tour(problem);
    this.tour = tour;
    this.objective = objective;
    this.options = options;
    this.random = new Random(options.seed);
    this.ruin = new Ruin(tour, this.random);
    this.refill = new Refill(tour, objective, this.random);
    tour.reset(options.start ?? []);
    this.best = tour.state.slice();
    this.bestScore = objective.score(tour);
    this.refill.apply();
    let [time, stops] = [1, 1];
    for (let route = 0; route < problem.routes; route++) {
      time += tour.latest[problem.endOf(route)]! - tour.leaves[problem.startOf(route)]!;
      stops += tour.length[route]!;
    }
    this.usualStops = stops;
    this.charge = (TRAVEL_CHARGE * options.usualGain * stops) / time;
  }

  /** Fills the tour as it stands and cools it, faster if the search is about to end. */
  anneal({ stepsAStop, hot, cold }: Cooling): Found {
    const { tour, ruin, refill, random, options } = this;
    refill.apply();
    const current = tour.state.slice();
    let merit = this.judge();
    const found = { state: current.slice(), merit };
    const [firstStep, begun] = [this.steps, this.done];
    for (let cooled = 0; cooled < 1; ) {
      const temperature = options.usualGain * hot * (cold / hot) ** cooled;
      for (let step = 0; step < STEPS_A_ROUND; step++) {
        ruin.apply();
        refill.apply(ruin);
        const tried = this.judge();
        if (tried < merit && tried <= merit + temperature * Math.log(random.next())) {
          tour.state.set(current);
          continue;
        }
        merit = tried;
        current.set(tour.state);
        if (merit > found.merit) {
          found.merit = merit;
          found.state.set(current);
        }
      }
      this.steps += STEPS_A_ROUND;
      this.done = options.progress(this.steps);
      cooled = Math.max((this.steps - firstStep) / (stepsAStop * this.usualStops), (this.done - begun) / (1 - begun));
    }
    return found;
  }

  private judge(): number {
    const { tour } = this;
    let score = this.objective.score(tour);
    if (score > this.bestScore) {
      this.bestScore = score;
      this.best.set(tour.state);
    }
    for (let route = 0; route < tour.problem.routes; route++) score -= this.charge * tour.travelled[route]!;
    return score;
  }
}
