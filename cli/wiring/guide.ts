import { createGuide } from "../../agents/guide/guide.ts";
import { annotate } from "../../agents/guide/notes/digest.ts";
import { createUpkeep } from "../../agents/guide/upkeep.ts";
import type { PlanningTeam } from "../../agents/planning/team.ts";
import type { Feature } from "../../src/conversation/feature.ts";
import { createDayPhotos } from "../../src/features/guide/day-photos.ts";
import { createGuideFeature } from "../../src/features/guide/feature.ts";
import { createFreshForecast } from "../../src/features/guide/fresh-forecast.ts";
import { createStopNotes } from "../../src/features/guide/stop-notes.ts";
import type { HearCommand } from "../../src/features/hearing/hearing.ts";
import { createReminders } from "../../src/features/reminders/feature.ts";
import type { Trips } from "../../src/features/trips/card.ts";
import type { Guide } from "../../src/specialists/guide-set.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { remoteAgents } from "./remote.ts";
import type { Services } from "./services.ts";
import type { Team } from "./team.ts";

const REFRESH_EVERY_MS = 6 * 3_600_000;

/** The specialists of the travel guide, which need no Redis. */
export function wireGuide(services: Services): Guide {
  const own = createGuide(services);
  return { ...own, weather: remoteAgents(services).weather ?? own.weather };
}

/** What travellers' notes add to the places of a plan. */
export const wireNotes =
  (services: Services): NonNullable<PlanningTeam["annotate"]> =>
  (...given) =>
    annotate(services, ...given);

export function guideFeatures(team: Team, runtime: Runtime, trips: Trips, hearCommand: HearCommand): Feature[] {
  const { guide, gazetteer } = team;
  const upkeep = createUpkeep(team);
  runtime.repeat({ name: "forecasts", everyMs: REFRESH_EVERY_MS, run: upkeep.refreshForecasts });
  return [
    createGuideFeature(guide, trips, gazetteer, hearCommand),
    createReminders(trips, guide.weather),
    createStopNotes(trips, upkeep),
    createDayPhotos(trips, guide, upkeep),
    createFreshForecast(trips, guide, upkeep),
  ];
}
