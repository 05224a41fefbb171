import { join } from "node:path";
import { schedule } from "../src/planner/schedule.ts";
import type { Brief, Outcome } from "../src/trip/brief.ts";
import { verify } from "../src/trip/verify/verify.ts";
import { atlasBriefs } from "../test/planner/atlas-briefs.ts";
import { processorMs } from "./processor-time.ts";

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error("usage: npm run bench:planner -- DATA_FOLDER");
  process.exit(2);
}
const { briefFor, cities } = atlasBriefs(join(folder, "chinatravel", "atlas"));
const RUNS = 7;

/** Each place ten times over, the copies up to a kilometre away. */
function tenfold(brief: Brief): Brief {
  const grown = brief.cities.map((facts) => ({
    ...facts,
    places: facts.places.flatMap((place) =>
      Array.from({ length: place.kind === "station" ? 1 : 10 }, (_, copy) => ({
        ...place,
        ...(copy > 0 && { id: `${place.id}-${copy}`, name: `${place.name} ${copy}` }),
        lat: place.lat + 0.001 * copy * Math.sin(copy),
        lon: place.lon + 0.001 * copy * Math.cos(copy),
      })),
    ),
  }));
  return { ...brief, cities: grown };
}

function medianMs(brief: Brief, status: Outcome["status"]): number {
  const times = Array.from({ length: RUNS }, () => {
    const started = processorMs();
    const outcome = schedule(brief);
    const spent = processorMs() - started;
    if (outcome.status !== status) throw new Error(`Expected ${status}, but it was ${outcome.status}.`);
    if (outcome.status === "ok" && verify(outcome.plan, brief).length > 0) throw new Error("The plan is not valid.");
    if (outcome.status === "infeasible" && !outcome.conflict.remedy) throw new Error("The refusal has no remedy.");
    return spent;
  });
  return Math.round(times.sort((a, b) => a - b)[Math.floor(RUNS / 2)] ?? 0);
}

const usual = briefFor({ origin: "Shanghai", destinations: ["Beijing"], days: 3 });
const week = briefFor({ destinations: ["Beijing"], days: 7 });
const planned = schedule(week);
const previous = planned.status === "ok" ? planned.plan : undefined;
const briefs = {
  changeToAWeek: { ...week, previous, request: { ...week.request, dayRules: [{ day: 3, startAt: "11:00" }] } },
  threeCities14Days: briefFor({ origin: "Shenzhen", destinations: ["Beijing", "Chengdu", "Shanghai"], days: 14 }),
  usualCity3Days: usual,
  tenfoldCity3Days: tenfold(usual),
  oneCity30Days: briefFor({ destinations: ["Beijing"], days: 30 }),
  eightCities30Days50People: briefFor({ destinations: cities.slice(0, 8), days: 30, adults: 50 }),
};
const longest = { destinations: cities.slice(0, 8), days: 30 };
const refused = {
  eightCitiesBudgetTooLow: briefFor({ ...longest, budget: { amount: 2000, per: "trip" } }),
  eightCitiesImpossibleMustSee: briefFor({
    ...longest,
    include: [{ kind: "sight", name: "故宫博物院" }],
    dayRules: [{ startAt: "17:30" }],
  }),
};
const timed = (named: Record<string, Brief>, status: Outcome["status"]) =>
  Object.entries(named).map(([name, brief]) => [name, medianMs(brief, status)]);
console.log(JSON.stringify(Object.fromEntries([...timed(briefs, "ok"), ...timed(refused, "infeasible")])));
