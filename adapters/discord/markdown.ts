import type { Span } from "../../src/chat/card.ts";
import { textOf, webAddress } from "../../src/chat/lines.ts";
import { snowflakeOf } from "./ids.ts";

const ADDRESS = /(https?:\/\/[\w\-.~:/?#@!$&+,;=%]*[\w/=])/;
const ZERO_WIDTH_SPACE = "\u200b";

/** Discord drops a backslash before any punctuation, so escaping more than it would have read does no harm. */
const escapeMarkup = (text: string) =>
  text
    .replace(/[\\*_~`|[\]<]|:(?=\/\/|[a-z_][\w+-]{0,60}:)/gi, "\\$&")
    .replace(/^( *)([#>+-])/gm, "$1\\$2")
    .replace(/^( *\d+)\.(?= )/gm, "$1\\.");

/** A backslash would become part of an address, so those go in angle brackets, which also stops their preview. */
export const plainMarkdown = (text: string) =>
  text
    .split(ADDRESS)
    .map((piece, index) => (index % 2 ? `<${piece}>` : escapeMarkup(piece)))
    .join("");

/** Markers only count when they touch their text. */
const wrap = (marker: string, text: string) =>
  text.replace(/\S(?:.*\S)?/g, (core) => marker + plainMarkdown(core) + marker);

function spanMarkdown(span: Span): string {
  if (typeof span === "string") return plainMarkdown(span);
  if ("bold" in span) return wrap("**", span.bold);
  if ("italic" in span) return wrap("*", span.italic);
  if ("mention" in span) {
    const user = snowflakeOf(span.mention);
    return user ? `<@${user}>` : plainMarkdown(span.text);
  }
  const address = webAddress(span.url);
  return address && textOf(span).trim() ? `[${escapeMarkup(span.text)}](<${address}>)` : plainMarkdown(span.text);
}

export function lineMarkdown(line: Span[]): string {
  const pieces = line.map(spanMarkdown).filter(Boolean);
  // Stars from two spans would be read as one marker.
  const touches = (piece: string, index: number) => piece.startsWith("*") && pieces[index - 1]?.endsWith("*");
  return pieces.map((piece, index) => (touches(piece, index) ? ZERO_WIDTH_SPACE + piece : piece)).join("");
}
