import type { City } from "../../trip/city.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import type { TransitLine } from "../../trip/transit.ts";
import { bestFew, roughDistances } from "../sifting.ts";
import { isAcrossWater } from "../waters.ts";
import { createRoutes, type Hub, NO_WAY, type Routes } from "./routes.ts";

/** The way by the lines from one door to another. */
export interface Way {
  minutes: number;
  walkMinutes: number;
  on: Hub;
  off: Hub;
}

/** Of the nearest stations, the first two are tried, and then those that bring another line. */
const STATIONS = { seen: 12, always: 2, most: 4 };
/** Over an hour's walk. */
const REACH_DEGREES = 0.035;
const NETWORKS_KEPT = 12;

const kept = new Map<string, Routes>();
const ofLines = new WeakMap<TransitLine[], Routes>();

/** A thread gets a new copy of the lines with each brief, so what was searched is kept by their content too. */
export function routesOf(lines: TransitLine[]): Routes {
  const known = ofLines.get(lines);
  if (known) return known;
  const key = JSON.stringify(lines);
  const routes = kept.get(key) ?? createRoutes(lines);
  kept.delete(key);
  kept.set(key, routes);
  for (const oldest of [...kept.keys()].slice(0, -NETWORKS_KEPT)) kept.delete(oldest);
  ofLines.set(lines, routes);
  return routes;
}

const nearest = new WeakMap<Point, { routes: Routes; stations: { hub: Hub; km: number }[] }>();

function stationsNear(place: Point, routes: Routes, city: City) {
  const known = nearest.get(place);
  if (known?.routes === routes) return known.stations;
  const roughKm = roughDistances(city);
  const lines = new Set<string>();
  const stations = bestFew(
    routes.hubs.filter(({ lat }) => Math.abs(lat - place.lat) < REACH_DEGREES),
    STATIONS.seen,
    (hub) => -roughKm(place, hub),
  )
    .filter((hub) => !isAcrossWater(city, place, hub))
    .filter((hub, at) => {
      const before = lines.size;
      for (const line of hub.lines) lines.add(line);
      return at < STATIONS.always || lines.size > before;
    })
    .slice(0, STATIONS.most)
    .map((hub) => ({ hub, km: distanceKm(place, hub) }));
  nearest.set(place, { routes, stations });
  return stations;
}

/** For a party that walks at this pace over the straight line, and no longer than this to or from a station. */
export function createRider(routes: Routes, city: City, walkMinutesAKm: number, longestWalkMinutes: number) {
  const walks = new Map<Point, { hub: Hub; seconds: number }[]>();
  function walksFrom(place: Point) {
    const known = walks.get(place);
    if (known) return known;
    const found = stationsNear(place, routes, city)
      .map(({ hub, km }) => ({ hub, seconds: Math.round(60 * walkMinutesAKm * km) }))
      .filter(({ seconds }) => seconds <= 60 * longestWalkMinutes);
    walks.set(place, found);
    return found;
  }

  return (from: Point, to: Point): Way | undefined => {
    let [least, leastWalk] = [NO_WAY, 0];
    let on: Hub | undefined;
    let off: Hub | undefined;
    const ends = walksFrom(to);
    for (const start of walksFrom(from)) {
      const arrives = routes.secondsFrom(start.hub);
      for (const end of ends) {
        const walk = start.seconds + end.seconds;
        const seconds = walk + (arrives[end.hub.index] ?? NO_WAY);
        if (seconds > least || (seconds === least && walk >= leastWalk)) continue;
        least = seconds;
        leastWalk = walk;
        on = start.hub;
        off = end.hub;
      }
    }
    return on && off && { minutes: least / 60, walkMinutes: leastWalk / 60, on, off };
  };
}
