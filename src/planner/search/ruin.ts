import { NEVER } from "./problem.ts";
import type { Random } from "./random.ts";
import { type Tour, UNVISITED } from "./tour.ts";

/** How often each kind of ruin is made. The rest cut strings. */
const FORCES = 0.1;
const SWAPS = 0.14;
const REVERSALS = 0.08;
const SCATTERS = 0.18;
/** Times the root of its route's length. */
const LONGEST_STRING = 1.2;
/** How often a second route loses a string too. */
const SECOND_STRINGS = 0.45;
const LONGEST_REVERSAL = 6;

/** Breaks up part of a tour, and leaves it feasible. */
export class Ruin {
  /** By route: whether the last ruin changed it. */
  readonly touched: Uint8Array;
  readonly removed: Int32Array;
  removedCount = 0;
  private readonly tour: Tour;
  private readonly random: Random;

  constructor(tour: Tour, random: Random) {
    this.tour = tour;
    this.random = random;
    this.touched = new Uint8Array(tour.problem.routes);
    this.removed = new Int32Array(tour.problem.stops);
  }

  apply(): void {
    const { tour, random, touched } = this;
    const { routes, stops } = tour.problem;
    for (let route = 0; route < routes; route++) touched[route] = 0;
    this.removedCount = 0;
    const draw = random.next();
    if (draw < FORCES) this.force(random.below(stops));
    else if (draw < FORCES + REVERSALS) this.reverse();
    else if (draw < FORCES + REVERSALS + SCATTERS) this.scatter();
    else if (draw > 1 - SWAPS && routes > 1) this.swapTails();
    else this.cutAround(this.anyVisited());
    for (let route = 0; route < routes; route++) if (touched[route]) tour.retime(route);
  }

  /** A random stop of a random route, or its start if it has none. */
  private anyVisited(): number {
    const { tour, random } = this;
    const route = random.below(tour.problem.routes);
    let node = tour.problem.startOf(route);
    if (tour.length[route] === 0) return node;
    for (let steps = random.below(tour.length[route]!); steps >= 0; steps--) node = tour.next[node]!;
    return node;
  }

  private drop(stop: number): void {
    this.touched[this.tour.routeOf[stop]!] = 1;
    this.removed[this.removedCount++] = stop;
    this.tour.remove(stop);
  }

  /** Turns a string round. Retiming then drops the stops that it makes late. */
  private reverse(): void {
    const { tour, random } = this;
    const { next, previous, problem } = tour;
    const first = this.anyVisited();
    const route = tour.routeOf[first]!;
    this.touched[route] = 1;
    if (first >= problem.stops) return;
    const before = previous[first]!;
    for (let left = 1 + random.below(LONGEST_REVERSAL - 1); left > 0 && next[first]! < problem.stops; left--) {
      const moved = next[first]!;
      tour.link(first, next[moved]!);
      tour.link(moved, next[before]!);
      tour.link(before, moved);
    }
  }

  private scatter(): void {
    const { tour, random } = this;
    const seed = this.anyVisited();
    const route = tour.routeOf[seed]!;
    const share = (1 + random.next() * 3) / (tour.length[route]! + 1);
    this.touched[route] = 1;
    for (let stop = tour.next[tour.problem.startOf(route)]!; stop < tour.problem.stops; stop = tour.next[stop]!) {
      if (stop === seed || random.next() < share) this.drop(stop);
    }
  }

  /** Removes a string of stops, and sometimes another from the route that passes closest. */
  private cutAround(seed: number): void {
    const { routeOf, problem, next } = this.tour;
    const { travel, size, stops, routes } = problem;
    if (seed < stops) this.cutString(seed);
    else this.touched[routeOf[seed]!] = 1;
    if (this.random.next() >= SECOND_STRINGS) return;
    let nearest = -1;
    let least = NEVER;
    for (let route = 0; route < routes; route++) {
      if (this.touched[route]) continue;
      for (let stop = next[problem.startOf(route)]!; stop < stops; stop = next[stop]!) {
        if (travel[seed * size + stop]! >= least) continue;
        least = travel[seed * size + stop]!;
        nearest = stop;
      }
    }
    if (nearest >= 0) this.cutString(nearest);
  }

