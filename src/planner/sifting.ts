import type { Point } from "../trip/geo.ts";

// For going through all of a city's places, which may be tens of thousands.

export const quantile = (values: number[], share: number): number | undefined =>
  Float64Array.from(values).sort()[Math.floor(share * (values.length - 1))];

/** Kilometres as on a flat map, for points near the centre. */
export function roughDistances(centre: Point): (a: Point, b: Point) => number {
  const eastward = Math.cos((centre.lat * Math.PI) / 180);
  return (a, b) => {
    const north = a.lat - b.lat;
    const east = (a.lon - b.lon) * eastward;
    return 111 * Math.sqrt(north * north + east * east);
  };
}

/** The few items with the highest scores. */
export function bestFew<Item>(items: readonly Item[], count: number, score: (item: Item) => number): Item[] {
  const best: { item: Item; points: number }[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const points = score(item);
    if (points <= least) continue;
    best.splice(best.findLastIndex((each) => each.points >= points) + 1, 0, { item, points });
    best.length = Math.min(best.length, count);
    least = best[count - 1]?.points ?? least;
  }
  return best.map(({ item }) => item);
}
