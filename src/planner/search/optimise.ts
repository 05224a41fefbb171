import { Annealer, type Cooling, type Found, type Options } from "./annealer.ts";
import { cross, difference } from "./cross.ts";
import type { Objective } from "./objective.ts";
import type { Problem } from "./problem.ts";
import { Tour } from "./tour.ts";

const FOUNDER: Cooling = { stepsAStop: 8, hot: 1.4, cold: 0.12 };
const CHILD: Cooling = { stepsAStop: 2.5, hot: 0.25, cold: 0.07 };
/** The share of the search that founds the pool, so a longer search has a larger one. */
const FOUNDING = 0.22;
/** Tours more alike than this compete for one place in the pool. It falls to nothing as the search ends. */
const KEPT_APART = 0.3;
/** Above 1, better tours are more often parents. */
const FAVOUR = 1.5;

/** The best tour found. A pool of annealed tours is bred by grafting routes, and dwindles to its best. */
export function optimise(problem: Problem, objective: Objective, options: Options): Tour {
  if (problem.stops === 0) return new Tour(problem);
  const annealer = new Annealer(problem, objective, options);
  const { tour, random } = annealer;
  let pool: Found[] = [];
  while (annealer.done < FOUNDING) {
    tour.reset(options.start ?? []);
    pool.push(annealer.anneal(FOUNDER));
  }

  const founders = pool.length;
  const donor = new Tour(problem);
  while (annealer.done < 1) {
    const left = 1 - annealer.done;
    const size = Math.max(2, Math.ceil((founders * left) / (1 - FOUNDING)));
    pool = pool.sort((a, b) => b.merit - a.merit).slice(0, size);
    const one = Math.floor(pool.length * random.next() ** FAVOUR);
    const other = (one + 1 + random.below(pool.length - 1)) % pool.length;
    tour.state.set(pool[one]!.state);
    donor.state.set(pool[other]!.state);
    cross(tour, donor, random);
    const child = annealer.anneal(CHILD);
    tour.state.set(child.state);
    const twins = pool.filter(({ state }) => {
      donor.state.set(state);
      return difference(tour, donor) < KEPT_APART * left + 0.01;
    });
    if (twins.every(({ merit }) => merit < child.merit))
      pool = [...pool.filter((each) => !twins.includes(each)), child];
  }
  tour.state.set(annealer.best);
  return tour;
}
