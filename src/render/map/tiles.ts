import type { Config } from "../../config.ts";
import { DAY_SECONDS, type Service } from "../../sources/http/call.ts";
import type { Http } from "../../sources/http/http.ts";
import type { Tiles } from "./view.ts";

const SERVICE: Service = { name: "Map tiles", rate: { requests: 60, seconds: 1 }, timeoutMs: 5000, maxBytes: 500_000 };
/** OpenStreetMap's tile policy asks for a week at least. */
const FRESH_SECONDS = 7 * DAY_SECONDS;
const DEADLINE_MS = 3000;
const MOST_TILES = 120;
/** As many as a browser asks one host for. */
const AT_ONCE = 6;
const WIDEST_TILE = 1024;
const WIDTH_OFFSET = 16;

/** An error page or a cut-off file must not stay in the cache as a tile. */
function checkTile(bytes: Buffer): void {
  const sides = [bytes.readUInt32BE(WIDTH_OFFSET), bytes.readUInt32BE(WIDTH_OFFSET + 4)];
  if (
    Math.max(...sides) > WIDEST_TILE ||
    !bytes.subarray(-8).includes("IEND") ||
    !bytes.subarray(0, 4).includes("PNG")
  ) {
    throw new Error("Not a map tile");
  }
}

/**
 * The tiles that can be had in time, for one panel after another. It stops at the first that fails, so a server in
 * trouble is not pressed, and a panel is drawn on plain paper.
 */
export async function fetchTiles(
  panels: string[][],
  { http, config }: { http: Http; config: Config },
  signal?: AbortSignal,
): Promise<Tiles> {
  const wanted = new Set<string>();
  for (const keys of panels) {
    if (new Set([...wanted, ...keys]).size <= MOST_TILES) for (const key of keys) wanted.add(key);
  }
  const tiles: Tiles = {};
  const waiting = [...wanted];
  const deadline = AbortSignal.timeout(DEADLINE_MS);
  const call = {
    service: SERVICE,
    freshSeconds: FRESH_SECONDS,
    signal: signal ? AbortSignal.any([signal, deadline]) : deadline,
  };
  const fetchSome = async () => {
    try {
      for (let key = waiting.shift(); key; key = waiting.shift()) {
        tiles[key] = await http.bytes({ ...call, url: `${config.MAP_TILES_URL}/${key}.png` }, checkTile);
      }
    } catch {
      waiting.length = 0;
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, fetchSome));
  signal?.throwIfAborted();
  return tiles;
}
