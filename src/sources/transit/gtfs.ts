import { distanceKm, Point } from "../../trip/geo.ts";
import type { LineMode, Station, TransitLine } from "../../trip/transit.ts";
import { withoutBlanks } from "../blanks.ts";
import { tidyName } from "../places/listing.ts";
import { type FeedRow, openFeed } from "./gtfs-feed.ts";
import { linesFrom, stretchesOf } from "./lines.ts";

type Feed = ReturnType<typeof openFeed>;

interface Trip {
  route: { name: string; mode: LineMode };
  /** The id of the days on which it runs. */
  days: string;
  calls: { order: number; station: Station | undefined; time: number | undefined }[];
  /** When it sets out, in minutes: more than once where the feed gives a frequency. */
  starts: number[];
}

/** The basic route types and the extended ones, less buses and long-distance trains. */
const MODES: [types: RegExp, LineMode][] = [
  [/^(0|5|7|90\d|1400)$/, "tram"],
  [/^(1|12|40\d)$/, "metro"],
  [/^(2|100|106|108|109)$/, "rail"],
  [/^(4|1000|1200)$/, "ferry"],
];
const CITY_KM = 80;
const DAYTIME = { from: 9 * 60, to: 20 * 60 };
/** A service that is rarer than this in the daytime is no way to get about. */
const RAREST_MINUTES = 70;

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The hours go on past 24 for a trip that runs after midnight. */
function minutesIn(time = ""): number | undefined {
  const [, hours, minutes, seconds = 0] = /^(\d+):(\d\d)(?::(\d\d))?$/.exec(time) ?? [];
  return hours ? 60 * Number(hours) + Number(minutes) + Number(seconds) / 60 : undefined;
}

function rowsBy(feed: Feed, table: string, id: string): Map<string | undefined, FeedRow> {
  const rows = new Map<string | undefined, FeedRow>();
  feed(table, (row) => row[id] && rows.set(row[id], row));
  return rows;
}

function tripsIn(feed: Feed, centre: Point): Trip[] {
  const routes = rowsBy(feed, "routes.txt", "route_id");
  const stops = rowsBy(feed, "stops.txt", "stop_id");
  const stations = new Map(
    [...stops].map(([id, stop]) => {
      const name = tidyName((stops.get(stop.parent_station) ?? stop).stop_name);
      const at = Point.safeParse({ lat: Number(stop.stop_lat), lon: Number(stop.stop_lon) }).data;
      return [id, name && at && distanceKm(centre, at) <= CITY_KM ? { name, ...at } : undefined];
    }),
  );
  const trips = new Map<string | undefined, Trip>();
  feed("trips.txt", ({ trip_id, route_id, service_id: days = "" }) => {
    const route = routes.get(route_id) ?? {};
    const mode = MODES.find(([types]) => types.test(route.route_type ?? ""))?.[1];
    const name = tidyName(route.route_short_name ?? route.route_long_name);
    if (mode && name) trips.set(trip_id, { route: { name, mode }, days, calls: [], starts: [] });
  });
  feed("stop_times.txt", (row) => {
    if (row.pickup_type === "1" && row.drop_off_type === "1") return;
    const time = minutesIn(row.departure_time ?? row.arrival_time);
    trips.get(row.trip_id)?.calls.push({ order: Number(row.stop_sequence), station: stations.get(row.stop_id), time });
  });
  feed("frequencies.txt", ({ trip_id, start_time, end_time, headway_secs }) => {
    const [first = 0, end = 0] = [minutesIn(start_time), minutesIn(end_time)];
    const every = Math.max(1, Number(headway_secs) / 60);
    for (let start = first; start < Math.min(end, 48 * 60); start += every) trips.get(trip_id)?.starts.push(start);
  });
  for (const { calls, starts } of trips.values()) {
    const [first] = calls.sort((a, b) => a.order - b.order);
    if (starts.length === 0 && first?.time !== undefined) starts.push(first.time);
  }
  return [...trips.values()];
}

function groupedBy(trips: Trip[], keyOf: (trip: Trip) => string): Trip[][] {
  const groups = new Map<string, Trip[]>();
  for (const trip of trips) {
    const key = keyOf(trip);
    groups.set(key, groups.get(key) ?? []);
    groups.get(key)?.push(trip);
  }
  return [...groups.values()];
}

/** From the trips that call at the same stations: each hop's median time, and how often they run on their busiest days. */
function serviceOf(trips: Trip[]): { lines: TransitLine[]; lastStart: number }[] {
  const isDaytime = (start: number) => start >= DAYTIME.from && start < DAYTIME.to;
  const [starts = []] = groupedBy(trips, ({ days }) => days)
    .map((sameDays) => sameDays.flatMap((trip) => trip.starts))
    .sort((a, b) => b.filter(isDaytime).length - a.filter(isDaytime).length);
  const everyMinutes = Math.ceil((DAYTIME.to - DAYTIME.from) / starts.filter(isDaytime).length);
  const [first] = trips;
  if (!first || everyMinutes > RAREST_MINUTES) return [];
  const stations = first.calls.map(({ station }, at) => {
    const hops = trips.map(({ calls }) => (calls[at]?.time ?? Number.NaN) - (calls[at - 1]?.time ?? Number.NaN));
    const minutes = median(hops.filter((hop) => hop >= 0));
    return station && withoutBlanks({ ...station, minutes: minutes && Number(minutes.toFixed(1)) });
  });
  const lines = stretchesOf(stations).map((stations) => ({ ...first.route, stations, everyMinutes }));
  return lines.length > 0 ? [{ lines, lastStart: Math.max(...starts) }] : [];
}

const clockTime = (minutes: number) => new Date(minutes * 60_000).toISOString().slice(11, 16);

/** The metro, tram, rail and ferry lines of a feed that lie around a city. */
export function readGtfs(zip: Uint8Array, centre: Point) {
  const feed = openFeed(zip);
  const patternOf = ({ route, calls }: Trip) => JSON.stringify([route, calls.map(({ station }) => station?.name)]);
  const services = groupedBy(tripsIn(feed, centre), patternOf).flatMap(serviceOf);
  const lastStart = median(services.map((service) => service.lastStart));
  const agencies = new Set<string>();
  feed("agency.txt", ({ agency_name }) => agencies.add(tidyName(agency_name) ?? "A transit agency"));
  return {
    lines: linesFrom(services.flatMap((service) => service.lines)),
    lastTrains: lastStart === undefined ? undefined : clockTime(lastStart),
    credit: `${[...agencies].slice(0, 3).join(", ")} (GTFS)`.trim(),
  };
}
