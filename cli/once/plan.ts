import { questionAbout } from "../../adapters/skills/sentences.ts";
import { destinationWords } from "../../src/features/plan/wording.ts";
import { stated, without } from "../../src/fields.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { budgetCard } from "../../src/render/cards/budget-card.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { summaryCard } from "../../src/render/cards/summary-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { Call } from "../../src/specialists/contract.ts";
import type { PlanAnswer } from "../../src/specialists/plan-trip.ts";
import { type Language, nameIn } from "../../src/trip/language.ts";
import { itineraryJson } from "../../src/trip/plan-json.ts";
import { Request } from "../../src/trip/request.ts";
import { IsoDate } from "../../src/trip/time.ts";
import type { Trip } from "../../src/trip/trip.ts";
import type { Reading } from "../../src/understand/reading.ts";
import { itineraryWords } from "../../src/wording/itinerary.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { runBatch } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { standalone } from "../wiring/standalone.ts";
import { createTeam, type Team } from "../wiring/team.ts";
import { commandLineCall } from "./call.ts";
import { localToday, readLine } from "./parse.ts";
import { tuneForShortRun } from "./short-run.ts";

export interface PlanOptions {
  json?: boolean;
  out?: string;
  batch?: string;
}

/** With the routes that fit a region, of which the first was planned, and what of the request was left out. */
type Answer = PlanAnswer & { routes?: string[]; caveats?: string[] };

/** Nobody is there to choose among a region's routes or bases, so the best is taken. One with no data then says so. */
async function routed(reading: Reading, team: Team, language: Language) {
  const region = reading.region && !reading.destinations ? team.gazetteer.region(reading.region) : undefined;
  if (!region || reading.choices || reading.asks !== "destination") return undefined;
  const { waysThrough } = await import("../../src/features/plan/regions.ts");
  const known = { ...team, isOffline: () => team.config.CARAVAN_OFFLINE };
  const { details, routes, bases, caveats } = await waysThrough(known, reading, region, language);
  if (routes[0])
    return { request: { ...details, ...routes[0].request }, routes: routes.map(({ text }) => text), caveats };
  const [base = region.bases[0]] = bases;
  if (!base) return undefined;
  const taken = itineraryWords[language].labelled(destinationWords[language].baseTaken, nameIn(base, language));
  return { request: { ...details, destinations: [base.name] }, caveats: [...caveats, taken] };
}

/** A city with no data is left out, and named, as long as another is left. */
async function planKnownPart(request: Request, today: string, team: Team, call: Call): Promise<Answer> {
  const answer = await team.planTrip.run({ request, today }, call);
  if (answer.status !== "no_data" || answer.pending) return answer;
  const lost = team.gazetteer.find(answer.city);
  const destinations = request.destinations?.filter((name) => name !== answer.city) ?? [];
  if (destinations.length === 0 || destinations.length === request.destinations?.length) return answer;
  const rest = await planKnownPart({ ...without(request, "cityDays"), destinations }, today, team, call);
  const caveat = destinationWords[call.language].noDataOn(lost ? nameIn(lost, call.language) : answer.city);
  return rest.status === "ok" ? { ...rest, caveats: [caveat, ...(rest.caveats ?? [])] } : answer;
}

async function answerLine(line: Record<string, unknown>, team: Team, context: CliContext): Promise<Answer> {
  const today = IsoDate.parse(line.today ?? localToday(context));
  if (!("text" in line))
    return team.planTrip.run({ request: Request.parse(line), today, strict: true }, commandLineCall());

  const reading = await readLine(line, team, context);
  const call = commandLineCall(languageOf(String(line.text)));
  const tour = await routed(reading, team, call.language);
  if (reading.asks && !tour) return questionAbout(reading.asks, reading.choices, call.language);
  const request = Request.parse({ startDate: reading.holiday, ...(tour?.request ?? reading) });
  const answer = await planKnownPart(request, today, team, call);
  if (answer.status === "ok") answer.itinerary.unmatched.push(...(reading.unread ?? []));
  const caveats = answer.status === "ok" ? [...(tour?.caveats ?? []), ...(answer.caveats ?? [])] : [];
  return { ...answer, routes: tour?.routes, ...stated({ caveats }) };
}

const asJson = (answer: Answer): object =>
  answer.status === "ok"
    ? { ...itineraryJson(answer.itinerary), routes: answer.routes, caveats: answer.caveats }
    : answer;

function routeLines(routes: string[], language: Language): string {
  const { routeTaken, otherRoute } = destinationWords[language];
  return routes
    .map((route, at) => `${itineraryWords[language].labelled(at === 0 ? routeTaken : otherRoute, route)}\n`)
    .join("");
}

function asText(trip: Trip): string {
  const days = trip.plan.days.map((_, index) => dayCard(trip, index, trip.language, []));
  return [summaryCard(trip, trip.language, []), ...days, budgetCard(trip, trip.language)]
    .map((card) => plainText(card))
    .join("\n\n");
}

async function planOne(text: string, options: PlanOptions, team: Team, context: CliContext): Promise<void> {
  const answer = await answerLine({ text }, team, context);
  if (options.json) console.log(JSON.stringify(asJson(answer), null, 2));
  if (answer.status !== "ok") {
    if (!options.json) console.log(answer.message);
    process.exitCode = 1;
    return;
  }
  const trip = {
    ...answer.itinerary,
    id: "cli",
    version: 1,
    owner: "terminal:operator",
    language: languageOf(text) ?? "en",
  };
  if (!options.json && answer.caveats) console.log(`${answer.caveats.join("\n")}\n`);
  if (!options.json && answer.routes) console.log(routeLines(answer.routes, trip.language));
  if (!options.json) console.log(asText(trip));
  if (!options.out) return;
  const { writeFiles } = await import("../../src/render/write-files.ts");
  const { guideChapters } = await import("../../src/features/guide/chapters.ts");
  const chapters = await guideChapters(team.guide)(trip, commandLineCall(trip.language));
  console.error((await writeFiles(options.out, trip, chapters, team)).join("\n"));
}

export async function planOnce(text: string, options: PlanOptions, context: CliContext): Promise<void> {
  tuneForShortRun();
  const team = createTeam({ ...standalone(context), schedule: (brief) => schedule(brief) });
  if (options.batch) await runBatch(options.batch, async (line) => asJson(await answerLine(line, team, context)));
  else await planOne(text, options, team, context);
  await team.close();
}
