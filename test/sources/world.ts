import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { createServices } from "../../cli/wiring/services.ts";
import { parseConfig } from "../../src/config.ts";
import { createLog } from "../../src/log/log.ts";
import { memoryCache } from "../../src/sources/memory-state.ts";
import { openData } from "../support/open-data.ts";
import { startStandIn } from "../support/stand-in.ts";

export const TODAY = "2027-03-01";
export const signal = new AbortController().signal;
export const TARTU_PAGE = readFileSync(new URL("../fixtures/sources/tartu.wiki", import.meta.url), "utf8");

let nextId = 1;
export const node = (lat, lon, tags) => ({ type: "node", id: nextId++, lat, lon, tags });

/** Made up, in the shapes of the real sources. */
export const TARTU = {
  today: TODAY,
  elements: [
    node(58.379, 26.7185, { name: "Poet's Plaque", tourism: "artwork", wikidata: "Q102", wikipedia: "et:A Poet" }),
    node(58.3803, 26.715, {
      name: "Cathedral Crypt",
      tourism: "attraction",
      wikidata: "Q101",
      opening_hours: "Sa 12:00-13:00",
    }),
    {
      type: "way",
      id: 900,
      center: { lat: 58.3801, lon: 26.7148 },
      tags: {
        name: "Tartu toomkirik",
        "name:zh": "塔尔图主教座堂",
        building: "cathedral",
        tourism: "attraction",
        wikidata: "Q101",
      },
    },
    node(58.3826, 26.7178, {
      name: "Mänguasjamuuseum",
      "name:en": "Tartu Toy Museum",
      tourism: "museum",
      opening_hours: "We-Su 10:00-17:00",
    }),
    node(58.3955, 26.7441, { name: "National Museum", tourism: "museum", wikidata: "Q103", wikipedia: "et:ERM" }),
    node(58.3772, 26.7301, { name: "Private Collection", tourism: "museum", access: "private" }),
    node(58.3741, 26.7062, { name: "Tartu", railway: "station", wikidata: "Q104" }),
    node(58.3779, 26.7288, { name: "Hotel Emajõgi", tourism: "hotel", stars: "3" }),
    node(58.3785, 26.7262, { name: "Kvartal Mall", shop: "mall" }),
    ...["Print", "Sports", "Postal", "Beer", "Song", "Farm", "Flight"].map((subject, at) =>
      node(58.372 + at / 400, 26.735, { name: `${subject} Museum`, tourism: "museum" }),
    ),
    ...["Anna", "Bruno", "Clara", "Dora", "Erik"].map((name, at) =>
      node(58.377 + at / 800, 26.725, {
        name,
        amenity: "restaurant",
        cuisine: "regional",
        opening_hours: "11:00-23:00",
      }),
    ),
  ],
  pages: {
    Tartu: TARTU_PAGE,
    "Tartu/Riverside":
      "==See==\n{{see|name=Botanical Garden|lat=58.3843|long=26.7205|hours=07:00-19:00 daily|price=free}}\n{{see|name=Arch Bridge|lat=58.3812|long=26.7262}}",
  },
  pagesZh: {
    塔尔图:
      "==观光==\n{{see|name=市政厅广场|alt=Town Hall Square|lat=58.3801|long=26.7226|content=老城中心的梯形广场。}}{{geo|58.38|26.72}}",
  },
  sitelinks: { Q101: 25, Q102: 60, Q103: 20 },
};

/** A folder with these files, removed when the test ends. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), "caravan-sources-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(
      join(folder, name),
      typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
    );
  }
  return folder;
}

/** Grants every rate limit, so that no test waits for one, and still counts daily caps. */
function impatientLimiter() {
  const spent = new Map();
  return {
    async spend(key, points, allowance, windowSeconds) {
      spent.set(key, (spent.get(key) ?? 0) + points);
      return windowSeconds > 3600 && spent.get(key) > allowance ? 1000 : 0;
    },
  };
}

/** Caravan's sources, with every address pointing at one stand-in. `worker()` gives another that shares the cache. */
export async function openSources({ world = TARTU, handlers = {}, settings = {} } = {}) {
  const standIn = await startStandIn({ ...openData(world), ...handlers });
  const config = parseConfig({ ...standIn.settings, CARAVAN_DATA_DIR: folderWith(), ...settings });
  const logged = [];
  let nowMs = Date.parse(`${TODAY}T10:00Z`);
  const shared = {
    config,
    clock: () => new Date(nowMs),
    log: createLog(config, { write: (line) => logged.push(line) }),
    cache: memoryCache(),
    limiter: impatientLimiter(),
  };
  const bases = [];
  const worker = () => bases[bases.push(createServices(shared)) - 1];
  onTestFinished(async () => {
    await Promise.all(bases.map((base) => base.close()));
    await standIn.stop();
    if (standIn.violations.length > 0) throw new Error(standIn.violations.join("\n"));
  });
  const base = worker();
  const city = (name) => base.sources.city(name, signal);
  return { ...base, standIn, worker, logged, city, advance: (ms) => (nowMs += ms) };
}
