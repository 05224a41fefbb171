/** A whole number from `low` to `high`, from a seeded source. */
export type Draw = (low: number, high: number) => number;

/** One way to say a thing, in which `{a|b}` is either, with what it means. An `undefined` asserts absence. */
export type Form = [template: string, meaning: Record<string, unknown>];
export type Grammar = (draw: Draw) => Form[];

export const oneOf = <Item>(draw: Draw, items: Item[]): Item => items[draw(0, items.length - 1)] as Item;

export function spell(template: string, draw: Draw): string {
  const text = template.replace(/\{([^{}]*)\}/g, (_, options: string) => oneOf(draw, options.split("|")));
  return text === template ? text : spell(text, draw);
}

/** Templates, one a line, that all mean the same. */
export const meaning = (fields: Form[1], templates: string): Form[] =>
  templates
    .trim()
    .split(/\n\s*/)
    .map((template) => [template, fields]);

const WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const HAN = " 一二三四五六七八九";

export const inHan = (n: number): string =>
  `${n >= 20 ? HAN[Math.floor(n / 10)] : ""}${n >= 10 ? "十" : ""}${HAN[n % 10]}`.trim();
export const en = (n: number): string => `{${n}|${WORDS[n] ?? n}}`;
export const zh = (n: number): string => `{${n}|${n === 2 ? "两" : inHan(n)}}`;
