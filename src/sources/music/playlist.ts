import type { Music, Playlist, Track } from "../../specialists/events.ts";
import { money } from "../../trip/money.ts";
import type { Outside } from "../outside.ts";
import { deezerTracks } from "./deezer.ts";
import { libraryTracks } from "./library.ts";

/** Chinook's schema names no currency. Its own prices are in dollars. */
const LIBRARY_CURRENCY = "USD";
const SONG_SECONDS = { least: 90, most: 600 };

type Priced = Track & { price?: number };

/** Each song once, with the artists taking turns, until the time is filled. */
function arrange(source: Playlist["source"], all: Priced[], minutes: number): Playlist | undefined {
  const songs = all.filter(({ seconds }) => seconds >= SONG_SECONDS.least && seconds <= SONG_SECONDS.most);
  const distinct = new Map(songs.map((song) => [`${song.artist}\n${song.title}`.toLowerCase(), song]));
  const played = new Map<string, number>();
  const inTurns = [...distinct.values()]
    .map((song) => {
      const round = played.get(song.artist) ?? 0;
      played.set(song.artist, round + 1);
      return { song, round };
    })
    .sort((a, b) => a.round - b.round);

  const tracks: Track[] = [];
  let seconds = 0;
  let minor = 0;
  for (const { song } of inTurns) {
    if (seconds >= minutes * 60) break;
    const { price = Number.NaN, ...track } = song;
    tracks.push(track);
    seconds += track.seconds;
    minor += money(price, LIBRARY_CURRENCY).minor;
  }
  const cost = Number.isNaN(minor) ? undefined : { minor, currency: LIBRARY_CURRENCY };
  return tracks.length > 0 ? { source, tracks, seconds, cost } : undefined;
}

async function fromLibrary(file: string, music: string): Promise<Priced[]> {
  return (await libraryTracks(file, music)).map(({ title, artist, milliseconds, price }) => ({
    title,
    artist: artist ?? "",
    seconds: Math.round(milliseconds / 1000),
    price: price ?? undefined,
  }));
}

/** From the operator's library, or else from Deezer. */
export async function findMusic(outside: Outside, music: string, minutes: number, signal: AbortSignal): Promise<Music> {
  const { CARAVAN_MUSIC_LIBRARY: file, CARAVAN_OFFLINE: isOffline } = outside.config;
  const searches = {
    library: async () => (file ? fromLibrary(file, music) : []),
    deezer: async () => (isOffline ? [] : deezerTracks(outside, music, signal)),
  };
  const failed: Music["failed"] = [];
  for (const source of ["library", "deezer"] as const) {
    try {
      const playlist = arrange(source, await searches[source](), minutes);
      if (playlist) return { playlist, failed };
    } catch (err) {
      signal.throwIfAborted();
      if (source === "library") outside.log.warn({ err }, "CARAVAN_MUSIC_LIBRARY could not be read");
      failed.push(source);
    }
  }
  return { failed, ...(isOffline && !file && { unsearched: true }) };
}
