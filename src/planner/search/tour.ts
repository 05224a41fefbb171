import { NEVER, type Problem } from "./problem.ts";
import { wordsFor } from "./stop-sets.ts";

export const UNVISITED = -1;

/** A set of routes as linked lists. Each node knows when it is left and how late it may start, so a gap is tested in constant time. */
export class Tour {
  readonly problem: Problem;
  /** All the arrays below in one block, so that a tour is saved or restored by one copy. */
  readonly state: Int32Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
  readonly routeOf: Int32Array;
  readonly leaves: Int32Array;
  readonly latest: Int32Array;
  /** By route. */
  readonly length: Int32Array;
  readonly travelled: Int32Array;
  /** As a set. */
  readonly unvisited: Int32Array;

  constructor(problem: Problem) {
    const { size, routes } = problem;
    this.problem = problem;
    this.state = new Int32Array(5 * size + 2 * routes + wordsFor(problem.stops));
    const part = (index: number) => this.state.subarray(index * size, (index + 1) * size);
    this.next = part(0);
    this.previous = part(1);
    this.routeOf = part(2);
    this.leaves = part(3);
    this.latest = part(4);
    this.length = this.state.subarray(5 * size, 5 * size + routes);
    this.travelled = this.state.subarray(5 * size + routes, 5 * size + 2 * routes);
    this.unvisited = this.state.subarray(5 * size + 2 * routes);
    this.reset([]);
  }

  stopsOf(route: number): number[] {
    const stops = [];
    const end = this.problem.endOf(route);
    for (let stop = this.next[this.problem.startOf(route)]!; stop !== end; stop = this.next[stop]!) stops.push(stop);
    return stops;
  }

  /** Starts over with these routes, less any stops that do not fit. */
  reset(routes: readonly (readonly number[])[]): void {
    this.routeOf.fill(UNVISITED);
    this.unvisited.fill(-1);
    for (let route = 0; route < this.problem.routes; route++) {
      let last = this.problem.startOf(route);
      this.routeOf[last] = route;
      for (const node of [...(routes[route] ?? []), this.problem.endOf(route)]) {
        this.link(last, node);
        last = node;
      }
      this.retime(route);
    }
  }

  link(from: number, to: number): void {
    this.next[from] = to;
    this.previous[to] = from;
  }

  private visit(route: number, stop: number): void {
    this.routeOf[stop] = route;
    this.unvisited[stop >> 5]! &= ~(1 << stop);
  }

  /** The route's times are stale until it is retimed. */
  remove(stop: number): void {
    this.link(this.previous[stop]!, this.next[stop]!);
    this.routeOf[stop] = UNVISITED;
    this.unvisited[stop >> 5]! |= 1 << stop;
  }

  /** When the stop would start between two nodes of a route, or NEVER if it or a later stop would be late. */
  startBetween(route: number, before: number, stop: number, after: number): number {
    const { problem } = this;
    const { size, travel } = problem;
    const start = problem.firstStart(route * size + stop, this.leaves[before]! + travel[before * size + stop]!);
    return start + problem.duration[stop]! + travel[stop * size + after]! <= this.latest[after]! ? start : NEVER;
  }

  /** The stop must fit. Times are passed along only as far as they change. */
  insert(before: number, stop: number): void {
    const { problem, next, previous, leaves, latest } = this;
    const { size, travel, duration, stops } = problem;
    const route = this.routeOf[before]!;
    const after = next[before]!;
    const row = route * size;
    this.link(before, stop);
    this.link(stop, after);
    this.visit(route, stop);
    this.length[route]!++;
    this.travelled[route]! +=
      travel[before * size + stop]! + travel[stop * size + after]! - travel[before * size + after]!;
    for (let from = before, node = stop; node < stops; from = node, node = next[node]!) {
      const time = problem.firstStart(row + node, leaves[from]! + travel[from * size + node]!) + duration[node]!;
      if (node !== stop && time === leaves[node]) break;
      leaves[node] = time;
    }
    for (let to = after, node = stop; node < stops; to = node, node = previous[node]!) {
      const time = problem.lastStart(row + node, latest[to]! - travel[node * size + to]! - duration[node]!);
      if (node !== stop && time === latest[node]) break;
      latest[node] = time;
    }
  }

  /** Works out a route's times afresh, dropping each stop that is reached too late or makes the day too long. */
  retime(route: number): void {
    const { problem, next, previous, leaves, latest, routeOf } = this;
    const { size, travel, duration } = problem;
    const row = route * size;
    const start = problem.startOf(route);
    const end = start + 1;
    leaves[start] = problem.opens[row + start]!;
    latest[end] = problem.closes[row + end]!;
    routeOf[end] = route;
    let last = start;
    for (let stop = next[start]!; stop !== end; stop = next[stop]!) {
      const time = problem.firstStart(row + stop, leaves[last]! + travel[last * size + stop]!);
      if (time === NEVER) {
        this.remove(stop);
        continue;
      }
      leaves[stop] = time + duration[stop]!;
      this.visit(route, stop);
      last = stop;
    }
    while (last !== start && leaves[last]! + travel[last * size + end]! > latest[end]!) {
      this.remove(last);
      last = previous[end]!;
    }
    let length = 0;
    let travelled = 0;
    let to = end;
    for (let stop = last; stop !== start; to = stop, stop = previous[stop]!) {
      const leg = travel[stop * size + to]!;
      latest[stop] = problem.lastStart(row + stop, latest[to]! - leg - duration[stop]!);
      travelled += leg;
      length++;
    }
    this.length[route] = length;
    this.travelled[route] = travelled + travel[start * size + to]!;
  }
}
