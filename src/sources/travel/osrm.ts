import { z } from "zod";
import type { TravelTable } from "../../trip/facts.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import { DAY_SECONDS, type Service } from "../http/call.ts";
import type { Outside } from "../outside.ts";

/** The public host takes one route a second, on foot and by car together. It is never asked for a table. */
const ROUTES: Service = { name: "OSRM", rate: { requests: 1, seconds: 1.4 } };
const TABLES: Service = { name: "OSRM tables" };
const KEPT = { freshSeconds: 14 * DAY_SECONDS, staleSeconds: 14 * DAY_SECONDS };
const MOST_LEGS = 40;
const MOST_PLACES = 100;
/** A point that had to move this far to find a road is deep in a park or off the server's map, and is left out. */
const FARTHEST_ROAD_KM = 0.5;

const tableOf = (size: number) =>
  z.object({
    code: z.literal("Ok"),
    durations: z.array(z.array(z.number().min(0).nullable()).length(size)).length(size),
    sources: z.array(z.object({ location: z.tuple([z.number(), z.number()]) })).length(size),
  });

/** The server's data decides the mode, whatever the path says. */
function urlOf({ config }: Outside, mode: "walk" | "drive", service: "route" | "table", points: Point[]): string {
  const path = points.map(({ lat, lon }) => `${lon.toFixed(5)},${lat.toFixed(5)}`).join(";");
  return `${mode === "walk" ? config.OSRM_FOOT_URL : config.OSRM_CAR_URL}/${service}/v1/driving/${path}`;
}

const routeOf = (points: number) =>
  z.object({
    code: z.literal("Ok"),
    routes: z.tuple([z.object({ legs: z.array(z.object({ duration: z.number().min(0) })).length(points - 1) })]),
    waypoints: z.array(z.object({ distance: z.number() })).length(points),
  });

/** The minutes of each of the first legs, from one route that strings them together. */
export async function osrmLegs(outside: Outside, mode: "walk" | "drive", legs: { from: Place; to: Place }[]) {
  const points: Place[] = [];
  const starts = legs.slice(0, MOST_LEGS).map(({ from, to }) => {
    if (points.at(-1)?.id !== from.id) points.push(from);
    return points.push(to) - 2;
  });
  const query = { overview: "false", continue_straight: "false" };
  const call = { service: ROUTES, url: urlOf(outside, mode, "route", points), query, ...KEPT };
  const { routes, waypoints } = await outside.http.json(call, routeOf(points.length).parse);
  return starts.map((at) => {
    const isOnRoad = waypoints.slice(at, at + 2).every(({ distance }) => distance <= 1000 * FARTHEST_ROAD_KM);
    return isOnRoad ? Math.ceil((routes[0].legs[at]?.duration ?? 0) / 60) : undefined;
  });
}

/** Only for a server of the operator's own. */
export async function osrmTable(outside: Outside, mode: "walk" | "drive", all: Place[]): Promise<TravelTable> {
  const places = all.slice(0, MOST_PLACES);
  const call = {
    service: TABLES,
    url: urlOf(outside, mode, "table", places),
    query: { annotations: "duration" },
    ...KEPT,
  };
  const { durations, sources } = await outside.http.json(call, tableOf(places.length).parse);
  const isOnRoad = sources.map(
    ({ location: [lon, lat] }, at) => distanceKm({ lat, lon }, places[at] ?? { lat, lon }) <= FARTHEST_ROAD_KM,
  );
  const onRoad = <Item>(items: Item[]) => items.filter((_, at) => isOnRoad[at]);
  return {
    mode,
    placeIds: onRoad(places).map(({ id }) => id),
    minutes: onRoad(durations).map((row) => onRoad(row).map((seconds) => seconds && Math.ceil(seconds / 60))),
  };
}
