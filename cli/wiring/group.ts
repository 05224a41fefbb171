import type { Feature } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { groupFeatures } from "../../src/features/group/features.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Team } from "./team.ts";
import { wireJourneys } from "./tickets.ts";

export function wireGroup(team: Team, { config, messengers, redis }: Runtime, talk: Talk): Feature[] {
  return groupFeatures({
    talk,
    gazetteer: team.gazetteer,
    sources: team.sources,
    journeys: wireJourneys(team, redis),
    messengers,
    isOffline: () => config.CARAVAN_OFFLINE,
  });
}
