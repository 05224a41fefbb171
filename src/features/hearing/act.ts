import type { Action } from "../../actions/action.ts";
import { labelOf } from "../../actions/label.ts";
import type { Choice } from "../../actions/question.ts";
import { textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import { noteDialogue } from "../../conversation/dialogue.ts";
import { offer } from "../../conversation/offers.ts";
import { closeQuestion } from "../../conversation/questions.ts";
import type { Turn } from "../../conversation/turn.ts";
import { has } from "../../fields.ts";
import { learnedFrom } from "../../understand/of-self.ts";
import { understand } from "../../understand/reader.ts";
import type { Situation } from "../../understand/situation.ts";
import { conversationWords } from "../../wording/conversation.ts";

/** Discord allows 80 characters. */
const LONGEST_LABEL = 72;

/** The command for each Action that answers one person alone. A sentence in a group is answered in front of all. */
const PERSONAL: Partial<Record<Action["type"], string>> = {
  ...{ memory: "memory", remember: "memory", unremember: "memory" },
  ...{ settings: "settings", forget: "forget", bookings: "bookings" },
};

/** Submits what words asked for, less what cannot be answered in a group. */
export function submitSpoken(turn: Turn, actions: Action[]): void {
  for (const action of actions) {
    const command = turn.conversation.isGroup ? PERSONAL[action.type] : undefined;
    if (!command) turn.submit(action);
    else if (!("quiet" in action && action.quiet))
      turn.reply(textCard(conversationWords[turn.language].onlyByCommand(command)));
  }
}

export function choicesFor(turn: Turn, options: Action[][], situation: Situation): Choice[] {
  return options
    .filter((actions) => !turn.conversation.isGroup || actions.every(({ type }) => !PERSONAL[type]))
    .map((actions) => ({
      label: shorten(labelOf(actions, { ...situation, language: turn.language }), LONGEST_LABEL),
      actions,
    }))
    .filter(({ label }, at, all) => label && all.findIndex((other) => other.label === label) === at);
}

/** Does what the reader is sure of, and offers the rest as buttons. */
export async function actOn(turn: Turn, text: string, situation: Situation): Promise<void> {
  const { actions, options, place } = understand(text, situation);
  const words = conversationWords[turn.language];
  const choices = choicesFor(turn, options, situation);
  const isIdle = actions.every(({ type }) => type === "remark");
  const { trip } = situation;
  const spokenOf =
    options[0]?.find((action) => action.type === "edit") ??
    (place && { type: "ask" as const, about: "place" as const, place: place.id });
  if (isIdle && trip && spokenOf)
    await noteDialogue(turn, { last: { action: spokenOf, trip: trip.id, version: trip.version } });
  // A stray remark leaves a question open.
  if (!isIdle) await closeQuestion(turn);
  if (choices.length > 0 && isIdle) {
    const isQuestion = has(actions, { type: "remark", kind: "question" });
    const doubt = choices.length > 1 ? words.didYouMean : words.didYouMeanOne;
    return offer(turn, {
      card: textCard(isQuestion ? `${words.noAnswer} ${words.alsoThis}` : actions.length > 0 ? words.ifYouLike : doubt),
      choices,
    });
  }
  submitSpoken(turn, [...learnedFrom(text, actions, situation), ...actions]);
  if (choices.length > 0) await offer(turn, { card: textCard(words.alsoThis), choices });
  else if (actions.length === 0) turn.submit({ type: "remark", kind: "unclear" });
}
