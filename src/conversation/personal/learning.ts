import { textCard } from "../../chat/card.ts";
import { formatList } from "../../language/format.ts";
import type { Intent, Reading } from "../../language/reading.ts";
import { personalWords } from "../../language/wording/personal.ts";
import { requestIn, without } from "../continue-reading.ts";
import type { Desk } from "../desk.ts";
import { dialogueOf } from "../dialogue.ts";
import { errandsIn } from "../dispatch.ts";
import type { Message } from "../feature.ts";
import { currentTrip } from "../trips/store.ts";
import type { Turn } from "../turn.ts";
import { type Fact, factsIn, KEY_OF_FACT, phraseOf } from "./facts.ts";
import { remember } from "./memory.ts";

const ASKS_TO_REMEMBER = /^\s*(?:please )?(?:remember|note)\b|\bfrom now on\b|记住|记一下|以后都/i;
const SAYS_HOME =
  /\b(?:i|we) live in\b|\b(?:i'?m|i am) based in\b|\bmy home(?: city| town)? is\b|我(?:们)?(?:家)?住在|我家在|常住/i;
/** About this trip or its company, and so not about the traveller. */
const SAYS_NOT_ALWAYS =
  /\b(?:this time|this trip|for once|my (?:mum|mom|mother|dad|father|friend|colleague|grand\w+)|one of us)\b|这次|这趟|朋友|同事|我[妈爸]|父母/i;

/** Children come on some trips and not on others. */
const lastingFacts = (reading: Reading): Fact[] =>
  factsIn(reading).filter(({ kind, value }) => !(kind === "like" && value === "kids"));

export function factsToldIn({ text, reading }: Message): Fact[] {
  const origin = reading.origin ?? (SAYS_HOME.test(text) ? reading.destinations?.[0] : undefined);
  return lastingFacts({ ...reading, origin });
}

/** Learns from a message. True means that it only told of the traveller, and has been answered. */
export async function learnFrom(desk: Desk, turn: Turn, message: Message, intent?: Intent): Promise<boolean> {
  const { text, reading } = message;
  const errands = intent ? [intent] : errandsIn(reading);
  // In a group, people speak for each other.
  if (turn.conversation.isGroup || errands.some((errand) => errand !== "plan")) return false;
  if (reading.day !== undefined || SAYS_NOT_ALWAYS.test(text)) return false;
  const facts = factsToldIn(message);
  await remember(turn, facts);

  const tellsHome = SAYS_HOME.test(text) && !reading.origin;
  const rest = without(
    requestIn(reading),
    ...Object.values(KEY_OF_FACT),
    "freeWishes",
    ...(tellsHome ? (["destinations"] as const) : []),
  );
  if (intent || facts.length === 0 || Object.keys(rest).length > 0 || reading.seeking || reading.region) return false;
  const { topic, awaiting } = await dialogueOf(turn);
  const isExplicit = ASKS_TO_REMEMBER.test(text) || (SAYS_HOME.test(text) && !awaiting);
  if (!isExplicit && (errands.length > 0 || awaiting || topic || (await currentTrip(turn)))) return false;
  const phrases = facts.map((fact) => phraseOf(desk, fact, turn.language));
  turn.reply(textCard(personalWords[turn.language].noted(formatList(phrases, turn.language))));
  return true;
}
