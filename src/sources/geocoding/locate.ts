import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import { hasHan } from "../../world/fold.ts";
import { findPlace } from "../../world/match-wishes.ts";
import { PHOTON } from "../credits.ts";
import { WAIT_MS } from "../deadline.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import { categoryOfName, categoryOfTags, OTHER_SIGHT } from "../places/categories.ts";
import { type Listing, tidyName } from "../places/listing.ts";
import { listingFromOsm } from "../places/osm.ts";

const NEAR_KM = 50;
const LONGEST_NAME = 200;
/** A bus stop or a car park often bears the name of the sight beside it. */
const NAMED_AFTER = /^(bus_stop|tram_stop|stop|platform|subway_entrance|parking|information|bicycle_rental|taxi)$/;

const Features = z.object({
  features: z.array(
    z.object({
      geometry: z.object({ coordinates: z.tuple([z.number(), z.number()]) }),
      properties: z.object({
        name: z.string().optional(),
        osm_type: z.string().default("N"),
        osm_id: z.number().optional(),
        osm_key: z.string().default(""),
        osm_value: z.string().default(""),
      }),
    }),
  ),
});

async function searchPhoton({ config, http }: Outside, q: string, city: City): Promise<Listing[]> {
  const call = {
    service: { name: PHOTON.name, rate: { requests: 3, seconds: 1 } },
    url: `${config.PHOTON_URL}/api`,
    query: { q, lat: city.lat, lon: city.lon, limit: 10, lang: hasHan(q) ? "default" : "en" },
    freshSeconds: 14 * DAY_SECONDS,
    staleSeconds: 14 * DAY_SECONDS,
  };
  return (await http.json(call, Features.parse)).features.flatMap(({ geometry, properties }) => {
    const { osm_type, osm_id, osm_key, osm_value } = properties;
    const name = tidyName(properties.name);
    if (!name || !osm_id || NAMED_AFTER.test(osm_value)) return [];
    const [id, at] = [
      `osm-${osm_type.toLowerCase()}${osm_id}`,
      { lat: geometry.coordinates[1], lon: geometry.coordinates[0] },
    ];
    // Someone asked for it, so it counts as a sight however slight it is.
    const { tags, minutes } = categoryOfTags(`${osm_key}=${osm_value}`) ?? categoryOfName(name) ?? OTHER_SIGHT;
    const place = {
      id,
      kind: "sight" as const,
      name,
      tags,
      minutes,
      source: "OpenStreetMap",
      standing: "live" as const,
    };
    return listingFromOsm(id, { name, [osm_key]: osm_value }, at, city.currency) ?? { place, at, worth: 0, renown: 0 };
  });
}

/** Every search forgives typos and will answer a made-up name with something, so name and distance are checked. */
export async function locatePlace(
  outside: Outside,
  name: string,
  city: City,
  signal: AbortSignal,
): Promise<Place | undefined> {
  if (outside.config.CARAVAN_OFFLINE || name.length > LONGEST_NAME) return undefined;
  const choose = (listings: Listing[]) => {
    const near = listings.flatMap(({ place, at }) =>
      at && distanceKm(city, at) <= NEAR_KM ? [{ ...place, ...at }] : [],
    );
    return (
      findPlace(
        name,
        near.filter(({ kind }) => kind !== "station"),
      ) ?? findPlace(name, near)
    );
  };
  const attempts = [
    ...mapEngines(outside, city.country === "CN").map((provider) => ({
      provider,
      ask: () => provider.search(name, city).then(choose),
    })),
    { provider: PHOTON, ask: () => searchPhoton(outside, name, city).then(choose) },
  ];
  return (await firstAnswer(attempts, WAIT_MS.knownCity, signal)).answer?.value;
}
