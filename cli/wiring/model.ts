import { createCompanion } from "../../agents/companion.ts";
import { createCurator } from "../../agents/curator.ts";
import { createCardAllowance } from "../../agents/model/before-card.ts";
import { createPlaceFinder } from "../../agents/place-finder.ts";
import { createReader } from "../../agents/reader.ts";
import { createStoryteller } from "../../agents/story.ts";
import type { Feature, Message } from "../../src/conversation/feature.ts";
import { createOpenQuestions } from "../../src/conversation/model/companion.ts";
import { createStory } from "../../src/conversation/model/story.ts";
import type { Talk } from "../../src/conversation/talk.ts";
import type { Call, Specialist } from "../../src/specialists/contract.ts";
import type { Runtime } from "../runtime/runtime.ts";
import type { Base } from "./base.ts";

const teamOf = (base: Base) => ({ ...base, allowances: createCardAllowance(base.cache) });

/** The planning graph's steps that ask a model. */
export function wirePlanningAgents(base: Base) {
  const team = teamOf(base);
  return { curate: createCurator(team), findMorePlaces: createPlaceFinder(team) };
}

/** The rules' reading, with what a model adds if there is one. */
export const readOn = (base: Base, message: Message, call: Call) => createReader(teamOf(base)).run(message, call);

/** The companion may call any of `readOnly` as a tool, the first ones if not all fit its prompt. */
export function wireModel(base: Base, runtime: Runtime, talk: Talk, readOnly: Specialist[]): Feature[] {
  const { model } = base;
  const reader = createReader(teamOf(base));
  if (runtime.roles.includes("worker")) runtime.announce(model.describe());
  return [
    { reader: () => (model.isReady() ? reader : undefined) },
    createStory(talk, createStoryteller(base), model.isReady),
    createOpenQuestions(talk, createCompanion(model, readOnly), model.isReady),
  ];
}
