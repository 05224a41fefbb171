import { Gap } from "./gap.ts";
import type { Objective } from "./objective.ts";
import { NEVER } from "./problem.ts";
import type { Random } from "./random.ts";
import type { Ruin } from "./ruin.ts";
import { type Tour, UNVISITED } from "./tour.ts";

const WHIMS = 1024;
const MOST_NOISE = 3.5;
/** How often the gain is squared. Otherwise it is cubed. */
const SQUARES = 0.3;
/** A bid lapses when its gain falls below this share of what it was. */
const STALE = 0.9;

/**
 * Fills a tour greedily, by a power of gain over added time. Each refill draws its own power, noise and dislike of waiting.
 * A gap bids its best stop, and is looked at again only if that bid comes first and no longer holds.
 */
export class Refill {
  private readonly tour: Tour;
  private readonly objective: Objective;
  private readonly random: Random;
  private readonly gap: Gap;
  /** The gaps that have a bid, each known by the node before it. */
  private readonly bidders: Int32Array;
  private bidderCount = 0;
  /** By gap. One with no bid has no appeal. */
  private readonly bids: Int32Array;
  private readonly appeals: Float64Array;
  private readonly gains: Float64Array;
  /** Noise is by stop, not by gap, so that a stop still goes where it fits best. */
  private readonly whims = new Float64Array(WHIMS);
  private whimOffset = 0;
  private noise = 0.5;
  private waitWeight = 0.5;
  private squares = true;

  constructor(tour: Tour, objective: Objective, random: Random) {
    const { size } = tour.problem;
    this.tour = tour;
    this.objective = objective;
    this.random = random;
    this.gap = new Gap(tour);
    this.bidders = new Int32Array(size);
    this.bids = new Int32Array(size);
    this.appeals = new Float64Array(size);
    this.gains = new Float64Array(size);
    for (let index = 0; index < WHIMS; index++) this.whims[index] = random.next() ** 2;
  }

  /** After a ruin, a route that it left alone has room only for what it removed. */
  apply(ruin?: Ruin): void {
    const { tour, random, objective } = this;
    const { problem, next, routeOf } = tour;
    this.whimOffset = random.below(WHIMS);
    this.noise = random.next() * MOST_NOISE;
    this.waitWeight = random.next();
    this.squares = random.next() < SQUARES;
    objective.count(tour);
    for (let route = 0; route < problem.routes; route++) {
      const end = problem.endOf(route);
      if (ruin && !ruin.touched[route]) this.bidForRemoved(route, ruin);
      else for (let node = problem.startOf(route); node !== end; node = next[node]!) this.bid(node);
    }
    while (this.bidderCount > 0) {
      const before = this.takeBestBidder();
      const stop = this.bids[before]!;
      if (this.holds(before, stop)) {
        objective.take(routeOf[before]!, before, stop, next[before]!);
        tour.insert(before, stop);
        this.bid(stop);
      }
      this.bid(before);
    }
  }

  private holds(before: number, stop: number): boolean {
    const { tour, gap } = this;
    if (tour.routeOf[stop] !== UNVISITED || !this.fits(before, stop)) return false;
    gap.listOne(before, stop);
    this.objective.rate(gap);
    return gap.gains[0]! >= STALE * this.gains[before]!;
  }

  private fits(before: number, stop: number): boolean {
    const { tour } = this;
    return tour.startBetween(tour.routeOf[before]!, before, stop, tour.next[before]!) !== NEVER;
  }

  private bid(before: number): void {
    const { gap, objective } = this;
    gap.list(before, objective.eligible(this.tour.routeOf[before]!), objective.available);
    if (gap.count === 0) return;
    objective.rate(gap);
    this.bidBestOf(gap);
  }

  private bidBestOf({ before, after, count, stops, waits, gains }: Gap): void {
    const { whims, whimOffset, noise, waitWeight, squares } = this;
    const { travel, size, duration, hasPauses } = this.tour.problem;
    const direct = travel[before * size + after]!;
    let most = 0;
    for (let index = 0; index < count; index++) {
      const stop = stops[index]!;
      const gain = gains[index]!;
      const detour = Math.max(0, travel[before * size + stop]! + travel[stop * size + after]! - direct);
      const time = 1 + detour + duration[stop]! + waitWeight * waits[index]!;
      const whim = 1 + noise * whims[(whimOffset + stop) & (WHIMS - 1)]!;
      const worth = gain * (squares ? Math.abs(gain) : gain * gain) * whim;
      if (worth <= most * time || (hasPauses && !this.fits(before, stop))) continue;
      most = worth / time;
      this.bids[before] = stop;
      this.gains[before] = gain;
    }
    this.appeals[before] = most;
    if (most > 0) this.bidders[this.bidderCount++] = before;
  }

  private bidForRemoved(route: number, { removed, removedCount }: Ruin): void {
    const { problem, leaves, latest, next, unvisited } = this.tour;
    const { size, opens, closes, duration } = problem;
    const eligible = this.objective.eligible(route);
    const end = problem.endOf(route);
    for (let index = 0; index < removedCount; index++) {
      const stop = removed[index]!;
      if ((unvisited[stop >> 5]! & eligible[stop >> 5]! & (1 << stop)) === 0) continue;
      const first = opens[route * size + stop]!;
      const last = closes[route * size + stop]!;
      for (let node = problem.startOf(route); node !== end && leaves[node]! <= last; node = next[node]!) {
        const start = Math.max(first, leaves[node]! + problem.travel[node * size + stop]!);
        const hasRoom = start + duration[stop]! <= latest[next[node]!]!;
        if (hasRoom && this.appeals[node] === 0 && this.fits(node, stop)) this.bid(node);
      }
    }
  }

  private takeBestBidder(): number {
    const { bidders, appeals } = this;
    let best = 0;
    for (let index = 1; index < this.bidderCount; index++) {
      if (appeals[bidders[index]!]! > appeals[bidders[best]!]!) best = index;
    }
    const before = bidders[best]!;
    bidders[best] = bidders[--this.bidderCount]!;
    appeals[before] = 0;
    return before;
  }
}
