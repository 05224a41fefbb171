import { z } from "zod";
import { textCard } from "../chat/card.ts";
import { learnFrom, takesAsNote } from "../features/personal/learning.ts";
import { withWaitingChanges } from "../features/planning/work.ts";
import { currentEntry, currentTrip } from "../features/trips/store.ts";
import { Intent, Reading } from "../understand/reading.ts";
import { conversationWords } from "../wording/conversation.ts";
import { act } from "./act.ts";
import { continued, saysSomething } from "./continue-reading.ts";
import { cityAt, type Desk, handlerOf, someFeature } from "./desk.ts";
import { dialogueOf, noteDialogue, noteMessage } from "./dialogue.ts";
import { dispatch, errandsIn } from "./dispatch.ts";
import type { Message, SharedLocation } from "./feature.ts";
import { continuation } from "./fragments.ts";
import { takeTyped, withdrawOffer } from "./offers.ts";
import { QUESTION } from "./questions.ts";
import { readMessage } from "./read-message.ts";
import { isAcknowledgement, spokenCommand } from "./spoken-commands.ts";
import type { Talk } from "./talk.ts";
import { type Turn, task } from "./turn.ts";

/** "Drop the second one" does not choose it. */
const CHOOSES_NOTHING = /\b(?:drop|remove|skip|delete|move|not|don'?t|before|after|one first)\b|[删挪不别]|去掉|换掉/i;

/** A doubt in the text stands unless an option settles it. */
function overridden(reading: Reading, options: Partial<Reading>): Reading {
  const settled = { destination: options.destinations, origin: options.origin, startDate: options.startDate };
  const { asks, choices } = reading;
  return continued(reading, asks && !settled[asks] && !options.asks ? { ...options, asks, choices } : options);
}

async function runsAsCommand({ features }: Desk, turn: Turn, text: string): Promise<boolean> {
  const commands = features.flatMap((feature) => feature.commands ?? []);
  const spoken = spokenCommand(text, commands);
  const command = commands.find(({ name }) => name === spoken?.name);
  // A sentence is answered in front of the group.
  if (!spoken || !command || (command.response === "private" && turn.conversation.isGroup)) return false;
  const { id, conversation, user } = turn;
  await command.handle(turn, { type: "command", id, conversation, user, ...spoken, options: {} });
  return true;
}

async function takesAsAnswer(desk: Desk, turn: Turn, { text, reading }: Message): Promise<boolean> {
  const { awaiting, offer } = await dialogueOf(turn);
  const errands = errandsIn(reading);
  const picks =
    errands.every((errand) => errand === "plan") && !reading.day && !reading.startDate && !CHOOSES_NOTHING.test(text);
  if (offer && (await takeTyped(desk, turn, offer, text, picks ? reading.ordinal : undefined))) return true;
  await noteDialogue(turn, { awaiting: undefined, offer: undefined });
  const taken = awaiting && (await handlerOf(desk, "answers", awaiting.name)?.(turn, text, awaiting.context));
  if (taken) await withdrawOffer(turn, offer);
  else if (errands.length === 0 && !saysSomething(reading) && awaiting?.name === QUESTION) {
    // A stray remark leaves the question open.
    await noteDialogue(turn, { awaiting, offer });
  }
  return taken ?? false;
}

async function isClaimedOrContinues(desk: Desk, turn: Turn, message: Message): Promise<boolean> {
  const trip = await currentTrip(turn);
  const { topic } = await dialogueOf(turn);
  const reading = continuation(message, topic, trip !== undefined);
  // An afterthought belongs to the request that is still open, not to the trip before it.
  if (trip && !(reading && topic?.intents.includes("plan"))) {
    const latest = await withWaitingChanges(turn, trip);
    if (await someFeature(desk, (feature) => feature.claim?.(turn, message, latest))) return true;
  }
  if (reading) await dispatch(desk, turn, reading);
  return reading !== undefined;
}

async function isLocated(desk: Desk, turn: Turn, location: SharedLocation): Promise<boolean> {
  const trip = await currentTrip(turn);
  const latest = trip && (await withWaitingChanges(turn, trip));
  return latest !== undefined && someFeature(desk, (feature) => feature.locate?.(turn, location, latest));
}

/** The way of a sentence: a command, an answer, a note, a feature's claim, a fragment, and last a new request. */
export function createHearing(desk: Desk) {
  const reader = () => desk.features.map((feature) => feature.reader?.()).find(Boolean);
  const serve = (turn: Turn, message: Message, intent?: Intent) =>
    intent ? dispatch(desk, turn, { ...message.reading, intents: [intent] }) : act(desk, turn, message);

  const reread = task({
    name: "reread",
    input: z.object({ text: z.string(), today: z.string(), reading: Reading, intent: Intent.optional() }),
    output: Reading,
    async run({ intent: _, ...message }, call) {
      // The rules' reading still serves, so a reader that fails is not worth waiting for again.
      const better = reader()?.run(message, { ...call, progress() {} });
      return (await better?.catch(() => undefined)) ?? message.reading;
    },
    done: (turn, reading, { intent, ...message }) => serve(turn, { ...message, reading }, intent),
    failed: (turn, { intent, ...message }) => serve(turn, message, intent),
  });

  async function readOnAndServe(turn: Turn, message: Message, intent?: Intent): Promise<void> {
    const { text, reading } = message;
    // With a trip open, what the rules can make nothing of is more likely a question for the companion.
    const isOpaque = text.trim() !== "" && reading.intents.includes("out_of_scope") && !isAcknowledgement(text);
    const needsReader = reading.unread?.length || (isOpaque && (intent || !(await currentEntry(turn))));
    if (needsReader && reader()) turn.start(reread, { ...message, intent });
    else await serve(turn, message, intent);
  }

  async function hearMessage(turn: Turn, text: string): Promise<void> {
    if (await runsAsCommand(desk, turn, text)) return;
    const message = await readMessage(desk, turn, text);
    const { awaiting } = await dialogueOf(turn);
    const isAnswer = await takesAsAnswer(desk, turn, message);
    // What another feature asked for, such as a private limit, is for that feature alone.
    if (isAnswer && awaiting?.name !== QUESTION) return;
    await noteMessage(turn, text);
    if (isAnswer) return learnFrom(turn, message);
    if (await someFeature(desk, (feature) => feature.overhear?.(turn, message))) return;
    if (await takesAsNote(desk, turn, message)) return;
    await learnFrom(turn, message);
    if (!(await isClaimedOrContinues(desk, turn, message))) await readOnAndServe(turn, message);
  }

  async function hearWordless(turn: Turn, location: SharedLocation | undefined): Promise<void> {
    const isAsked = (await dialogueOf(turn)).awaiting?.name === QUESTION;
    if (location && !isAsked && (await isLocated(desk, turn, location))) return;
    const city = location && cityAt(desk, location);
    const words = conversationWords[turn.language];
    await (city ? hearMessage(turn, city) : turn.reply(textCard(words.onlyText, words.tryThis)));
  }

  const hear: Talk["hear"] = async (turn, text, intent, options = {}) => {
    const read = await readMessage(desk, turn, text);
    const message = { ...read, reading: overridden(read.reading, options) };
    await noteMessage(turn, text);
    if (intent === "plan") await learnFrom(turn, { ...message, reading: { ...message.reading, intents: [intent] } });
    await readOnAndServe(turn, message, intent);
  };

  return { hear, hearMessage, hearWordless, reread };
}
