import type { Card, Line, Span } from "./card.ts";

export const spansOf = (line: Line): Span[] => (typeof line === "string" ? [line] : line);

export function textOf(span: Span): string {
  if (typeof span === "string") return span;
  if ("bold" in span) return span.bold;
  return "italic" in span ? span.italic : span.text;
}

/** The same kind of span around other text. */
export function withText(span: Span, text: string): Span {
  if (typeof span === "string") return text;
  if ("bold" in span) return { bold: text };
  return "italic" in span ? { italic: text } : { ...span, text };
}

/** A card's text from top to bottom, with an empty line between its blocks. */
export function linesOf({ title, sections, footer = [] }: Card): Span[][] {
  const blocks = [{ heading: title, lines: [] }, ...sections, { heading: undefined, lines: footer }]
    .map(({ heading, lines }) => [...(heading ? [[{ bold: heading }]] : []), ...lines.map(spansOf)])
    .filter((block) => block.length > 0);
  return blocks.flatMap((block, index) => (index ? [[], ...block] : block));
}

/** The address in a form that is safe inside markup, if it is one on the web. Chat platforms refuse any other. */
export function webAddress(address: string): string | undefined {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol) || !url.hostname.includes(".")) return undefined;
  return url.href.replaceAll("(", "%28").replaceAll(")", "%29");
}

let graphemes: Intl.Segmenter | undefined;

/** The last place at or before `index` where text can be cut without breaking a character. */
export function boundaryAt(text: string, index: number): number {
  graphemes ??= new Intl.Segmenter();
  const start = graphemes.segment(text).containing(index)?.index ?? text.length;
  if (start > 0) return start;
  // One endless cluster of marks has to be cut somewhere, though never inside a surrogate pair.
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

export const shorten = (text: string, maxLength: number): string =>
  text.length <= maxLength ? text : `${text.slice(0, boundaryAt(text, maxLength - 1))}…`;

/** A card's words, without its small print. */
export const cardText = (card: Card): string =>
  linesOf({ ...card, footer: [] })
    .map((line) => line.map(textOf).join(""))
    .filter(Boolean)
    .join("\n");
