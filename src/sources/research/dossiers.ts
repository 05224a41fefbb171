import { gunzipSync, gzipSync } from "node:zlib";
import type { Clock } from "../../clock.ts";
import type { City } from "../../trip/city.ts";
import { nameKey } from "../../world/fold.ts";
import { DAY_SECONDS } from "../http/call.ts";
import type { Shelf } from "../shared-state.ts";
import { type Findings, PART_NAMES, PARTS, type Part } from "./parts.ts";

/** How one part stands. It is small, so that it can be looked at often. */
interface Note {
  foundMs?: number;
  isPartial?: boolean;
  /** Those that have a position. */
  sights?: number;
  /** Its latest try failed. */
  failed?: boolean;
}

/** How the research on a city stands. */
export interface Standing {
  notes: Record<Part, Note>;
  /** When a job last ended, whether or not it found everything. */
  endedMs?: number;
}

/** With fewer there is no plan, while more may come. */
export const FEWEST_SIGHTS = 4;

/** The number changes with the shape of what is kept. */
export const dossierKey = ({ name, lat, lon }: City): string =>
  `1 ${nameKey(name)} ${lat.toFixed(1)},${lon.toFixed(1)}`;

/** Sources overlap, so the one with the most is counted. */
export const sightsFound = ({ notes }: Standing): number =>
  Math.max(...PART_NAMES.map((part) => notes[part].sights ?? 0));

/** A small town has no more than the map's list. */
export const canBePlanned = (standing: Standing): boolean =>
  sightsFound(standing) >= (standing.notes.sights.foundMs ? 1 : FEWEST_SIGHTS);

/** All that research has found on each city, saved part by part. */
export function createDossiers(shelf: Shelf, clock: Clock) {
  const nowMs = () => clock().getTime();
  const noteOn = (part: Part) => `${part}.note`;

  async function standing(city: City): Promise<Standing> {
    const [ended, ...texts] = await shelf.read(dossierKey(city), ["ended", ...PART_NAMES.map(noteOn)]);
    const notes = Object.fromEntries(PART_NAMES.map((part, at) => [part, JSON.parse(texts[at] ?? "{}")]));
    return { notes: notes as Standing["notes"], endedMs: ended ? Number(ended) : undefined };
  }
  const writeNote = (city: City, part: Part, note: Note) =>
    shelf.write(dossierKey(city), noteOn(part), JSON.stringify(note));

  return {
    standing,
    isDue({ notes }: Standing, part: Part): boolean {
      const { foundMs, isPartial = false } = notes[part];
      return !foundMs || isPartial || nowMs() - foundMs > PARTS[part].days * DAY_SECONDS * 1000;
    },
    async findings(city: City, parts: readonly Part[]): Promise<Findings[]> {
      const texts = await shelf.read(dossierKey(city), [...parts]);
      return texts.map((text) => (text ? JSON.parse(gunzipSync(Buffer.from(text, "base64")).toString()) : {}));
    },
    /** Half a list never replaces a whole one. */
    async keep(city: City, part: Part, findings: Findings): Promise<void> {
      const { isPartial, listings = [] } = findings;
      const before = (await standing(city)).notes[part];
      if (isPartial && before.foundMs && !before.isPartial) return;
      await shelf.write(dossierKey(city), part, gzipSync(JSON.stringify(findings)).toString("base64"));
      const sights = listings.filter(({ place, at }) => place.kind === "sight" && at).length;
      await writeNote(city, part, { foundMs: nowMs(), isPartial, sights });
    },
    async noteFailure(city: City, part: Part): Promise<void> {
      await writeNote(city, part, { ...(await standing(city)).notes[part], failed: true });
    },
    noteEnd: (city: City) => shelf.write(dossierKey(city), "ended", String(nowMs())),
  };
}

export type Dossiers = ReturnType<typeof createDossiers>;
