import type { Objective } from "./objective.ts";
import { NEVER } from "./problem.ts";
import type { Random } from "./random.ts";
import type { Ruin } from "./ruin.ts";
import { type Tour, UNVISITED } from "./tour.ts";

const MOST_OPTIONS = 8192;
const WHIMS = 4096;
const MOST_NOISE = 4;
/** Most refills look only at this many stops for each gap, the nearest that fit. */
const BREADTH = 24;
const FULL_LOOKS = 0.05;
/** How often the best insertion is passed over. */
const BLINKS = 0.02;

/** Fills a tour greedily, by a power of gain over added time. Each refill draws its own power, noise and dislike of waiting. */
export class Refill {
  private readonly tour: Tour;
  private readonly objective: Objective;
  private readonly random: Random;
  private readonly shortest: number;
  /** The insertions still possible: a stop, and the nodes that it would go between. */
  private readonly stops = new Int32Array(MOST_OPTIONS);
  private readonly befores = new Int32Array(MOST_OPTIONS);
  private readonly afters = new Int32Array(MOST_OPTIONS);
  private readonly appeals = new Float64Array(MOST_OPTIONS);
  private count = 0;
  /** Noise is by stop, not by insertion, so that a stop still goes where it fits best. */
  private readonly whims = new Float64Array(WHIMS);
  private whimOffset = 0;
  private noise = 0.5;
  private waitWeight = 0.5;

  private breadth = 0;
  private squares = true;

  constructor(tour: Tour, objective: Objective, random: Random) {
    this.tour = tour;
    this.objective = objective;
    this.random = random;
    this.shortest = Math.min(...tour.problem.duration.subarray(0, tour.problem.stops));
    for (let index = 0; index < WHIMS; index++) this.whims[index] = random.next() ** 2;
  }

  /** After a ruin, a route that it left alone has room only for what it removed. */
  apply(ruin?: Ruin): void {
    const { tour, random } = this;
    const { problem, next } = tour;
    this.count = 0;
    this.whimOffset = random.below(WHIMS);
    this.noise = random.next() * MOST_NOISE;
    this.waitWeight = random.next();

    this.breadth = ruin && random.next() > FULL_LOOKS ? BREADTH : problem.stops;
    this.squares = random.next() < 0.4;
    this.objective.count(tour);
    for (let route = 0; route < problem.routes; route++) {
      const end = problem.endOf(route);
      if (ruin && !ruin.touched[route]) this.offerRemoved(route, ruin);
      else for (let node = problem.startOf(route); node !== end; node = next[node]!) this.offerNearest(route, node);
    }
    let changed = UNVISITED;
    for (let best = this.sift(changed); best >= 0; best = this.sift(changed)) {
      const stop = this.stops[best]!;
      const before = this.befores[best]!;
      const after = this.afters[best]!;
      const route = tour.routeOf[before]!;
      this.appeals[best] = 0;
      changed = UNVISITED;
      if (random.next() < BLINKS || !this.isWanted(route, before, stop, after)) continue;
      this.objective.take(route, before, stop, after);
      tour.insert(before, stop);
      changed = route;
      this.offerNearest(route, before);
      this.offerNearest(route, stop);
    }
  }

  private isWanted(route: number, before: number, stop: number, after: number): boolean {
    return this.objective.admits(route, stop) && this.objective.gain(route, before, stop, after) > 0;
  }

  private offerNearest(route: number, before: number): void {
    const { problem, routeOf, leaves, latest, next } = this.tour;
    const { travel, size, opens, closes, duration } = problem;
    const after = next[before]!;
    const from = leaves[before]!;
    const until = latest[after]!;
    const reach = until - from - this.shortest;
    const row = before * size;
    if (reach < travel[row + after]! && travel[row + after]! < NEVER) return;
    const day = route * size;
    const near = problem.near(before);
    const most = Math.min(this.count + this.breadth, MOST_OPTIONS);
    for (let index = 0; index < near.length && this.count < most; index++) {
      const stop = near[index]!;
      const there = travel[row + stop]!;
      if (there > reach) break;
      // Most stops cannot fit, which the arrays tell sooner than the objective does.
      const start = Math.max(from + there, opens[day + stop]!);
      if (start > closes[day + stop]! || start + duration[stop]! + travel[stop * size + after]! > until) continue;
      if (routeOf[stop] === UNVISITED && this.objective.admits(route, stop)) this.offer(route, before, stop, after);
    }
  }

  private offerRemoved(route: number, { removed, removedCount }: Ruin): void {
    const { problem, routeOf, leaves, latest, next } = this.tour;
    const end = problem.endOf(route);
    for (let index = 0; index < removedCount; index++) {
      const stop = removed[index]!;
      if (routeOf[stop] !== UNVISITED || !this.objective.admits(route, stop)) continue;
      const closes = problem.closes[route * problem.size + stop]!;
      for (let node = problem.startOf(route); node !== end && leaves[node]! <= closes; node = next[node]!) {
        const hasRoom = latest[next[node]!]! - leaves[node]! >= problem.duration[stop]!;
        if (hasRoom && this.count < MOST_OPTIONS) this.offer(route, node, stop, next[node]!);
      }
    }
  }

  private offer(route: number, before: number, stop: number, after: number): void {
    const start = this.tour.startBetween(route, before, stop, after);
    if (start === NEVER) return;
    const gain = this.objective.gain(route, before, stop, after);
    if (gain <= 0) return;
    const { travel, size, duration } = this.tour.problem;
    const there = travel[before * size + stop]!;
    const detour = Math.max(0, there + travel[stop * size + after]! - travel[before * size + after]!);
    const wait = start - this.tour.leaves[before]! - there;
    const time = 1 + detour + duration[stop]! + this.waitWeight * wait;
    const whim = 1 + this.noise * this.whims[(this.whimOffset + stop) & (WHIMS - 1)]!;
    const at = this.count++;
    this.stops[at] = stop;
    this.befores[at] = before;
    this.afters[at] = after;
    this.appeals[at] = ((this.squares ? gain * gain : gain * gain * gain) * whim) / time;
  }

  /** Discards the insertions that the last one ruled out, and returns the best of the rest, or -1. */
  private sift(changed: number): number {
    const { tour, stops, befores, afters, appeals } = this;
    const { routeOf, next } = tour;
    let best = -1;
    let most = 0;
    let kept = 0;
    for (let index = 0; index < this.count; index++) {
      const stop = stops[index]!;
      const before = befores[index]!;
      const after = afters[index]!;
      const appeal = appeals[index]!;
      if (appeal === 0 || routeOf[stop] !== UNVISITED || next[before] !== after) continue;
      if (routeOf[before] === changed) {
        if (!this.objective.admits(changed, stop) || tour.startBetween(changed, before, stop, after) === NEVER)
          continue;
      }
      stops[kept] = stop;
      befores[kept] = before;
      afters[kept] = after;
      appeals[kept] = appeal;
      if (appeal > most) {
        most = appeal;
        best = kept;
      }
      kept++;
    }
    this.count = kept;
    return best;
  }
}
