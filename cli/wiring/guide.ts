import { createGuide } from "../../agents/guide/guide.ts";
import { annotate } from "../../agents/guide/notes/digest.ts";
import { createUpkeep } from "../../agents/guide/upkeep.ts";
import type { PlanningTeam } from "../../agents/planning/team.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import { createDayPhotos } from "../../src/conversation/guide/day-photos.ts";
import { createGuideFeature } from "../../src/conversation/guide/feature.ts";
import { createFreshForecast } from "../../src/conversation/guide/fresh-forecast.ts";
import { createStopNotes } from "../../src/conversation/guide/stop-notes.ts";
import { createReminders } from "../../src/conversation/reminders/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Guide } from "../../src/specialists/guide-set.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Base } from "./base.ts";
import { remoteAgents } from "./remote.ts";

const REFRESH_EVERY_MS = 6 * 3_600_000;

/** The specialists of the travel guide, which need no Redis. */
export function wireGuide(base: Base): Guide {
  const own = createGuide(base);
  return { ...own, weather: remoteAgents(base).weather ?? own.weather };
}

/** What travellers' notes add to the places of a plan. */
export const wireNotes =
  (base: Base): NonNullable<PlanningTeam["annotate"]> =>
  (...given) =>
    annotate(base, ...given);

export function guideFeatures(base: Base, runtime: Runtime, talk: Talk, guide: Guide): Feature[] {
  const upkeep = createUpkeep(base);
  runtime.repeat({ name: "forecasts", everyMs: REFRESH_EVERY_MS, run: upkeep.refreshForecasts });
  return [
    createGuideFeature(talk, guide),
    createReminders(guide.weather),
    createStopNotes(talk, upkeep),
    createDayPhotos(guide, upkeep),
    createFreshForecast(talk, guide, upkeep),
  ];
}
