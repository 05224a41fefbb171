import { z } from "zod";
import type { Cache } from "../../../src/sources/shared-state.ts";
import type { Call } from "../../../src/specialists/contract.ts";
import type { City } from "../../../src/trip/city.ts";
import { Credit } from "../../../src/trip/facts.ts";
import type { Language } from "../../../src/trip/language.ts";
import { Note, Place } from "../../../src/trip/place.ts";

/** All that travellers' notes say of one city, in one language. */
export const Digest = z.object({
  madeMs: z.number(),
  /** The most useful first. */
  notes: z.array(Note.extend({ placeId: z.string().optional() })),
  facts: z.array(z.object({ placeId: z.string(), minutes: z.number().optional(), bookDaysAhead: z.int().optional() })),
  /** Named in a note and then located by a map source. */
  places: z.array(Place),
  credits: z.array(Credit),
  /** Sources that failed, or had yet to answer. */
  silent: z.array(z.string()),
});
export type Digest = z.infer<typeof Digest>;

const KEEP_SECONDS = 14 * 24 * 3600;
const NOTES_A_STOP = 2;

export const digestKey = ({ name, country }: City, language: Language): string =>
  `notes:1:${country}:${name}:${language}`;

export async function keptDigest(cache: Cache, city: City, language: Language): Promise<Digest | undefined> {
  const kept = await cache.get(digestKey(city, language)).catch(() => undefined);
  return kept ? Digest.safeParse(JSON.parse(kept)).data : undefined;
}

export const keepDigest = (cache: Cache, city: City, language: Language, digest: Digest): Promise<void> =>
  cache.set(digestKey(city, language), JSON.stringify(digest), KEEP_SECONDS);

/** A place with what the notes add to it. What an atlas says of it stands. */
export function withNotes(place: Place, digest: Digest, isInAtlas: boolean): Place {
  const notes = digest.notes.flatMap(({ placeId, ...note }) => (placeId === place.id ? [note] : []));
  const facts = digest.facts.find(({ placeId }) => placeId === place.id);
  if (!facts && notes.length === 0) return place;
  return {
    ...place,
    minutes: isInAtlas ? (place.minutes ?? facts?.minutes) : (facts?.minutes ?? place.minutes),
    bookDaysAhead: place.bookDaysAhead || (facts?.bookDaysAhead ?? place.bookDaysAhead),
    notes: notes.length > 0 ? notes.slice(0, NOTES_A_STOP) : undefined,
  };
}

/** It only reads what has been distilled already, so a plan never waits for it. */
export async function annotate({ cache }: { cache: Cache }, city: City, places: Place[], call: Call): Promise<Place[]> {
  const digest = await keptDigest(cache, city, call.language);
  if (!digest) return places;
  const found = digest.places.filter((place) => !places.some(({ id }) => id === place.id));
  return [...places, ...found].map((place) => withNotes(place, digest, place.source === city.source));
}
