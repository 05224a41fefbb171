import { type Chapters, createExports } from "../../src/conversation/exports/feature.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { createExporter, type Drawing, type Exporter } from "../../src/render/exporter.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Core } from "./core.ts";

/** Draws in the thread pool. */
export const wireExporter = (core: Core, { pool }: Runtime): Exporter =>
  createExporter(core, {
    drawMap: pool.offload<Drawing["drawMap"]>("src/render/map/draw-map", "drawMap"),
    drawGraph: pool.offload<Drawing["drawGraph"]>("src/render/graph/draw-graph", "drawGraph"),
    drawGuide: pool.offload<Drawing["drawGuide"]>("src/render/pdf/draw-guide", "drawGuide"),
  });

export const wireExports = (core: Core, runtime: Runtime, talk: Talk, chapters?: Chapters): Feature =>
  createExports(wireExporter(core, runtime), talk, chapters);
