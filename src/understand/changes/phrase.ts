import { fold, hasHan } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { normalise } from "../rules/normalise.ts";
import { HAN, hitsIn, part, re } from "../rules/scan.ts";
import { QUOTED } from "../rules/wishes.ts";

/** What the rules know of the trip that is being talked about. */
export interface Setting {
  today: string;
  gazetteer: Gazetteer;
  startDate: string;
  days: number;
  /** The English names of its destinations. */
  cities: string[];
  /** Every name of every place in it. */
  names: string[];
  /** It has a booked way home, which "the train leaves at six" then corrects. */
  hasDeparture?: boolean;
}

/** Covers each character of a name, so that the 三十三 of 三十三间堂 is no number and no "and" parts a name. */
export const NAMED = "§";

/** Some words, position for position: `text` folded and with names covered, `shown` as they were typed. */
export interface Phrase {
  text: string;
  shown: string;
}

export function slice({ text, shown }: Phrase, start: number, end = text.length): Phrase {
  const words = text.slice(start, end);
  const from = start + words.length - words.trimStart().length;
  const to = from + words.trim().length;
  return { text: text.slice(from, to), shown: shown.slice(from, to) };
}

/** The phrase with spaces in place of each match. */
export function blank({ text, shown }: Phrase, pattern: RegExp): Phrase {
  const blanked = (words: string) =>
    hitsIn(text, pattern).reduce(
      (all, { start, end }) => all.slice(0, start) + " ".repeat(end - start) + all.slice(end),
      words,
    );
  return slice({ text: blanked(text), shown: blanked(shown) }, 0);
}

export function split(phrase: Phrase, joint: RegExp): Phrase[] {
  const joints = hitsIn(phrase.text, joint);
  return [0, ...joints.map(({ end }) => end)]
    .map((start, at) => slice(phrase, start, joints[at]?.start))
    .filter(({ text }) => text);
}

const indexed = new WeakMap<RegExp, RegExp>();

/** The named groups of the first pattern that matches. */
export function match(phrase: Phrase, ...patterns: RegExp[]): Record<string, Phrase | undefined> | undefined {
  for (const pattern of patterns) {
    const search = indexed.get(pattern) ?? new RegExp(pattern, "d");
    indexed.set(pattern, search);
    const found = search.exec(phrase.text);
    if (!found) continue;
    const groups = Object.entries(found.indices?.groups ?? {});
    return Object.fromEntries(groups.flatMap(([name, span]) => (span ? [[name, slice(phrase, ...span)]] : [])));
  }
  return undefined;
}

const isLetter = (character = "") => /[a-z]/.test(character);

export function phraseOf(message: string, names: string[]): Phrase {
  const shown = normalise(message).replaceAll(NAMED, " ");
  let text = fold(shown);
  const cover = (start: number, end: number) => {
    text = text.slice(0, start) + NAMED.repeat(end - start) + text.slice(end);
  };
  for (const { start, end } of hitsIn(text, QUOTED)) if (end - start < text.length - 2) cover(start, end);
  for (const name of names.map((name) => fold(normalise(name))).sort((a, b) => b.length - a.length)) {
    if (name.length < (hasHan(name) ? 2 : 3)) continue;
    for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
      if (hasHan(name) || !(isLetter(text[at - 1]) || isLetter(text[at + name.length]))) cover(at, at + name.length);
    }
  }
  return { text, shown };
}

const VERB = part`add|drop|remove|skip|cancel|swap|switch|replace|move|pin|put|start|end|finish|make|keep|change|find|stay|
  take|give|tell|book|get|rent|go|do|visit|be back|no|don'?t|please|just|also|then|we|i|it|let'?s|can|could|what|when|where|how|why|is|my|one more|(?:a )?(?:cheaper|slower)`;
const SENTENCE_END = re`(?<=[?!]) |[;。\n]|(?<!\b(?:st|mt|dr|approx|[ap]\.m))\.(?!\w)`;
const CLAUSE_END = re`(?<!\d),|,(?!\d)|: | - |—| (?:and|(?<!first,? )then|so|but|plus) (?=${VERB}\b)| (?:because|since|while|so that) | (?=(?:except|apart from|other than) (?:for )?(?:the |${NAMED}))|
  (?<=除了${NAMED}+(?:[以之]外)?) |  (?<=${HAN}) (?=${HAN})|(?<!先.{2,20})然后|并且|另外|顺便(?!去)|但是`;
const COURTESY = re`^(?:\W*(?:and|also(?! go to| visit)|then|so|but|oh|yes|yeah|ok(?:ay)?|hey|hi|hm+|actually|ideally|please|just(?! (?:me|us|the|\d|one|two|three))|now|maybe|instead|no(?=,)|
  (?:can|could|would|will|shall) (?:you|we|i)|let'?s|let us|(?:i|we)(?:'d| would) (?:like|love|prefer) to|(?:i|we)(?:'d| would) rather|
  (?:i|we) (?:really |also |still )?(?:want|need|have|prefer) to|(?:i|we) (?:wanna|should)|i think|try to|is it possible to|(?:how|what) about(?= \w+ing\b))\b)+|
  ^(?:请问?|麻烦你?|帮我们?|给我们?|能不能|可不可以|可以|能否|能|我们?(?:还|也)?(?:想要?|要|希望)|还是|算了(?=.)|那就?|那么|还有|就)+|
  (?:\b(?:please|thanks|thank you|as well|too|if possible|if you can|for (?:me|us)|then)|好吗|行吗|可以吗|好不好|[吧啊呀哦]|一下|谢谢)\W*$|[?!]+$`;

/** Hits must have a length, so a question mark is given a space to be parted at. */
export const sentencesOf = (phrase: Phrase): Phrase[] => split(spaced(phrase, /(?<=[?!])(?=[^?!\s])/), SENTENCE_END);

export const clausesOf = (sentence: Phrase): Phrase[] =>
  split(spaced(sentence, /(?<=[^,\s]{2})(?=再[把加])|(?<=除了§+(?:[以之]外)?)(?![§以之外,])/), CLAUSE_END);

function spaced({ text, shown }: Phrase, gap: RegExp): Phrase {
  const places = [...text.matchAll(new RegExp(gap, "g"))].map(({ index }) => index);
  const insert = (words: string) => [0, ...places].map((from, at) => words.slice(from, places[at])).join(" ");
  return { text: insert(text), shown: insert(shown) };
}

/** Without "could you please" and the like. */
export const bare = (clause: Phrase): Phrase => blank(blank(clause, COURTESY), COURTESY);
