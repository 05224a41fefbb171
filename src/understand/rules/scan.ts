import { languageOf } from "../../wording/language-of.ts";
import { fold, hasHan } from "../../world/fold.ts";
import { normalise } from "./normalise.ts";

/** Stands in for each character that a rule has read. */
export const READ = "▪";
export const HAN = "[\\u4e00-\\u9fff]";
/** Rules look no further than this around a match, which keeps reading linear in the length of a message. */
const CONTEXT = 70;

/** Part of a pattern, which may be laid out over several lines. */
export const part = (strings: TemplateStringsArray, ...parts: string[]): string =>
  `(?:${String.raw(strings, ...parts).replace(/\n\s*/g, "")})`;

export const re = (strings: TemplateStringsArray, ...parts: string[]): RegExp => new RegExp(part(strings, ...parts));

export interface Span {
  start: number;
  end: number;
}

export interface Hit extends Span {
  text: string;
  groups: Record<string, string | undefined>;
}

const CLAUSE_END = new RegExp(
  part`[;!?\n。]|(?<!\d)[,]|,(?!\d)|(?<!\b(?:st|mt|dr|approx))\.(?!\w)| - (?=[a-z]{3})|—|(?<=${HAN}) (?=${HAN})|
    \bbut\b(?<!(?:anything|everything|nothing|anywhere) but)| (?=and (?:i|we)\b)|但是|不过`,
  "g",
);

const everywhere = new WeakMap<RegExp, RegExp>();

export function hitsIn(text: string, pattern: RegExp): Hit[] {
  const search = everywhere.get(pattern) ?? new RegExp(pattern, `${pattern.flags.replace("g", "")}g`);
  everywhere.set(pattern, search);
  const hits: Hit[] = [];
  for (let match = search.exec(text); match; match = search.exec(text)) {
    if (match[0] === "") search.lastIndex++;
    else hits.push({ start: match.index, end: search.lastIndex, text: match[0], groups: match.groups ?? {} });
  }
  return hits;
}

/** A message being read. Each rule blanks out what it understood, so that later rules see only the rest. */
export class Scan {
  /** Tidied, in the writer's own case and script. */
  readonly shown: string;
  /** `shown` folded, position for position. */
  readonly text: string;
  readonly chinese: boolean;
  readonly clauses: Span[] = [];
  /** Spans that a rule noticed and could not honour. */
  readonly doubts: Span[] = [];
  /** Items that no rule knew, in a list of which the rest was read. */
  readonly leftOut: Span[] = [];
  readonly #clauseAt: Uint16Array;
  readonly #characters: string[];
  #rest: string | undefined;

  constructor(message: string) {
    this.shown = normalise(message);
    this.text = fold(this.shown);
    this.chinese = hasHan(this.text) && languageOf(this.text) === "zh";
    this.#characters = this.text.split("");
    this.#clauseAt = new Uint16Array(this.text.length + 1);
    let start = 0;
    for (const stop of [...hitsIn(this.text, CLAUSE_END), { start: this.text.length, end: this.text.length + 1 }]) {
      this.#clauseAt.fill(this.clauses.length, start, stop.end);
      this.clauses.push({ start, end: stop.start });
      start = stop.end;
    }
  }

  /** `text` with all that was read blanked out. */
  get rest(): string {
    this.#rest ??= this.#characters.join("");
    return this.#rest;
  }

  mask({ start, end }: Span): void {
    this.#characters.fill(READ, start, end);
    this.#rest = undefined;
  }

  isRead(at: number): boolean {
    return this.#characters[at] === READ;
  }

  find(pattern: RegExp): Hit[] {
    return hitsIn(this.rest, pattern);
  }

  /** Blanks out each match that `parse` makes something of. */
  take<Value extends object>(pattern: RegExp, parse: (hit: Hit) => Value | undefined): (Value & Span)[] {
    return this.find(pattern).flatMap((hit) => {
      const value = parse(hit);
      if (!value) return [];
      this.mask(hit);
      return [{ start: hit.start, end: hit.end, ...value }];
    });
  }

  /** Blanks out every match, and tells whether there was one. */
  skip(pattern: RegExp): boolean {
    return this.take(pattern, () => ({})).length > 0;
  }

  clause({ start }: { start: number }): Span {
    return this.clauses[this.#clauseAt[start] ?? 0] ?? { start, end: start };
  }

  /** The words of the same clause before a span. */
  lead(span: Span): string {
    return this.text.slice(Math.max(this.clause(span).start, span.start - CONTEXT), span.start).trim();
  }

  /** The words of the same clause after a span. */
  trail({ end }: Span): string {
    return this.text.slice(end, Math.min(this.clause({ start: end - 1 }).end, end + CONTEXT)).trim();
  }

  /** Like `lead`, without what was read. */
  unreadLead(span: Span): string {
    return this.#characters.slice(Math.max(this.clause(span).start, span.start - CONTEXT), span.start).join("");
  }

  /** The text before a span, across clauses. */
  before({ start }: Span): string {
    return this.text.slice(Math.max(0, start - CONTEXT), start);
  }

  after({ end }: Span): string {
    return this.text.slice(end, end + CONTEXT);
  }

  around(span: Span): string {
    return `${this.lead(span)} ${this.text.slice(span.start, span.end)} ${this.trail(span)}`;
  }

  quote({ start, end }: Span): string {
    return this.shown.slice(start, end).trim();
  }
}

export const byPosition = (a: Span, b: Span): number => a.start - b.start;

/** The first key whose pattern is found in the text. */
export const firstKey = <Key extends string>(patterns: Record<Key, RegExp>, text: string): Key | undefined =>
  (Object.keys(patterns) as Key[]).find((key) => patterns[key].test(text));
