import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import gcoord from "gcoord";
import Papa from "papaparse";
import { shipped } from "../../src/package-root.ts";
import { checkAtlas } from "../../src/sources/atlas/check.ts";
import { cityFoldersIn, readCityIn, readPlacesIn } from "../../src/sources/atlas/load.ts";
import { namesOf } from "../../src/sources/names.ts";
import { listingsFromOverpass } from "../../src/sources/places/osm.ts";
import { listingsFromWikitext } from "../../src/sources/wikivoyage/listings.ts";
import { distanceKm } from "../../src/trip/geo.ts";
import { nameKey } from "../../src/world/fold.ts";

const SAME_REGION_KM = 60;

const atlasIn = (path: string) =>
  cityFoldersIn(path).map((folder) => {
    const city = readCityIn(folder, []);
    return { city, places: readPlacesIn(folder, city, []).map(({ place }) => place) };
  });

function referencePoints(folder: string) {
  const text = (...path: string[]) => readFileSync(join(folder, ...path), "utf8");
  const rows = Papa.parse(text("wikivoyage", "points-2016.csv"), { header: true, skipEmptyLines: true }).data;
  const listings = [
    ...listingsFromOverpass(JSON.parse(text("osm", "rome-esquilino.overpass.json")), "EUR"),
    ...(["en", "zh"] as const).flatMap((language) =>
      readdirSync(join(folder, "wikivoyage", language)).flatMap((file) =>
        listingsFromWikitext(text("wikivoyage", language, file), language, "EUR"),
      ),
    ),
  ];
  const chinese = atlasIn(join(folder, "chinatravel", "atlas")).flatMap(({ places }) =>
    places.filter(({ kind }) => kind === "sight"),
  );
  return [
    ...rows.map((row) => ({
      name: row.name_and_article.replace(/ \([^(]*(\(.*\))?\)$/, ""),
      lat: Number(row.lat),
      lon: Number(row.lon),
    })),
    ...listings.flatMap(({ place, at }) => (at ? [{ ...place, ...at }] : [])),
    ...chinese.map(({ name, ...point }) => {
      const [lon, lat] = gcoord.transform([point.lon, point.lat], gcoord.BD09, gcoord.WGS84);
      return { name, lat, lon };
    }),
  ];
}

/** How far each place lies from the nearest reference point of the same name in its region. */
export function coordinateGaps(folder: string) {
  const byName = new Map();
  for (const point of referencePoints(folder)) {
    for (const key of namesOf(point).map(nameKey)) byName.set(key, [...(byName.get(key) ?? []), point]);
  }
  return atlasIn(shipped("data", "atlas")).flatMap(({ city, places }) =>
    places.flatMap((place) => {
      const km = Math.min(
        ...namesOf(place)
          .flatMap((name) => byName.get(nameKey(name)) ?? [])
          .map((point) => distanceKm(place, point)),
      );
      return km < SAME_REGION_KM ? [{ city: city.name, id: place.id, km }] : [];
    }),
  );
}

/** The atlas's monthly figures less the reference's. */
export function climateGaps(folder: string) {
  const reference = JSON.parse(readFileSync(join(folder, "climate", "cities.json"), "utf8"));
  return atlasIn(shipped("data", "atlas")).flatMap(({ city: { name, climate } }) => {
    const months =
      reference.find(({ city }) => nameKey(city.replace("Marrakech", "Marrakesh")).startsWith(nameKey(name)))
        ?.monthlyAvg ?? [];
    return months.map(({ high, low, rainfall }, at) => ({
      city: name,
      high: climate.highC[at] - high,
      low: climate.lowC[at] - low,
      rain: climate.rainMm[at] - rainfall,
    }));
  });
}

export default async function (folder: string): Promise<string> {
  const { cities, places, faults } = checkAtlas([shipped("data", "atlas")]);
  const points = coordinateGaps(folder);
  const months = climateGaps(folder);
  const km = points.map(({ km }) => km).sort((a, b) => a - b);
  const share = (most: number) => (100 * km.filter((gap) => gap <= most).length) / km.length;
  const mean = (key: string) => months.reduce((sum, month) => sum + Math.abs(month[key]), 0) / months.length;
  const citiesOf = (rows) => new Set(rows.map(({ city }) => city)).size;
  const figures = [
    `${cities} cities, ${places} places, ${faults.length} faults`,
    `${km.length} places in ${citiesOf(points)} cities matched: median ${Math.round(1000 * km[km.length >> 1])} m, ${share(0.25).toFixed(0)}% within 250 m, ${share(1).toFixed(0)}% within 1 km`,
    `climate of ${citiesOf(months)} cities: highs ${mean("high").toFixed(1)} °C, lows ${mean("low").toFixed(1)} °C, rain ${mean("rain").toFixed(0)} mm off on average`,
  ].join("; ");
  if (faults.length > 0 || share(1) < 90 || mean("high") > 2) throw new Error(figures);
  return figures;
}
