import Papa from "papaparse";
import { z } from "zod";
import { distanceKm } from "../../trip/geo.ts";
import { LineMode, type Station, type TransitLine } from "../../trip/transit.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import { degreesCell, lowerCased } from "./cells.ts";
import { parseRow, type Report, readTable } from "./table.ts";

const text = z.string().optional();
const minutesCell = z
  .string()
  .transform((cell) => Number(cell.normalize("NFKC").replace(",", ".")))
  .pipe(z.number("expected a number").min(0).max(1440));

const StationRow = z.object({
  line: z.string(),
  line_zh: text,
  branch: text,
  mode: lowerCased.pipe(LineMode),
  station: z.string(),
  station_zh: text,
  lat: degreesCell(90),
  lon: degreesCell(180),
  minutes: minutesCell.optional(),
  every: minutesCell.pipe(z.number().positive()).optional(),
  one_way: z.stringbool("expected yes or no").optional(),
});
type StationRow = z.infer<typeof StationRow> & { at: number };

const COLUMNS = Object.keys(StationRow.shape);
const REQUIRED = ["line", "mode", "station", "lat", "lon"];
/** How many times longer than the hops that two branches share a hop must be, to be the leap from one to the other. */
const LEAP = 3;

/** Without a `branch` column, branches are listed end to end, each with the stations that they share. */
function branchesIn(rows: StationRow[]): StationRow[][] {
  const hops = rows.map((row, at) => {
    const before = rows[at - 1] ?? row;
    return { name: [before.station, row.station].sort().join("\n"), km: distanceKm(before, row) };
  });
  const shared = hops.filter(({ name }, at) => hops.findIndex((hop) => hop.name === name) < at);
  const leapKm = shared.length > 0 && !rows[0]?.branch ? LEAP * Math.max(...shared.map(({ km }) => km)) : undefined;
  const branches: StationRow[][] = [];
  for (const [at, row] of rows.entries()) {
    const isAgain = row.station === rows[at - 1]?.station;
    if (at === 0 || (leapKm !== undefined && (isAgain || (hops[at]?.km ?? 0) > leapKm))) branches.push([row]);
    else if (!isAgain) branches.at(-1)?.push(row);
  }
  return branches;
}

const stationFrom = ({ station: name, station_zh: zh, lat, lon, minutes }: StationRow): Station =>
  withoutBlanks({ name, names: knownTexts({ zh }), lat, lon, minutes });

/** A line with a wrong row is left out whole, since its stops would be miscounted. */
export function readTransitFile(file: string, report: Report): TransitLine[] {
  const byLine = new Map<string, (StationRow | undefined)[]>();
  for (const source of readTable(file, REQUIRED, COLUMNS, report)) {
    const row = parseRow(StationRow, source, report);
    const key = JSON.stringify([source.cells.line, source.cells.mode?.toLowerCase(), source.cells.branch]);
    byLine.set(key, byLine.get(key) ?? []);
    byLine.get(key)?.push(row && { ...row, at: source.line });
  }
  return [...byLine.values()]
    .filter((rows) => rows.every((row) => row !== undefined))
    .flatMap(branchesIn)
    .flatMap((rows) => {
      const [first] = rows;
      if (first && rows.length < 2) report(first.at, `the line ${first.line} has only one station`, "warning");
      if (!first || rows.length < 2) return [];
      return withoutBlanks({
        name: first.line,
        names: knownTexts({ zh: first.line_zh }),
        mode: first.mode,
        stations: rows.map(stationFrom),
        oneWay: rows.some(({ one_way }) => one_way) || undefined,
        everyMinutes: rows.find(({ every }) => every)?.every,
      });
    });
}

export function linesAsCsv(lines: TransitLine[]): string {
  const data = lines.flatMap((line, index) =>
    line.stations.map((station) => ({
      ...station,
      line: line.name,
      line_zh: line.names?.zh,
      branch: lines.slice(0, index + 1).filter(({ name }) => name === line.name).length,
      mode: line.mode,
      station: station.name,
      station_zh: station.names?.zh,
      every: line.everyMinutes,
      one_way: line.oneWay ? "yes" : undefined,
    })),
  );
  // Coordinates south and west begin with a minus, but are numbers, which are not escaped.
  return `\uFEFF${Papa.unparse({ fields: COLUMNS, data }, { escapeFormulae: true, newline: "\n" })}\n`;
}
