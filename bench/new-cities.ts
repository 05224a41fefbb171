// Twenty new cities through the chat, against slow stand-ins that enforce the free services' limits. It runs in real time.
// Usage: npm run bench:new-cities -- [minutes over which they are asked for] [seed]
import { setTimeout as sleep } from "node:timers/promises";
import { wireFeatures } from "../cli/wiring/features.ts";
import { Random } from "../src/planner/search/random.ts";
import { createGazetteer } from "../src/world/gazetteer/gazetteer.ts";
import { withLimits } from "../test/support/limits.ts";
import { openData } from "../test/support/open-data.ts";
import { openStage } from "../test/support/stage.ts";
import { reply, startStandIn } from "../test/support/stand-in.ts";

const [minutes = 10, seed = 1] = process.argv.slice(2).map(Number);
const NAMES =
  `Tartu Kaunas Brno Graz Lublin Szeged Maribor Osijek Plovdiv Timisoara Tampere Aalborg Groningen Leuven Nantes
Parma Murcia Braga Leipzig Leicester`.split(/\s+/);
const OVERPASS = { leastMs: 10_000, mostMs: 60_000, failing: 0.4 };
const PATIENCE_MS = 30 * 60_000;
const today = new Date().toISOString().slice(0, 10);
const random = new Random(seed);

/** Made up. Every fifth town has no guide, so only Overpass knows it, and every fourth has its sights on district pages. */
function madeUpWorld() {
  const gazetteer = createGazetteer([]);
  const world = { today, elements: [], pages: {}, sitelinks: {} };
  for (const [index, town] of NAMES.entries()) {
    const centre = gazetteer.find(town);
    const place = (name: string, tags: object) => {
      const id = world.elements.length + 1;
      const [lat, lon] = [centre.lat, centre.lon].map((degrees) => degrees + (random.next() - 0.5) / 40);
      world.sitelinks[`Q${id}`] = random.below(40);
      world.elements.push({ type: "node", id, lat, lon, tags: { name, wikidata: `Q${id}`, ...tags } });
      return `{{see|name=${name}|lat=${lat}|long=${lon}|wikidata=Q${id}}}`;
    };
    const sights = Array.from({ length: 90 }, (_, at) => place(`Museum ${index}x${at}`, { tourism: "museum" }));
    for (let at = 0; at < 200; at++) place(`Inn ${index}x${at}`, { amenity: "restaurant", cuisine: "regional" });
    const [listed, geo] = [sights.slice(0, 20).join("\n"), `{{geo|${centre.lat}|${centre.lon}}}`];
    if (index % 5 === 4) continue;
    if (index % 4 === 3) Object.assign(world.pages, { [town]: `[[${town}/Centre]]${geo}`, [`${town}/Centre`]: listed });
    else world.pages[town] = listed + geo;
  }
  return world;
}

const handlers = openData(madeUpWorld());
async function overloaded(seen) {
  await sleep(OVERPASS.leastMs + random.next() * (OVERPASS.mostMs - OVERPASS.leastMs), undefined, { ref: false });
  return random.next() < OVERPASS.failing ? reply(504, "<html>Too busy</html>") : handlers.OVERPASS_URL(seen);
}
const standIn = await startStandIn(withLimits({ ...handlers, OVERPASS_URL: overloaded }), { connectMs: 300 });
const stage = await openStage("telegram", {
  today,
  settings: { ...standIn.settings, CARAVAN_OFFLINE: "0" },
  wire: (runtime) => wireFeatures({ ...runtime, clock: () => new Date() }),
});

async function secondsToPlan(who: string, town: string, days: number): Promise<number | undefined> {
  const person = stage.dm(who);
  const startedMs = performance.now();
  await person.command("plan", `${days} days in ${town}`);
  const card = await person
    .waitFor(/Checked|try again|no data|went wrong/i, { timeoutMs: PATIENCE_MS })
    .catch(() => undefined);
  if (card?.text.includes("Checked")) return (performance.now() - startedMs) / 1000;
  console.error(person.transcript());
  return undefined;
}

const first = await Promise.all(
  NAMES.map(async (town, at) => {
    await sleep((at * minutes * 60_000) / NAMES.length);
    const seconds = await secondsToPlan(`First ${at}`, town, 2);
    console.error(`${town}: ${seconds?.toFixed(1) ?? "no plan"}`);
    return seconds;
  }),
);
const second = [];
for (const [at, town] of NAMES.entries()) {
  second.push(await secondsToPlan(`Second ${at}`, town, 3));
  await sleep(3000);
}

function spread(all: (number | undefined)[]) {
  const seconds = all.filter((each) => each !== undefined).sort((a, b) => a - b);
  return {
    planned: seconds.length,
    median: seconds[seconds.length >> 1]?.toFixed(2),
    most: seconds.at(-1)?.toFixed(2),
  };
}
const count = (service: RegExp) => standIn.requests.filter((request) => service.test(request.service)).length;
const figures = {
  first: spread(first),
  withGuide: spread(first.filter((_, at) => at % 5 !== 4)),
  second: spread(second),
  requests: { overpass: count(/^OVERPASS/), wikimedia: count(/^WIKI|^COMMONS/), osrm: count(/^OSRM/) },
  limitsBroken: standIn.violations,
};
console.log(JSON.stringify(figures));
await stage.close();
await standIn.stop();
const isGood = [...first, ...second].every(Boolean) && second.every((seconds) => seconds < 1);
process.exitCode = isGood && standIn.violations.length === 0 ? 0 : 1;
