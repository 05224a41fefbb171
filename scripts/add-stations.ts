// Writes each starter sight's nearest station into data/atlas, from citylines.co's stations (city, station, lat, lon).
// Usage: node --import tsx scripts/add-stations.ts stations.csv, and then npm run build:atlas
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { shipped } from "../src/package-root.ts";
import { isAcrossWater } from "../src/planner/waters.ts";
import { cityFoldersIn, readCityIn } from "../src/sources/atlas/load.ts";
import { distanceKm } from "../src/trip/geo.ts";
import { hasHan } from "../src/world/fold.ts";

type Row = Record<string, string>;

/** About ten minutes on foot. The source lacks some lines, so a station farther off may well not be the nearest. */
const NEAR_KM = 0.6;
const CREDIT = "stations from citylines.co (ODbL)";
/** Closed, but still in the source. */
const GONE = ["York Place", "Atatürk Havalimanı"];

const read = (file: string) => Papa.parse<Row>(readFileSync(file, "utf8"), { header: true, skipEmptyLines: true });
const isForeign = (word: string) => /(?!\p{sc=Latin})\p{L}/u.test(word);
const pointOf = ({ lat, lon }: Row) => ({ lat: Number(lat), lon: Number(lon) });

/** The source writes "万盛西 Wànshèng Xī (Wansheng West)", with any of the three left out. Other scripts are dropped. */
function namesIn(label: string, country: string) {
  const isChinese = ["CN", "HK", "TW"].includes(country);
  const words = label.trim().split(/\s+/);
  const zh = isChinese ? words.filter(hasHan).join("") : "";
  const latin = words.slice(words.findLastIndex((word) => /^[^(]/.test(word) && isForeign(word)) + 1);
  const spelled = latin
    .filter((word) => !isForeign(word))
    .join(" ")
    .replace(/^\d+ (?=\D+ \d+$)/, "");
  const english = isChinese || country === "KR" ? (/\((.+)\)$/.exec(spelled)?.[1] ?? spelled) : spelled;
  return { station: (isChinese ? english.normalize("NFD").replace(/\p{M}/gu, "") : english) || zh, station_zh: zh };
}

const stations = read(process.argv[2] ?? "").data.map((row) => ({
  label: (row.station ?? "").replace("Millenium", "Millennium"),
  ...pointOf(row),
}));
let total = 0;
for (const folder of cityFoldersIn(shipped("data", "atlas"))) {
  const city = readCityIn(folder, []);
  const { data, meta } = read(join(folder, "places.csv"));
  const around = stations.filter((station) => city && !GONE.includes(station.label) && distanceKm(city, station) < 60);
  const rows = data.map((row) => {
    const away = (station: (typeof stations)[number]) => distanceKm(pointOf(row), station);
    const [nearest] = around
      .filter((station) => away(station) <= NEAR_KM && city && !isAcrossWater(city, pointOf(row), station))
      .sort((a, b) => away(a) - away(b));
    const isInTown = row.kind === "sight" && !row.day_trip;
    return {
      ...row,
      station: "",
      station_zh: "",
      ...(city && nearest && isInTown && namesIn(nearest.label, city.country)),
    };
  });
  const named = rows.filter(({ station }) => station).length;
  if (!city || named === 0) continue;
  total += named;
  const added = rows.some(({ station_zh }) => station_zh) ? ["station", "station_zh"] : ["station"];
  const fields = [...new Set([...(meta.fields ?? []), ...added])];
  writeFileSync(join(folder, "places.csv"), `${Papa.unparse({ fields, data: rows }, { newline: "\n" })}\n`);
  const file = join(folder, "city.json");
  const source = city.source.includes(CREDIT) ? city.source : `${city.source}; ${CREDIT}`;
  writeFileSync(file, readFileSync(file, "utf8").replace(JSON.stringify(city.source), JSON.stringify(source)));
}
console.log(`${total} sights have a station.`);
