import { NEVER } from "./problem.ts";

// A set of stops has a bit for each, in words of 32, so that 32 stops are ruled out at a time.

export const wordsFor = (stops: number): number => (stops + 31) >> 5;

export function setOf<Stop>(stops: readonly Stop[], has: (stop: Stop) => boolean): Int32Array {
  const set = new Int32Array(wordsFor(stops.length));
  stops.forEach((stop, index) => {
    if (has(stop)) set[index >> 5]! |= 1 << index;
  });
  return set;
}

/** The stops that are left, where taking one takes its whole group. */
export class Untaken {
  readonly set: Int32Array;
  /** A group's set has bits in few words, so only those are listed: as word and bits, from `firsts[group]` on. */
  private readonly parts: Int32Array;
  private readonly firsts: Int32Array;

  /** Groups are numbered from 0. */
  constructor(groupOf: readonly number[]) {
    const groups = Array.from({ length: Math.max(-1, ...groupOf) + 1 }, () => new Map<number, number>());
    groupOf.forEach((group, stop) => {
      groups[group]!.set(stop >> 5, (groups[group]!.get(stop >> 5) ?? 0) | (1 << stop));
    });
    this.set = new Int32Array(wordsFor(groupOf.length));
    this.parts = Int32Array.from(groups.flatMap((words) => [...words].flat()));
    this.firsts = new Int32Array(groups.length + 1);
    groups.forEach((words, group) => {
      this.firsts[group + 1] = this.firsts[group]! + 2 * words.size;
    });
  }

  has(stop: number): boolean {
    return (this.set[stop >> 5]! & (1 << stop)) !== 0;
  }

  take(group: number): void {
    const { set, parts, firsts } = this;
    for (let at = firsts[group]!; at < firsts[group + 1]!; at += 2) set[parts[at]!]! &= ~parts[at + 1]!;
  }

  reset(): void {
    this.set.fill(-1);
  }
}

const RUNGS = 32;

/** For each row of a table of times, the sets of stops that are within a rising series of limits. */
export class Ladder {
  readonly sets: Int32Array;
  private readonly words: number;
  private readonly least: number;
  private readonly rungsAUnit: number;

  /** A stop whose time is NEVER is in no set. */
  constructor(rows: number, stops: number, timeOf: (row: number, stop: number) => number) {
    const times = new Int32Array(rows * stops);
    let least = NEVER;
    let most = -NEVER;
    for (let at = 0; at < times.length; at++) {
      const time = timeOf((at / stops) | 0, at % stops);
      times[at] = time;
      if (time < least) least = time;
      if (time > most && time < NEVER) most = time;
    }
    this.words = wordsFor(stops);
    this.sets = new Int32Array(rows * RUNGS * this.words);
    this.least = least;
    this.rungsAUnit = RUNGS / (Math.max(0, most - least) + 0.5);
    for (let row = 0; row < rows; row++) this.fill(row, times.subarray(row * stops, (row + 1) * stops));
  }

  private fill(row: number, times: Int32Array): void {
    const { sets, words } = this;
    for (let stop = 0; stop < times.length; stop++) {
      if (times[stop]! < NEVER) sets[this.within(row, times[stop]!) + (stop >> 5)]! |= 1 << stop;
    }
    for (let at = (row * RUNGS + 1) * words; at < (row + 1) * RUNGS * words; at++) sets[at]! |= sets[at - words]!;
  }

  /** Where in `sets` to find every stop within the limit, with a few that are just past it. */
  within(row: number, limit: number): number {
    const rung = ((limit - this.least) * this.rungsAUnit) | 0;
    return (row * RUNGS + Math.max(0, Math.min(RUNGS - 1, rung))) * this.words;
  }
}
