import type { Feature } from "../../src/conversation/feature.ts";
import { groupFeatures } from "../../src/conversation/group/features.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Core } from "./core.ts";
import { wireJourneys } from "./tickets.ts";

export function wireGroup(core: Core, { config, messengers, redis }: Runtime, talk: Talk): Feature[] {
  return groupFeatures({
    talk,
    gazetteer: core.gazetteer,
    sources: core.sources,
    journeys: wireJourneys(core, redis),
    messengers,
    isOffline: () => config.CARAVAN_OFFLINE,
  });
}
