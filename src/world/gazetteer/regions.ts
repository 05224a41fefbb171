import { nameKey } from "../fold.ts";
import { countryName, listIn, provinces, readSheet } from "./areas.ts";
import { table } from "./table.ts";

/** A country, region or island. Without `bases`, its foremost cities stand in. */
interface Area {
  name: string;
  zh: string;
  country?: string;
  province?: string;
  bases?: string[];
}

/** Countries that are no more than their one town. */
const CITY_STATES = ["GI", "SM", "VA"];

export function indexAreas(countries: string[]): Map<string, Area> {
  const areas = new Map<string, Area>();
  const add = (area: Area, aliases: string[] = []) => {
    for (const name of [area.name, area.zh, ...aliases]) areas.set(nameKey(name), area);
  };
  for (const { country, code, name, zh } of provinces()) add({ name, zh, country, province: code });
  for (const country of countries.filter((code) => !CITY_STATES.includes(code))) {
    add({ name: countryName(country, "en"), zh: countryName(country, "zh"), country });
  }
  for (const row of readSheet<"name" | "zh" | "aliases" | "country" | "bases">("regions.csv")) {
    const area = { name: row.name, zh: row.zh, country: row.country || undefined, bases: listIn(row.bases) };
    add(area, listIn(row.aliases));
  }
  return areas;
}

let loaded: Map<string, Area> | undefined;

export function areasByKey(): Map<string, Area> {
  loaded ??= indexAreas(table().countries);
  return loaded;
}

/** A usual way through a region. With no `months` it suits any. */
export interface UsualRoute<Base> {
  stops: { city: Base; nights: number }[];
  months: number[];
  suits: string[];
  isDriven: boolean;
  /** The last day is the drive back to where it began, which has the airport. */
  isLoop: boolean;
}

let routeRows: Record<"region" | "nights" | "months" | "suits" | "mode", string>[] | undefined;

export function routesOf(area: Area): UsualRoute<string>[] {
  routeRows ??= readSheet("routes.csv");
  return routeRows
    .filter(({ region }) => region === area.name)
    .map(({ nights, months, suits, mode }) => ({
      stops: nights
        .split(">")
        .map((stop) => ({ city: stop.replace(/:.*/, ""), nights: Number(stop.replace(/.*:/, "")) })),
      months: listIn(months).map(Number),
      suits: listIn(suits),
      isDriven: mode === "car" || mode === "loop",
      isLoop: mode === "loop",
    }));
}
