import { z } from "zod";
import { shorten } from "../src/chat/lines.ts";
import { summaryCard } from "../src/render/cards/summary-card.ts";
import { askCompanion } from "../src/specialists/companion.ts";
import type { Specialist, SpecialistFor } from "../src/specialists/contract.ts";
import type { Language } from "../src/trip/language.ts";
import { Request } from "../src/trip/request.ts";
import { cardText, toolsFor } from "./companion-tools.ts";
import type { Model } from "./model/model.ts";
import { LANGUAGE_NAMES, plainProse } from "./model/prose.ts";
import { fitted } from "./model/tokens.ts";

const TOKENS = { question: 300, earlier: 120 };

const instructionsIn = (language: Language) =>
  `You are Caravan, a travel companion in a chat. Answer the QUESTION in ${LANGUAGE_NAMES[language]}, in plain text, under 150 words.
Take times, prices and weather only from the TRIP or a tool, and add nothing up. Say so when you do not know.
You cannot book, change or delete anything: the traveller can type a change, such as "drop the museum".
Kindly decline what is not about travel.`;

/** `specialists` must only read: the model calls them with nobody's say-so. */
export function createCompanion(model: Model, specialists: Specialist[]): SpecialistFor<typeof askCompanion> {
  return {
    ...askCompanion,
    async run(asked, call) {
      const { question, today, trip, earlier } = asked;
      const { tools, links } = toolsFor(specialists, asked, call);
      let isWish = false;
      if (trip && Request.safeParse({ freeWishes: [question] }).success) {
        tools.unshift({
          name: "offer_replan",
          description: "Call this if the QUESTION is a taste or wish that the trip's places should suit.",
          input: z.object({}),
          async run() {
            isWish = true;
            return "A button under your answer will offer it. Nothing has changed yet.";
          },
        });
      }
      const data = [
        `QUESTION: ${fitted(question, TOKENS.question)}`,
        `TODAY: ${today}`,
        ...earlier.map((past) => fitted(`EARLIER: ${shorten(past.question, 150)} → ${past.answer}`, TOKENS.earlier)),
        ...(trip ? [`TRIP: ${cardText(summaryCard({ ...trip, story: undefined }, call.language, []))}`] : []),
      ].join("\n");
      const written = await model.converse(
        {
          instructions: instructionsIn(call.language),
          messages: [{ role: "user", text: data }],
          tools,
          onText: (soFar) => call.progress({ step: "answer", state: "started", text: plainProse(soFar).text }),
        },
        call,
      );
      const { text, addresses } = plainProse(written?.text ?? "");
      return text
        ? { text, isWish, links: [...new Set(addresses)].filter((address) => links.has(address)) }
        : undefined;
    },
  };
}
