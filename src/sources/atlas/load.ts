import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../config.ts";
import { shipped } from "../../package-root.ts";
import type { City } from "../../trip/city.ts";
import type { Departure } from "../../trip/journey.ts";
import type { Place } from "../../trip/place.ts";
import type { TransitLine } from "../../trip/transit.ts";
import { nameKey } from "../../world/fold.ts";
import { namesOf } from "../names.ts";
import { readCityFile } from "./city-file.ts";
import { readIndex } from "./index-file.ts";
import { readJourneysFile } from "./journeys-file.ts";
import { readPlacesFile } from "./places-file.ts";
import { describeFault, type Fault, reportTo } from "./table.ts";
import { createTimetable } from "./timetable.ts";
import { readTransitFile } from "./transit-file.ts";

export interface AtlasFolder {
  path: string;
  owner: "starter" | "saved" | "operator";
}

export interface AtlasEntry {
  readonly city: City;
  outline: City;
  folder: string;
  owner: AtlasFolder["owner"];
  /** Read when first asked for. A row with an error is left out, and named in `faults`. */
  read(): { places: Place[]; lines: TransitLine[]; faults: Fault[] };
}

export interface Atlas {
  /** The starter's are in outline, as its index has them. An entry and `inFull` have the rest. */
  cities: City[];
  /** By any of its names. */
  find(name: string): AtlasEntry | undefined;
  /** Not for a namesake in another country. */
  entryOf(city: City): AtlasEntry | undefined;
  /** With all that the atlas knows of it, and the usual journeys from it. */
  inFull(city: City): City;
  timetable(from: City, to: City, date: string): { departures: Departure[]; newFaults: Fault[] };
}

export const savedAtlasPath = (config: Config): string => join(config.CARAVAN_DATA_DIR, "atlas");

/** A later folder's cities replace an earlier one's. */
export function atlasFolders(config: Config): AtlasFolder[] {
  const own = config.CARAVAN_ATLAS;
  if (own && !existsSync(own)) throw new Error(`There is no atlas folder at ${own}.`);
  if (own && existsSync(join(own, "city.json"))) throw new Error(`${own} is one city. Give the folder that holds it.`);
  const folders: AtlasFolder[] = [
    { path: shipped("data", "atlas"), owner: "starter" },
    { path: savedAtlasPath(config), owner: "saved" },
    ...(own ? [{ path: own, owner: "operator" as const }] : []),
  ];
  return folders.filter(({ path }) => existsSync(path));
}

export const cityFoldersIn = (path: string): string[] =>
  readdirSync(path)
    .filter((name) => !/^(\.|__MACOSX)/.test(name))
    .sort()
    .map((name) => join(path, name))
    .filter((folder) => existsSync(join(folder, "city.json")) || existsSync(join(folder, "places.csv")));

export function readCityIn(folder: string, faults: Fault[]): City | undefined {
  const file = join(folder, "city.json");
  const report = reportTo(faults, file);
  return existsSync(file) ? readCityFile(file, report) : void report(1, "it is missing");
}

export function readPlacesIn(folder: string, city: City, faults: Fault[]) {
  const file = join(folder, "places.csv");
  return existsSync(file) ? readPlacesFile(file, city, reportTo(faults, file)) : [];
}

export function readLinesIn(folder: string, faults: Fault[]): TransitLine[] {
  const file = join(folder, "transit.csv");
  return existsSync(file) ? readTransitFile(file, reportTo(faults, file)) : [];
}

function entryFor(outline: City, folder: string, owner: AtlasFolder["owner"]): AtlasEntry {
  let contents: ReturnType<AtlasEntry["read"]> | undefined;
  let whole = owner === "starter" ? undefined : outline;
  const cityNow = () => (whole ??= readCityIn(folder, []) ?? outline);
  const readNow = () => {
    const city = cityNow();
    const faults: Fault[] = [];
    const places = readPlacesIn(folder, city, faults).map(({ place }) => place);
    return { places, lines: readLinesIn(folder, faults), faults };
  };
  return {
    get city() {
      return cityNow();
    },
    outline,
    folder,
    owner,
    read: () => (contents ??= readNow()),
  };
}

/** Throws if a `city.json` is wrong, since the city would otherwise vanish or fall back to the starter's unnoticed. */
export function loadAtlas(config: Config): Atlas {
  const folders = atlasFolders(config);
  const faults: Fault[] = [];
  const entries = new Map<string, AtlasEntry>();
  for (const { path, owner } of folders) {
    const listed =
      owner === "starter"
        ? readIndex(path)
        : cityFoldersIn(path).map((folder) => ({ folder, city: readCityIn(folder, faults) }));
    for (const { folder, city } of listed) {
      if (city) entries.set(nameKey(city.name), entryFor(city, folder, owner));
    }
  }
  if (faults.length > 0) throw new Error(faults.map(describeFault).join("\n"));

  const byName = new Map(
    [...entries.values()].flatMap((entry) => namesOf(entry.outline).map((name) => [nameKey(name), entry])),
  );
  const entryOf = (city: City) => {
    const entry = entries.get(nameKey(city.name));
    return entry?.outline.country === city.country ? entry : undefined;
  };
  const filesNamed = (name: string) => folders.map(({ path }) => join(path, name)).filter(existsSync);
  let journeys: ReturnType<typeof readJourneysFile>[] | undefined;
  let timetables: ReturnType<typeof createTimetable>[] | undefined;

  return {
    cities: [...entries.values()].map(({ outline }) => outline),
    find: (name) => entries.get(nameKey(name)) ?? byName.get(nameKey(name)),
    entryOf,
    inFull(outline) {
      const city = { ...outline, ...entryOf(outline)?.city };
      journeys ??= filesNamed("journeys.csv").map((file) => readJourneysFile(file, reportTo(faults, file)));
      const own = journeys.map((rows) => rows.filter((row) => row.city === city.name).map(({ link }) => link));
      // A later atlas's ways between two cities replace an earlier one's.
      const links = own.reduce(
        (all, later) => [...all.filter(({ to }) => !later.some((link) => link.to === to)), ...later],
        [],
      );
      return links.length > 0 ? { ...city, links } : city;
    },
    timetable(from, to, date) {
      timetables ??= filesNamed("timetable.csv").map((file) =>
        createTimetable(file, (city) => entryOf(city)?.read().places ?? [], reportTo(faults, file)),
      );
      const departures = timetables.flatMap((timetable) => timetable(from, to, date));
      return { departures, newFaults: faults.splice(0) };
    },
  };
}
