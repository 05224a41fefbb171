import type { ConversationLayer, Feature } from "../../src/conversation/feature.ts";
import { createConversation } from "../../src/conversation/layer.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Team } from "./team.ts";

export function wireTalk(team: Team, { config }: Runtime, featuresFor: (talk: Talk) => Feature[]): ConversationLayer {
  const { gazetteer, sources, planTrip } = team;
  return createConversation(featuresFor, { gazetteer, sources, planTrip, isOffline: () => config.CARAVAN_OFFLINE });
}