  private cutString(through: number): void {
    const { tour, random } = this;
    const { stops } = tour.problem;
    const length = 1 + random.below(Math.round(LONGEST_STRING * Math.sqrt(tour.length[tour.routeOf[through]!]!)));
    let stop = through;
    for (let back = random.below(length); back > 0 && tour.previous[stop]! < stops; back--) stop = tour.previous[stop]!;
    for (let left = length; left > 0 && stop < stops; left--, stop = tour.next[stop]!) this.drop(stop);
  }

  /** Puts a stop where greed would not, and removes whatever is in its way. */
  private force(stop: number): void {
    const { tour, random } = this;
    const { problem, next, previous, leaves, latest } = tour;
    const { size, stops, travel, duration } = problem;
    if (tour.routeOf[stop] !== UNVISITED) {
      const from = tour.routeOf[stop]!;
      this.cutString(stop);
      tour.retime(from);
    }
    const route = random.below(problem.routes);
    const at = route * size + stop;
    let before = -1;
    let least = NEVER;
    for (let node = problem.startOf(route); node !== problem.endOf(route); node = next[node]!) {
      const arrival = leaves[node]! + travel[node * size + stop]!;
      const onward = duration[stop]! + travel[stop * size + next[node]!]!;
      const late = Math.max(0, arrival - problem.closes[at]!);
      const early = Math.max(0, problem.opens[at]! + onward - latest[next[node]!]!);
      const harm = (late + early + arrival - leaves[node]! + onward) * (1 + random.next());
      if (harm < least) {
        least = harm;
        before = node;
      }
    }
    this.touched[route] = 1;
    if (before < 0) return;
    let after = next[before]!;
    while (tour.startBetween(route, before, stop, after) === NEVER) {
      if (before >= stops && after >= stops) return;
      const isLate = leaves[before]! + travel[before * size + stop]! > problem.closes[at]!;
      const waits = leaves[before]! + travel[before * size + stop]! < problem.opens[at]!;
      if (before < stops && (after >= stops || isLate || (!waits && random.next() < 0.5))) {
        this.drop(before);
        before = previous[before]!;
      } else {
        this.drop(after);
        after = next[after]!;
      }
    }
    tour.link(before, stop);
    tour.link(stop, after);
  }

  /** Two routes trade their ends where they pass close in place and time; cut at the start, they trade days. */
  private swapTails(): void {
    const { tour, random } = this;
    const { problem, next, previous, leaves, latest } = tour;
    const { size, travel, routes, stops } = problem;
    const second = this.anyVisited();
    const one = tour.routeOf[second]!;
    const cut = second < stops ? previous[second]! : second;
    const other = (one + 1 + random.below(routes - 1)) % routes;
    const tail = next[cut]!;
    let otherCut = problem.startOf(other);
    let least = Number.POSITIVE_INFINITY;
    for (let node = otherCut; node !== problem.endOf(other); node = next[node]!) {
      const there = travel[cut * size + next[node]!]!;
      const back = travel[node * size + tail]!;
      const late =
        Math.max(0, leaves[cut]! + there - latest[next[node]!]!) + Math.max(0, leaves[node]! + back - latest[tail]!);
      const harm = late + there + back - travel[node * size + next[node]!]!;
      if (harm < least) {
        least = harm;
        otherCut = node;
      }
    }
    const otherTail = next[otherCut]!;
    const last = previous[problem.endOf(one)]!;
    this.attach(cut, otherTail, previous[problem.endOf(other)]!, problem.endOf(one));
    this.attach(otherCut, tail, last, problem.endOf(other));
    tour.retime(one);
    tour.retime(other);
    this.touched[one] = this.touched[other] = 1;
    if (cut < stops && tour.routeOf[cut] !== UNVISITED && random.next() < 0.5) this.cutString(cut);
    if (otherCut < stops && tour.routeOf[otherCut] !== UNVISITED && random.next() < 0.5) this.cutString(otherCut);
  }

  private attach(head: number, first: number, last: number, end: number): void {
    const isEmpty = first >= this.tour.problem.stops;
    this.tour.link(head, isEmpty ? end : first);
    if (!isEmpty) this.tour.link(last, end);
  }
}
