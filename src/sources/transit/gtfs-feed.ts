import { basename } from "node:path/posix";
import { unzipSync } from "fflate";
import Papa from "papaparse";

export type FeedRow = Record<string, string | undefined>;

const NEEDED = ["routes.txt", "trips.txt", "stops.txt", "stop_times.txt"];
const WANTED = [...NEEDED, "frequencies.txt", "agency.txt"];
/** Unpacked. A string can hold little more. */
const MOST_MEGABYTES = 450;

/** Opens a GTFS zip, and gives a way to go through the rows of one of its tables. */
export function openFeed(zip: Uint8Array): (table: string, onRow: (row: FeedRow) => void) => void {
  const unpacked = unzipSync(zip, {
    filter({ name, originalSize }) {
      const isWanted = WANTED.includes(basename(name));
      if (isWanted && originalSize > MOST_MEGABYTES * 1e6)
        throw new Error(`${name} is larger than ${MOST_MEGABYTES} MB: cut the feed down to the city first`);
      return isWanted;
    },
  });
  const tables = new Map(Object.entries(unpacked).map(([name, bytes]) => [basename(name), bytes]));
  const missing = NEEDED.filter((name) => !tables.has(name));
  if (missing.length > 0) throw new Error(`it is no GTFS feed, since it lacks ${missing.join(", ")}`);
  return (table, onRow) =>
    void Papa.parse<FeedRow>(new TextDecoder().decode(tables.get(table)), {
      header: true,
      delimiter: ",",
      skipEmptyLines: true,
      transformHeader: (heading) => heading.trim(),
      transform: (cell) => cell.trim() || undefined,
      step: ({ data }) => onRow(data),
    });
}
