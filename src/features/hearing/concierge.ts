import { z } from "zod";
import type { ActionOf } from "../../actions/action.ts";
import { needsAPerson } from "../../actions/action.ts";
import { phraseOf } from "../../actions/fact.ts";
import { labelOf } from "../../actions/label.ts";
import type { Card, Line } from "../../chat/card.ts";
import { textCard } from "../../chat/card.ts";
import { ChatFile, MAX_MESSAGE_LENGTH } from "../../chat/event.ts";
import { dialogueOf, noteSaid } from "../../conversation/dialogue.ts";
import type { Feature, UnderWay } from "../../conversation/feature.ts";
import { offer, openOffer, takeChoice } from "../../conversation/offers.ts";
import { closeQuestion } from "../../conversation/questions.ts";
import type { TaskCall, Turn } from "../../conversation/turn.ts";
import { task } from "../../conversation/turn.ts";
import type { ConciergeBrief, ConciergeReply } from "../../specialists/concierge.ts";
import { askConcierge } from "../../specialists/concierge.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import type { Language } from "../../trip/language.ts";
import type { Situation } from "../../understand/situation.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { trustedFacts } from "../personal/memory.ts";
import { titleOf } from "../trips/lifecycle.ts";
import { shelfOf } from "../trips/store.ts";
import { choicesFor, submitSpoken } from "./act.ts";
import type { HearingContext } from "./situation.ts";
import { situationFor } from "./situation.ts";
import { modelWords } from "./wording.ts";
export interface Concierge {
  isReady(): boolean;
  ask: SpecialistFor<typeof askConcierge>["run"];
  /** Undefined where the model's server takes no audio. */
  transcribe(file: ChatFile, call: TaskCall): Promise<string | undefined>;
}

function proseCard({ text, links }: Pick<ConciergeReply, "text" | "links">, language: Language): Card {
  const sources = links.map((url): Line => ["🔗 ", { text: new URL(url).hostname, url }]);
  return { ...textCard(...text.split("\n"), ...sources), footer: [modelWords[language].byModel] };
}

async function briefFor(
  turn: Turn,
  { texts, toPlan }: ActionOf<"hear">,
  situation: Situation,
): Promise<ConciergeBrief> {
  const { today, trip, subject, group, gazetteer } = situation;
  const { history = [] } = await dialogueOf(turn);
  const { entries } = await shelfOf(turn);
  const facts = turn.conversation.isGroup ? [] : await trustedFacts(turn);
  return {
    ...{ texts, toPlan, today, trip, subject, group },
    history: history.slice(0, history.findLastIndex(({ role }) => role === "assistant") + 1),
    otherTrips: entries
      .filter(({ id }) => id !== trip?.id)
      .map((entry) => ({ id: entry.id, title: titleOf(entry, "en") })),
    remembered: facts.map((fact) => phraseOf(fact, "en", gazetteer)),
    buttons: (await openOffer(turn))?.choices.map(({ label }) => label) ?? [],
  };
}

/** Has the model read messages and voice notes. `byRule` serves where it fails, and `hearText` takes a transcript. */
export function createListening(
  context: HearingContext,
  concierge: Concierge,
  {
    byRule,
    hearText,
  }: {
    byRule(turn: Turn, text: string, toPlan?: boolean): Promise<void>;
    hearText(turn: Turn, text: string): Promise<void>;
  },
): Feature {
  async function fallBack(turn: Turn, { texts, toPlan }: ConciergeBrief): Promise<void> {
    for (const [at, text] of texts.entries()) await byRule(turn, text, toPlan && at === texts.length - 1);
  }

  const reading = task({
    name: "concierge",
    input: askConcierge.input,
    output: askConcierge.output,
    run(brief, call) {
      const progress = ({ text }: Progress) => text && call.show(proseCard({ text, links: [] }, call.language));
      return concierge.ask(brief, { ...call, progress });
    },
    async done(turn, reply, brief) {
      if (!reply) return fallBack(turn, brief);
      const { text, actions, toConfirm, button } = reply;
      const open = await openOffer(turn);
      if (actions.length > 0) await closeQuestion(turn);
      const situation = await situationFor(context, turn, brief.texts.join("\n"));
      const choices = choicesFor(turn, toConfirm.length > 0 ? [toConfirm] : [], situation);
      if (text) await offer(turn, { card: proseCard(reply, turn.language), choices });
      else if (choices.length > 0)
        await offer(turn, { card: textCard(modelWords[turn.language].pressToConfirm), choices });
      if (actions.length > 0)
        await noteSaid(turn, "assistant", `(did) ${labelOf(actions, { ...situation, language: "en" })}`);
      const chosen = button === undefined ? undefined : open?.choices[button];
      if (open && button !== undefined && chosen && chosen.label === brief.buttons[button]) {
        // A model's word is no press.
        if (chosen.actions.some(needsAPerson))
          await offer(turn, { card: textCard(modelWords[turn.language].pressToConfirm), choices: [chosen] });
        else await takeChoice(turn, open, button);
      }
      submitSpoken(turn, actions);
    },
    failed: fallBack,
  });

  const sayDeaf = (turn: Turn) => turn.reply(textCard(conversationWords[turn.language].noVoice));
  const transcribing = task({
    name: "transcribe",
    input: ChatFile,
    output: z.string().optional(),
    run: concierge.transcribe,
    async done(turn, text) {
      if (!text?.trim()) return sayDeaf(turn);
      turn.reply(textCard([{ italic: `🎙️ ${text}` }]));
      await hearText(turn, text.slice(0, MAX_MESSAGE_LENGTH));
    },
    failed: sayDeaf,
  });

  async function hear(turn: Turn, action: ActionOf<"hear">): Promise<UnderWay> {
    const progress = textCard(modelWords[turn.language].thinking);
    if (action.voice) return { taskId: turn.start(transcribing, action.voice, { progress }) };
    const situation = await situationFor(context, turn, action.texts.join("\n"));
    return { taskId: turn.start(reading, await briefFor(turn, action, situation), { progress }) };
  }

  return { actions: { hear }, tasks: [reading, transcribing] };
}
