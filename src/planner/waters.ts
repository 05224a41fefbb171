import type { City } from "../trip/city.ts";
import type { Point } from "../trip/geo.ts";

const isLeftOf = (from: Point, to: Point, point: Point): boolean =>
  (to.lon - from.lon) * (point.lat - from.lat) > (to.lat - from.lat) * (point.lon - from.lon);

const cross = (a: Point, b: Point, c: Point, d: Point): boolean =>
  isLeftOf(a, b, c) !== isLeftOf(a, b, d) && isLeftOf(c, d, a) !== isLeftOf(c, d, b);

/** Whether two points are on opposite shores. A straight line that crosses one water twice only cuts a bend. */
export const isAcrossWater = ({ waters = [] }: City, from: Point, to: Point): boolean =>
  waters.some((line) => line.filter((point, at) => cross(from, to, line[at - 1] ?? point, point)).length % 2 === 1);
