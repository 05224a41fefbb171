import { z } from "zod";
import { textCard } from "../chat/card.ts";
import { type Intent, Reading } from "../language/reading.ts";
import { conversationWords } from "../language/wording/conversation.ts";
import { continued, requestIn, saysSomething } from "./continue-reading.ts";
import { type Desk, handlerOf } from "./desk.ts";
import { dialogueOf, noteDialogue, noteMessage } from "./dialogue.ts";
import { dispatch, errandsIn } from "./dispatch.ts";
import type { Message } from "./feature.ts";
import { takeTyped, withdrawOffer } from "./offers.ts";
import { learnFrom } from "./personal/learning.ts";
import { changeByReading } from "./planning/change.ts";
import { withWaitingChanges } from "./planning/work.ts";
import { readMessage } from "./read-message.ts";
import { currentTrip } from "./trips/store.ts";
import { type Turn, task } from "./turn.ts";

/** Sentences that are a command in all but the slash. */
const SPOKEN_COMMANDS = {
  cancel: /^(?:cancel|stop|never ?mind|forget it|取消|算了|不用了|停止?)(?: that| it)?[吧了]?$/,
  undo: /^(?:undo|revert)(?: that| it| the last change)?$|^(?:撤销|撤回)(?:修改|刚才的修改)?$|^改回去$/,
  trip: /^(?:show(?: me)? )?(?:my|the|our) (?:trip|plan|itinerary)$|^(?:看看|查看|显示)?(?:我的|我们的|当前)?行程$/,
  trips: /^(?:show(?: me)? |list )?(?:my|our) trips$|^(?:所有|全部|历史)行程$/,
  memory: /^what do you (?:know|remember) about me$|^你(?:还)?记得我?(?:什么|啥)$/,
};
const CARRIES_ON = /^\s*(?:and|what about|how about)\b|呢[?？]?\s*$/i;
const ASKS_FOR_A_NEW_TRIP =
  /\b(?:plan (?:me |us )?an?|(?:another|new) (?:trip|plan|holiday))\b|新的?行程|再规划|另一[趟个]/i;

function spokenCommand(text: string): string | undefined {
  const words = text.toLowerCase().replace(/\bplease\b|[.,!?。，！？]/g, "");
  return Object.entries(SPOKEN_COMMANDS).find(([, pattern]) => pattern.test(words.trim()))?.[0];
}

const namesAPlace = ({ destinations, region, seeking, asks, choices }: Reading) =>
  Boolean(destinations || region || seeking || (asks === "destination" && choices));

/** What a fragment continues, where that is surely not the current trip. */
function topicFor({ text, reading }: Message, topic: Reading | undefined): Reading | undefined {
  const fragment = errandsIn(reading).length === 0 || reading.implied;
  if (!topic || !fragment || !saysSomething(reading)) return undefined;
  if (topic.intents.includes("plan")) return reading.day || (reading.implied && reading.days) ? undefined : topic;
  const isBareCity = reading.implied && Object.keys(requestIn(reading)).join() === "destinations";
  return CARRIES_ON.test(text) || reading.ordinal || isBareCity ? topic : undefined;
}

/** A doubt in the text stands unless an option settles it. */
function overridden(reading: Reading, options: Partial<Reading>): Reading {
  const settled = { destination: options.destinations, origin: options.origin, startDate: options.startDate };
  const { asks, choices } = reading;
  return continued(reading, asks && !settled[asks] && !options.asks ? { ...options, asks, choices } : options);
}

