import type { Gap } from "./gap.ts";
import { setOf } from "./stop-sets.ts";
import type { Tour } from "./tour.ts";

/** What makes one tour better than another. The search itself knows only time. */
export interface Objective {
  /** The tour's score. The other methods go on from the tour last counted. */
  count(tour: Tour): number;
  /** A set that holds at least the stops which the route could take. The rest are not looked at. */
  eligible(route: number): Int32Array;
  /** Sets the gap's gains: how much each of its stops is wanted there, or 0 or less where it may not go. */
  rate(gap: Gap): void;
  take(route: number, before: number, stop: number, after: number): void;
}

/** The plainest objective: each stop has one profit. */
export class Profits implements Objective {
  private readonly profits: Float64Array;
  private readonly profitable: Int32Array;

  constructor(profits: readonly number[]) {
    this.profits = Float64Array.from(profits);
    this.profitable = setOf(profits, (profit) => profit > 0);
  }

  count({ problem, next }: Tour): number {
    let sum = 0;
    for (let route = 0; route < problem.routes; route++) {
      for (let stop = next[problem.startOf(route)]!; stop < problem.stops; stop = next[stop]!)
        sum += this.profits[stop]!;
    }
    return sum;
  }

  eligible(): Int32Array {
    return this.profitable;
  }

  rate({ stops, gains, count }: Gap): void {
    const { profits } = this;
    for (let index = 0; index < count; index++) gains[index] = profits[stops[index]!]!;
  }

  take(): void {}
}
