import type { City } from "../../trip/city.ts";
import { distanceKm, type Point } from "../../trip/geo.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { hasHan, nameKey, slips } from "../fold.ts";
import { countryName, provinceOf, provinces } from "./areas.ts";
import { homophoneOf } from "./homophones.ts";
import { landmassOf } from "./landmass.ts";
import { areasByKey, routesOf, type UsualRoute } from "./regions.ts";
import { type Standing, type Town, table } from "./table.ts";

const SAME_CITY_KM = 60;
const MOST_SUGGESTIONS = 10;
const MOST_BASES = 5;
const SERVED_WITHIN_KM = 80;
/** Enough for Victoria's airport not to be Vancouver's, and not for Narita's to cease to be Tokyo's. */
const NAMESAKE_PULL = 12;
const FOREIGN_PULL = 0.01;
/** Resorts have no population listed. */
const RESORT_POPULATION = 50_000;

/** A country, region or island, with the cities to stay in and the usual ways through it. */
export interface Region {
  name: string;
  names: { zh: string };
  country?: string;
  bases: City[];
  usualRoutes: UsualRoute<City>[];
  /** The chief city of a state elsewhere with the same English name: Atlanta, for Georgia. */
  namesake?: City;
}

/** What a name means: one city, several that are all likely, or a region. */
export interface Meaning {
  standing: Standing;
  cities: City[];
  region?: string;
}

/** An airport's name and country say more than its distances do. */
type Located = Point & { name?: string; country?: string };

export interface Gazetteer {
  /** By any of its names, perhaps with its state or country. Of namesakes, the likeliest; never a region. */
  find(name: string): City | undefined;
  /** Completions of a name being typed. `find` takes each `value`. */
  suggest(typed: string, language: Language): { label: string; value: string }[];
  region(name: string): Region | undefined;
  /** The city that an airport or a hotel is for: Tokyo for Narita, and not the nearest town. */
  serving(place: Located): City | undefined;
  /** Those that an atlas lists, for a message that names them in passing. A day trip's sights also go by its name. */
  sightsOf(city: City): Place[];
  /** The names of a city's dishes, and the tags of its sights and restaurants. */
  specialitiesOf(city: City): string[];
  stationsOf(city: City): Place[];
  /** For reading sentences, which needs to know how sure a name is. These take a `nameKey`. */
  meaning(key: string): Meaning | undefined;
  begins(key: string): boolean;
  misspelt(key: string): Meaning | undefined;
  within(key: string, areaKey: string): City | undefined;
}

const bareName = (city: City) => city.name.replace(/,.*/, "");

function liesIn({ city, province }: Town, areaKey: string): boolean {
  const state = provinceOf(city.country, province);
  const names = state ? [state.name, state.zh, state.code, city.country] : [city.country];
  if (names.some((name) => nameKey(name) === areaKey)) return true;
  const area = areasByKey().get(areaKey);
  if (area?.country !== city.country) return false;
  // Where states are not listed, a region such as Tuscany can only stand for its country.
  const isWhole = areasByKey().get(nameKey(countryName(city.country, "en"))) === area;
  return isWhole || !provinces().some(({ country }) => country === city.country);
}

/** All that an atlas holds of one of its cities. */
type EntryOf = (city: City) => { city: City; read(): { places: Place[] } } | undefined;

