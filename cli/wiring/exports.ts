import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { type Chapters, createExports } from "../../src/features/exports/feature.ts";
import { createExporter, type Drawing, type Exporter } from "../../src/render/exporter.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Team } from "./team.ts";

/** Draws in the thread pool. */
export const wireExporter = (team: Team, { pool }: Runtime): Exporter =>
  createExporter(team, {
    drawMap: pool.offload<Drawing["drawMap"]>("src/render/map/draw-map", "drawMap"),
    drawGraph: pool.offload<Drawing["drawGraph"]>("src/render/graph/draw-graph", "drawGraph"),
    drawGuide: pool.offload<Drawing["drawGuide"]>("src/render/pdf/draw-guide", "drawGuide"),
  });

export const wireExports = (team: Team, runtime: Runtime, talk: Talk, chapters?: Chapters): Feature =>
  createExports(wireExporter(team, runtime), talk, chapters);
