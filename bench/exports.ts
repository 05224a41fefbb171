/** Times each picture and file in a warm process, from the trip and its tiles to the finished bytes. */
import { cpus, loadavg } from "node:os";
import { calendar } from "../src/render/calendar.ts";
import { drawGraph } from "../src/render/graph/draw-graph.ts";
import { drawMap } from "../src/render/map/draw-map.ts";
import { sheetOf, tilesNeeded } from "../src/render/map/sheet.ts";
import { drawGuide } from "../src/render/pdf/draw-guide.ts";
import { guideSheets } from "../src/render/pdf/sheets.ts";
import { CHINA, KYOTO, planned } from "../test/cards/planned.ts";
import { streetTile } from "../test/cards/tile-server.ts";

const RUNS = 9;
const EUROPE = ["Paris", "Rome", "Venice", "Vienna", "Prague", "Berlin", "Amsterdam", "London"];

const tilesFor = (sheets) =>
  Object.fromEntries(
    tilesNeeded(sheets)
      .flat()
      .map((key, seed) => [key, streetTile(seed)]),
  );

const median = (values) => Math.round(values.sort((a, b) => a - b)[values.length >> 1]);

/** Processor time counts every thread, and unlike the wall clock it means something on a busy machine. */
async function medianMs(work) {
  await work();
  const [wall, processor] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(used);
    wall.push(performance.now() - started);
    processor.push((user + system) / 1000);
  }
  return `${median(processor)} (${median(wall)})`;
}

const rows = {};
for (const [name, request, language] of [
  ["3 days, 1 city, English", KYOTO, "en"],
  ["14 days, 3 cities, Chinese", CHINA, "zh"],
  ["30 days, 8 cities, English", { ...KYOTO, destinations: EUROPE, days: 30 }, "en"],
]) {
  const trip = await planned(request, language);
  const { cover, days } = guideSheets(trip, language);
  const tiles = tilesFor([sheetOf(trip, language), cover, ...days.filter(Boolean)]);
  rows[name] = {
    map: await medianMs(() => drawMap(trip, language, {})),
    "map on tiles": await medianMs(() => drawMap(trip, language, tiles)),
    graph: await medianMs(() => drawGraph(trip, language)),
    PDF: await medianMs(() => drawGuide(trip, language, {})),
    "PDF on tiles": await medianMs(() => drawGuide(trip, language, { tiles })),
    calendar: await medianMs(() => calendar(trip, language, new Date())),
  };
}
console.log(
  `Median processor (wall) ms of ${RUNS} runs; ${cpus()[0].model}, Node ${process.version}, load ${loadavg()[0].toFixed(1)}`,
);
console.table(rows);
