import { z } from "zod";
import type { Config } from "../src/config.ts";
import { DAY_SECONDS } from "../src/sources/http/call.ts";
import type { Cache } from "../src/sources/shared-state.ts";
import type { Sources } from "../src/sources/sources.ts";
import type { Call } from "../src/specialists/contract.ts";
import type { City } from "../src/trip/city.ts";
import type { Place } from "../src/trip/place.ts";
import { findPlace } from "../src/world/find-place.ts";
import { allowanceOfPlan } from "./model/allowance.ts";
import type { Model } from "./model/model.ts";
import type { PlanningTeam } from "./planning/team.ts";

const MAX_TOKENS = 120;
/** As many as the keyless geocoder's rate limit lets through in the time that a look-up has. */
const MOST_NAMES = 6;
const MOST_KNOWN_SHOWN = 40;

const INSTRUCTIONS = `Name up to ${MOST_NAMES} real, lasting sights in or near the town, best first, each as a map names it.
Leave out the known ones, and any that you are not sure exists.`;

const Names = z.object({ names: z.array(z.string().max(100)) });

interface Team {
  config: Config;
  model: Model;
  cache: Cache;
  sources: Pick<Sources, "locate">;
}

/** The model gives names alone. All that is then known of a place is the map source's. */
export function createPlaceFinder({ config, model, cache, sources }: Team): PlanningTeam["findMorePlaces"] {
  async function proposedFor(city: City, sights: Place[], call: Call): Promise<string[]> {
    const key = `place-finder:1:${city.name}:${city.lat}:${city.lon}`;
    const kept = await cache.get(key);
    if (kept) return Names.parse(JSON.parse(kept)).names;
    const known = sights.slice(0, MOST_KNOWN_SHOWN).map(({ name }) => name);
    const data = `TOWN: ${city.name}, ${city.country} (${city.lat}, ${city.lon})\nKNOWN: ${JSON.stringify(known)}`;
    const question = { name: "sights", instructions: INSTRUCTIONS, data, schema: Names, maxTokens: MAX_TOKENS };
    const answer = await model.json({ ...question, allowance: allowanceOfPlan(config, call) }, call);
    if (answer) await cache.set(key, JSON.stringify(answer), 7 * DAY_SECONDS);
    return answer?.names ?? [];
  }

  return async (city, known, call) => {
    // Offline, no name could be located.
    if (config.CARAVAN_OFFLINE || !config.OPENAI_MODEL) return [];
    const sights = known.filter(({ kind }) => kind === "sight");
    const names = (await proposedFor(city, sights, call)).filter((name) => !findPlace(name, sights));
    const located = await Promise.all(
      names.slice(0, MOST_NAMES).map((name) => sources.locate(name, city, call.signal)),
    );
    const found: Place[] = [];
    for (const place of located) {
      const isNew = (others: Place[]) => !others.some(({ id, name }) => id === place?.id || name === place?.name);
      if (place?.kind === "sight" && isNew(known) && isNew(found)) found.push(place);
    }
    return found;
  };
}
