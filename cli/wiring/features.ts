import { languageOfLocale } from "../../adapters/notices.ts";
import { guideChapters } from "../../src/conversation/guide/chapters.ts";
import { ticketFeatures } from "../../src/conversation/tickets/features.ts";
import { languageOf } from "../../src/language/language-of.ts";
import type { schedule } from "../../src/planner/schedule.ts";
import type { Product, Runtime } from "../runtime/runtime.ts";
import { wireChanges } from "./changes.ts";
import { createCore } from "./core.ts";
import { wireEvents } from "./events.ts";
import { wireExports } from "./exports.ts";
import { wireGroup } from "./group.ts";
import { guideFeatures } from "./guide.ts";
import { wireModel } from "./model.ts";
import { servedBy, wireProtocols } from "./protocols.ts";
import { wireTalk } from "./talk.ts";
import { wireTickets } from "./tickets.ts";
import { wireWeb } from "./web.ts";

const PLANNER = "src/planner/schedule";

/** Everything that Caravan does in a chat. Earlier features get first refusal on a message, and first place on the card. */
export function wireFeatures(runtime: Runtime): Product {
  const { config, clock, log, cache, limiter, checkpointer, redis, pool } = runtime;
  const scheduleInThread = pool.offload<typeof schedule>(PLANNER, "schedule");
  if (runtime.roles.includes("worker"))
    pool.warm(PLANNER).catch((err) => log.debug({ err }, "The planner did not load"));
  const core = createCore({
    config,
    clock,
    log,
    cache,
    limiter,
    checkpointer,
    redis,
    schedule: (brief) => scheduleInThread(brief),
  });
  runtime.onStop(core.close);
  const { guide } = core;
  const chapters = guideChapters(guide);
  const ticketing = wireTickets(core, runtime);
  return {
    layer: wireTalk(core, runtime, (talk) => [
      ...wireGroup(core, runtime, talk),
      ...wireWeb(core, runtime, talk, { photos: guide.photos, chapters }),
      wireChanges(core, talk),
      ...guideFeatures(core, runtime, talk, guide),
      wireExports(core, runtime, talk, chapters),
      ...ticketFeatures(talk, ticketing),
      wireEvents(core, talk, ticketing.tickets),
      wireProtocols(core, runtime, servedBy(core, guide, ticketing)),
      ...wireModel(core, runtime, talk, [...Object.values(guide), ticketing.tickets]),
    ]),
    suggestCities: (typed, locale) =>
      core.gazetteer.suggest(typed, languageOf(typed) === "zh" ? "zh" : languageOfLocale(locale)),
  };
}
