import { z } from "zod";
import type { Call, Specialist } from "../../src/specialists/contract.ts";
import type { Language } from "../../src/trip/language.ts";
import type { Reading } from "../../src/understand/reading.ts";

export const Fields = z.record(z.string(), z.unknown());
export type Fields = z.infer<typeof Fields>;

/** What every specialist's answer has in common. `asks` names the detail that a `needs_input` lacks. */
export interface Answer {
  status: string;
  message?: string;
  asks?: string;
}

export interface Sentence {
  text: string;
  /** Where the sentence answers a question, a bare name has its meaning from that question. */
  reading: Reading;
  /** The input that the task has gathered. Empty for its first message. */
  soFar: Fields;
}

/** A specialist as other programs meet it. An MCP tool and an A2A agent are two ways to serve one. */
export interface Skill {
  name: string;
  description: string;
  input: z.ZodType;
  /** `input` without the keys that only Caravan itself has a use for, which would swamp a model. */
  advertised: z.ZodObject;
  output: z.ZodType;
  changesThings: boolean;
  examples: string[];
  /** `input` must have been parsed by the skill's own schema. */
  run(input: unknown, call: Call): Promise<Answer>;
  /** The whole input once a sentence has been added. Undefined where it leaves the open question unanswered. */
  hear(sentence: Sentence): Fields | undefined;
  /** For a reader with no use for data. */
  tell(answer: Answer, language: Language): string;
  /** Where an answer waits for a yes or a no, the input that the reply adds to. */
  awaitsConsent(answer: Answer): Fields | undefined;
}

interface Manners<Output> extends Pick<Skill, "advertised" | "examples" | "hear"> {
  changesThings?: boolean;
  /** For an answer without a message of its own. */
  tell?(answer: Output, language: Language): string | undefined;
  awaitsConsent?(answer: Output): Fields | undefined;
}

export function skillOf<Input, Output extends Answer>(
  specialist: Specialist<Input, Output>,
  { changesThings = false, tell, awaitsConsent, ...manners }: Manners<Output>,
): Skill {
  return {
    ...specialist,
    ...manners,
    changesThings,
    tell: (answer, language) => answer.message ?? tell?.(answer as Output, language) ?? JSON.stringify(answer),
    awaitsConsent: (answer) => awaitsConsent?.(answer as Output),
  };
}

/** Orders belong to the holder of an access token, or to one of the people whom it speaks for. */
export const callerOf = (holder: string, onBehalfOf?: string): string =>
  `agent:${holder}${onBehalfOf ? `/${onBehalfOf}` : ""}`;

export const stated = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
