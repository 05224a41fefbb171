import { z } from "zod";
import type { Language } from "../../src/trip/language.ts";
import { agentWords } from "../../src/wording/agents.ts";
import { ticketWords } from "../../src/wording/tickets.ts";
import { type Ear, questionAbout, questionFor, readReply } from "../skills/sentences.ts";
import { type Answer, Fields, type Skill } from "../skills/skill.ts";

/** What a task that is `input-required` remembers. */
export const Pending = z.object({ input: Fields, asks: z.string().optional() });
export type Pending = z.infer<typeof Pending>;

export interface Said {
  text: string;
  data: Fields | undefined;
  language: Language;
}

/** The input, and a question if it is not yet fit to run. */
type Gathered = { input: Fields; question: Answer } | { input: Fields; question?: undefined; parsed: unknown };

const asking = (message: string, asks?: string): Answer => ({ status: "needs_input", asks, message });

function checked(skill: Skill, input: Fields, language: Language): Gathered {
  const { data: parsed, error } = skill.input.safeParse(input);
  if (!error) return { input, parsed };
  const words = agentWords[language];
  const faulty = error.issues.map(({ path }) => String(path[0]));
  const given = faulty.find((key) => key in input);
  if (given) return { input, question: asking(words.invalid(z.prettifyError(error)), given) };
  const [key = ""] = faulty;
  const message = key === "kind" ? ticketWords[language].asks.kind : questionFor(key, language);
  return { input, question: asking(message ?? words.missing(key), key) };
}

/** Adds a message to what its task has gathered. Where it has data, its text is taken for a mere caption. */
export function gather(skill: Skill, ear: Ear, pending: Pending, { text, data, language }: Said): Gathered {
  const { input: soFar, asks } = pending;
  if (data) return checked(skill, { ...soFar, ...data }, language);
  const city = [soFar.from, soFar.to, soFar.city].find((name) => typeof name === "string");
  const reading = readReply(text, asks, ear, city);
  const input = skill.hear({ text, reading, soFar });
  if (!input) return { input: soFar, question: asking(agentWords[language].confirm) };
  if (reading.asks && reading.choices && !soFar.token)
    return { input, question: questionAbout(reading.asks, reading.choices, language) };
  return checked(skill, input, language);
}
