import { createCompanion } from "../../agents/companion.ts";
import { createCurator } from "../../agents/curator.ts";
import { createPlaceFinder } from "../../agents/place-finder.ts";
import { createReader } from "../../agents/reader.ts";
import { createStoryteller } from "../../agents/story.ts";
import type { Feature, Message } from "../../src/conversation/feature.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import { createOpenQuestions } from "../../src/features/model/companion.ts";
import { createStory } from "../../src/features/model/story.ts";
import type { Call, Specialist } from "../../src/specialists/contract.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Services } from "./services.ts";

/** The planning graph's steps that ask a model. */
export function wirePlanningAgents(services: Services) {
  return { curate: createCurator(services), findMorePlaces: createPlaceFinder(services) };
}

/** The rules' reading, with what a model adds if there is one. */
export const readOn = (services: Services, message: Message, call: Call) => createReader(services).run(message, call);

/** The companion may call any of `readOnly` as a tool, the first ones if not all fit its prompt. */
export function wireModel(services: Services, runtime: Runtime, talk: Talk, readOnly: Specialist[]): Feature[] {
  const { model } = services;
  const reader = createReader(services);
  if (runtime.roles.includes("worker")) runtime.announce(model.describe());
  return [
    { reader: () => (model.isReady() ? reader : undefined) },
    createStory(talk, createStoryteller(services), model.isReady),
    createOpenQuestions(talk, createCompanion(model, readOnly), model.isReady),
  ];
}
