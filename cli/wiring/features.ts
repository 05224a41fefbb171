import { languageOfLocale } from "../../adapters/notices.ts";
import { guideChapters } from "../../src/features/guide/chapters.ts";
import { ticketFeatures } from "../../src/features/tickets/features.ts";
import type { schedule } from "../../src/planner/schedule.ts";
import { languageOf } from "../../src/wording/language-of.ts";
import type { Product, Runtime } from "../runtime/runtime.ts";
import { wireChanges } from "./changes.ts";
import { wireEvents } from "./events.ts";
import { wireExports } from "./exports.ts";
import { wireGroup } from "./group.ts";
import { guideFeatures } from "./guide.ts";
import { wireModel } from "./model.ts";
import { servedBy, wireProtocols } from "./protocols.ts";
import { runResearch } from "./research.ts";
import { wireTalk } from "./talk.ts";
import { createTeam } from "./team.ts";
import { wireTickets } from "./tickets.ts";
import { wireWeb } from "./web.ts";

const PLANNER = "src/planner/schedule";

/** Everything that Caravan does in a chat. Earlier features get first refusal on a message, and first place on the card. */
export function wireFeatures(runtime: Runtime): Product {
  const { config, clock, log, cache, limiter, checkpointer, redis, pool } = runtime;
  const scheduleInThread = pool.offload<typeof schedule>(PLANNER, "schedule");
  if (runtime.roles.includes("worker"))
    pool.warm(PLANNER).catch((err) => log.debug({ err }, "The planner did not load"));
  const team = createTeam({
    config,
    clock,
    log,
    cache,
    limiter,
    checkpointer,
    redis,
    startResearch: runtime.startResearch,
    schedule: (brief) => scheduleInThread(brief),
  });
  runtime.onStop(team.close);
  runtime.onResearch((order, signal) => runResearch(team, order, signal));
  const { guide } = team;
  const chapters = guideChapters(guide);
  const ticketing = wireTickets(team, runtime);
  return {
    layer: wireTalk(team, runtime, (talk) => [
      ...wireGroup(team, runtime, talk),
      ...wireWeb(team, runtime, talk, { photos: guide.photos, chapters }),
      wireChanges(team, talk),
      ...guideFeatures(team, runtime, talk, guide),
      wireExports(team, runtime, talk, chapters),
      ...ticketFeatures(talk, ticketing),
      wireEvents(team, talk, ticketing.tickets),
      wireProtocols(team, runtime, servedBy(team, guide, ticketing)),
      ...wireModel(team, runtime, talk, [...Object.values(guide), ticketing.tickets]),
    ]),
    suggestCities: (typed, locale) =>
      team.gazetteer.suggest(typed, languageOf(typed) === "zh" ? "zh" : languageOfLocale(locale)),
  };
}
