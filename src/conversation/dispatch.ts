import { textCard } from "../chat/card.ts";
import { type Intent, Reading } from "../understand/reading.ts";
import { conversationWords } from "../wording/conversation.ts";
import { tripWords } from "../wording/trips.ts";
import { type Desk, handlerOf } from "./desk.ts";
import { dialogueOf, noteDialogue } from "./dialogue.ts";
import { askAll } from "./questions.ts";
import type { Turn } from "./turn.ts";

const SMALL_TALK: Intent[] = ["greeting", "thanks", "help", "out_of_scope"];

/** The intents that ask for work to be done. */
export const errandsIn = ({ intents }: Reading): Intent[] =>
  [...new Set(intents)].filter((intent) => !SMALL_TALK.includes(intent));

/** Hands a complete reading to the handler of each of its errands, after settling any doubt that they share. */
export async function dispatch(desk: Desk, turn: Turn, reading: Reading): Promise<void> {
  if (!Reading.safeParse(reading).success) return turn.reply(textCard(tripWords[turn.language].tooMuch));
  const errands = errandsIn(reading);
  const served = errands.filter((intent) => handlerOf(desk, "intents", intent));
  const unserved = errands.filter((intent) => !served.includes(intent));
  const words = conversationWords[turn.language];
  if (unserved.length > 0) turn.reply(textCard(words.cannotHelpWith(unserved)));
  if (served.length === 0) return;

  const topic = { ...reading, intents: served };
  await noteDialogue(turn, { topic, city: reading.destinations?.[0] ?? (await dialogueOf(turn)).city });
  if (reading.asks && reading.choices?.length) return askAll(turn, { reading: topic }, reading.asks, reading.choices);
  for (const intent of served) {
    const intents = [intent, ...served.filter((other) => other !== intent)];
    await handlerOf(desk, "intents", intent)?.(turn, { ...reading, intents });
  }
}
