import type { Point } from "../../trip/geo.ts";
import { type Box, centreOf, type Spot } from "../scene/scene.ts";

/** A window on the Web Mercator square, whose side is 1. */
export interface View {
  box: Box;
  centre: Spot;
  /** The width of the whole world in the picture's units. */
  scale: number;
}

/** Tile images by their `z/x/y`. */
export type Tiles = Record<string, Uint8Array>;

const EQUATOR_KM = 40_075;
const NARROWEST_KM = 1.2;
/** Tiles are drawn between this size and twice it, so that their own lettering stays legible. */
const SMALLEST_TILE = 180;
const DEEPEST_ZOOM = 18;

function mercator({ lat, lon }: Point): Spot {
  const sine = Math.sin((Math.max(-85, Math.min(85, lat)) * Math.PI) / 180);
  return { x: lon / 360 + 0.5, y: 0.5 - Math.atanh(sine) / (2 * Math.PI) };
}

/** The short way round, also across the date line. */
const eastOf = (x: number, from: number) => x - from - Math.round(x - from);

const worldKmAt = (y: number) => EQUATOR_KM / Math.cosh((0.5 - y) * 2 * Math.PI);

/** Shows the points within `room`, the part of the box that is not left for labels. */
export function viewOf(points: Point[], box: Box, room: Box): View {
  const spots = points.map(mercator);
  const first = spots[0] ?? { x: 0.5, y: 0.5 };
  const xs = [first.x, ...spots.map(({ x }) => first.x + eastOf(x, first.x))];
  const ys = [first.y, ...spots.map(({ y }) => y)];
  const [west, east, north, south] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const centre = { x: (west + east) / 2, y: (north + south) / 2 };
  const closest = (room.width * worldKmAt(centre.y)) / NARROWEST_KM;
  return { box, centre, scale: Math.min(closest, room.width / (east - west), room.height / (south - north)) };
}

export function project(point: Point, { box, centre, scale }: View): Spot {
  const [spot, middle] = [mercator(point), centreOf(box)];
  return { x: middle.x + eastOf(spot.x, centre.x) * scale, y: middle.y + (spot.y - centre.y) * scale };
}

export const unitsPerKm = ({ centre, scale }: View): number => scale / worldKmAt(centre.y);

export function tilesOf({ box, centre, scale }: View): { key: string; box: Box }[] {
  const zoom = Math.max(0, Math.min(DEEPEST_ZOOM, Math.floor(Math.log2(scale / SMALLEST_TILE))));
  const across = 2 ** zoom;
  const size = scale / across;
  const left = centre.x * scale - box.width / 2;
  const top = centre.y * scale - box.height / 2;
  // Neighbours overlap a little, so that no seam shows.
  const drawn = size + 1;
  const tiles = [];
  for (let y = Math.max(0, Math.floor(top / size)); y < across && y * size < top + box.height; y++) {
    for (let x = Math.floor(left / size); x * size < left + box.width; x++) {
      const key = `${zoom}/${((x % across) + across) % across}/${y}`;
      tiles.push({ key, box: { x: box.x + x * size - left, y: box.y + y * size - top, width: drawn, height: drawn } });
    }
  }
  return tiles;
}
