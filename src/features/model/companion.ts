import { z } from "zod";
import { type Card, type Line, textCard } from "../../chat/card.ts";
import { shorten } from "../../chat/lines.ts";
import type { Feature } from "../../conversation/feature.ts";
import { offer } from "../../conversation/offers.ts";
import type { Talk } from "../../conversation/talk.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import { type askCompanion, EarlierQuestion, type OpenAnswer } from "../../specialists/companion.ts";
import type { Progress, SpecialistFor } from "../../specialists/contract.ts";
import { documentKind } from "../../store/document.ts";
import type { Language } from "../../trip/language.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { modelWords } from "../../wording/model.ts";
import { pressedTrip } from "../trips/store.ts";

const MOST_EARLIER = 2;
const KEPT_CHARACTERS = 300;

/** Its own, because a person's other messages may hold a private limit. */
const earlierQuestions = documentKind({
  name: "companion",
  scope: "conversation",
  version: 1,
  schema: z.array(EarlierQuestion),
  keepSeconds: 3600,
});

const WISH = "wish";
const OfferedWish = z.object({ tripId: z.string(), wish: z.string() });

const earlierOf = async (turn: Turn) => (await turn.load(earlierQuestions, turn.user.id)) ?? [];

function answerCard({ text, links }: OpenAnswer, language: Language): Card {
  const sources = links.map((url): Line => ["🔗 ", { text: new URL(url).hostname, url }]);
  return { ...textCard(...text.split("\n"), ...sources), footer: [modelWords[language].byModel] };
}

/** Open questions. The answer streams into one message, and only a press of its button changes the trip. */
export function createOpenQuestions(
  talk: Talk,
  companion: SpecialistFor<typeof askCompanion>,
  isReady: () => boolean,
): Feature {
  function decline(turn: Turn, hasTrip: boolean): void {
    const words = conversationWords[turn.language];
    turn.reply(textCard(modelWords[turn.language].noAnswer, hasTrip ? words.tryWithTrip : words.tryThis));
  }

  const ask = task({
    name: "companion",
    input: companion.input,
    output: companion.output,
    run(asked, call) {
      const progress = ({ text }: Progress) => text && call.show(answerCard({ text, links: [] }, call.language));
      return companion.run(asked, { ...call, progress });
    },
    async done(turn, answer, { question, trip }) {
      if (!answer) return decline(turn, trip !== undefined);
      const value = JSON.stringify({ tripId: trip?.id, wish: question });
      const choices = answer.isWish ? [{ label: modelWords[turn.language].planForIt, value }] : [];
      await offer(turn, { name: WISH, card: answerCard(answer, turn.language), choices });
      const latest = { question: shorten(question, KEPT_CHARACTERS), answer: shorten(answer.text, KEPT_CHARACTERS) };
      turn.save(earlierQuestions, [...(await earlierOf(turn)), latest].slice(-MOST_EARLIER), turn.user.id);
    },
    failed: (turn, { trip }) => decline(turn, trip !== undefined),
  });

  return {
    tasks: [ask],
    choices: {
      async [WISH](turn, value) {
        const { tripId, wish } = OfferedWish.parse(JSON.parse(value));
        const trip = await pressedTrip(turn, tripId);
        if (!trip) return;
        await talk.replan(turn, trip, {
          ...trip.asked,
          freeWishes: [...new Set([...(trip.asked.freeWishes ?? []), wish])],
        });
      },
    },
    async companion(turn, { text, today }, trip) {
      if (!isReady()) return false;
      const asked = { question: text, today, trip, earlier: await earlierOf(turn) };
      turn.start(ask, asked, { progress: textCard(modelWords[turn.language].thinking) });
      return true;
    },
    async forget(turn) {
      turn.remove(earlierQuestions, turn.user.id);
      return [];
    },
  };
}