export function createHearing(desk: Desk) {
  const reader = () => desk.features.map((feature) => feature.reader?.()).find(Boolean);

  const reread = task({
    name: "reread",
    input: z.object({ text: z.string(), today: z.string(), reading: Reading, intent: Reading.shape.intents }),
    output: Reading,
    async run({ intent: _, ...message }, call) {
      // The rules' reading still serves, so a reader that fails is not worth waiting for again.
      const better = reader()?.run(message, { ...call, progress() {} });
      return (await better?.catch(() => undefined)) ?? message.reading;
    },
    done: (turn, reading, { intent: [intent], ...message }) => act(turn, { ...message, reading }, intent),
    failed: (turn, { intent: [intent], ...message }) => act(turn, message, intent),
  });

  async function takeAsAnswer(turn: Turn, { text, reading }: Message): Promise<boolean> {
    const { awaiting, offer } = await dialogueOf(turn);
    const ordinal = errandsIn(reading).length === 0 && reading.day === undefined ? reading.ordinal : undefined;
    if (offer && (await takeTyped(desk, turn, offer, text, ordinal))) return true;
    await noteDialogue(turn, { awaiting: undefined, offer: undefined });
    const taken = awaiting && (await handlerOf(desk, "answers", awaiting.name)?.(turn, text, awaiting.context));
    if (taken) await withdrawOffer(turn, offer);
    return taken ?? false;
  }

  async function isClaimed(turn: Turn, message: Message): Promise<boolean> {
    const trip = await currentTrip(turn);
    if (!trip) return false;
    const latest = await withWaitingChanges(turn, trip);
    for (const feature of desk.features) if (await feature.claim?.(turn, message, latest)) return true;
    return false;
  }

  async function act(turn: Turn, message: Message, intent?: Intent): Promise<void> {
    const { text, reading } = message;
    if (intent) return dispatch(desk, turn, { ...reading, intents: [intent] });
    const { topic } = await dialogueOf(turn);
    const sure = topicFor(message, topic);
    if (sure) return dispatch(desk, turn, continued(sure, reading));

    const errands = errandsIn(reading);
    const trip = await currentTrip(turn);
    const aboutPlanning = errands.every((errand) => errand === "plan") && !reading.intents.includes("out_of_scope");
    const hasWishes = Object.keys(requestIn(reading)).length > 0 || reading.asks === "startDate";
    if (errands.length === 0 && topic && (reading.destinations || reading.startDate || reading.day)) {
      if (!trip) return dispatch(desk, turn, continued(topic, reading));
    }
    if (trip && aboutPlanning && hasWishes && !namesAPlace(reading) && !ASKS_FOR_A_NEW_TRIP.test(text)) {
      if (reading.day === undefined && saysSomething(reading)) return changeByReading(desk, turn, trip, reading);
    }
    if (errands.length > 0) return dispatch(desk, turn, reading);
    if (aboutPlanning && namesAPlace(reading)) {
      const like = trip && { ...requestIn(trip.asked), intents: ["plan" as const] };
      return dispatch(desk, turn, like ? continued(like, reading) : { ...reading, intents: ["plan"] });
    }
    await chat(turn, message);
  }

  async function chat(turn: Turn, message: Message): Promise<void> {
    const { reading } = message;
    const pleasantry = reading.intents.find((intent) => intent !== "out_of_scope");
    if (pleasantry) return handlerOf(desk, "intents", pleasantry)?.(turn, reading);
    const trip = await currentTrip(turn);
    if (!trip && reading.intents.length === 0 && saysSomething(reading) && !reading.ordinal && !reading.day) {
      return dispatch(desk, turn, { ...reading, intents: ["plan"] });
    }
    for (const feature of desk.features) if (await feature.companion?.(turn, message, trip)) return;
    const words = conversationWords[turn.language];
    const offTopic = reading.intents.includes("out_of_scope");
    turn.reply(textCard(offTopic ? words.offTopic : words.notUnderstood, trip ? words.tryWithTrip : words.tryThis));
  }

  /** With an intent, the text is a command's, and so neither an answer nor a fragment. */
  async function hear(turn: Turn, text: string, intent?: Intent, options?: Partial<Reading>): Promise<void> {
    await noteMessage(turn, text);
    const name = intent ? undefined : spokenCommand(text);
    const command = desk.features.flatMap(({ commands = [] }) => commands).find((known) => known.name === name);
    if (command && (command.response === "public" || !turn.conversation.isGroup)) {
      const { id, conversation, user } = turn;
      return command.handle(turn, {
        type: "command",
        id,
        conversation,
        user,
        name: command.name,
        text: "",
        options: {},
      });
    }

    const message = await readMessage(desk, turn, text);
    if (options) message.reading = overridden(message.reading, options);
    if (await learnFrom(desk, turn, message, intent)) return;
    if (!intent) {
      if (await takeAsAnswer(turn, message)) return;
      if (!topicFor(message, (await dialogueOf(turn)).topic) && (await isClaimed(turn, message))) return;
    }
    if (message.reading.unread?.length && reader()) turn.start(reread, { ...message, intent: intent ? [intent] : [] });
    else await act(turn, message, intent);
  }

  return { hear, tasks: [reread] };
}
