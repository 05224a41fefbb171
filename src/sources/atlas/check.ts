import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { isReadableHours } from "../../trip/hours.ts";
import type { Place } from "../../trip/place.ts";
import { nameKey } from "../../world/fold.ts";
import { namesOf } from "../names.ts";
import { webAddress } from "../places/listing.ts";
import { lineOfKey } from "./city-file.ts";
import { readJourneysFile } from "./journeys-file.ts";
import { cityFoldersIn, readCityIn, readLinesIn, readPlacesIn } from "./load.ts";
import { type Fault, reportTo } from "./table.ts";
import { readTimetableRows, serviceFrom, stationNamed } from "./timetable.ts";

const FARTHEST_KM = { inTown: 50, outOfTown: 250 };
const SAME_SPOT_KM = 0.3;
const CHARGES = /\b(?:(?:entry|entrance|admission) (?:fee|charge|costs)|paid (?:entry|admission)|needs a ticket)\b/i;
const IS_FREE = /^free\b|\bfree (?:entry|admission|to (?:enter|visit))(?! on)|\bis free\b(?! on)|^免费/i;
/** Over the straight line. */
const TOP_SPEED_KMH = { train: 320, flight: 1000, bus: 100, car: 110, ferry: 70 };

function doubtsAbout(place: Place, city: City): string[] {
  const km = distanceKm(city, place);
  const isFar = km > FARTHEST_KM[place.dayTrip || place.kind === "station" ? "outOfTown" : "inTown"];
  const isSwapped = distanceKm(city, { lat: place.lon, lon: place.lat }) < FARTHEST_KM.inTown;
  return [
    isFar && `it lies ${Math.round(km)} km from the centre${isSwapped ? ": lat and lon seem to be swapped" : ""}`,
    place.hours && !isReadableHours(place.hours) && `hours "${place.hours}" cannot be read, and count as unknown`,
    place.best && !isReadableHours(place.best) && `best "${place.best}" cannot be read, and is not used`,
    place.exit && distanceKm(place, place.exit) > FARTHEST_KM.inTown && "its exit is far from its entrance",
    place.url && !webAddress(place.url) && `url "${place.url}" is not a web address`,
    place.price?.minor === 0 && CHARGES.test(place.why?.en ?? "") && "it is priced at 0, but its why speaks of paying",
    place.price?.minor && IS_FREE.test(place.why?.en ?? "") && "it has a price, but its why calls it free",
    place.tags.includes("seasonal") &&
      !city.seasons?.some(({ places }) => places?.includes(place.id)) &&
      "it is seasonal, but no season lists it",
    place.price && place.childPrice && place.childPrice.minor > place.price.minor && "child_price is above price",
  ].filter((doubt) => typeof doubt === "string" && doubt !== "") as string[];
}

function checkCity(folder: string, city: City, faults: Fault[]): Place[] {
  const rows = readPlacesIn(folder, city, faults);
  const report = reportTo(faults, join(folder, "places.csv"));
  const named = new Map<string, (typeof rows)[number]>();
  for (const row of rows) {
    const { line, place } = row;
    for (const doubt of doubtsAbout(place, city)) report(line, doubt, "warning");
    const key = `${place.kind} ${nameKey(place.name)}`;
    const twin = named.get(key);
    if (twin && distanceKm(twin.place, place) < SAME_SPOT_KM) report(line, `it repeats line ${twin.line}`, "warning");
    named.set(key, row);
  }
  const places = rows.map(({ place }) => place);
  if (!places.some(({ kind }) => kind === "sight")) report(1, `${city.name} has no sights`, "warning");

  for (const line of readLinesIn(folder, faults)) {
    const stray = line.stations.find((station) => distanceKm(city, station) > FARTHEST_KM.outOfTown);
    const message = `${stray?.name} on the line ${line.name} is far from ${city.name}`;
    if (stray) reportTo(faults, join(folder, "transit.csv"))(1, message, "warning");
  }

  const file = join(folder, "city.json");
  const warn = (path: string[], message: string) =>
    reportTo(faults, file)(lineOfKey(readFileSync(file, "utf8"), path), message, "warning");
  for (const id of city.dishes?.flatMap(({ where }) => where) ?? []) {
    if (!places.some((place) => place.id === id)) warn(["dishes", id], `no place has the id "${id}"`);
  }
  for (const id of city.seasons?.flatMap(({ places = [] }) => places) ?? []) {
    if (!places.some((place) => place.id === id)) warn(["seasons", id], `no place has the id "${id}"`);
  }
  for (const { id } of city.dayTrips ?? []) {
    if (!places.some(({ dayTrip }) => dayTrip === id)) warn(["dayTrips", id], `no place is on the day trip "${id}"`);
  }
  const toured = city.circuits?.flat() ?? [];
  for (const [at, id] of toured.entries()) {
    if (!places.some((place) => place.id === id && place.kind === "sight"))
      warn(["circuits", id], `no sight has the id "${id}"`);
    else if (toured.indexOf(id) < at) warn(["circuits", id], `"${id}" is on two circuits`);
  }
  for (const { by, from, to, km } of city.approaches ?? []) {
    const name = by.en ?? by.zh;
    if (distanceKm(from, to) <= km) warn(["approaches"], `"${name}" is boarded within the area that it serves`);
    if (!places.some((place) => distanceKm(place, to) <= km)) warn(["approaches"], `"${name}" serves no place`);
  }
  if (city.climate?.lowC.some((low, month) => low > (city.climate?.highC[month] ?? low)))
    warn(["climate", "lowC"], "a low is above its high");
  return places;
}

