import type { Tour } from "./tour.ts";

/** What makes one tour better than another. The search itself knows only time. */
export interface Objective {
  /** The tour's score. `gain` and `take` go on from the tour last counted. */
  count(tour: Tour): number;
  /** A quick test of whether the route can take the stop at all, made before its timing is looked at. */
  admits(route: number, stop: number): boolean;
  /** How much an admitted stop is wanted between two nodes; 0 or less where it may not go. */
  gain(route: number, before: number, stop: number, after: number): number;
  take(route: number, before: number, stop: number, after: number): void;
}

/** The plainest objective: each stop has one profit. */
export class Profits implements Objective {
  private readonly profits: Float64Array;

  constructor(profits: readonly number[]) {
    this.profits = Float64Array.from(profits);
  }

  count({ problem, next }: Tour): number {
    let sum = 0;
    for (let route = 0; route < problem.routes; route++) {
      for (let stop = next[problem.startOf(route)]!; stop < problem.stops; stop = next[stop]!)
        sum += this.profits[stop]!;
    }
    return sum;
  }

  admits(): boolean {
    return true;
  }

  gain(_route: number, _before: number, stop: number): number {
    return this.profits[stop]!;
  }

  take(): void {}
}
