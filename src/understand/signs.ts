import type { Mentions } from "./mentions.ts";
import { RELATION } from "./rules/companions.ts";
import { re } from "./rules/scan.ts";

const TOKEN = /<[a-z]+>|[a-z]+|[\u4e00-\u9fff]|\d+|[?|]/g;
const NEAR = 4;
/** Kinds of word that tell a request from a story, of which the examples could never hold every one. */
const MOODS = {
  person: re`(?<![a-z])${RELATION}(?![a-z])`,
  past: re`\b(?:[a-z]{3,}ed|was|were|went|got|had|did|said|told|thought|saw|spent|took|made|came|ate|once|ago|used to|last (?:year|time|summer|week))\b|[上去前]年|上次|以前|当年|听说|小时候`,
  asking: re`\b(?:please|can (?:we|you|u|it)|could (?:we|you|it)|let'?s|(?:i|we)(?:'d)? (?:really )?(?:want|need|like|rather|have to|must)|instead)\b|[吧呗把请]|帮|麻烦|能不能|可以|想|改`,
  others: re`\b(?:he|she|his|her|they|their)\b|[他她]`,
};

/** What the classifier weighs: words, pairs and parts of words, the words near each value, and what the rules found. */
export function signsOf({ masked, covered, reading }: Mentions): string[] {
  const tokens = (masked.replaceAll("'", "").match(TOKEN) ?? []).map((token) =>
    /^\d/.test(token) ? "<digits>" : token,
  );
  const signs = new Set<string>();
  for (const [at, token] of tokens.entries()) {
    const [before = "^", second] = [tokens[at - 1], tokens[at - 2]];
    signs.add(token).add(`${before} ${token}`);
    if (second) signs.add(`${second} ${before} ${token}`).add(`${second} _ ${token}`);
    if (token.startsWith("<")) {
      for (const word of tokens.slice(Math.max(0, at - NEAR), at)) signs.add(`${word} … ${token}`);
      for (const word of tokens.slice(at + 1, at + 1 + NEAR)) signs.add(`${token} … ${word}`);
    } else if (token.length > 3) {
      // Its beginning stands for its stem, and its end serves where the beginning is misspelt.
      signs.add(`~${token.slice(0, 4)}`).add(`${token.slice(-4)}~`);
      if (token.length > 5) signs.add(`~${token.slice(0, 6)}`);
    }
  }
  signs.add(`${tokens.at(-1)} $`).add(`=length ${Math.min(5, Math.floor(Math.log2(tokens.length + 1)))}`);
  signs.add(`=values ${[...new Set(tokens.filter((token) => token.startsWith("<")))].sort().join("")}`);
  const moods = Object.entries(MOODS).flatMap(([mood, words]) => (words.test(covered) ? mood : []));
  for (const mood of moods) signs.add(`=${mood}`);
  signs.add(`=moods ${moods}`);
  for (const key of Object.keys(reading)) signs.add(`=has ${key}`);
  for (const intent of reading.intents) signs.add(`=intent ${intent}${reading.implied ? "?" : ""}`);
  return [...signs];
}
