import { setTimeout as sleep } from "node:timers/promises";
import type { City } from "../../trip/city.ts";
import type { Atlas } from "../atlas/load.ts";
import { WAIT_MS } from "../deadline.ts";
import type { Outside } from "../outside.ts";
import { canBePlanned, type Dossiers, type Standing, sightsFound } from "./dossiers.ts";
import { PART_NAMES, PARTS, type Part } from "./parts.ts";

export interface ResearchOrder {
  city: City;
  parts: Part[];
}

/** Sets the research going, unless it is under way, and does not wait for it. */
export type StartResearch = (order: ResearchOrder) => Promise<void>;

export interface Patience {
  /** Give up after the usual wait even with nothing to plan from, because the asker will come back. */
  hurried?: boolean;
  /** Hears the number of sights found so far, whenever it changes. */
  onWait?(sights: number): void;
}

export interface Research {
  standing: Standing;
  /** Wanted, and not yet found. */
  missing: Part[];
  isUnderWay: boolean;
}

const LOOK_MS = { first: 20, most: 400 };
/** After a job has ended with something missing, a traveller's question starts no other for this long. */
const REST_MS = { bare: 30_000, plannable: 600_000 };

export const allParts = ({ config }: Pick<Outside, "config">): Part[] =>
  PART_NAMES.filter((part) => part !== "proposals" || config.OPENAI_MODEL);

export const hasSights = (atlas: Atlas, city: City): boolean =>
  (atlas.entryOf(city)?.read().places ?? []).some(({ kind }) => kind === "sight");

/** Starts, renews and waits for the research on a city. */
export function createResearch(outside: Outside & { atlas: Atlas; dossiers: Dossiers; startResearch: StartResearch }) {
  const { config, clock, atlas, dossiers, startResearch } = outside;
  const isInAtlas = (city: City) => hasSights(atlas, city);

  /** An atlas's city only has its hours and prices checked against the guide, and never takes Overpass's one slot. */
  const partsFor = (city: City): Part[] => (isInAtlas(city) ? ["guide"] : allParts(outside));

  async function look(city: City, sinceMs: number): Promise<Research & { hasEnded: boolean }> {
    const standing = await dossiers.standing(city);
    const restMs = isInAtlas(city) || canBePlanned(standing) ? REST_MS.plannable : REST_MS.bare;
    const hasEnded = config.CARAVAN_OFFLINE || (standing.endedMs ?? 0) > sinceMs - restMs;
    const missing = config.CARAVAN_OFFLINE ? [] : partsFor(city).filter((part) => !standing.notes[part].foundMs);
    return { standing, missing, hasEnded, isUnderWay: missing.length > 0 && !hasEnded };
  }

  /** A part that has failed once, or that follows one that has, is not worth keeping a traveller waiting for. */
  function isStuck({ notes }: Standing, part: Part | undefined): boolean {
    return part !== undefined && !notes[part].foundMs && (notes[part].failed || isStuck({ notes }, PARTS[part].after));
  }

  return {
    isInAtlas,
    /** Starts what is due, and tells how it stands. */
    async begin(city: City): Promise<Research> {
      const research = await look(city, clock().getTime());
      const parts = partsFor(city);
      if (!research.hasEnded && parts.some((part) => dossiers.isDue(research.standing, part)))
        await startResearch({ city, parts });
      return research;
    },
    /** A city that can be planned already is not waited for. Another is, for some seconds or until it can be. */
    async wait(
      city: City,
      first: Research,
      signal: AbortSignal,
      { hurried, onWait }: Patience,
      waitMs = WAIT_MS.newCity,
    ): Promise<Research> {
      if (isInAtlas(city) || canBePlanned(first.standing)) return first;
      const [sinceMs, lateMs] = [clock().getTime(), performance.now() + waitMs];
      let research = first;
      let told: number | undefined;
      for (let lookMs = LOOK_MS.first; research.isUnderWay; lookMs = Math.min(2 * lookMs, LOOK_MS.most)) {
        const { standing, missing } = research;
        const isLate = performance.now() > lateMs;
        if (canBePlanned(standing) ? isLate || missing.every((part) => isStuck(standing, part)) : isLate && hurried)
          break;
        if (told !== sightsFound(standing)) onWait?.(sightsFound(standing));
        told = sightsFound(standing);
        await sleep(lookMs, undefined, { signal });
        research = await look(city, sinceMs);
      }
      return research;
    },
  };
}
