import { shorten } from "../../src/chat/lines.ts";
import type { Config } from "../../src/config.ts";

const LETTERS_A_TOKEN = 3;
/** With the longest answer this stays under 4,096, the most that some models let a request ask for. */
const MOST_THINKING_TOKENS = 3072;
/** For a chat template's own marks. */
const SPARE_TOKENS = 100;

/** Added to every answer's limit, since some models cannot stop thinking and most servers count that against it. */
export const thinkingTokens = (config: Config): number =>
  Math.min(MOST_THINKING_TOKENS, Math.floor(config.MODEL_CONTEXT_TOKENS / 5));

export const promptRoom = (config: Config, answerTokens: number): number =>
  config.MODEL_CONTEXT_TOKENS - SPARE_TOKENS - thinkingTokens(config) - answerTokens;

/** Meant to err on the high side, since each server has a tokeniser of its own. */
export function tokensIn(text: string): number {
  const plain = text.replace(/[^a-z ]/gi, "").length;
  const signs = text.replace(/[^\n!-@[-`{-~]/g, "").length;
  return Math.ceil(plain / LETTERS_A_TOKEN + signs * 0.6 + (text.length - plain - signs) * 1.3);
}

/** As much of the text's beginning as fits. */
export function fitted(text: string, tokens: number): string {
  let kept = shorten(text, Math.max(1, tokens * LETTERS_A_TOKEN));
  while (kept.length > 1 && tokensIn(kept) > tokens) kept = shorten(kept, Math.floor(kept.length * 0.95));
  return kept;
}
