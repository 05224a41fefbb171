import { textCard } from "../../chat/card.ts";
import { requestIn, without } from "../../conversation/continue-reading.ts";
import type { Desk } from "../../conversation/desk.ts";
import { dialogueOf } from "../../conversation/dialogue.ts";
import { errandsIn } from "../../conversation/dispatch.ts";
import type { Message } from "../../conversation/feature.ts";
import { isAQuestion, namesAPlace } from "../../conversation/fragments.ts";
import { readMessage } from "../../conversation/read-message.ts";
import type { Turn } from "../../conversation/turn.ts";
import { formatList } from "../../wording/format.ts";
import { personalWords } from "../../wording/personal.ts";
import { currentEntry, currentTrip } from "../trips/store.ts";
import { type Fact, factsIn, isAmong, KEY_OF_FACT, phraseOf } from "./facts.ts";
import { changeMemory, memoryOf, remember } from "./memory.ts";

const ASKS_TO_REMEMBER = /^\s*(?:please )?(?:remember|note)\b|\bfrom now on\b|记住|记一下|以后都/i;
const SAYS_HOME = /\b(?:live|based) in\b|\bmy home\b|我们?家?住在?|我家在|常住/i;
const SPEAKS_OF_SELF = /\b(?:i|we)\b|我/i;
/** About this trip or its company, and so not about the traveller. */
const SAYS_NOT_ALWAYS =
  /\b(?:this time|this trip|for once|today|tonight|my (?:mum|mom|mother|dad|father|friend|colleague|grand\w+)|one of us)\b|这次|这趟|今天|朋友|同事|我[妈爸]|父母/i;
/** Each captures what no longer holds. */
const RETRACTIONS = [
  /^(?:i'?m|i am|we'?re|we are|i|we) (?:not|don'?t|no longer) (.{1,80}?) any ?more\W*$/i,
  /^(?:i'?m|i am|we'?re|we are|i|we) no longer (.{1,80})$/i,
  /^(?:actually,? )?(?:(?:i'?m|i am) )?not ((?:an? )?(?:vegetarian|vegan))(?:\W*$|,)/i,
  /^(?:please )?forget (?:that |about )?(.{1,80})$/i,
  /^我们?(?:现在|已经)?不再?(.{1,20})了[。!！]?$/,
];

/** Children come on some trips and not on others. */
export const factsToldIn = ({ reading }: Message): Fact[] =>
  factsIn(reading).filter(({ kind, value }) => !(kind === "like" && value === "kids"));

/** Learns from a request, or from what the user says of themselves. In a group, people speak for each other. */
export async function learnFrom(turn: Turn, message: Message): Promise<void> {
  const { text, reading } = message;
  const errands = errandsIn(reading);
  if (turn.conversation.isGroup || errands.some((errand) => errand !== "plan")) return;
  if (reading.day !== undefined || SAYS_NOT_ALWAYS.test(text)) return;
  // "Drop the museum" is about one stop.
  const isAboutTrip = errands.length === 0 && (await currentEntry(turn)) !== undefined;
  if (isAboutTrip && (isAQuestion(text) || !SPEAKS_OF_SELF.test(text))) return;
  await remember(turn, factsToldIn(message));
}

async function retracted(desk: Desk, turn: Turn, text: string): Promise<Fact[]> {
  const [, untrue] = RETRACTIONS.map((pattern) => pattern.exec(text.trim())).find(Boolean) ?? [];
  if (!untrue) return [];
  const named = factsIn((await readMessage(desk, turn, untrue)).reading);
  const { facts } = await memoryOf(turn);
  const dropped = facts.filter(({ fact }) => isAmong(named, fact));
  if (dropped.length > 0) await changeMemory(turn, { facts: facts.filter((one) => !dropped.includes(one)) });
  return dropped.map(({ fact }) => fact);
}

async function noted(turn: Turn, message: Message): Promise<Fact[]> {
  const { text, reading } = message;
  const rest = without(requestIn(reading), ...Object.values(KEY_OF_FACT), "freeWishes");
  if (Object.keys(rest).length > 0 || namesAPlace(reading) || errandsIn(reading).length > 0) return [];
  if (isAQuestion(text) || SAYS_NOT_ALWAYS.test(text)) return [];
  const { topic } = await dialogueOf(turn);
  const mayBeAWish = topic?.intents.includes("plan") || (await currentEntry(turn));
  const isOfSelf = SPEAKS_OF_SELF.test(text) && !mayBeAWish;
  const facts = isOfSelf || ASKS_TO_REMEMBER.test(text) || SAYS_HOME.test(text) ? factsToldIn(message) : [];
  await remember(turn, facts);
  return facts;
}

/** Answers a message that only tells of the traveller, or takes something back, and says whether this was one. */
export async function takesAsNote(desk: Desk, turn: Turn, message: Message): Promise<boolean> {
  if (turn.conversation.isGroup) return false;
  const dropped = await retracted(desk, turn, message.text);
  const facts = dropped.length > 0 ? dropped : await noted(turn, message);
  if (facts.length === 0) return false;
  const phrases = facts.map((fact) => phraseOf(desk, fact, turn.language));
  const say = personalWords[turn.language][dropped.length > 0 ? "unlearned" : "noted"];
  turn.reply(textCard(say(formatList(phrases, turn.language))));
  // What no longer holds is also a change to a trip that was planned for it.
  const planned = dropped.length > 0 ? factsIn((await currentTrip(turn))?.asked ?? {}) : [];
  return !dropped.some((fact) => isAmong(planned, fact));
}
