import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseConfig } from "../../src/config.ts";
import { createRoutes, hopMinutes } from "../../src/planner/transit/routes.ts";
import { importFile } from "../../src/sources/atlas/import-file.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { saveCity } from "../../src/sources/atlas/save.ts";
import { openFeed } from "../../src/sources/transit/gtfs-feed.ts";
import type { TransitLine } from "../../src/trip/transit.ts";

const FILES = [
  ["sao-paulo.gtfs.zip", { name: "São Paulo", lat: -23.55, lon: -46.63 }],
  ["porto-alegre-rail.gtfs.zip", { name: "Porto Alegre", lat: -30.03, lon: -51.23 }],
  ["helsinki-routes.overpass.json", { name: "Helsinki", lat: 60.17, lon: 24.94 }],
] as const;
const ANY_CITY = { names: {}, country: "BR", timezone: "UTC", currency: "EUR", source: "Check" };

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

/** What the feed itself says, read apart from the importer: on each trip, the minutes from any stop to any later one. */
function ridesInFeed(file: string) {
  const feed = openFeed(readFileSync(file));
  const minutesIn = (time = "") => time.split(":").reduce((sum, part) => 60 * sum + Number(part), 0) / 60;
  const [names, routes, lineOf, trips] = [new Map(), new Map(), new Map(), new Map()];
  feed("stops.txt", (row) => names.set(row.stop_id, row.stop_name));
  feed("routes.txt", (row) => row.route_type !== "3" && routes.set(row.route_id, row.route_short_name));
  feed("trips.txt", (row) => lineOf.set(row.trip_id, routes.get(row.route_id)));
  feed(
    "stop_times.txt",
    (row) => lineOf.get(row.trip_id) && trips.set(row.trip_id, [...(trips.get(row.trip_id) ?? []), row]),
  );
  const rides = new Map<string, number[]>();
  for (const [trip, calls] of trips) {
    for (const [at, from] of calls.entries()) {
      for (const to of calls.slice(at + 1)) {
        const key = JSON.stringify([lineOf.get(trip), names.get(from.stop_id), names.get(to.stop_id)]);
        rides.set(key, rides.get(key) ?? []);
        rides.get(key)?.push(minutesIn(to.arrival_time) - minutesIn(from.departure_time));
      }
    }
  }
  return [...rides].map(([key, times]) => ({ ride: JSON.parse(key) as string[], minutes: median(times) }));
}

/** The router's time on board: from street to street, less what the line's shortest ride spends off the vehicle. */
function onBoard(line: TransitLine) {
  const { hubs, secondsFrom } = createRoutes([line]);
  const minutes = (from?: string, to?: string) => {
    const [on, off] = [from, to].map((name) => hubs.find((hub) => hub.name === name));
    return on && off ? (secondsFrom(on)[off.index] ?? Number.NaN) / 60 : Number.NaN;
  };
  const [first, second] = line.stations;
  const overhead = first && second ? minutes(first.name, second.name) - hopMinutes(line.mode, first, second) : 0;
  return (from?: string, to?: string) => minutes(from, to) - overhead;
}

function errors(lines: TransitLine[], rides: ReturnType<typeof ridesInFeed>): number[] {
  const timers = new Map(lines.map((line) => [line.name, onBoard(line)]));
  return rides.map(
    ({ ride: [line = "", from, to], minutes }) => (timers.get(line)?.(from, to) || Infinity) / minutes - 1,
  );
}

/** Imports real feeds and routes, and compares every ride with the feed's own time. */
export default async function (folder: string): Promise<string> {
  const scratch = mkdtempSync(join(tmpdir(), "caravan-transit-"));
  try {
    const config = parseConfig({ CARAVAN_DATA_DIR: scratch });
    const reports = FILES.map(([name, seat]) => {
      const [file, city] = [join(folder, "transit", name), { ...ANY_CITY, ...seat }];
      saveCity(config, loadAtlas(config), city, importFile(file, city));
      const { lines = [], faults = [] } = loadAtlas(config).find(city.name)?.read() ?? {};
      const counts = `${city.name}: ${new Set(lines.map((line) => line.name)).size} lines`;
      if (lines.length === 0 || faults.length > 0) throw new Error(`${counts}, ${faults.length} faults`);
      if (!name.endsWith(".zip")) return counts;
      const rides = ridesInFeed(file);
      const error = median(errors(lines, rides).map(Math.abs));
      const untimed = lines.map((line) => ({ ...line, stations: line.stations.map(({ minutes, ...rest }) => rest) }));
      const guessed = errors(untimed, rides);
      const report = `${counts}, ${rides.length} rides, median error ${percent(error)}; from distance alone ${percent(median(guessed.map(Math.abs)))} (bias ${percent(median(guessed))})`;
      if (!(error <= 0.2)) throw new Error(report);
      return report;
    });
    return reports.join("\n");
  } finally {
    rmSync(scratch, { recursive: true });
  }
}