export function createGazetteer(atlasCities: readonly City[], entryOf?: EntryOf): Gazetteer {
  const atlas = new Map<string, City>();
  const own = atlasCities.map((city) => ({ ...city, landmass: city.landmass ?? landmassOf(city, city.country) }));
  for (const city of own) for (const name of Object.values(city.names)) atlas.set(nameKey(name), city);
  for (const city of own) atlas.set(nameKey(city.name), city);
  let prefixes: Set<string> | undefined;

  /** The atlas's own record of the town if it has one, and otherwise a name that the atlas does not take. */
  function known({ city }: Town): City {
    const namesakes = [bareName(city), ...Object.values(city.names)].map((name) => atlas.get(nameKey(name)));
    const same = namesakes.find((other) => other && distanceKm(other, city) < SAME_CITY_KM);
    if (same) return same;
    return atlas.has(nameKey(city.name)) ? { ...city, name: `${city.name}, ${countryName(city.country, "en")}` } : city;
  }

  function meaning(key: string): Meaning | undefined {
    const listing = table().named(key);
    const isWord = listing?.standing.endsWith("word");
    const city = atlas.get(key);
    if (city) return { standing: isWord ? "famous-word" : "famous", cities: [city] };
    const area = areasByKey().get(key);
    if (area && !listing?.standing.startsWith("famous")) return { standing: "famous", cities: [], region: area.name };
    if (!listing?.towns.length) return undefined;
    return { standing: listing.standing, cities: listing.towns.slice(0, listing.likely).map(known) };
  }

  function misspelt(key: string): Meaning | undefined {
    if (table().named(key)) return undefined;
    if (hasHan(key)) return meaning(homophoneOf(key) ?? "");
    if (key.length < 5) return undefined;
    const near = [...table().famousKeys(), ...areasByKey().keys()].filter((meant) => slips(key, meant));
    const nearest = near.find((meant) => slips(key, meant) === 1) ?? near[0];
    return nearest ? meaning(nearest) : undefined;
  }

  function within(key: string, areaKey: string): City | undefined {
    const town = table()
      .named(key)
      ?.towns.find((town) => liesIn(town, areaKey));
    if (town) return known(town);
    const city = atlas.get(key);
    return city && liesIn({ city, province: "" }, areaKey) ? city : undefined;
  }

  function find(name: string): City | undefined {
    const key = nameKey(name);
    const [town = "", area] = name.split(/[,，]/).map(nameKey);
    if (atlas.has(key)) return atlas.get(key);
    if (area) return within(town, area);
    return (meaning(key) ?? meaning(key.replace(/( city|市)$/, "")) ?? misspelt(key))?.cities[0];
  }

  function region(name: string): Region | undefined {
    const area = areasByKey().get(nameKey(meaning(nameKey(name))?.region ?? ""));
    if (!area) return undefined;
    const { country, province } = area;
    const cities = (names: string[]) =>
      names.flatMap((base) => (country ? within(nameKey(base), country.toLowerCase()) : find(base)) ?? []);
    const foremost = () => table().foremost(country ?? "", province, MOST_BASES);
    const bases = area.bases ? cities(area.bases) : foremost().map(known);
    const state = provinces().find((other) => other.name === area.name && other.country !== country);
    const [namesake] = state ? table().foremost(state.country, state.code, 1).map(known) : [];
    const usualRoutes = routesOf(area).map(({ stops, ...route }) => ({
      ...route,
      stops: stops.flatMap(({ city: base, nights }) => cities([base]).map((city) => ({ city, nights }))),
    }));
    return {
      name: area.name,
      names: { zh: area.zh },
      country,
      bases,
      usualRoutes,
      ...(namesake && { namesake }),
    };
  }

  function suggest(typed: string, language: Language) {
    const key = nameKey(typed);
    const cities = [
      ...[...atlas].filter(([name]) => name.startsWith(key)).map(([, city]) => city),
      ...(key ? (region(typed)?.bases ?? []) : []),
      ...(key ? table().startingWith(key, MOST_SUGGESTIONS).map(known) : []),
    ];
    const offered = cities.length > 0 ? cities : [find(typed) ?? []].flat();
    const label = (city: City) => {
      const [, qualifier = ""] = city.name.split(", ");
      const area = areasByKey().get(nameKey(qualifier));
      const where = area?.province ? (language === "zh" ? area.zh : area.name) : countryName(city.country, language);
      return `${nameIn(city, language).replace(/,.*/, "")}, ${where}`;
    };
    const unique = new Map(offered.map((city) => [city.name, city]));
    return [...unique.values()].slice(0, MOST_SUGGESTIONS).map((city) => ({ label: label(city), value: city.name }));
  }

  function serving(point: Located): City | undefined {
    const called = ` ${nameKey(point.name ?? "")} `;
    const pull = ({ city }: Town) => {
      const isFamous = table().named(nameKey(city.name))?.standing.startsWith("famous");
      const renown = atlas.has(nameKey(city.name)) ? 30 : isFamous ? 10 : 1;
      const isNamed = called.includes(` ${nameKey(bareName(city))} `);
      const nearness = isNamed ? NAMESAKE_PULL : city.country === (point.country ?? city.country) ? 1 : FOREIGN_PULL;
      return (nearness * renown * (city.population ?? RESORT_POPULATION) ** 0.8) / (distanceKm(city, point) + 8) ** 2;
    };
    const [town] = table()
      .around(point, SERVED_WITHIN_KM)
      .sort((a, b) => pull(b) - pull(a));
    return town && known(town);
  }

  function begins(key: string): boolean {
    prefixes ??= new Set(
      [...atlas.keys(), ...areasByKey().keys()].flatMap((name) => [...name].map((_, at) => name.slice(0, at + 1))),
    );
    return prefixes.has(key) || table().begins(key);
  }

  function sightsOf(city: City): Place[] {
    const entry = entryOf?.(city);
    const sights = entry?.read().places.filter(({ kind }) => kind === "sight") ?? [];
    return sights.map((sight) => {
      const trip = entry?.city.dayTrips?.find(({ id }) => id === sight.dayTrip);
      const tripNames = trip ? [trip.name, ...Object.values(trip.names ?? {})] : [];
      return trip ? { ...sight, aliases: [...(sight.aliases ?? []), ...tripNames] } : sight;
    });
  }

  function specialitiesOf(city: City): string[] {
    const entry = entryOf?.(city);
    const outings = entry?.read().places.filter(({ kind }) => kind === "sight" || kind === "food") ?? [];
    const dishes = entry?.city.dishes ?? [];
    return [...dishes.flatMap(({ name }) => Object.values(name)), ...new Set(outings.flatMap(({ tags }) => tags))];
  }

  const stationsOf = (city: City) =>
    entryOf?.(city)
      ?.read()
      .places.filter(({ kind }) => kind === "station") ?? [];

  return { find, suggest, region, serving, sightsOf, specialitiesOf, stationsOf, meaning, begins, misspelt, within };
}

/** A city's name in a language, from its English one. */
export function cityCalled(gazetteer: Gazetteer, name: string, language: Language): string {
  const city = language === "en" ? undefined : gazetteer.find(name);
  return city ? nameIn(city, language) : name;
}
