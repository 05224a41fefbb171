import type { City } from "../../trip/city.ts";
import { TravelTable } from "../../trip/facts.ts";
import type { Place } from "../../trip/place.ts";
import { OSRM } from "../credits.ts";
import { WAIT_MS } from "../deadline.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import { dossierKey } from "../research/dossiers.ts";
import type { Cache } from "../shared-state.ts";
import type { Sourced } from "../sources.ts";
import { osrmLegs } from "./osrm.ts";

/** A walk or a drive that a plan makes, and the time that it allows. */
export interface PlannedLeg {
  mode: "walk" | "drive";
  from: Place;
  to: Place;
  minutes: number;
}

/** A plan rounds its times up to five minutes, so a leg that is out by less is left alone. */
const SLACK_MINUTES = 3;
const MOST_KEPT = 300;
const KEEP_SECONDS = 90 * DAY_SECONDS;

const keyOf = (city: City) => `detours:${dossierKey(city)}`;

/** The legs of earlier plans that proved longer than they look, each as a table of its own. */
export async function knownDetours(cache: Cache, city: City): Promise<TravelTable[]> {
  const kept = await cache.get(keyOf(city)).catch(() => undefined);
  return TravelTable.array().safeParse(JSON.parse(kept ?? "[]")).data ?? [];
}

/**
 * Routes a plan's own legs, in one request for each mode, and returns those that take longer than planned: round a
 * river or a rail yard. They are kept for every later plan, also when they come too late for this one.
 */
export async function findDetours(
  outside: Outside & { cache: Cache },
  city: City,
  planned: PlannedLeg[],
  signal: AbortSignal,
): Promise<Sourced<TravelTable[]>> {
  const { config, cache } = outside;
  if (config.CARAVAN_OFFLINE || config.OSRM_TABLES) return { value: [], credits: [], gaps: [] };

  async function detoursBy(mode: PlannedLeg["mode"]): Promise<TravelTable[]> {
    const legs = planned.filter((leg) => leg.mode === mode);
    const routed = legs.length > 0 ? await osrmLegs(outside, mode, legs) : [];
    const detours = legs.flatMap(({ from, to, minutes }, at) => {
      const real = routed[at] ?? 0;
      // biome-ignore format: a table of two by two
      return real > minutes + SLACK_MINUTES ? [{ mode, placeIds: [from.id, to.id], minutes: [[0, real], [real, 0]] }] : [];
    });
    if (detours.length === 0) return detours;
    const all = new Set([...detours, ...(await knownDetours(cache, city))].map((table) => JSON.stringify(table)));
    await cache.set(keyOf(city), `[${[...all].slice(0, MOST_KEPT)}]`, KEEP_SECONDS);
    return detours;
  }

  const walks = detoursBy("walk");
  // The public host takes one request a second, so nobody waits for the drives.
  walks.then(() => detoursBy("drive")).catch(() => {});
  const { answer } = await firstAnswer([{ provider: OSRM, ask: () => walks }], WAIT_MS.legs, signal);
  if (!answer) return { value: [], credits: [], gaps: [{ subject: "travel", city: city.name, source: OSRM.name }] };
  return { value: answer.value, credits: planned.some(({ mode }) => mode === "walk") ? [OSRM.credit] : [], gaps: [] };
}
