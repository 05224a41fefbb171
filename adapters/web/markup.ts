import { html } from "hono/html";
import type { Line, Span } from "../../src/chat/card.ts";
import { spansOf, webAddress } from "../../src/chat/lines.ts";

/** Every value put into the `html` template is escaped, unless it is itself Markup. */
export type Markup = ReturnType<typeof html>;

export const asText = async (markup: Markup): Promise<string> => String(await markup);

/** Caravan's own trip pages may be at an address that no chat platform would take, such as localhost. */
const TRIP_PAGE = /^(?:https?:\/\/[\w:[\]-]+)?\/t\/[0-9a-f]{32}$/;

/** Anything but an address on the web stays plain text. */
export function link(url: string, label: Markup | string, className = ""): Markup {
  const href = TRIP_PAGE.test(url) ? url : webAddress(url);
  return href
    ? html`<a class="${className}" href="${href}" target="_blank" rel="noopener noreferrer">${label}</a>`
    : html`<span>${label}</span>`;
}

function span(part: Span): Markup | string {
  if (typeof part === "string") return part;
  if ("bold" in part) return html`<strong>${part.bold}</strong>`;
  if ("italic" in part) return html`<em>${part.italic}</em>`;
  return "url" in part ? link(part.url, part.text) : html`<span class="mention">${part.text}</span>`;
}

export const paragraphs = (lines: readonly Line[]): Markup[] =>
  lines.map((line) => html`<p class="line">${spansOf(line).map(span)}</p>`);
