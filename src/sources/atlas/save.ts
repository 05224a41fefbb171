import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../../config.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import type { TransitLine } from "../../trip/transit.ts";
import { nameKey } from "../../world/fold.ts";
import { mergePlaces } from "../places/merge.ts";
import type { Fame } from "../places/wikidata.ts";
import type { Imported } from "./import-file.ts";
import { type Atlas, savedAtlasPath } from "./load.ts";
import { placesAsCsv } from "./places-file.ts";
import { describeFault } from "./table.ts";
import { linesAsCsv } from "./transit-file.ts";

const SAME_REGION_KM = 250;

function writeWhole(file: string, text: string): void {
  writeFileSync(`${file}.new`, text);
  renameSync(`${file}.new`, file);
}

/**
 * Adds to what the atlas has of a city, and writes it where it will be found: in the operator's atlas if the city is
 * there, and otherwise in the data folder. Rows that are already there win, unless they are the starter atlas's.
 */
export function saveCity(
  config: Config,
  atlas: Atlas,
  city: City,
  found: Imported & { fame?: Map<string, Fame> },
  replace = false,
) {
  const entry = atlas.entryOf(city);
  const isStarter = entry?.owner === "starter";
  const { lines: newLines = [] } = found;
  const hasPlaces = found.rows.length + found.listings.length > 0;
  const known = entry?.read() ?? { places: [], lines: [], faults: [] };
  // Only the kind of thing that was brought is replaced.
  const [replacesPlaces, replacesLines] = [replace && hasPlaces, replace && newLines.length > 0];
  const before = replacesPlaces ? [] : known.places;
  const faults = known.faults.filter(({ file }) => !(file.endsWith("transit.csv") ? replacesLines : replacesPlaces));
  const linesBefore = replacesLines ? [] : known.lines;
  const isNew = (line: TransitLine) => !linesBefore.some(({ name, mode }) => name === line.name && mode === line.mode);
  const lines = [...linesBefore, ...newLines.filter(isNew)];
  const atRisk = faults.filter(({ level, message }) => level === "error" || message.endsWith("is not used"));
  if (atRisk.length > 0)
    throw new Error(`Saving would lose these, so mend them first:\n${atRisk.map(describeFault).join("\n")}`);

  const points = [
    ...found.rows,
    ...found.listings.flatMap(({ at }) => at ?? []),
    ...newLines.flatMap(({ stations }) => stations),
  ];
  if (points.length > 0 && points.every((point) => distanceKm(city, point) > SAME_REGION_KM)) {
    throw new Error(`None of these places is near ${city.name}, so nothing was saved.`);
  }
  const rows = [...new Map<string, Place>([...before, ...found.rows].map((place) => [place.id, place])).values()];
  const places = mergePlaces({
    ...found,
    city,
    atlas: rows,
    atlasGivesWay: isStarter,
    asEquals: !isStarter || replace,
  });
  if (newLines.length === 0 && !places.some(({ kind }) => kind === "sight"))
    throw new Error(`No sights were found in ${city.name}, so nothing was saved.`);

  const folder =
    entry && !isStarter ? entry.folder : join(savedAtlasPath(config), nameKey(city.name).replaceAll(" ", "-"));
  if (!entry && existsSync(join(folder, "city.json"))) throw new Error(`${folder} holds another city.`);
  // The file may hold keys of the operator's own.
  const written = entry ? JSON.parse(new TextDecoder().decode(readFileSync(join(entry.folder, "city.json")))) : city;
  const source = [...new Set([...city.source.split("; "), ...found.credits])].join("; ");
  mkdirSync(config.CARAVAN_DATA_DIR, { recursive: true, mode: 0o700 });
  mkdirSync(folder, { recursive: true });
  // The places go second, since a folder with no city.json is an error and one with no places.csv is not.
  writeWhole(
    join(folder, "city.json"),
    `${JSON.stringify({ ...written, climate: city.climate, lastTrains: city.lastTrains ?? found.lastTrains, source }, undefined, 2)}\n`,
  );
  writeWhole(join(folder, "places.csv"), placesAsCsv(places));
  if (lines.length > 0) writeWhole(join(folder, "transit.csv"), linesAsCsv(lines));
  return { folder, places, lines, added: places.length - before.length };
}
