import { z } from "zod";
import type { Section } from "../chat/card.ts";
import type { Clock } from "../clock.ts";
import type { Config } from "../config.ts";
import type { Http } from "../sources/http/http.ts";
import { citiesOf } from "../trip/changes.ts";
import type { Language } from "../trip/language.ts";
import { itineraryJson } from "../trip/plan-json.ts";
import type { Trip } from "../trip/trip.ts";
import type { Units } from "../wording/format.ts";
import type { drawGraph } from "./graph/draw-graph.ts";
import type { drawMap } from "./map/draw-map.ts";
import { type Sheet, sheetOf, tilesNeeded } from "./map/sheet.ts";
import { fetchTiles } from "./map/tiles.ts";
import type { drawGuide } from "./pdf/draw-guide.ts";
import { guideSheets } from "./pdf/sheets.ts";

export const Format = z.enum(["map", "pdf", "calendar", "graph", "json"]);
export type Format = z.infer<typeof Format>;

/** The heavy part, which a server runs in a thread. */
export interface Drawing {
  drawMap: typeof drawMap;
  drawGraph: typeof drawGraph;
  drawGuide: typeof drawGuide;
}

interface ExportOptions {
  /** For the map of one day. */
  dayIndex?: number;
  /** Further chapters for the PDF. */
  sections?: Section[];
  units?: Units;
  signal?: AbortSignal;
}

const FILES = {
  map: { ending: "-map.png", mediaType: "image/png" },
  graph: { ending: "-graph.png", mediaType: "image/png" },
  pdf: { ending: ".pdf", mediaType: "application/pdf" },
  calendar: { ending: ".ics", mediaType: "text/calendar" },
  json: { ending: ".json", mediaType: "application/json" },
};

/** "xian-shanghai-2027-04-12": ASCII, which every platform and file system keeps. */
function stemOf({ plan }: Trip): string {
  const letters = citiesOf(plan)
    .slice(0, 3)
    .join(" ")
    .normalize("NFKD")
    .replace(/[\p{M}'’]/gu, "");
  const words = letters
    .toLowerCase()
    .slice(0, 60)
    .match(/[a-z0-9]+/g) ?? ["trip"];
  return [...words, plan.request.startDate].join("-");
}

export function createExporter(dependencies: { http: Http; config: Config; clock: Clock }, drawing: Drawing) {
  async function contentOf(format: Format, trip: Trip, language: Language, options: ExportOptions) {
    const { dayIndex, sections, units, signal } = options;
    const tilesFor = (sheets: Sheet[]) => fetchTiles(tilesNeeded(sheets), dependencies, signal);
    switch (format) {
      case "map":
        return drawing.drawMap(trip, language, await tilesFor([sheetOf(trip, language, dayIndex)]), dayIndex);
      case "graph":
        return drawing.drawGraph(trip, language);
      case "pdf": {
        const { cover, days } = guideSheets(trip, language);
        const tiles = await tilesFor([cover, ...days.filter((sheet) => sheet !== undefined)]);
        return drawing.drawGuide(trip, language, { tiles, sections, units });
      }
      case "calendar":
        return (await import("./calendar.ts")).calendar(trip, language, dependencies.clock());
      case "json":
        return `${JSON.stringify(itineraryJson(trip), null, 2)}\n`;
    }
  }

  return async (format: Format, trip: Trip, language: Language, options: ExportOptions = {}) => {
    const { ending, mediaType } = FILES[format];
    const day = options.dayIndex === undefined ? "" : `-day-${options.dayIndex + 1}`;
    const bytes = Buffer.from(await contentOf(format, trip, language, options));
    return { name: stemOf(trip) + day + ending, mediaType, bytes };
  };
}

/** Makes one file of a trip. */
export type Exporter = ReturnType<typeof createExporter>;
