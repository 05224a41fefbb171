import type { Gap } from "./gap.ts";
import { setOf } from "./stop-sets.ts";
import type { Tour } from "./tour.ts";

/** What makes one tour better than another. The search itself knows only time. */
export interface Objective {
  /** A set that holds at least the stops which any route could still take. */
  readonly available: Int32Array;
  score(tour: Tour): number;
  /** Takes stock of a tour. All below goes on from there. */
  count(tour: Tour): void;
  /** A set that holds at least the stops which the route could take. The rest are not looked at. */
  eligible(route: number): Int32Array;
  /** Sets the gap's gains: how much each of its stops is wanted there, or 0 or less where it may not go. */
  rate(gap: Gap): void;
  take(route: number, before: number, stop: number, after: number): void;
}

/** The plainest objective: each stop has one profit. */
export class Profits implements Objective {
  private readonly profits: Float64Array;
  readonly available: Int32Array;

  constructor(profits: readonly number[]) {
    this.profits = Float64Array.from(profits);
    this.available = setOf(profits, (profit) => profit > 0);
  }

  score({ problem, next }: Tour): number {
    let sum = 0;
    for (let route = 0; route < problem.routes; route++) {
      for (let stop = next[problem.startOf(route)]!; stop < problem.stops; stop = next[stop]!)
        sum += this.profits[stop]!;
    }
    return sum;
  }

  count(): void {}

  eligible(): Int32Array {
    return this.available;
  }

  rate({ stops, gains, count }: Gap): void {
    const { profits } = this;
    for (let index = 0; index < count; index++) gains[index] = profits[stops[index]!]!;
  }

  take(): void {}
}
