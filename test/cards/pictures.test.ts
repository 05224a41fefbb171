import fc from "fast-check";
import { PNG } from "pngjs";
import { afterEach, beforeAll, beforeEach, describe, expect, it } from "vitest";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { createExporter } from "../../src/render/exporter.ts";
import { drawGraph } from "../../src/render/graph/draw-graph.ts";
import { treeLayout } from "../../src/render/graph/tree-layout.ts";
import { tripGraph } from "../../src/render/graph/trip-graph.ts";
import { drawMap } from "../../src/render/map/draw-map.ts";
import { mapScene } from "../../src/render/map/panel.ts";
import { placeLabels, spread } from "../../src/render/map/placement.ts";
import { sheetOf, tilesNeeded } from "../../src/render/map/sheet.ts";
import { project, tilesOf } from "../../src/render/map/view.ts";
import { drawGuide } from "../../src/render/pdf/draw-guide.ts";
import { overlap } from "../../src/render/scene/scene.ts";
import { createHttp } from "../../src/sources/http/http.ts";
import { memoryCache, memoryLimiter } from "../../src/sources/memory-state.ts";
import { itemsOf } from "../../src/trip/plan.ts";
import { madeUp, place, visit } from "./made-up.ts";
import { CHINA, planned } from "./planned.ts";
import { startTileServer } from "./tile-server.ts";

const at = (name, lat, lon, more = {}) =>
  visit("", `0${name.length}:00-09:30`, { place: place(name, { lat, lon, ...more }) });
const TOWN = [at("A", 51.05, 3.72), at("BB", 51.06, 3.73), at("CCC", 51.045, 3.74), at("DDDD", 51.055, 3.71)];
const textsIn = (shapes) => shapes.flatMap((shape) => (shape.shapes ? textsIn(shape.shapes) : (shape.text ?? [])));
const pairsOf = (things) => things.flatMap((a, index) => things.slice(0, index).map((b) => [a, b]));

let china;
beforeAll(async () => {
  china = await planned(CHINA, "zh");
});

