import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { City } from "../../trip/city.ts";

// The starter atlas lists its cities in one small file, so that starting up opens none of their folders.

export const INDEX_FILE = "index.json";

type Listed = { folder: string; city: City };

export function indexText(cities: Listed[]): string {
  const lines = cities.map(({ folder, city: { name, names, country, lat, lon, timezone, currency, source, pitch } }) =>
    JSON.stringify({
      folder: basename(folder),
      city: { name, names, country, lat, lon, timezone, currency, source, pitch },
    }),
  );
  return `[\n${lines.join(",\n")}\n]\n`;
}

/** It is made from files that were checked, so it is not checked again. */
export function readIndex(path: string): Listed[] {
  const listed: Listed[] = JSON.parse(readFileSync(join(path, INDEX_FILE), "utf8"));
  return listed.map(({ folder, city }) => ({ folder: join(path, folder), city }));
}
