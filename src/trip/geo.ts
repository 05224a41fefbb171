import { z } from "zod";

/** WGS-84. */
export const Point = z.object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) });
export type Point = z.infer<typeof Point>;

const EARTH_DIAMETER_KM = 12_742;
const RADIANS = Math.PI / 180;

export function distanceKm(a: Point, b: Point): number {
  const north = Math.sin(((b.lat - a.lat) * RADIANS) / 2);
  const east = Math.sin(((b.lon - a.lon) * RADIANS) / 2);
  const chord = north * north + Math.cos(a.lat * RADIANS) * Math.cos(b.lat * RADIANS) * east * east;
  return EARTH_DIAMETER_KM * Math.asin(Math.sqrt(Math.min(1, chord)));
}
