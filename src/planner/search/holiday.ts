import { clamp } from "../clock.ts";
import type { Gap } from "./gap.ts";
import type { Objective } from "./objective.ts";
import { setOf, Untaken } from "./stop-sets.ts";
import type { Tour } from "./tour.ts";

/** What the search knows of a stop. Indices that do not apply are -1. */
export interface Stop {
  /** One stop at most is made of each group. */
  group: number;
  /** A bit for the meal that it is or includes, or 0. */
  meal: number;
  /** Minutes of sightseeing; 0 for a meal. */
  load: number;
  isPinned: boolean;
  cost: number;
  /** How far a meal's price lies above the cap on the mean. */
  excess: number;
  subject: number;
  /** What each earlier stop with its subject takes from its worth. */
  dullInDay: number;
  dullInStay: number;
  /** The circuit that it is on, and how far along. */
  circuit: number;
  step: number;
  /** The hard wishes that it meets. */
  duties: number[];
  /** What it adds to each member's satisfaction. */
  shares: number[];
}

export interface DayLimits {
  /** Bits for the meals still to be eaten. */
  meals: number;
  fewestSights: number;
  mostSights: number;
  mostLoad: number;
  /** A cap on sights that are not pinned, which holds even against a hard wish. */
  sightLimit: number;
  /** What each sight takes from the worth of the next, which spreads sights evenly over the days. */
  crowding: number;
}

export interface Terms {
  stops: Stop[];
  days: DayLimits[];
  /** At `route * stops + stop`. */
  worth: Float64Array;
  /** Each node's site, and the points and money that it takes to go between two, at `from * sites + to`. */
  siteOf: Int32Array;
  sites: number;
  tolls: Float64Array;
  fares: Float64Array;
  subjects: number;
  circuits: number;
  duties: number;
  budget: number;
  /** What an ordinary meal costs the party, and what must be kept back for each one still to come. */
  mealPrice: number;
  mealReserve: number;
  /** How many times more a missed meal or sight weighs, so that it outweighs money however much that does. */
  need: number;
  /** Each member's satisfaction from earlier towns, and the points for the whole of the least. */
  satisfaction: number[];
  leastWeight: number;
}

// A hard wish outweighs a meal, a meal a day's share of sights, and those the budget: a plan that is too dear
// then shows what the cheapest real trip costs, where one without dinner would pass for a bargain.
const MISSED_DUTY = 1e7;
const BROKEN_RULE = 1e8;
const MISSED_MEAL = 2500;
const MISSED_SIGHT = 1300;
const OVERSPENT = 700;
const OVERSPENT_BY_A_MEAL = 300;
/** No thriftier search follows one that passes the cap on meals, so that must outweigh a restaurant that is being kept. */
const OVER_CAP_BY_A_MEAL = 1500;
/** How far ahead of its worth a refill puts what must be had. */
const URGENCY = { duty: 1500, meal: 60, sight: 40 };
/** A visit this long is a day in itself, and leaves no time to go elsewhere for lunch. */
export const ALL_DAY_MINUTES = 280;
const MOST_NEEDED_SIGHTS = 8;
const FULL_VISIT_MINUTES = 70;
/** The least share of a sight that a visit counts as. */
const SHORT_VISIT = 0.5;
/** A bit beside those of the meals. */
const NO_SIGHTS = 4;
const IDLE_GRACE_MINUTES = 50;
const LONG_REST_MINUTES = 150;
const IDLE_MINUTE = 0.3;
/** The share of a wait that a refill expects to be left unfilled. */
const LIKELY_IDLE = 0.3;
/** For each time that a circuit is come back to, and for each step against its order. */
const CIRCUIT = { resumed: 130, reversed: 60 };
const EVENING_ENDS = 21 * 60;
const LATE_MINUTE = 0.2;

/** A wait counts double once it is longer than a good rest. */
const idleCost = (minutes: number): number =>
  IDLE_MINUTE * (Math.max(0, minutes - IDLE_GRACE_MINUTES) + Math.max(0, minutes - LONG_REST_MINUTES));
