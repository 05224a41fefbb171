import { sify } from "chinese-conv";
import { distance } from "fastest-levenshtein";

const STROKED: Record<string, string> = { ø: "o", ł: "l", đ: "d", ı: "i", ħ: "h" };
const ACCENTED = /[\u00c0-\u024f\u1e00-\u1eff]/g;

const plainLetter = (letter: string): string => {
  const base = letter.normalize("NFD").charAt(0).toLowerCase();
  return STROKED[base] ?? base;
};

/** Lower case, without accents, in simplified Chinese. Every character keeps its position. */
export function fold(text: string): string {
  return text
    .replace(ACCENTED, plainLetter)
    .toLowerCase()
    .replace(/[\u4e00-\u9fff]+/g, (run) => {
      const simplified = sify(run);
      return simplified.length === run.length ? simplified : run;
    });
}

/** What all the spellings of one name have in common: "St. Pölten" and "saint polten" share a key. */
export const nameKey = (name: string): string =>
  fold(name.normalize("NFKC"))
    .replace(/['’‘ʻ`.]/g, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .replace(/\bsaint\b/g, "st")
    .trim();

export const hasHan = (text: string): boolean => /[\u4e00-\u9fff]/.test(text);

const sortedLetters = (word: string) => [...word].sort().join("");

/** How many slips of the finger lie between two keys, or undefined if too many for a word of that length. */
export function slips(typed: string, meant: string): number | undefined {
  const allowed = meant.length < 5 ? 0 : meant.length < 9 ? 1 : 2;
  if (typed[0] !== meant[0] || Math.abs(typed.length - meant.length) > allowed) return undefined;
  const edits = distance(typed, meant);
  const swapped = edits === 2 && sortedLetters(typed) === sortedLetters(meant);
  const count = swapped ? 1 : edits;
  return count <= allowed ? count : undefined;
}
