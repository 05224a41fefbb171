import { shorten } from "../../src/chat/lines.ts";

/** Ollama's smallest context, which a request cannot raise. It drops the start of a longer prompt without a word. */
export const CONTEXT_TOKENS = 4096;

const LETTERS_A_TOKEN = 3;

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
