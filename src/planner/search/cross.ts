import type { Random } from "./random.ts";
import { type Tour, UNVISITED } from "./tour.ts";

const WHOLE_ROUTES = 0.7;

/** The route of the tour, not yet paired, that shares most of these stops. */
function mostAlike(tour: Tour, stops: number[], paired: Map<number, unknown>, random: Random): number {
  const shared = Array.from({ length: tour.problem.routes }, (_, route) =>
    paired.has(route) ? -Infinity : random.next(),
  );
  for (const stop of stops) if (tour.routeOf[stop] !== UNVISITED) shared[tour.routeOf[stop]!]!++;
  return shared.indexOf(Math.max(...shared));
}

/** Grafts some of the donor's routes, or the same hours of each, onto the tour's most similar ones. */
export function cross(tour: Tour, donor: Tour, random: Random): void {
  const { problem } = tour;
  const { routes } = problem;
  const isWhole = routes > 1 && random.next() < WHOLE_ROUTES;
  const count = 1 + random.below(isWhole ? routes - 1 : routes);
  const first = random.below(routes);
  const [opens, closes] = [donor.leaves[problem.startOf(first)]!, donor.latest[problem.endOf(first)]!];
  const from = isWhole ? -Infinity : opens + (random.next() * 1.1 - 0.3) * (closes - opens);
  const until = isWhole ? Infinity : from + (0.3 + random.next() * 0.4) * (closes - opens);

  const grafts = new Map<number, number[]>();
  for (let index = 0; index < count; index++) {
    const stops = donor.stopsOf((first + index) % routes);
    grafts.set(
      mostAlike(tour, stops, grafts, random),
      stops.filter((stop) => donor.leaves[stop]! >= from && donor.leaves[stop]! < until),
    );
  }
  const grafted = new Set([...grafts.values()].flat());
  const crossed = Array.from({ length: routes }, (_, route) => {
    const own = tour.stopsOf(route).filter((stop) => !grafted.has(stop));
    const graft = grafts.get(route);
    if (!graft) return own;
    return [
      ...own.filter((stop) => tour.leaves[stop]! < from),
      ...graft,
      ...own.filter((stop) => tour.leaves[stop]! >= until),
    ];
  });
  tour.reset(crossed);
}

/** The share of a tour's stops that the other lacks; one that it merely leaves by another way counts half. */
export function difference({ problem, next }: Tour, other: Tour): number {
  let [legs, differing] = [1, 0];
  for (let route = 0; route < problem.routes; route++) {
    for (let stop = next[problem.startOf(route)]!; stop < problem.stops; stop = next[stop]!) {
      legs++;
      if (other.routeOf[stop] === UNVISITED) differing++;
      else if (Math.min(other.next[stop]!, problem.stops) !== Math.min(next[stop]!, problem.stops)) differing += 0.5;
    }
  }
  return differing / legs;
}