const weightOf = ({ load }: Stop): number => Math.min(1, Math.max(SHORT_VISIT, load / FULL_VISIT_MINUTES));

/** The objective of a real trip: worth less travel, with meals, pace, variety, a budget, hard wishes and fairness. */
export class Holiday implements Objective {
  readonly available: Int32Array;
  private readonly terms: Terms;
  /** The stops left to a day, by the bits of the meals that it has had and NO_SIGHTS. */
  private readonly eligibles: Int32Array[];
  private readonly untaken: Untaken;
  private readonly eaten: Uint8Array;
  private readonly sights: Int32Array;
  /** The sights again, with a short visit counted as less than one. */
  private readonly busyness: Float64Array;
  private readonly unpinned: Int32Array;
  private readonly load: Int32Array;
  /** Whether the day has a sight that no hard wish needs. */
  private readonly hasExtras: Uint8Array;
  /** By route and subject, and in a last row for the whole stay. */
  private readonly sameness: Int32Array;
  /** How many stops of each circuit are made, and on which route the last. */
  private readonly toured: Int32Array;
  private readonly touredOn: Int32Array;
  private readonly met: Int32Array;
  private readonly satisfaction: Float64Array;
  private leastSatisfied = 0;
  private spent = 0;
  private excess = 0;
  private mealsLeft = 0;

  constructor(terms: Terms) {
    const routes = terms.days.length;
    this.terms = terms;
    this.eligibles = Array.from({ length: 2 * NO_SIGHTS }, (_, had) =>
      setOf(terms.stops, ({ meal, load }) => ((meal | (load > 0 ? NO_SIGHTS : 0)) & had) === 0),
    );
    this.untaken = new Untaken(terms.stops.map(({ group }) => group));
    this.available = this.untaken.set;
    this.eaten = new Uint8Array(routes);
    this.sights = new Int32Array(routes);
    this.busyness = new Float64Array(routes);
    this.unpinned = new Int32Array(routes);
    this.load = new Int32Array(routes);
    this.hasExtras = new Uint8Array(routes);
    this.sameness = new Int32Array((routes + 1) * terms.subjects);
    this.toured = new Int32Array(terms.circuits);
    this.touredOn = new Int32Array(terms.circuits);
    this.met = new Int32Array(terms.duties);
    this.satisfaction = new Float64Array(terms.satisfaction.length);
  }

  count({ problem, next }: Tour): void {
    const { stops, days, siteOf, sites, fares } = this.terms;
    this.clear();
    for (let route = 0; route < days.length; route++) {
      for (let from = problem.startOf(route); ; from = next[from]!) {
        const to = next[from]!;
        this.spent += fares[siteOf[from]! * sites + siteOf[to]!]!;
        if (to >= stops.length) break;
        this.add(route, stops[to]!);
      }
    }
    this.findLeastSatisfied();
  }

  score({ problem, next, leaves }: Tour): number {
    const { stops, days, siteOf, sites, tolls, fares, budget, mealPrice, leastWeight, need, satisfaction } = this.terms;
    this.clear();
    let score = 0;
    for (let route = 0; route < days.length; route++) {
      let lastSight: Stop | undefined;
      for (let from = problem.startOf(route); ; from = next[from]!) {
        const to = next[from]!;
        const edge = siteOf[from]! * sites + siteOf[to]!;
        score -= tolls[edge]!;
        this.spent += fares[edge]!;
        if (to >= stops.length) {
          if (from < stops.length) score -= LATE_MINUTE * Math.max(0, leaves[from]! - EVENING_ENDS);
          break;
        }
        const idle = leaves[to]! - problem.duration[to]! - leaves[from]! - problem.travel[from * problem.size + to]!;
        score += this.worthOf(route, to) - idleCost(idle);
        const stop = stops[to]!;
        if (!this.admits(route, to)) score -= BROKEN_RULE;
        if (stop.circuit >= 0 && this.toured[stop.circuit]! > 0)
          score -=
            lastSight?.circuit !== stop.circuit ? CIRCUIT.resumed : lastSight.step > stop.step ? CIRCUIT.reversed : 0;
        if (stop.load > 0) lastSight = stop;
        this.add(route, stop);
      }
      score -= need * MISSED_SIGHT * this.sightsLacking(route);
    }
    for (let duty = 0; duty < this.met.length; duty++) if (this.met[duty] === 0) score -= MISSED_DUTY;
    if (this.spent > budget) score -= OVERSPENT + (OVERSPENT_BY_A_MEAL * (this.spent - budget)) / mealPrice;
    if (this.excess > 0) score -= OVERSPENT + (OVER_CAP_BY_A_MEAL * this.excess) / mealPrice;
    this.findLeastSatisfied();
    if (satisfaction.length > 0) score += leastWeight * this.satisfaction[this.leastSatisfied]!;
    return score - need * MISSED_MEAL * this.mealsLeft;
  }

