import { existsSync, readFileSync } from "node:fs";
import { basename, extname } from "node:path";
import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { Point } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import type { TransitLine } from "../../trip/transit.ts";
import { nameKey } from "../../world/fold.ts";
import { OPENSTREETMAP, WIKIVOYAGE } from "../credits.ts";
import type { Listing } from "../places/listing.ts";
import { listingFromOsm, listingsFromOverpass, type Tags } from "../places/osm.ts";
import { readGtfs } from "../transit/gtfs.ts";
import { linesFromOverpass } from "../transit/osm-routes.ts";
import { listingsFromWikitext } from "../wikivoyage/listings.ts";
import { parseJson } from "./city-file.ts";
import { readPlacesFile } from "./places-file.ts";
import { describeFault, type Fault, type Report, readText, reportTo } from "./table.ts";

/** `rows` are taken as they are; `listings` are merged and ranked first. */
export interface Imported {
  rows: Place[];
  listings: Listing[];
  lines?: TransitLine[];
  lastTrains?: string;
  credits: string[];
}

const Geometry = z.object({ coordinates: z.array(z.unknown()).default([]) });
const Features = z.object({
  features: z.array(
    z.object({
      id: z.union([z.string(), z.number()]).optional(),
      geometry: Geometry.nullish(),
      properties: z.record(z.string(), z.unknown()).nullish(),
    }),
  ),
});
const OSM_KEYS = [
  "tourism",
  "amenity",
  "historic",
  "leisure",
  "railway",
  "aeroway",
  "natural",
  "building",
  "shop",
  "highway",
];

function positionsIn(coordinates: unknown[]): unknown[][] {
  return coordinates.every(Array.isArray) ? coordinates.flatMap(positionsIn) : [coordinates];
}

function middleOf(coordinates: unknown[]): Point | undefined {
  const positions = positionsIn(coordinates);
  const mean = (axis: number) =>
    positions.reduce((sum, position) => sum + Number(position[axis]), 0) / positions.length;
  return Point.safeParse({ lat: Number(mean(1).toFixed(6)), lon: Number(mean(0).toFixed(6)) }).data;
}

function fromGeoJson(json: unknown, file: string, currency: string): Imported {
  const features = Features.parse(json).features.map(({ id, geometry, properties }) => {
    const given = { ...properties, ...z.record(z.string(), z.string()).safeParse(properties?.tags).data };
    const tags: Tags = Object.fromEntries(
      Object.entries(given).flatMap(([key, value]) => (typeof value === "string" ? [[key, value]] : [])),
    );
    return { id: id ?? tags["@id"], tags, at: geometry && middleOf(geometry.coordinates) };
  });
  // Someone's own map has names alone, and everything on it is there to be seen.
  const isOsm = features.some(({ tags }) => OSM_KEYS.some((key) => tags[key]));
  const listings = features.flatMap(({ id, tags, at }) => {
    if (!at) return [];
    const ownId = `geo-${nameKey(`${id ?? ""} ${tags.name ?? tags.Name} ${at.lat.toFixed(3)}`).replaceAll(" ", "-")}`;
    const listing = listingFromOsm(
      ownId,
      isOsm ? tags : { name: tags.Name, ...tags, tourism: "attraction" },
      at,
      currency,
    );
    if (!listing || isOsm) return listing ?? [];
    return {
      ...listing,
      inGuide: true,
      place: { ...listing.place, source: basename(file), standing: "guide" as const },
    };
  });
  return { rows: [], listings, credits: isOsm ? [OPENSTREETMAP.credit.text] : [] };
}

function fromGtfs(file: string, city: City, report: Report): Imported | undefined {
  try {
    const { credit, ...network } = readGtfs(readFileSync(file), city);
    if (network.lines.length === 0)
      throw new Error(`it has no frequent metro, tram, rail or ferry line near ${city.name}`);
    return { rows: [], listings: [], ...network, credits: [credit] };
  } catch (error) {
    return void report(1, (error as Error).message);
  }
}

function read(file: string, city: City, report: Report): Imported | undefined {
  if (/^\.zip$/i.test(extname(file))) return fromGtfs(file, city, report);
  if (/^\.[ct]sv$/i.test(extname(file))) {
    const rows = readPlacesFile(file, { ...city, source: basename(file), approximate: false }, report, "fill in");
    return { rows: rows.map(({ place }) => place), listings: [], credits: [] };
  }
  const text = readText(file, report);
  if (text === undefined) return undefined;
  if (!/^\.(geo)?json$/i.test(extname(file)) && !/^\s*\{\s*"/.test(text)) {
    const language = /^==\s*\p{sc=Han}/mu.test(text) ? "zh" : "en";
    return {
      rows: [],
      listings: listingsFromWikitext(text, language, city.currency),
      credits: [WIKIVOYAGE.credit.text],
    };
  }
  const json = parseJson(text, report);
  if (json === undefined) return undefined;
  try {
    if (Object.hasOwn(json ?? {}, "features")) return fromGeoJson(json, file, city.currency);
    const [listings, lines] = [listingsFromOverpass(json, city.currency), linesFromOverpass(json)];
    return { rows: [], listings, lines, credits: [OPENSTREETMAP.credit.text] };
  } catch (error) {
    if (!(error instanceof z.ZodError)) throw error;
    const [issue] = error.issues;
    return void report(
      1,
      `it is neither an Overpass reply nor a GeoJSON FeatureCollection (${issue?.path.join(".")}: ${issue?.message})`,
    );
  }
}

/** Overpass JSON, GeoJSON, wikitext, CSV or a GTFS zip. It throws on any error, so that nothing is imported in part. */
export function importFile(file: string, city: City): Imported {
  if (!existsSync(file)) throw new Error(`There is no file at ${file}.`);
  const faults: Fault[] = [];
  const imported = read(file, city, reportTo(faults, file));
  const errors = faults.filter(({ level }) => level === "error");
  if (!imported || errors.length > 0) throw new Error(errors.map(describeFault).join("\n"));
  if (imported.rows.length + imported.listings.length + (imported.lines?.length ?? 0) > 0) return imported;
  throw new Error(
    `${file} holds no places. Expected Overpass JSON, GeoJSON, Wikivoyage wikitext, a .csv file or a GTFS .zip.`,
  );
}
