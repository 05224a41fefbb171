import { z } from "zod";
import type { Line } from "../chat/card.ts";
import { Reading } from "../understand/reading.ts";
import { conversationWords } from "../wording/conversation.ts";
import { formatDate } from "../wording/format.ts";
import { planningWords } from "../wording/planning.ts";
import { continued, without } from "./continue-reading.ts";
import { awaitAnswer, dialogueOf, noteDialogue } from "./dialogue.ts";
import { offer, reviseOffer } from "./offers.ts";
import type { Turn } from "./turn.ts";

export const QuestionKey = z.enum(["destination", "origin", "startDate", "days", "adults", "interests", "currency"]);
export type QuestionKey = z.infer<typeof QuestionKey>;

/** A request that waits for an answer. */
export const Pending = z.object({
  reading: Reading,
  /** The reading is a change to this trip. */
  tripId: z.string().optional(),
  /** The steps that a walk through the choices has yet to take. */
  steps: z.array(QuestionKey).optional(),
});
export type Pending = z.infer<typeof Pending>;

export const Asked = Pending.extend({ key: QuestionKey, names: z.array(z.string()) });
export type Asked = z.infer<typeof Asked>;

export interface Answer {
  label: string;
  says: Partial<Reading>;
  /** Skips the rest of a walk through the choices. */
  final?: boolean;
}

export interface Question {
  key: QuestionKey;
  title?: string;
  lines: Line[];
  answers: Answer[];
  /** The buttons keep working, as suggestions should. */
  standing?: boolean;
}

/** The name under which answers, typed or pressed, come back. */
export const QUESTION = "question";

const answerChoice = (pending: Pending, { label, says, final }: Answer) => ({
  label,
  value: JSON.stringify({
    ...pending,
    reading: continued(pending.reading, says),
    steps: final ? undefined : pending.steps,
  }),
});

/** Asks with buttons, and takes a typed answer too. Either continues the pending request. */
export async function pose(turn: Turn, pending: Pending, { key, title, lines, answers, standing }: Question) {
  const names = answers.flatMap(({ says }) => says.destinations?.at(-1) ?? says.origin ?? []);
  await awaitAnswer(turn, QUESTION, JSON.stringify({ ...pending, key, names }));
  await offer(turn, {
    name: QUESTION,
    card: { title, sections: [{ lines }], expectsReply: true },
    choices: answers.map((answer) => answerChoice(pending, answer)),
    standing,
  });
}

type Asks = NonNullable<Reading["asks"]>;

function answerFor(choice: string, key: Asks, reading: Reading, turn: Turn): Answer {
  if (key === "startDate") return { label: formatDate(choice, turn.language), says: { startDate: choice } };
  if (key === "origin") return { label: choice, says: { origin: choice } };
  return { label: choice, says: { destinations: [...(reading.destinations ?? []), choice] } };
}

/**
 * Asks for what a reading lacks; the answer brings it back, filled in, to the handler of its first intent. Only one
 * question is put in a turn: a second asker's intent waits for the same answer.
 */
export async function ask(turn: Turn, reading: Reading, key: Asks, choices: string[] = []): Promise<void> {
  const intents = reading.intents.slice(0, 1);
  const { awaiting } = await dialogueOf(turn);
  if (awaiting?.name !== QUESTION || awaiting.turn !== turn.id) {
    await askAll(turn, { reading: { ...reading, intents } }, key, choices);
    return;
  }
  const asked = Asked.parse(JSON.parse(awaiting.context));
  await noteDialogue(turn, { awaiting: { ...awaiting, context: withIntents(asked, intents) } });
  await reviseOffer(turn, (value) => withIntents(Pending.parse(JSON.parse(value)), intents));
}

const withIntents = (pending: Pending, intents: Reading["intents"]) =>
  JSON.stringify({ ...pending, reading: { ...pending.reading, intents: [...pending.reading.intents, ...intents] } });

export function askAll(turn: Turn, pending: Pending, key: Asks, choices: string[]): Promise<void> {
  const { whereFrom, whichDate } = planningWords[turn.language];
  const words = conversationWords[turn.language];
  const open = { destination: words.whichCity, origin: whereFrom, startDate: whichDate };
  const closed = key === "startDate" ? words.whichOfTheseDates : words.whichOfTheseCities;
  const reading = without(pending.reading, "asks", "choices");
  const answers = choices.map((choice) => answerFor(choice, key, reading, turn));
  return pose(turn, { ...pending, reading }, { key, lines: [choices.length > 1 ? closed : open[key]], answers });
}
