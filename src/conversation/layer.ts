import { textCard } from "../chat/card.ts";
import type { ChatEvent } from "../chat/event.ts";
import { createForgetting, forgetElsewhere } from "../features/personal/forget.ts";
import { createLending } from "../features/personal/lending.ts";
import { homeCity } from "../features/personal/memory.ts";
import { createMemoryCommand } from "../features/personal/memory-command.ts";
import { createSettingsCommand } from "../features/personal/settings-command.ts";
import { replan } from "../features/planning/change.ts";
import { createPlanning } from "../features/planning/feature.ts";
import { createPlanTask } from "../features/planning/plan-task.ts";
import { startPlan } from "../features/planning/start.ts";
import { createStopping } from "../features/planning/stop.ts";
import { organises } from "../features/trips/access.ts";
import { redraw, showDay, showTrip } from "../features/trips/card.ts";
import { createTripList } from "../features/trips/list.ts";
import { createTripViews } from "../features/trips/views.ts";
import { conversationWords } from "../wording/conversation.ts";
import { createAnswers } from "./answers.ts";
import { createBasics } from "./basics.ts";
import type { ConversationDependencies, Desk } from "./desk.ts";
import { dialogueOf, noteDialogue } from "./dialogue.ts";
import type { ConversationLayer, Feature } from "./feature.ts";
import { createHearing } from "./hear.ts";
import { createOffers } from "./offers.ts";
import { readMessage } from "./read-message.ts";
import { chooseLanguage } from "./speak.ts";
import { subjectOf } from "./subject.ts";
import type { Talk } from "./talk.ts";
import type { Turn } from "./turn.ts";

function byName<Named extends { name: string }>(all: Named[]): Map<string, Named> {
  const twice = all.find(({ name }, at) => all.findIndex((other) => other.name === name) < at);
  if (twice) throw new Error(`Two features declare "${twice.name}"`);
  return new Map(all.map((named) => [named.name, named]));
}

/** Joins the features that `featuresFor` gives to the layer's own. Where several may take a thing, the first does. */
export function createConversation(
  featuresFor: (talk: Talk) => Feature[],
  dependencies: ConversationDependencies,
): ConversationLayer {
  const desk: Desk = { ...dependencies, features: [], planTask: () => planTask };
  const planTask = createPlanTask(desk);
  const hearing = createHearing(desk);
  const talk: Talk = {
    read: (...given) => readMessage(desk, ...given),
    hear: hearing.hear,
    subjectOf: (...given) => subjectOf(desk, ...given),
    homeCity,
    startPlan: (...given) => startPlan(desk, ...given),
    replan: (...given) => replan(desk, ...given),
    organises: (...given) => organises(desk, ...given),
    showTrip: (...given) => showTrip(desk, ...given),
    showDay: (...given) => showDay(desk, ...given),
    redraw: (...given) => redraw(desk, ...given),
  };
  desk.features.push(
    createPlanning(desk, hearing.hear),
    createTripViews(desk),
    createTripList(desk),
    createStopping(desk),
    ...featuresFor(talk),
    ...[createLending, createMemoryCommand, createSettingsCommand, createForgetting].map((create) => create(desk)),
    ...[createBasics, createOffers, createAnswers].map((create) => create(desk)),
    { tasks: [planTask, hearing.reread] },
  );
  const commands = byName(desk.features.flatMap((feature) => feature.commands ?? []));
  const actions = byName(desk.features.flatMap((feature) => feature.actions ?? []));
  const tasks = byName(desk.features.flatMap((feature) => feature.tasks ?? []));

  async function handle(turn: Turn, event: ChatEvent): Promise<void> {
    // The text after /start is a link's payload, in no language.
    await chooseLanguage(desk, turn, "text" in event && !("name" in event && event.name === "start") ? event.text : "");
    const words = conversationWords[turn.language];
    switch (event.type) {
      case "message":
        return event.text.trim() && !event.location
          ? hearing.hearMessage(turn, event.text.trim())
          : hearing.hearWordless(turn, event.location);
      case "command": {
        const command = commands.get(event.name);
        if (!command) return turn.reply(textCard(words.unknownCommand(event.name.slice(0, 32))));
        if (command.groupsOnly && !turn.conversation.isGroup) return turn.reply(textCard(words.groupsOnly));
        if (command.response === "private" && turn.user.anonymous) return turn.post(textCard(words.anonymous));
        const leavesQuestionOpen = command.name === "cancel" || !(await dialogueOf(turn)).awaiting;
        if (!leavesQuestionOpen) await noteDialogue(turn, { awaiting: undefined });
        return command.handle(turn, event);
      }
      case "button": {
        const action = actions.get(event.action);
        return action ? action.handle(turn, event) : turn.whisper(textCard(words.staleButton));
      }
      case "membership":
        for (const feature of desk.features) await feature.membership?.(turn, event.change);
    }
  }

  return {
    commands: [...commands.values()],
    actions: [...actions.values()],
    tasks: [...tasks.values()],
    handle,
    forget: (turn) => forgetElsewhere(desk, turn),
  };
}