describe("the map", () => {
  it("keeps the town large when a day trip lies far off, and says how far", () => {
    const trip = madeUp([TOWN, [at("Sea", 51.23, 2.92, { dayTrip: "coast" })]]);
    const sheet = sheetOf(trip, "en");
    expect(sheet.panels[0].view.scale).toBe(sheetOf(madeUp([TOWN]), "en").panels[0].view.scale);
    expect(textsIn(mapScene(sheet, "en", {}).shapes)).toContain("Sea · 59\u00a0km");
  });

  it("gives each city its own panel, and every sight a pin", () => {
    const { panels } = sheetOf(china, "zh");
    expect(panels.map(({ area }) => area.title).sort()).toEqual(["上海", "全程路线", "北京", "西安"]);
    const pins = panels.flatMap(({ area }) => area.markers).filter(({ kind }) => kind === "sight");
    expect(pins).toHaveLength(itemsOf(china.plan.days, "visit").length);
  });

  it("lets no label cover another, or a pin", () => {
    const spot = fc.record({ x: fc.integer({ min: 200, max: 400 }), y: fc.integer({ min: 200, max: 400 }) });
    const within = { x: 0, y: 0, width: 600, height: 600 };
    fc.assert(
      fc.property(fc.array(spot, { minLength: 1, maxLength: 25, size: "max" }), (spots) => {
        const pins = spots.map(({ x, y }) => ({ x, y, radius: 12 }));
        spread(pins, within, []);
        const wanted = pins.map((pin) => ({ pin, text: "Museum of Something Long" }));
        const boxes = placeLabels(wanted, { size: 14 }, { within, pins, taken: [], traffic: [] }).map(({ box }) => box);
        expect(boxes.length).toBeGreaterThan(0);
        expect(pairsOf(pins).filter(([a, b]) => Math.hypot(a.x - b.x, a.y - b.y) < 23)).toEqual([]);
        expect(pairsOf(boxes).filter(([a, b]) => overlap(a, b))).toEqual([]);
        expect(
          pins.filter(({ x, y }) => boxes.some((box) => overlap(box, { x: x - 8, y: y - 8, width: 16, height: 16 }))),
        ).toEqual([]);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it("lays a place on the tile that holds it", () => {
    const [{ view }] = sheetOf(madeUp([TOWN]), "en").panels;
    const { key } = tilesOf(view).find(({ box }) =>
      overlap(box, { ...project(TOWN[0].place, view), width: 0, height: 0 }),
    );
    const across = 2 ** Number.parseInt(key, 10);
    const radians = (51.05 * Math.PI) / 180;
    const y = (1 - Math.log(Math.tan(radians) + 1 / Math.cos(radians)) / Math.PI) / 2;
    expect(key.split("/").slice(1).map(Number)).toEqual([
      Math.floor(((3.72 + 180) / 360) * across),
      Math.floor(y * across),
    ]);
  });

  it.each([
    ["an empty day", [[]]],
    ["one stop", [TOWN.slice(0, 1)]],
    ["stops either side of the date line", [[at("A", -16.8, 179.99), at("BB", -16.8, -179.99)]]],
  ])("and the graph can be drawn for %s", async (_, days) => {
    const trip = madeUp(days);
    expect(JSON.stringify(mapScene(sheetOf(trip, "en"), "en", {}))).not.toMatch(/NaN|null|Infinity/);
    expect(tilesNeeded([sheetOf(trip, "en")])[0].length).toBeLessThanOrEqual(30);
    for (const png of [await drawMap(trip, "en", {}, 0), await drawGraph(trip, "en")]) {
      expect(PNG.sync.read(Buffer.from(png)).width).toBeGreaterThan(1000);
    }
  });
});

it("the graph holds every sight, and no node covers another", () => {
  const { nodes } = treeLayout(tripGraph(china, "zh"), ({ label }) => ({ width: 15 * label.length, height: 26 }));
  expect(nodes.filter(({ node }) => node.kind === "sight")).toHaveLength(itemsOf(china.plan.days, "visit").length);
  expect(pairsOf(nodes).filter(([a, b]) => overlap(a.box, b.box))).toEqual([]);
});

describe("tiles", () => {
  const trip = madeUp([TOWN]);
  let server;
  let http;
  beforeEach(async () => {
    server = await startTileServer();
  });
  afterEach(() => {
    http.close();
    server.close();
  });

  /** It calls nothing but the tile server. */
  function exporter(settings = {}) {
    const config = parseConfig({ MAP_TILES_URL: server.url, LOG_LEVEL: "silent", ...settings });
    const clock = () => new Date();
    http = createHttp({ config, clock, cache: memoryCache(), limiter: memoryLimiter(), log: createLog(config) });
    return createExporter({ http, config, clock }, { drawMap, drawGraph, drawGuide });
  }
  const isPlain = async ({ bytes }) => bytes.equals(await drawMap(trip, "en", {}));

  it("are fetched once, and drawn with their credit", async () => {
    const make = exporter();
    expect(await isPlain(await make("map", trip, "en"))).toBe(false);
    await make("map", trip, "en");
    const sheet = sheetOf(trip, "en");
    const [keys] = tilesNeeded([sheet]);
    expect(server.asked.toSorted()).toEqual(keys.map((key) => `/${key}.png`).sort());
    const tiles = Object.fromEntries(keys.map((key) => [key, new Uint8Array()]));
    expect(textsIn(mapScene(sheet, "en", tiles).shapes)).toContain("© OpenStreetMap contributors");
    expect((await make("pdf", trip, "en")).bytes.includes("/Subtype /Image")).toBe(true);
  });

  it.each([
    ["refuses", (response) => response.writeHead(403).end()],
    ["sends a web page", (response) => response.end("<html>Please sign in to the hotel's network</html>")],
    ["never answers", () => {}],
  ])("give way to plain paper when the server %s, and are not asked for again and again", async (_, answer) => {
    server.answer = answer;
    expect(await isPlain(await exporter()("map", trip, "en"))).toBe(true);
    expect(server.asked.length).toBeLessThanOrEqual(6);
  });

  it("are not asked for when offline", async () => {
    expect(await isPlain(await exporter({ CARAVAN_OFFLINE: "1" })("map", trip, "en"))).toBe(true);
    expect(server.asked).toEqual([]);
  });
});