  eligible(route: number): Int32Array {
    const isFull = !this.mayStretch(route) && !this.keepsPace(route, SHORT_VISIT, 0);
    return this.eligibles[this.eaten[route]! | (isFull ? NO_SIGHTS : 0)]!;
  }

  rate({ route, before, after, count, stops: indices, waits, gains }: Gap): void {
    const { stops, tolls, fares, budget, mealPrice, mealReserve, leastWeight } = this.terms;
    const isLacking = this.sightsLacking(route) > 0;
    const spare = budget - this.spent - this.mealsLeft * mealReserve;
    for (let at = 0; at < count; at++) {
      const index = indices[at]!;
      const stop = stops[index]!;
      gains[at] = 0;
      if (!this.admits(route, index)) continue;
      let gain = this.worthOf(route, index) - this.detour(tolls, before, index, after);
      gain -= LIKELY_IDLE * idleCost(waits[at]!);
      if (stop.shares.length > 0) gain += 0.5 * leastWeight * stop.shares[this.leastSatisfied]!;
      if (stop.circuit >= 0 && this.toured[stop.circuit]! > 0) gain -= this.straying(route, before, stop, after);
      if (stop.excess > 0) gain -= (OVER_CAP_BY_A_MEAL * clamp(this.excess + stop.excess, 0, stop.excess)) / mealPrice;
      const urgency = this.isNeeded(stop) ? URGENCY.duty : stop.meal ? URGENCY.meal : isLacking ? URGENCY.sight : 0;
      const cost = spare < Number.POSITIVE_INFINITY ? stop.cost + this.detour(fares, before, index, after) : 0;
      const over = Math.min(cost, cost - spare - (stop.meal ? mealReserve : 0));
      if (urgency === 0) {
        gains[at] = over > 0 ? 0 : gain;
        continue;
      }
      // What must be had is always let in; only the order of preference is at stake.
      gain = urgency + (urgency === URGENCY.duty && gain < 0 ? gain / 10 : gain);
      if (gain < 20) gain = 400 / (40 - gain);
      gains[at] = over > 0 ? gain / (1 + (4 * over) / mealPrice) : gain;
    }
  }

  take(route: number, before: number, stop: number, after: number): void {
    this.spent += this.detour(this.terms.fares, before, stop, after);
    this.add(route, this.terms.stops[stop]!);
    this.findLeastSatisfied();
  }

  private clear(): void {
    const { days, satisfaction } = this.terms;
    this.untaken.reset();
    this.sameness.fill(0);
    this.toured.fill(0);
    this.met.fill(0);
    for (let member = 0; member < satisfaction.length; member++) this.satisfaction[member] = satisfaction[member]!;
    this.spent = this.excess = this.mealsLeft = 0;
    for (let route = 0; route < days.length; route++) {
      const { meals } = days[route]!;
      this.eaten[route] = ~meals & 3;
      this.mealsLeft += (meals & 1) + (meals >> 1);
      this.sights[route] = this.unpinned[route] = this.busyness[route] = this.load[route] = this.hasExtras[route] = 0;
    }
  }

  private detour(table: Float64Array, before: number, stop: number, after: number): number {
    const { siteOf, sites } = this.terms;
    const from = siteOf[before]! * sites;
    return (
      table[from + siteOf[stop]!]! + table[siteOf[stop]! * sites + siteOf[after]!]! - table[from + siteOf[after]!]!
    );
  }

