import { readFileSync } from "node:fs";
import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { nameKey } from "../fold.ts";
import { gazetteerFile } from "./areas.ts";
import { landmassOf } from "./landmass.ts";

const CREDIT = "GeoNames (CC BY 4.0)";
/** For the resorts that GeoNames lacks, which have no population. */
const OWN_CREDIT = "Caravan gazetteer (model-written)";

/** How readily a name in a sentence is taken for the city. A `word` is also everyday English, such as Nice or Deal. */
const Standing = z.enum(["famous", "famous-word", "major", "minor", "word"]);
export type Standing = z.infer<typeof Standing>;

export interface Town {
  city: City;
  province: string;
}

export interface Listing {
  /** The likeliest first. */
  towns: Town[];
  standing: Standing;
  /** How many of the towns the bare name may well mean. */
  likely: number;
}

function linesOf(name: string): string[] {
  const text = readFileSync(gazetteerFile(name), "utf8");
  // Git may have changed the line ends. To split at a pattern takes several times as long.
  return text.split(text.includes("\r") ? "\r\n" : "\n");
}

const keyOf = (line: string) => line.slice(0, line.indexOf("\t"));

/** Rows are parsed only when asked for, and names are searched in their sorted file, so loading builds no index. */
function load() {
  const names = linesOf("names.tsv");
  const rows = linesOf("cities.tsv");
  const zones = linesOf("zones.tsv").map((line) => line.split("\t"));

  function town(row = ""): Town {
    const [name = "", zone, lat, lon, population, province = "", zh, local] = row.split("\t");
    const [country = "", timezone = "", currency = ""] = zones[Number(zone)] ?? [];
    const point = { lat: Number(lat), lon: Number(lon) };
    const names = { ...(zh && { zh }), ...(local && { local }) };
    const facts = { country, timezone, currency, landmass: landmassOf(point, country) };
    const origin = population ? { population: Number(population), source: CREDIT } : { source: OWN_CREDIT };
    return { city: { name, names, ...point, ...facts, ...origin }, province };
  }

  function firstFrom(prefix: string): number {
    let [low, high] = [0, names.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((names[middle] ?? "") < prefix) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  function listing(line: string): Listing {
    const [, numbers = "", standing, rivals] = line.split("\t");
    const towns = numbers ? numbers.split(" ").map((number) => town(rows[Number.parseInt(number, 36)])) : [];
    return { towns, standing: Standing.parse(standing || "minor"), likely: 1 + Number(rivals ?? 0) };
  }

  let points: Point[] | undefined;
  let famousKeys: string[] | undefined;
  return {
    countries: [...new Set(zones.map(([country = ""]) => country))],
    named(key: string): Listing | undefined {
      const line = names[firstFrom(`${key}\t`)];
      return line?.startsWith(`${key}\t`) ? listing(line) : undefined;
    },
    begins: (prefix: string): boolean => names[firstFrom(prefix)]?.startsWith(prefix) ?? false,
    /** The best-known towns that have a name beginning so. */
    startingWith(prefix: string, most: number): Town[] {
      const lines = names.slice(firstFrom(prefix), firstFrom(`${prefix}\uffff`)).map((line) => line.split("\t"));
      const claims = lines.flatMap(([key, numbers = "", standing]) =>
        numbers ? numbers.split(" ").map((number) => ({ key, standing, row: Number.parseInt(number, 36) })) : [],
      );
      const found = new Map<number, Town>();
      for (const { key, standing, row } of claims.sort((a, b) => a.row - b.row)) {
        const { city, province } = town(rows[row]);
        // What other languages call a city would be a puzzling completion.
        const isOwn =
          standing || [city.name, ...Object.values(city.names)].some((name) => nameKey(name).startsWith(key ?? ""));
        if (isOwn && found.set(row, { city, province }).size === most) break;
      }
      return [...found.values()];
    },
    famousKeys(): string[] {
      famousKeys ??= names.filter((line) => line.includes("\tfamous")).map(keyOf);
      return famousKeys;
    },
    around(point: Point, km: number): Town[] {
      points ??= rows
        .map((row) => row.split("\t", 4))
        .map(([, , lat, lon]) => ({ lat: Number(lat), lon: Number(lon) }));
      return points.flatMap((other, row) => (distanceKm(point, other) <= km ? [town(rows[row])] : []));
    },
    /** Well-known cities, then the rest by size. */
    foremost(country: string, province: string | undefined, most: number): Town[] {
      const found: Town[] = [];
      for (const row of rows) {
        const [, zone, , , , code] = row.split("\t", 6);
        if (zones[Number(zone)]?.[0] !== country || (province && code !== province)) continue;
        if (found.push(town(row)) === most) break;
      }
      return found;
    },
  };
}

let loaded: ReturnType<typeof load> | undefined;

export function table() {
  loaded ??= load();
  return loaded;
}
