import type { Card, Span } from "../chat/card.ts";
import { linesOf, textOf, webAddress } from "../chat/lines.ts";

/** They would let a name move a terminal's cursor or reverse the text around it. */
const CONTROLS = /(?!\n)[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** A card's text, with its links as numbered notes beneath it. Buttons that act are the caller's to show. */
export function plainText(card: Card): string {
  const addresses: string[] = [];
  const write = (span: Span) => {
    const address = typeof span !== "string" && "url" in span && webAddress(span.url);
    if (!address) return textOf(span);
    if (!addresses.includes(address)) addresses.push(address);
    return `${textOf(span)} [${addresses.indexOf(address) + 1}]`;
  };
  const lines = linesOf(card).map((line) => line.map(write).join(""));
  const notes = addresses.map((address, index) => `[${index + 1}] ${address}`);
  return [...lines, ...(notes.length ? ["", ...notes] : [])].join("\n").replace(CONTROLS, " ");
}
