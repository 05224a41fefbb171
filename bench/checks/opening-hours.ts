import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isReadableHours } from "../../src/trip/hours.ts";

export default async function (folder: string): Promise<string> {
  const rows = readFileSync(join(folder, "osm", "opening-hours.tsv"), "utf8")
    .trim()
    .split("\n");
  const read = rows.filter((row) => isReadableHours(row.slice(row.indexOf("\t") + 1))).length;
  const figures = `${read} of ${rows.length} distinct values read (${((100 * read) / rows.length).toFixed(1)}%)`;
  if (read < 0.99 * rows.length) throw new Error(figures);
  return figures;
}
