import type { Action, Detailed, DetailName } from "../actions/action.ts";
import { filled } from "../actions/action.ts";
import type { Details, Doubt } from "../actions/details.ts";
import type { Line } from "../chat/card.ts";
import { without } from "../fields.ts";
import { conversationWords } from "../wording/conversation.ts";
import { formatDate } from "../wording/format.ts";
import { planningWords } from "../wording/planning.ts";
import { dialogueOf, noteDialogue } from "./dialogue.ts";
import { offer, openOffer, saveOffer, withdrawOffer } from "./offers.ts";
import type { Turn } from "./turn.ts";

export interface Answer {
  label: string;
  says: Details;
  /** Skips the rest of a walk through the choices. */
  final?: boolean;
}

interface Prompt {
  about: DetailName;
  title?: string;
  lines: Line[];
  answers: Answer[];
  /** The buttons keep working, as suggestions should. */
  standing?: boolean;
}

/** Asks with buttons, and takes a typed answer too. Either brings the Action back, filled in. */
export async function pose(turn: Turn, action: Action, { about, title, lines, answers, standing }: Prompt) {
  const question = { about, actions: [action], answers: answers.map(({ says }) => says), turn: turn.id };
  await noteDialogue(turn, { question, awaiting: undefined, offer: undefined });
  const choices = answers.map(({ label, says, final }) => ({
    label,
    actions: [filled(final && action.type === "plan" ? without(action, "steps") : action, says)],
  }));
  await offer(turn, { card: { title, sections: [{ lines }], expectsReply: true }, choices, standing });
}

/** A question that was answered by typing, or passed over, can no longer be answered by button. */
export async function closeQuestion(turn: Turn): Promise<void> {
  const { question, offer } = await dialogueOf(turn);
  if (question) await withdrawOffer(turn, offer);
  await noteDialogue(turn, { question: undefined, offer: undefined });
}

function answerFor(choice: string, about: Doubt, { destinations = [] }: Details, turn: Turn): Answer {
  if (about === "startDate") return { label: formatDate(choice, turn.language), says: { startDate: choice } };
  return { label: choice, says: about === "origin" ? { origin: choice } : { destinations: [...destinations, choice] } };
}

/** Asks for what an Action lacks. Only one question is put in a turn: a second Action waits for the same answer. */
export async function askFor(turn: Turn, asking: Detailed, about: Doubt, choices: string[] = []): Promise<void> {
  const action = { ...asking, details: without(asking.details, "asks", "choices") };
  const { question } = await dialogueOf(turn);
  if (question?.turn === turn.id) {
    await noteDialogue(turn, { question: { ...question, actions: [...question.actions, action] } });
    const open = await openOffer(turn);
    const widened = open?.choices.map((choice, at) => ({
      ...choice,
      actions: [...choice.actions, filled(action, question.answers[at] ?? {})],
    }));
    if (open && widened) await saveOffer(turn, { ...open, choices: widened });
    return;
  }
  const { whereFrom, whichDate } = planningWords[turn.language];
  const words = conversationWords[turn.language];
  const open = { destination: words.whichCity, origin: whereFrom, startDate: whichDate }[about];
  const closed = about === "startDate" ? words.whichOfTheseDates : words.whichOfTheseCities;
  const answers = choices.map((choice) => answerFor(choice, about, action.details, turn));
  await pose(turn, action, { about, lines: [choices.length > 1 ? closed : open], answers });
}
