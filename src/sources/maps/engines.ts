import type { Outside } from "../outside.ts";
import { createAmap } from "./amap.ts";
import type { MapEngine } from "./engine.ts";
import { createGoogle } from "./google.ts";

/** Those that have a key right now, in the order in which they are asked. */
export function mapEngines(outside: Outside, inChina: boolean): MapEngine[] {
  const { GOOGLE_MAPS_KEY, AMAP_KEY } = outside.config;
  const google = GOOGLE_MAPS_KEY ? [createGoogle(outside, GOOGLE_MAPS_KEY)] : [];
  const amap = AMAP_KEY ? [createAmap(outside, AMAP_KEY)] : [];
  return inChina ? [...amap, ...google] : [...google, ...amap];
}
