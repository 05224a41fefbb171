import { questionAbout } from "../../adapters/skills/sentences.ts";
import { schedule } from "../../src/planner/schedule.ts";
import { budgetCard } from "../../src/render/cards/budget-card.ts";
import { dayCard } from "../../src/render/cards/day-card.ts";
import { summaryCard } from "../../src/render/cards/summary-card.ts";
import { plainText } from "../../src/render/plain-text.ts";
import type { PlanAnswer } from "../../src/specialists/plan-trip.ts";
import { itineraryJson } from "../../src/trip/plan-json.ts";
import { Request } from "../../src/trip/request.ts";
import { IsoDate } from "../../src/trip/time.ts";
import type { Trip } from "../../src/trip/trip.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import { runBatch } from "../batch.ts";
import type { CliContext } from "../context.ts";
import { standalone } from "../wiring/standalone.ts";
import { createTeam, type Team } from "../wiring/team.ts";
import { commandLineCall } from "./call.ts";
import { localToday, readLine } from "./parse.ts";

export interface PlanOptions {
  json?: boolean;
  out?: string;
  batch?: string;
}

async function answerLine(line: Record<string, unknown>, team: Team, context: CliContext): Promise<PlanAnswer> {
  const today = IsoDate.parse(line.today ?? localToday(context));
  if (!("text" in line))
    return team.planTrip.run({ request: Request.parse(line), today, strict: true }, commandLineCall());

  const reading = await readLine(line, team, context);
  const call = commandLineCall(languageOf(String(line.text)));
  if (reading.asks) return questionAbout(reading.asks, reading.choices, call.language);
  const answer = await team.planTrip.run(
    { request: Request.parse({ startDate: reading.holiday, ...reading }), today },
    call,
  );
  if (answer.status === "ok") answer.itinerary.unmatched.push(...(reading.unread ?? []));
  return answer;
}

const asJson = (answer: PlanAnswer): object => (answer.status === "ok" ? itineraryJson(answer.itinerary) : answer);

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
  if (!options.json) console.log(asText(trip));
  if (!options.out) return;
  const { writeFiles } = await import("../../src/render/write-files.ts");
  const { guideChapters } = await import("../../src/features/guide/chapters.ts");
  const chapters = await guideChapters(team.guide)(trip, commandLineCall(trip.language));
  console.error((await writeFiles(options.out, trip, chapters, team)).join("\n"));
}

export async function planOnce(text: string, options: PlanOptions, context: CliContext): Promise<void> {
  const team = createTeam({ ...standalone(context), schedule: (brief) => schedule(brief) });
  if (options.batch) await runBatch(options.batch, async (line) => asJson(await answerLine(line, team, context)));
  else await planOne(text, options, team, context);
  await team.close();
}
