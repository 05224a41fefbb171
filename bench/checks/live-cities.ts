import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { commandLineCall } from "../../cli/once/call.ts";
import { standalone } from "../../cli/wiring/standalone.ts";
import { createTeam } from "../../cli/wiring/team.ts";
import { parseConfig } from "../../src/config.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { importFile } from "../../src/sources/atlas/import-file.ts";
import { saveCity } from "../../src/sources/atlas/save.ts";
import { addDays } from "../../src/trip/time.ts";
import { openData } from "../../test/support/open-data.ts";
import { startStandIn } from "../../test/support/stand-in.ts";

const TODAY = "2027-05-03";
/** Each begins on another day of the week, and together they cover the year. */
const DATES = Array.from({ length: 7 }, (_, at) => addDays("2027-05-11", 50 * at));
/** Model-chosen: what a visitor would expect, of the sights that each extract holds. */
const FAMOUS = {
  Helsinki: [/Helsinki Cathedral/, /Market Square|Old Market Hall/, /Kiasma|Ateneum/],
  Monaco: [/Prince's Palace/, /Oceanographic/, /Casino/, /Cathedral/],
  Rhodes: [/Palace of the Grand Master/, /Archaeological Museum/],
  Copenhagen: [/Rosenborg/, /Amalienborg/],
};
const SUBJECTS = {
  OVERPASS_URL: "places",
  WIKIVOYAGE_EN_URL: "places",
  WIKIVOYAGE_ZH_URL: "places",
  WIKIDATA_URL: "places",
  OPEN_METEO_URL: "weather",
  OSRM_FOOT_URL: "travel",
  FRANKFURTER_URL: "rates",
};

function worldIn(folder: string) {
  const json = (...path: string[]) => JSON.parse(readFileSync(join(folder, ...path), "utf8"));
  const extracts = [
    json("osm", "helsinki.overpass.json"),
    json("osm", "monaco.overpass.json"),
    json("replies", "overpass", "rhodes.json"),
  ];
  const [rhodes] = json("replies", "mediawiki", "wikivoyage-rhodes.json").calls[1].response.query.pages;
  const pages = { [rhodes.title]: rhodes.revisions[0].slots.main.content };
  return { today: TODAY, elements: extracts.flatMap(({ elements }) => elements), pages };
}

async function withCaravan(world, work) {
  const standIn = await startStandIn(openData(world));
  const data = mkdtempSync(join(tmpdir(), "caravan-check-"));
  const config = parseConfig({
    ...standIn.settings,
    CARAVAN_DATA_DIR: data,
    LOG_LEVEL: "silent",
    CARAVAN_CONTACT: "me@example.org",
  });
  const teams = [];
  const start = () => {
    const surroundings = standalone({ config, clock: () => new Date(`${TODAY}T10:00Z`), demo: false });
    return teams[teams.push(createTeam({ ...surroundings, schedule: async (brief) => schedule(brief) })) - 1];
  };
  try {
    const result = await work(start, standIn);
    if (standIn.violations.length > 0) throw new Error(standIn.violations.join("; "));
    return result;
  } finally {
    await Promise.all(teams.map((team) => team.close()));
    await standIn.stop();
    rmSync(data, { recursive: true });
  }
}

async function plan(team, city: string, startDate = DATES[0]) {
  const startedMs = performance.now();
  const request = {
    destinations: [city],
    startDate,
    days: 2,
    budget: { amount: 9000, currency: "USD", per: "trip" },
  };
  const answer = await team.planTrip.run({ request }, commandLineCall());
  if (answer.status !== "ok") throw new Error(`${city}: ${answer.message.slice(0, 80)}`);
  const { plan, gaps } = answer.itinerary;
  const visited = plan.days.flatMap(({ items }) =>
    items.flatMap((item) => (item.type === "visit" ? [item.place.name] : [])),
  );
  return { visited, gaps, seconds: (performance.now() - startedMs) / 1000 };
}

async function famousSights(folder: string, world): Promise<string[]> {
  return withCaravan(world, async (start) => {
    const { config, atlas, gazetteer } = start();
    const copenhagen = gazetteer.find("Copenhagen");
    saveCity(config, atlas, copenhagen, importFile(join(folder, "osm", "copenhagen.geojson"), copenhagen));
    const team = start();
    const figures = [];
    for (const [city, famous] of Object.entries(FAMOUS)) {
      config.CARAVAN_OFFLINE = city === "Copenhagen";
      let total = 0;
      for (const date of DATES) {
        const { visited } = await plan(team, city, date);
        const seen = famous.filter((sight) => visited.some((name) => sight.test(name))).length;
        if (2 * seen < famous.length) throw new Error(`${city} from ${date} visits ${visited.join(", ")}`);
        total += seen;
      }
      figures.push(`${city} ${total} of ${famous.length * DATES.length}`);
    }
    return figures;
  });
}

async function inTrouble(world, city: string, setting: string, trouble: string): Promise<number> {
  return withCaravan(world, async (start, standIn) => {
    standIn.troubles.set(setting, trouble);
    const { gaps, seconds } = await plan(start(), city);
    const isAsked = standIn.requestsTo(setting).length > 0;
    // A starter city's guide is read behind the plan, which misses nothing without it.
    if (
      isAsked &&
      !(city === "Rome" && SUBJECTS[setting] === "places") &&
      !gaps.some(({ subject }) => subject === SUBJECTS[setting])
    )
      throw new Error(`${city} is silent on ${setting} ${trouble}`);
    return seconds;
  });
}

/** A host that never completes a connection stands for a network that drops every packet. */
async function withNoNetwork(world): Promise<number[]> {
  const silent = createServer((socket) =>
    socket
      .on("error", () => {})
      .resume()
      .unref(),
  ).listen(0, "127.0.0.1");
  await once(silent, "listening");
  return withCaravan(world, async (start, standIn) => {
    const team = start();
    for (const name of Object.keys(standIn.settings))
      team.config[name] = `https://127.0.0.1:${silent.address().port}/${name}`;
    const first = await plan(team, "Rome");
    await setTimeout(9000);
    return [first.seconds, (await plan(team, "Kyoto")).seconds];
  }).finally(() => silent.close());
}

export default async function (folder: string): Promise<string> {
  const world = worldIn(folder);
  const famous = await famousSights(folder, world);
  const [first, next] = await withNoNetwork(world);
  const runs = { fresh: [], known: [] };
  for (const [kind, started] of Object.entries(runs)) {
    for (const setting of Object.keys(SUBJECTS)) {
      for (const trouble of ["hang", "refuse", "rate-limit", "nonsense"]) {
        // Helsinki's sights are in the OpenStreetMap extract, and those of Rhodes in its Wikivoyage page.
        const city = kind === "known" ? "Rome" : setting === "OVERPASS_URL" ? "Rhodes" : "Helsinki";
        const run = inTrouble(world, city, setting, trouble);
        started.push(run);
        run.catch(() => {});
        // They mostly wait, so they may overlap.
        await Promise.race([run, setTimeout(700)]);
      }
    }
  }
  const [fresh, known] = await Promise.all(
    Object.values(runs).map(async (started) => Math.max(...(await Promise.all(started)))),
  );
  const count = runs.fresh.length + runs.known.length;
  const figures = `famous sights in ${DATES.length} 2-day plans: ${famous.join(", ")}; ${count} plans with one source in trouble all arrive and say so, the slowest after ${fresh.toFixed(1)} s for a new city and ${known.toFixed(1)} s for a known one; with no network, ${first.toFixed(1)} s and then ${next.toFixed(1)} s`;
  if (fresh > 15) throw new Error(figures);
  return figures;
}
