import { money } from "../trip/money.ts";
import type { Candidate } from "./candidate.ts";
import { DAY, upToFive } from "./clock.ts";
import type { Context } from "./context.ts";
import type { Frame, Sojourn } from "./frames.ts";
import type { Terms } from "./search/holiday.ts";
import { NEVER, Problem } from "./search/problem.ts";

type Network = Pick<Terms, "siteOf" | "sites" | "tolls" | "fares"> & { problem: Problem };

/** For going from one stop to the next as the plan before did. It keeps the order of a day that is not being changed. */
const KEPT_LEG = 25;

/** Times and distances, as the search takes them. Every stop begins on a five-minute mark, with what is left over to spare. */
export function networkOf(
  { purse, habit }: Context,
  { town, move }: Sojourn,
  frames: Frame[],
  candidates: Candidate[],
): Network {
  // A lunch with a nap at the hotel is a site of its own, which is left from there.
  const napSites = new Map(candidates.flatMap((each) => (each.restsAt ? [[{ ...each.site }, each] as const] : [])));
  const siteFor = new Map([...napSites].map(([site, each]) => [each, site]));
  const nodes = [
    ...candidates.map((each) => siteFor.get(each) ?? each.site),
    ...frames.flatMap(({ from, to }) => [from, to]),
  ];
  const places = [...new Set(nodes)];
  const sites = places.length;
  const indexOf = new Map(places.map((place, index) => [place, index]));
  const siteOf = Int32Array.from(nodes, (place) => indexOf.get(place) ?? 0);
  const minutes = new Int32Array(sites * sites);
  const tolls = new Float64Array(sites * sites);
  const fares = new Float64Array(sites * sites);
  const counted = new Map<number, number>();
  const count = (fare: number) => {
    const minor = counted.get(fare) ?? purse.count(money(fare, town.city.currency)) ?? 0;
    counted.set(fare, minor);
    return minor;
  };
  const isSymmetric = town.facts.travel.length === 0 && !town.facts.lines?.some(({ oneWay }) => oneWay);
  const isLeftAsEntered = places.map((place) => isSymmetric && place && !place.exit && !napSites.has(place));
  places.forEach((from, row) => {
    if (!from) return;
    const bed = napSites.get(from)?.restsAt;
    const toBed = bed && move(from, bed);
    places.forEach((to, column) => {
      const bothWays = isLeftAsEntered[row] && isLeftAsEntered[column];
      if (!to || (bothWays && column < row)) return;
      const found = move(bed ?? from, to);
      for (const at of bothWays ? [row * sites + column, column * sites + row] : [row * sites + column]) {
        minutes[at] = found ? upToFive(found.minutes) : NEVER;
        tolls[at] = (found?.toll ?? 0) + (toBed?.toll ?? 0);
        fares[at] = count(found?.fare ?? 0) + count(toBed?.fare ?? 0);
      }
    });
  });

  const byId = new Map(places.map((place, index) => [place?.id, index]));
  for (const { day, from, to } of frames) {
    const stops = habit.stops[day]?.flatMap(({ place }) => place ?? []) ?? [];
    const way = stops.length > 0 && !habit.isLoose[day] ? [from, ...stops, to].map((place) => byId.get(place?.id)) : [];
    way.forEach((site, index) => {
      const next = way[index + 1];
      if (site !== undefined && next !== undefined)
        tolls[site * sites + next] = (tolls[site * sites + next] ?? 0) - KEPT_LEG * habit.holdsSights;
    });
  }

  const problem = new Problem(candidates.length, frames.length);
  const isPlaceless = Uint8Array.from(nodes, (_, node) => Number(candidates[node]?.isPlaceless ?? false));
  problem.connect(siteOf, minutes, isPlaceless);
  candidates.forEach((candidate, node) => {
    problem.duration[node] = candidate.minutes + candidate.restMinutes;
    if (candidate.leadMinutes) problem.lengthenWaysTo(node, candidate.leadMinutes);
  });
  frames.forEach((frame, route) => {
    let [leaveAt, backBy] = [frame.startAt, frame.backBy];
    candidates.forEach((candidate, node) => {
      const starts = candidate.starts(frame);
      problem.open(route, node, starts);
      const [first] = starts;
      if (!candidate.pin || !first) return;
      // The day stretches to take in a pin.
      const leg = (from: number, to: number) => problem.travel[from * problem.size + to] ?? 0;
      if (candidate.pin.time) leaveAt = Math.min(leaveAt, first[0] - leg(problem.startOf(route), node));
      backBy = Math.max(backBy, first[0] + candidate.minutes + leg(node, problem.endOf(route)));
    });
    problem.open(route, problem.startOf(route), [[Math.max(leaveAt, frame.earliest), 2 * DAY]]);
    problem.open(route, problem.endOf(route), [[0, Math.min(backBy, frame.latest)]]);
  });
  return { problem, siteOf, sites, tolls, fares };
}
