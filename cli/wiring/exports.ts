import type { Feature } from "../../src/conversation/feature.ts";
import { createCardMap } from "../../src/features/exports/card-map.ts";
import { type Chapters, createExports } from "../../src/features/exports/feature.ts";
import type { Trips } from "../../src/features/trips/card.ts";
import { createExporter, type Drawing, type Exporter } from "../../src/render/exporter.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { isLarge } from "./scheduling.ts";
import type { Team } from "./team.ts";

/** Draws in the thread pool. */
export const wireExporter = (team: Team, { pool }: Runtime): Exporter =>
  createExporter(team, {
    drawMap: pool.offload<Drawing["drawMap"]>("src/render/map/draw-map", "drawMap"),
    drawGraph: pool.offload<Drawing["drawGraph"]>("src/render/graph/draw-graph", "drawGraph"),
    drawGuide(trip, ...rest) {
      const lane = isLarge(trip.plan.request) ? pool.large : pool;
      return lane.offload<Drawing["drawGuide"]>("src/render/pdf/draw-guide", "drawGuide")(trip, ...rest);
    },
  });

export function exportFeatures(team: Team, runtime: Runtime, trips: Trips, chapters: Chapters): Feature[] {
  const exporter = wireExporter(team, runtime);
  return [createCardMap(exporter, trips, runtime.documents), createExports(exporter, trips, chapters)];
}
