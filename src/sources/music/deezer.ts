import { z } from "zod";
import type { Track } from "../../specialists/events.ts";
import { DAY_SECONDS } from "../http/call.ts";
import { SourceError } from "../http/source-error.ts";
import type { Outside } from "../outside.ts";
import { webAddress } from "../places/listing.ts";

const DEEZER = { name: "Deezer", rate: { requests: 40, seconds: 5 }, timeoutMs: 5000 };
const CODES = { noData: 800, quota: 4 };
const MOST_PAGES = 3;

const Page = z.object({
  data: z.array(
    z.object({
      title: z.string(),
      link: z.string().optional(),
      duration: z.int(),
      readable: z.boolean().optional(),
      explicit_lyrics: z.boolean().optional(),
      artist: z.object({ name: z.string() }),
    }),
  ),
  next: z.string().optional(),
});
const Refusal = z.object({ error: z.object({ code: z.number(), message: z.string() }) });

/** Deezer sends its errors with status 200. */
export function readDeezerPage(body: unknown): { tracks: Track[]; listed: number; hasMore: boolean } {
  const error = Refusal.safeParse(body).data?.error;
  if (error && error.code !== CODES.noData) {
    throw new SourceError(error.code === CODES.quota ? "limited" : "rejected", `Deezer said: ${error.message}`);
  }
  const { data, next } = Page.parse(error ? { data: [] } : body);
  const tracks = data
    .filter(({ readable = true, explicit_lyrics }) => readable && !explicit_lyrics)
    .map(({ title, artist, duration, link }) => ({
      title,
      artist: artist.name,
      seconds: duration,
      url: webAddress(link),
    }));
  return { tracks, listed: data.length, hasMore: next !== undefined && data.length > 0 };
}

/** What a search for the words finds, without explicit lyrics. Deezer's search has no filter by genre. */
export async function deezerTracks({ config, http }: Outside, music: string, signal: AbortSignal): Promise<Track[]> {
  const tracks: Track[] = [];
  for (let pages = 0, index = 0; pages < MOST_PAGES; pages++) {
    const call = { service: DEEZER, url: `${config.DEEZER_URL}/search`, query: { q: music, index }, signal };
    const page = await http.json({ ...call, freshSeconds: DAY_SECONDS, staleSeconds: 7 * DAY_SECONDS }, readDeezerPage);
    tracks.push(...page.tracks);
    index += page.listed;
    if (!page.hasMore) break;
  }
  return tracks;
}
