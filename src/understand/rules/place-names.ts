import { hasHan, nameKey } from "../../world/fold.ts";
import type { Gazetteer, Meaning } from "../../world/gazetteer/gazetteer.ts";
import { isKnownTaste, KNOWN_TASTE } from "../../world/taste-words.ts";
import { isWord } from "./everyday.ts";
import { type Hit, hitsIn, re, type Scan, type Span } from "./scan.ts";

const MOST_WORDS = 5;
const MOST_CHARACTERS = 12;
/** Each guess at a typo compares some thousand names. */
const MOST_GUESSES = 8;
const MOST_NAMES = 60;
const LONGEST_TASTE = 30;

export interface PlaceName extends Span, Meaning {
  /** Given with its state or country. */
  qualified?: boolean;
}

/** Whether some words are only part of a known taste: the Kobe of "Kobe beef", the war of "Cold War". */
export function isInATaste(scan: Scan, { start, end }: Span): boolean {
  const from = Math.max(0, start - LONGEST_TASTE);
  return hitsIn(scan.text.slice(from, end + LONGEST_TASTE), KNOWN_TASTE).some(
    (taste) => from + taste.start <= start && end <= from + taste.end && taste.text.length > end - start,
  );
}

const TOKEN = re`[\u4e00-\u9fff]|[a-z\u00df-\u024f\u0370-\u052f\uac00-\ud7af]+(?:'(?!s\b)[a-z]+)*`;

function longestAt(scan: Scan, tokens: Hit[], at: number, gazetteer: Gazetteer) {
  const first = tokens[at];
  if (!first) return undefined;
  const han = hasHan(first.text);
  let best: { meaning: Meaning; key: string; last: number } | undefined;
  let key = "";
  for (let last = at; last < at + (han ? MOST_CHARACTERS : MOST_WORDS); last++) {
    const token = tokens[last];
    const gap = last > at ? scan.text.slice(tokens[last - 1]?.end, token?.start) : "";
    if (!token || hasHan(token.text) !== han || !/^(?:|[ -]|\. ?)$/.test(gap) || (han && gap === " ")) break;
    const word = token.text === "saint" ? "st" : token.text.replaceAll("'", "");
    key += gap && !(gap === "." && token.text.length === 1) ? ` ${word}` : word;
    if (!gazetteer.begins(key)) break;
    const meaning = gazetteer.meaning(key);
    if (meaning) best = { meaning, key, last };
  }
  return best;
}

/** Codes of states and countries that are also words count only in capitals, or after a comma at the end. */
const ALSO_A_WORD = /^(?:in|or|me|at|to|is|it|no|so|be|us|my|by|do|hi|ok|id|as|am|de|al|la)$/;

/** "Portland, Maine", "Paris TX", "Naples Italy". */
function withArea(scan: Scan, span: Span, key: string, gazetteer: Gazetteer): Partial<PlaceName> | undefined {
  const ahead = scan.rest.slice(span.end, span.end + 40);
  const [, gap = "", words = ""] = /^(,? \(?|,)([a-z]+(?: [a-z]+){0,2})/.exec(ahead) ?? [];
  const parts = words.split(" ");
  for (let count = parts.length; words && count > 0; count--) {
    const area = parts.slice(0, count).join(" ");
    const end = span.end + gap.length + area.length;
    const marked = /[A-Z]{2}$/.test(scan.quote({ start: span.end, end })) || /^, ?(?:me|or)(?:$|,| ?▪)/.test(ahead);
    const city = (marked || !ALSO_A_WORD.test(area)) && gazetteer.within(key, area);
    if (city) return { end, cities: [city], region: undefined, qualified: true };
  }
  return undefined;
}

/** 江苏泰州: in Chinese the province comes first. */
function inProvince(scan: Scan, span: Span, key: string, previous: PlaceName | undefined, gazetteer: Gazetteer) {
  if (!previous?.region || !/^省?$/.test(scan.text.slice(previous.end, span.start).slice(0, 2))) return undefined;
  const city = gazetteer.within(key, nameKey(previous.region));
  return city && { start: previous.start, cities: [city], region: undefined, qualified: true };
}

/** The word with the next one, with the one before, and alone. */
function spansAround(tokens: Hit[], at: number): Span[] {
  const [prior, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
  if (!token || token.text.length < 4) return [];
  return [
    ...(next?.start === token.end + 1 ? [{ start: token.start, end: next.end }] : []),
    ...(prior?.end === token.start - 1 ? [{ start: prior.start, end: token.end }] : []),
    { start: token.start, end: token.end },
  ];
}

/** Whatever reads as the name of a city or region, meant so or not. Typos are mended only where a city is expected. */
export function findPlaceNames(scan: Scan, gazetteer: Gazetteer, expectsCity: (span: Span) => boolean): PlaceName[] {
  const tokens = scan.find(TOKEN);
  const names: PlaceName[] = [];
  let guesses = 0;

  function exactAt(at: number, start: number): PlaceName | undefined {
    const best = longestAt(scan, tokens, at, gazetteer);
    if (!best) return undefined;
    const span = { start, end: tokens[best.last]?.end ?? start };
    // 和泉州 is "and Quanzhou", not the town of 和泉.
    const mayOverlap = hasHan(best.key) && best.meaning.standing !== "famous";
    if (mayOverlap && longestAt(scan, tokens, best.last, gazetteer)?.meaning.standing === "famous") return undefined;
    // Nor is 改成都柏林 about Chengdu.
    if (best.key === "成都" && /[改换]$/.test(scan.lead(span)) && longestAt(scan, tokens, at + 1, gazetteer))
      return undefined;
    const narrowed = inProvince(scan, span, best.key, names.at(-1), gazetteer);
    if (narrowed) names.pop();
    return { ...span, ...best.meaning, ...(narrowed ?? withArea(scan, span, best.key, gazetteer)) };
  }

  function misspeltAt(at: number): PlaceName | undefined {
    for (const span of spansAround(tokens, at)) {
      if (guesses >= MOST_GUESSES || span.start < (names.at(-1)?.end ?? 0) || !expectsCity(span)) continue;
      guesses++;
      const key = nameKey(scan.text.slice(span.start, span.end));
      const meaning = gazetteer.misspelt(key);
      // "Hungry" is no slip for Hungary, nor "tango" for Tonga.
      if (meaning && !isWord(key) && !isKnownTaste(key)) return { ...span, ...meaning, standing: "famous" };
    }
    return undefined;
  }

  for (const [at, token] of tokens.entries()) {
    if (token.start < (names.at(-1)?.end ?? 0)) continue;
    const name = exactAt(at, token.start) ?? misspeltAt(at);
    if (name && names.push(name) === MOST_NAMES) break;
  }
  return names;
}
