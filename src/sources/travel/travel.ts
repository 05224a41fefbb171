import type { City } from "../../trip/city.ts";
import type { TravelTable } from "../../trip/facts.ts";
import type { Place } from "../../trip/place.ts";
import { OSRM } from "../credits.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import type { Sourced } from "../sources.ts";
import { osrmTable } from "./osrm.ts";

/** The better tables first: a map engine's times for the foremost places, then OSRM's for many more. */
export async function travelIn(
  outside: Outside,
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
  const osrm = (mode: "walk" | "drive") => [{ provider: OSRM, ask: () => osrmTable(outside, mode, foremost) }];
  const outcomes = await Promise.all(
    [engines, osrm("walk"), osrm("drive")].map((attempts) => firstAnswer(attempts, waitMs, signal)),
  );

  const answers = outcomes.flatMap(({ answer }) => answer ?? []);
  const failed = new Set(outcomes.flatMap(({ failed }) => failed));
  return {
    value: answers.map(({ value }) => value),
    credits: [...new Set(answers.map(({ provider }) => provider.credit))],
    gaps: answers.some(({ value }) => value.mode === "walk")
      ? []
      : [{ subject: "travel", city: city.name, source: [...failed].join(", ") }],
  };
}
