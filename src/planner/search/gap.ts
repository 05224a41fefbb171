import { NEVER } from "./problem.ts";
import { Ladder } from "./stop-sets.ts";
import type { Tour } from "./tour.ts";

/** The time between two nodes of a route, and the unvisited stops that fit into it. One is reused for every gap. */
export class Gap {
  route = 0;
  before = 0;
  after = 0;
  /** How many stops fit. The arrays list them, with the wait before each and what the objective makes of it. */
  count = 0;
  readonly stops: Int32Array;
  readonly waits: Int32Array;
  readonly gains: Float64Array;
  private from = 0;
  private until = 0;
  private readonly tour: Tour;
  private readonly shortestStop: number;
  /** By route: each stop's earliest end, and its latest start negated. */
  private readonly ending: Ladder;
  private readonly closing: Ladder;
  /** By node: the time from it to the middle of each stop, and from there to it. */
  private readonly outward: Ladder;
  private readonly inward: Ladder;

  constructor(tour: Tour) {
    const { stops, routes, size, travel, duration, opens, closes } = tour.problem;
    this.tour = tour;
    this.stops = new Int32Array(stops);
    this.waits = new Int32Array(stops);
    this.gains = new Float64Array(stops);
    this.shortestStop = Math.min(...duration.subarray(0, stops));
    this.ending = new Ladder(routes, stops, (route, stop) => opens[route * size + stop]! + duration[stop]!);
    this.closing = new Ladder(routes, stops, (route, stop) => -closes[route * size + stop]!);
    this.outward = new Ladder(size, stops, (node, stop) => travel[node * size + stop]! + (duration[stop]! >> 1));
    this.inward = new Ladder(size, stops, (node, stop) => travel[stop * size + node]! + (duration[stop]! >> 1));
  }

  /** Becomes the gap after a node. A stop with several windows is listed as if it never shut between them. */
  list(before: number, eligible: Int32Array, available = eligible): void {
    const { travel, size } = this.tour.problem;
    this.moveTo(before);
    const direct = travel[before * size + this.after]!;
    if (this.until - this.from - this.shortestStop < direct && direct < NEVER) return;
    this.listLikely(eligible, available);
    if (this.count > 0) this.keepFitting();
  }

  /** The same, for one stop alone. */
  listOne(before: number, stop: number): void {
    this.moveTo(before);
    this.stops[this.count++] = stop;
    this.keepFitting();
  }

  private moveTo(before: number): void {
    const { routeOf, next, leaves, latest } = this.tour;
    this.route = routeOf[before]!;
    this.before = before;
    this.after = next[before]!;
    this.from = leaves[before]!;
    this.until = latest[this.after]!;
    this.count = 0;
  }

  /** A stop that fits is open within the gap, and its middle is within half the gap of one end or the other. */
  private listLikely(eligible: Int32Array, available: Int32Array): void {
    const { ending, closing, outward, inward, stops, from, until } = this;
    const { unvisited } = this.tour;
    const endsInTime = ending.within(this.route, until);
    const isStillOpen = closing.within(this.route, -from);
    const isInReach = outward.within(this.before, until - from);
    const nearBefore = outward.within(this.before, (until - from) >> 1);
    const nearAfter = inward.within(this.after, (until - from) >> 1);
    let count = 0;
    for (let word = 0; word < unvisited.length; word++) {
      let bits = unvisited[word]! & eligible[word]! & available[word]!;
      bits &= ending.sets[endsInTime + word]! & closing.sets[isStillOpen + word]! & outward.sets[isInReach + word]!;
      bits &= outward.sets[nearBefore + word]! | inward.sets[nearAfter + word]!;
      for (; bits !== 0; bits &= bits - 1) stops[count++] = 32 * word + 31 - Math.clz32(bits & -bits);
    }
    this.count = count;
  }

  /** About half fit, which no processor can predict, so this tests sign bits and never branches. */
  private keepFitting(): void {
    const { stops, waits, count, before, after, from, until } = this;
    const { travel, size, opens, closes, duration } = this.tour.problem;
    const day = this.route * size;
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const stop = stops[index]!;
      const arrival = from + travel[before * size + stop]!;
      const early = opens[day + stop]! - arrival;
      const wait = early & ~(early >> 31);
      const spare = until - arrival - wait - duration[stop]! - travel[stop * size + after]!;
      stops[kept] = stop;
      waits[kept] = wait;
      kept += 1 + ((spare | (closes[day + stop]! - arrival)) >> 31);
    }
    this.count = kept;
  }
}
