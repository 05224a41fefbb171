import { Random } from "../src/planner/search/random.ts";
import type { Case, Vertex } from "./orienteering-cases.ts";

const SIDE = 100;
/** The share of the stops that lie in clusters. */
const LAYOUTS = { random: 0, mixed: 0.5, clustered: 1 };
/** A window's width, as a share of the day. */
const WINDOWS = { tight: [0.04, 0.2], wide: [0.15, 0.7] } as const;
/** About how many stops a day has time for. */
const DAYS = { short: [8, 14], long: [20, 36] } as const;

type Range = readonly [number, number];

function verticesOf(seed: number, clustered: number, widths: Range, stopsADay: Range): Vertex[] {
  const random = new Random(seed);
  const between = (least: number, most: number) => least + random.next() * (most - least);
  const anywhere = () => ({ x: between(0, SIDE), y: between(0, SIDE) });
  const centres = Array.from({ length: 5 + random.below(6) }, anywhere);
  const scattered = (at: number) => at + between(-7, 7) + between(-7, 7);
  const usualVisit = 8 * 6 ** (random.next() ** 2);
  const spread = random.below(2) * 0.9;
  const day = Math.round(SIDE / 2 + between(...stopsADay) * (usualVisit + 8));
  const stops = Array.from({ length: Math.round(60 * 4.5 ** random.next()) }, () => {
    const centre = random.next() < clustered ? centres[random.below(centres.length)] : undefined;
    const width = between(...widths) * day;
    const opens = Math.round(between(0, day - width));
    return {
      ...(centre ? { x: scattered(centre.x), y: scattered(centre.y) } : anywhere()),
      visit: Math.ceil(usualVisit * between(1 - spread, 1 + spread)),
      profit: Math.ceil(between(0, 20) + 20 * random.next() ** 3),
      opens,
      closes: Math.round(opens + width),
    };
  });
  return [{ x: SIDE / 2, y: SIDE / 2, visit: 0, profit: 0, opens: 0, closes: day }, ...stops];
}

/** 96 cases of 60 to 270 stops, the same every time. The search's constants are chosen on these. */
export function generatedCases(): Case[] {
  const kinds = Object.entries(LAYOUTS).flatMap(([layout, clustered]) =>
    Object.entries(WINDOWS).flatMap(([windows, widths]) =>
      Object.entries(DAYS).map(([days, stops]) => ({ name: `${layout}-${windows}-${days}`, clustered, widths, stops })),
    ),
  );
  return kinds.flatMap(({ name, clustered, widths, stops }, kind) =>
    [1, 1, 2, 2, 3, 3, 4, 4].map((m, copy) => ({
      instance: `${name}-${copy}`,
      m,
      vertices: verticesOf(8 * kind + copy, clustered, widths, stops),
    })),
  );
}
