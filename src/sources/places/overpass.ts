import { z } from "zod";
import type { City } from "../../trip/city.ts";
import type { Service } from "../http/call.ts";
import { SourceError } from "../http/source-error.ts";
import type { Outside } from "../outside.ts";
import type { Findings } from "../research/parts.ts";
import { linesFromOverpass } from "../transit/osm-routes.ts";
import { listingsFromOverpass } from "./osm.ts";

/** A request may queue for 15 s before its own time begins. */
const QUERY_SECONDS = 60;
const serviceAt = (url: string): Service => ({
  name: `Overpass at ${new URL(url).host}`,
  dailyCap: 2000,
  atOnce: 1,
  timeoutMs: (QUERY_SECONDS + 20) * 1000,
  maxBytes: 20_000_000,
});
const KM_A_DEGREE = 111;
const SIGHT = '[tourism~"^(attraction|museum|zoo|aquarium|theme_park)$"]';
const HISTORIC = '[historic~"^(castle|palace|fort|archaeological_site|ruins|monument|city_gate|monastery)$"]';

function box({ lat, lon }: City, km: number): string {
  const north = km / KM_A_DEGREE;
  const east = north / Math.cos((lat * Math.PI) / 180);
  const edges = [lat - north, Math.max(-180, lon - east), lat + north, Math.min(180, lon + east)];
  return `(${edges.map((degrees) => degrees.toFixed(4))})`;
}

const list = (area: string, most: number, ...filters: string[]) =>
  `(${filters.map((filter) => `nwr${filter}[name]${area};`).join("")});out tags center ${most};`;

/**
 * Overpass cuts a long list by id, not by fame, so the notable places have lists of their own. In each query the list
 * that matters most comes first, since a server that runs out of time still sends what it has.
 */
function queriesFor(city: City) {
  const wide = box(city, (city.population ?? Infinity) > 1_000_000 ? 10 : 6);
  const central = box(city, 2.5);
  const routes = [
    '[route~"^(subway|light_rail|monorail|tram)$"]',
    '[route=train][service~"commuter|urban"]',
    "[route=ferry][interval]",
  ];
  return {
    sights: [
      list(wide, 1200, `${SIGHT}[wikidata]`),
      list(wide, 300, `${HISTORIC}[wikidata]`, "[building=cathedral]"),
      list(wide, 250, `${SIGHT}[!wikidata]`, "[tourism=viewpoint]"),
      list(wide, 80, "[railway=station][station!=subway][wikidata]"),
    ],
    food: [
      list(central, 400, "[amenity=restaurant][opening_hours][cuisine]"),
      list(central, 150, '[tourism~"^(hotel|hostel|guest_house)$"]'),
      list(central, 150, "[amenity=restaurant]"),
      list(wide, 60, '[amenity~"^(events_venue|conference_centre)$"]'),
    ],
    moreSights: [
      list(wide, 300, '[amenity=place_of_worship][wikipedia]["name:en"]'),
      list(wide, 250, '[leisure~"^(park|garden)$"][wikipedia]', "[amenity=marketplace]", "[natural=beach]"),
      list(
        central,
        200,
        "[amenity=place_of_worship][wikipedia]",
        "[place=square][wikipedia]",
        "[tourism=artwork][wikipedia]",
      ),
      list(box(city, 45), 10, "[aeroway=aerodrome][iata]"),
    ],
    transit: [`(${routes.map((filter) => `rel[type=route]${filter}${wide};`).join("")});out body;node(r);out body;`],
  };
}

export type MapPart = keyof ReturnType<typeof queriesFor>;

const Reply = z.object({ remark: z.string().optional(), elements: z.array(z.unknown()) });

/** A server that gives up says so inside HTTP 200. */
function findingsIn(body: unknown, city: City, part: MapPart): Findings {
  const { remark, elements } = Reply.parse(body);
  const isPartial = remark?.includes("runtime error") ?? false;
  if (isPartial && (elements.length === 0 || part === "transit"))
    throw new SourceError("timeout", `Overpass gave up: ${remark}`);
  if (part === "transit") return { lines: linesFromOverpass({ elements }) };
  return { listings: listingsFromOverpass({ elements }, city.currency), isPartial };
}

/** Asks the hosts in order until one answers. Research saves the result, so the reply is not cached. */
export async function askOverpass({ config, http }: Outside, city: City, part: MapPart): Promise<Findings> {
  const form = { data: [`[out:json][timeout:${QUERY_SECONDS}];`, ...queriesFor(city)[part]].join("\n") };
  const errors: unknown[] = [];
  for (const url of config.OVERPASS_URL) {
    try {
      return await http.json({ service: serviceAt(url), url, form, freshSeconds: 0 }, (body) =>
        findingsIn(body, city, part),
      );
    } catch (error) {
      errors.push(error);
    }
  }
  throw errors.find((error) => error instanceof SourceError && error.mayPass) ?? errors[0];
}