  /** A guess at what a stop costs for being away from the rest of its circuit, or out of turn. */
  private straying(route: number, before: number, { circuit, step }: Stop, after: number): number {
    if (this.touredOn[circuit] !== route) return CIRCUIT.resumed / 2;
    const [last, next] = [this.terms.stops[before], this.terms.stops[after]];
    const isLate = last?.circuit === circuit && last.step > step;
    return isLate || (next?.circuit === circuit && next.step < step) ? CIRCUIT.reversed : 0;
  }

  private sightsLacking(route: number): number {
    if (this.load[route]! >= ALL_DAY_MINUTES) return 0;
    return Math.max(0, this.terms.days[route]!.fewestSights - this.sights[route]!);
  }

  private isNeeded({ duties }: Stop): boolean {
    for (let index = 0; index < duties.length; index++) if (this.met[duties[index]!] === 0) return true;
    return false;
  }

  private admits(route: number, index: number): boolean {
    const stop = this.terms.stops[index]!;
    if (!this.untaken.has(index) || this.eaten[route]! & stop.meal) return false;
    if (stop.load === 0) return true;
    if (!stop.isPinned && this.unpinned[route]! >= this.terms.days[route]!.sightLimit) return false;
    return this.keepsPace(route, weightOf(stop), stop.load) || (this.mayStretch(route) && this.isNeeded(stop));
  }

  /** Whether one more sight does. Short visits make room for one or two more than the pace allows. */
  private keepsPace(route: number, weight: number, load: number): boolean {
    const { mostSights, mostLoad } = this.terms.days[route]!;
    const sights = this.sights[route]!;
    const hasRoom = sights + 0.5 <= 1.3 * mostSights && this.busyness[route]! + weight <= mostSights + 0.5;
    return sights === 0 || (hasRoom && this.load[route]! + load <= mostLoad);
  }

  /** Hard wishes alone may fill a day beyond its pace. */
  private mayStretch(route: number): boolean {
    return this.sights[route]! < MOST_NEEDED_SIGHTS && !this.hasExtras[route];
  }

  private worthOf(route: number, index: number): number {
    const { stops, days, worth, subjects } = this.terms;
    const stop = stops[index]!;
    let dulled = stop.load > 0 ? days[route]!.crowding * this.sights[route]! : 0;
    if (stop.subject >= 0) {
      dulled += stop.dullInDay * this.sameness[route * subjects + stop.subject]!;
      dulled += stop.dullInStay * this.sameness[days.length * subjects + stop.subject]!;
    }
    return worth[route * stops.length + index]! - dulled;
  }

  private add(route: number, stop: Stop): void {
    this.untaken.take(stop.group);
    if (stop.meal & ~this.eaten[route]!) this.mealsLeft--;
    this.eaten[route]! |= stop.meal;
    if (stop.load > 0) {
      if (!this.isNeeded(stop)) this.hasExtras[route] = 1;
      if (!stop.isPinned) this.unpinned[route]!++;
      this.sights[route]!++;
      this.busyness[route]! += weightOf(stop);
    }
    this.load[route]! += stop.load;
    this.spent += stop.cost;
    this.excess += stop.excess;
    if (stop.subject >= 0) {
      const { subjects, days } = this.terms;
      this.sameness[route * subjects + stop.subject]!++;
      this.sameness[days.length * subjects + stop.subject]!++;
    }
    if (stop.circuit >= 0) {
      this.toured[stop.circuit]!++;
      this.touredOn[stop.circuit] = route;
    }
    for (let index = 0; index < stop.duties.length; index++) this.met[stop.duties[index]!]!++;
    for (let member = 0; member < stop.shares.length; member++) this.satisfaction[member]! += stop.shares[member]!;
  }

  private findLeastSatisfied(): void {
    const { satisfaction } = this;
    for (let member = 0; member < satisfaction.length; member++) {
      if (satisfaction[member]! < satisfaction[this.leastSatisfied]!) this.leastSatisfied = member;
    }
  }
}
