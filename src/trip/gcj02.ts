import library from "gcoord";
import type { Point } from "./geo.ts";

// Its types describe an ES module, but Node loads its CommonJS build.
const gcoord = library as unknown as typeof library.default;

/** The shifted grid that maps of mainland China are drawn on. */
export function toGcj02(point: Point): Point {
  const [lon, lat] = gcoord.transform<[number, number]>([point.lon, point.lat], gcoord.WGS84, gcoord.GCJ02);
  return { lat, lon };
}

export function fromGcj02(point: Point): Point {
  const [lon, lat] = gcoord.transform<[number, number]>([point.lon, point.lat], gcoord.GCJ02, gcoord.WGS84);
  return { lat, lon };
}