function checkTimetable(file: string, placesByCity: Map<string, Place[]>, faults: Fault[]): void {
  const report = reportTo(faults, file);
  const seen = new Set<string>();
  for (const row of readTimetableRows(file, report)) {
    const service = serviceFrom(row, report);
    for (const end of service ? (["from", "to"] as const) : []) {
      const [city = "", station = ""] = [service?.[`${end}_city`], service?.[end]];
      if (seen.has(`${city}>${station}`)) continue;
      seen.add(`${city}>${station}`);
      if (stationNamed(station, placesByCity.get(nameKey(city)) ?? [])) continue;
      report(
        row.line,
        `${city} has no station "${station}" in the atlas, so it is taken to be in the centre`,
        "warning",
      );
    }
  }
}

function checkJourneys(file: string, cities: City[], placesByCity: Map<string, Place[]>, faults: Fault[]): void {
  const report = reportTo(faults, file);
  for (const { line, city, link } of readJourneysFile(file, report)) {
    const [from, to] = [city, link.to].map((name) => cities.find((each) => each.name === name));
    const { leavesFrom, mode, minutes } = link;
    if (from && leavesFrom && stationNamed(leavesFrom, placesByCity.get(nameKey(city)) ?? [])?.name !== leavesFrom) {
      report(line, `${city} has no station "${leavesFrom}" in the atlas`, "warning");
    }
    if (from && to && city < link.to && distanceKm(from, to) > (TOP_SPEED_KMH[mode] * minutes) / 60) {
      report(line, `no ${mode} covers ${Math.round(distanceKm(from, to))} km in ${minutes} minutes`, "warning");
    }
  }
}

/** All that is wrong or doubtful in these atlas folders, in the order of their files and lines. */
export function checkAtlas(paths: string[]): { cities: number; places: number; faults: Fault[] } {
  const faults: Fault[] = [];
  const placesByCity = new Map<string, Place[]>();
  const cities: City[] = [];
  let count = 0;
  for (const path of paths) {
    const folderOf = new Map<string, string>();
    for (const folder of existsSync(join(path, "city.json")) ? [path] : cityFoldersIn(path)) {
      const city = readCityIn(folder, faults);
      if (!city) continue;
      const twin = folderOf.get(nameKey(city.name));
      if (twin)
        reportTo(faults, join(folder, "city.json"))(
          1,
          `${city.name} is also in ${twin}, which this one replaces`,
          "warning",
        );
      folderOf.set(nameKey(city.name), folder);
      const places = checkCity(folder, city, faults);
      for (const name of namesOf(city)) placesByCity.set(nameKey(name), places);
      cities.push(city);
      count += places.length;
    }
  }
  for (const file of paths.map((path) => join(path, "timetable.csv")).filter(existsSync))
    checkTimetable(file, placesByCity, faults);
  for (const file of paths.map((path) => join(path, "journeys.csv")).filter(existsSync))
    checkJourneys(file, cities, placesByCity, faults);
  return {
    cities: cities.length,
    places: count,
    faults: faults.sort((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
  };
}
