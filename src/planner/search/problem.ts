import type { Window } from "../../trip/time.ts";

/** Longer than any day, and small enough that a few can be added up in 32 bits. */
export const NEVER = 1 << 24;

/**
 * When stops can be made and how far apart they are, in whole units of time.
 * Nodes are the stops, then each route's start and end.
 */
export class Problem {
  readonly stops: number;
  readonly routes: number;
  readonly size: number;
  /** At `from * size + to`. */
  readonly travel: Int32Array;
  readonly duration: Int32Array;
  /** The earliest and latest start, at `route * size + node`. A node is shut on a route until it is opened. */
  readonly opens: Int32Array;
  readonly closes: Int32Array;
  /** Every window of the few nodes that have several. */
  private readonly windows: (readonly Window[] | undefined)[] = [];
  hasPauses = false;

  constructor(stops: number, routes: number) {
    this.stops = stops;
    this.routes = routes;
    this.size = stops + 2 * routes;
    this.travel = new Int32Array(this.size * this.size);
    this.duration = new Int32Array(this.size);
    this.opens = new Int32Array(routes * this.size).fill(NEVER);
    this.closes = new Int32Array(routes * this.size).fill(-NEVER);
  }

  startOf(route: number): number {
    return this.stops + 2 * route;
  }

  endOf(route: number): number {
    return this.stops + 2 * route + 1;
  }

  /** Sets the travel times from a square table of sites. A tethered node can only follow another at its own site. */
  connect(siteOf: Int32Array, times: Int32Array, tethered: Uint8Array): void {
    const { size, travel } = this;
    const sites = Math.sqrt(times.length);
    for (let from = 0; from < size; from++) {
      const row = siteOf[from]! * sites;
      for (let to = 0; to < size; to++) {
        travel[from * size + to] = tethered[to] && siteOf[from] !== siteOf[to] ? NEVER : times[row + siteOf[to]!]!;
      }
    }
  }

  lengthenWaysTo(node: number, time: number): void {
    for (let from = 0; from < this.size; from++) this.travel[from * this.size + node]! += time;
  }

  /** The windows are ranges of start times, in order. */
  open(route: number, node: number, windows: readonly Window[]): void {
    if (windows.length === 0) return;
    const at = route * this.size + node;
    this.opens[at] = windows[0]![0];
    this.closes[at] = windows.at(-1)![1];
    if (windows.length === 1) return;
    this.windows[at] = windows;
    this.hasPauses = true;
  }

  /** The first start at or after the arrival, or NEVER. `at` is `route * size + node`. */
  firstStart(at: number, arrival: number): number {
    if (arrival > this.closes[at]!) return NEVER;
    const windows = this.hasPauses ? this.windows[at] : undefined;
    if (windows) for (const window of windows) if (arrival <= window[1]) return Math.max(arrival, window[0]);
    return Math.max(arrival, this.opens[at]!);
  }

  /** The last start at or before the deadline, which must not precede the opening. */
  lastStart(at: number, deadline: number): number {
    const windows = this.hasPauses ? this.windows[at] : undefined;
    if (windows) {
      for (let index = windows.length - 1; index >= 0; index--) {
        if (deadline >= windows[index]![0]) return Math.min(deadline, windows[index]![1]);
      }
    }
    return Math.min(deadline, this.closes[at]!);
  }
}
