import type { City } from "../../trip/city.ts";
import type { TravelTable } from "../../trip/facts.ts";
import type { Place } from "../../trip/place.ts";
import { OSRM } from "../credits.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import type { Cache } from "../shared-state.ts";
import type { Sourced } from "../sources.ts";
import { knownDetours } from "./detours.ts";
import { osrmTable } from "./osrm.ts";

/** The better tables first: a map engine's times for the foremost places, then an own OSRM's or the detours found so far. */
export async function travelIn(
  outside: Outside & { cache: Cache },
  city: City,
  all: Place[],
  waitMs: number,
  signal: AbortSignal,
): Promise<Sourced<TravelTable[]>> {
  const places = all.filter(({ kind, dayTrip }) => kind !== "venue" && !dayTrip);
  if (outside.config.CARAVAN_OFFLINE || places.length < 2) return { value: [], credits: [], gaps: [] };
  const sights = places.filter(({ kind }) => kind === "sight");
  const foremost = [...new Set([...sights.slice(0, 10), ...places])];
  const engines = mapEngines(outside, city.country === "CN").map((provider) => ({
    provider,
    ask: () => provider.travel(city, foremost),
  }));
  const osrm = (outside.config.OSRM_TABLES ? (["walk", "drive"] as const) : []).map((mode) => [
    { provider: OSRM, ask: () => osrmTable(outside, mode, foremost) },
  ]);
  const outcomes = await Promise.all([engines, ...osrm].map((attempts) => firstAnswer(attempts, waitMs, signal)));

  const answers = outcomes.flatMap(({ answer }) => answer ?? []);
  const lacksWalks = osrm.length > 0 && !answers.some(({ value }) => value.mode === "walk");
  return {
    value: [...answers.map(({ value }) => value), ...(await knownDetours(outside.cache, city))],
    credits: [...new Set(answers.map(({ provider }) => provider.credit))],
    gaps: lacksWalks ? [{ subject: "travel", city: city.name, source: OSRM.name }] : [],
  };
}
