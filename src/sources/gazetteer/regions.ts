import { nameKey } from "../../language/fold.ts";
import { countryName, listIn, provinces, readSheet } from "./areas.ts";
import { table } from "./table.ts";

/** A country, region or island. Without `bases`, its foremost cities stand in. */
export interface Area {
  name: string;
  zh: string;
  country?: string;
  province?: string;
  bases?: string[];
  routes?: string[][];
}

function load(): Map<string, Area> {
  const areas = new Map<string, Area>();
  const add = (area: Area, aliases: string[] = []) => {
    for (const name of [area.name, area.zh, ...aliases]) areas.set(nameKey(name), area);
  };
  for (const { country, code, name, zh } of provinces()) add({ name, zh, country, province: code });
  for (const country of table().countries) {
    add({ name: countryName(country, "en"), zh: countryName(country, "zh"), country });
  }
  for (const row of readSheet<"name" | "zh" | "aliases" | "country" | "bases" | "routes">("regions.csv")) {
    const routes = listIn(row.routes).map((route) => route.split(">"));
    const area = { name: row.name, zh: row.zh, country: row.country || undefined, bases: listIn(row.bases), routes };
    add(area, listIn(row.aliases));
  }
  return areas;
}

let loaded: Map<string, Area> | undefined;

export function areasByKey(): Map<string, Area> {
  loaded ??= load();
  return loaded;
}
