import { zipSync } from "fflate";

/** A line across the made-up city of Aria, from one point to another, with stations named like `A3`. */
export function straightLine(name, [south, west], [north, east], count, more = {}) {
  const stations = Array.from({ length: count }, (_, at) => ({
    name: `${name}${at}`,
    lat: south + ((north - south) * at) / (count - 1),
    lon: west + ((east - west) * at) / (count - 1),
  }));
  return { name, mode: "metro", stations, ...more };
}

/** Nine lines in a grid, which meet wherever they cross. */
export const GRID = [
  ...[44.976, 44.992, 45.008, 45.024].map((lat, at) => straightLine("ABCD"[at], [lat, 8.96], [lat, 9.04], 9)),
  ...[8.96, 8.98, 9, 9.02, 9.04].map((lon, at) => straightLine("VWXYZ"[at], [44.976, lon], [45.024, lon], 7)),
];

export const zipped = (tables) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(tables).map(([name, text]) => [name, Buffer.from(text)]))));
