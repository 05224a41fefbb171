import { z } from "zod";
import type { SpecialistFor } from "../src/specialists/contract.ts";
import { readFurther } from "../src/specialists/reader.ts";
import { BudgetLevel, Diet, Interest, Pace } from "../src/trip/request.ts";
import type { Reading } from "../src/understand/reading.ts";
import { SERIOUS, substance } from "../src/understand/rules/unread.ts";
import { fold } from "../src/world/fold.ts";
import type { Gazetteer } from "../src/world/gazetteer/gazetteer.ts";
import type { Model } from "./model/model.ts";
import { addedBy, Errand, Fact } from "./reader-facts.ts";

const MAX_TOKENS = 200;
const MOST_WISHES = 5;

const INSTRUCTIONS = `You read for a trip planner. List the facts that the parts under UNREAD state, and guess nothing.
"words" is copied exactly from the message. "value" is in English, by "key":
intent: ${Errand.options.join("|")}
destination, origin: a city
date: the words translated, such as "next Friday". Never work out a date.
days, adults, children: a whole number
budget: trip|person|day|person-day
interest, avoid: ${Interest.options.join("|")}
diet: ${Diet.options.join("|")}
pace: ${Pace.options.join("|")}
level: ${BudgetLevel.options.join("|")}
visit, skip: "", where the words are the name of one place
wish: "", for any other taste in sights, food or hotels
Chatter, a general question and anything that is not about travel have no facts.
Example: {"facts":[{"key":"adults","words":"my two sisters and me","value":"3"},{"key":"wish","words":"live jazz","value":""}]}`;

const Facts = z.object({ facts: z.array(Fact) });

/** Takes in each fact that quotes an unread clause and passes its check. A clause not wholly read stays unread. */
function withFacts(
  reading: Reading,
  clauses: string[],
  facts: Fact[],
  context: { today: string; gazetteer: Gazetteer },
) {
  const parts = clauses.map((clause) => ({ clause, rest: fold(clause) }));
  let better = reading;
  const wishes = new Set<string>();
  for (const fact of facts) {
    const words = fold(fact.words.trim());
    const part = words ? parts.find(({ clause }) => fold(clause).includes(words)) : undefined;
    const added = part && (fact.key === "wish" ? {} : addedBy(fact, better, context));
    if (!part || !added) continue;
    better = { ...better, ...added };
    // The whole clause, because "crowds" alone has lost its "no". A whole message is more than one wish.
    if (fact.key === "wish") wishes.add(reading.unread ? part.clause : fact.words.trim());
    part.rest = fact.key === "wish" && reading.unread ? "" : part.rest.replace(words, " ");
  }
  const isLeft = ({ clause, rest }: (typeof parts)[number]) =>
    rest === fold(clause) || substance(rest) > 0 || /\d/.test(rest) || SERIOUS.test(fold(clause));
  return { better, wishes: [...wishes].slice(0, MOST_WISHES), left: parts.filter(isLeft).map(({ clause }) => clause) };
}

export function createReader(team: { model: Model; gazetteer: Gazetteer }) {
  const { model, gazetteer } = team;
  return {
    ...readFurther,
    async run({ text, today, reading }, call) {
      const isOpaque = reading.intents.includes("out_of_scope");
      const clauses = reading.unread ?? (isOpaque ? [text] : []);
      if (clauses.length === 0 || !model.isReady()) return reading;

      const data = [`UNREAD: ${JSON.stringify(clauses)}`, ...(isOpaque ? [] : [`MESSAGE: ${text}`])].join("\n");
      const question = { name: "reading", instructions: INSTRUCTIONS, data, schema: Facts, maxTokens: MAX_TOKENS };
      const answer = await model.json(question, call);
      const start = isOpaque ? { ...reading, intents: [] } : reading;
      const { better, wishes, left } = withFacts(start, clauses, answer?.facts ?? [], { today, gazetteer });
      if (isOpaque && better.intents.length === 0) return reading;

      const { unread: _, asks, choices, ...read } = better;
      const isAnswered =
        !choices && ((asks === "destination" && read.destinations) || (asks === "origin" && read.origin));
      // The rules found nothing to quote in an opaque message, but a need in it is still said back.
      const unread = isOpaque ? left.filter((clause) => SERIOUS.test(fold(clause))) : left;
      return {
        ...read,
        ...(asks && !isAnswered && { asks, ...(choices && { choices }) }),
        ...(wishes.length > 0 && { freeWishes: [...(read.freeWishes ?? []), ...wishes] }),
        ...(unread.length > 0 && { unread }),
      };
    },
  } satisfies SpecialistFor<typeof readFurther>;
}
