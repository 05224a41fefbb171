import type { City } from "../../trip/city.ts";
import { DAY_SECONDS, type Service } from "../http/call.ts";
import type { Outside } from "../outside.ts";
import type { Listing } from "./listing.ts";
import { listingsFromOverpass } from "./osm.ts";

/** A request may queue for 15 s before its own 25 begin. */
const OVERPASS: Service = {
  name: "Overpass",
  rate: { requests: 1, seconds: 1 },
  dailyCap: 500,
  atOnce: 1,
  timeoutMs: 42_000,
  maxBytes: 12_000_000,
};
const KM_A_DEGREE = 111;

function box({ lat, lon }: City, km: number): string {
  const north = km / KM_A_DEGREE;
  const east = north / Math.cos((lat * Math.PI) / 180);
  const edges = [lat - north, Math.max(-180, lon - east), lat + north, Math.min(180, lon + east)];
  return `(${edges.map((degrees) => degrees.toFixed(4))})`;
}

/** Overpass cuts a long list by id, not by fame, so the notable places have lists of their own. */
function queryFor(city: City): string {
  const wide = box(city, (city.population ?? Infinity) > 1_000_000 ? 10 : 6);
  const central = box(city, 2.5);
  const sight = '[tourism~"^(attraction|museum|zoo|aquarium|theme_park)$"]';
  const lists: [filters: string[], area: string, most: number][] = [
    [[`${sight}[wikidata]`], wide, 1200],
    [
      ['[historic~"^(castle|palace|fort|archaeological_site|ruins|monument|city_gate|monastery)$"][wikidata]'],
      wide,
      300,
    ],
    [["[building=cathedral]", '[amenity=place_of_worship][wikipedia]["name:en"]'], wide, 300],
    [
      ["[amenity=place_of_worship][wikipedia]", "[place=square][wikipedia]", "[tourism=artwork][wikipedia]"],
      central,
      200,
    ],
    [['[leisure~"^(park|garden)$"][wikipedia]', "[amenity=marketplace]", "[natural=beach]"], wide, 250],
    [[`${sight}[!wikidata]`, "[tourism=viewpoint]"], wide, 250],
    [["[amenity=restaurant][opening_hours][cuisine]"], central, 400],
    [["[amenity=restaurant]"], central, 150],
    [['[tourism~"^(hotel|hostel|guest_house)$"]'], central, 150],
    [['[amenity~"^(events_venue|conference_centre)$"]'], wide, 60],
    [["[railway=station][station!=subway][wikidata]"], wide, 80],
    [["[aeroway=aerodrome][iata]"], box(city, 45), 10],
  ];
  const statements = lists.map(
    ([filters, area, most]) =>
      `(${filters.map((filter) => `nwr${filter}[name]${area};`).join("")});out tags center ${most};`,
  );
  return `[out:json][timeout:25];\n${statements.join("\n")}`;
}

export const overpassListings = ({ config, http }: Outside, city: City): Promise<Listing[]> =>
  http.json(
    {
      service: OVERPASS,
      url: config.OVERPASS_URL,
      form: { data: queryFor(city) },
      freshSeconds: 7 * DAY_SECONDS,
      staleSeconds: 30 * DAY_SECONDS,
    },
    (body) => listingsFromOverpass(body, city.currency),
  );
