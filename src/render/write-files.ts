import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Section } from "../chat/card.ts";
import type { Trip } from "../trip/trip.ts";
import { createExporter, Format } from "./exporter.ts";
import { drawGraph } from "./graph/draw-graph.ts";
import { drawMap } from "./map/draw-map.ts";
import { drawGuide } from "./pdf/draw-guide.ts";

/** Writes the trip in every format, and returns the paths. It loads the drawing libraries, so import it late. */
export async function writeFiles(
  folder: string,
  trip: Trip,
  sections: Section[],
  base: Parameters<typeof createExporter>[0],
): Promise<string[]> {
  const make = createExporter(base, { drawMap, drawGraph, drawGuide });
  await mkdir(folder, { recursive: true });
  const paths: string[] = [];
  for (const format of Format.options) {
    const { name, bytes } = await make(format, trip, trip.language, { sections });
    await writeFile(join(folder, name), bytes);
    paths.push(join(folder, name));
  }
  return paths;
}
