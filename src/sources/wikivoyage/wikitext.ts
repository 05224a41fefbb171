import { decode } from "html-entities";

export interface Template {
  /** In lower case. */
  name: string;
  /** Unnamed ones go by their position, from 1. Values are still wikitext. */
  fields: Map<string, string>;
  /** The headings that it stands under, outermost first, in lower case. */
  headings: string[];
}

export const withoutComments = (wikitext: string): string => wikitext.replace(/<!--[\s\S]*?(?:-->|$)/g, "");

function templateFrom([name = "", ...parts]: string[], headings: string[]): Template {
  let position = 0;
  const fields = parts.map((part): [string, string] => {
    const key = /^([^={[]{1,40})=/.exec(part)?.[1];
    return key ? [key.trim().toLowerCase(), part.slice(key.length + 1).trim()] : [String(++position), part.trim()];
  });
  return { name: name.trim().toLowerCase(), fields: new Map(fields), headings: headings.filter(Boolean) };
}

/** The outermost templates of a page. One left open ends at the next heading, so that a slip costs one section. */
export function templatesIn(wikitext: string): Template[] {
  const text = withoutComments(wikitext);
  const templates: Template[] = [];
  let headings: string[] = [];
  let parts: string[] = [];
  let [depth, links, from] = [0, 0, 0];
  for (const found of text.matchAll(/^(={2,6})([^=\n]{1,200})=+[ \t]*$|\{\{|\}\}|\[\[|\]\]|\|/gm)) {
    const [token, level, heading] = found;
    if (level && heading) {
      headings = headings.slice(0, level.length - 2);
      headings[level.length - 2] = heading.trim().toLowerCase();
      depth = 0;
    } else if (token === "{{") {
      if (depth++ === 0) [parts, links, from] = [[], 0, found.index + 2];
    } else if (token === "[[") links++;
    else if (token === "]]") links = Math.max(0, links - 1);
    else if (depth === 1 && (token === "}}" || links === 0)) {
      parts.push(text.slice(from, found.index));
      from = found.index + token.length;
    }
    if (token === "}}" && depth > 0 && --depth === 0) templates.push(templateFrom(parts, headings));
  }
  return templates;
}

/** Keeps the figure in `{{EUR|12}}` and `{{km|3}}`, and drops every other template. */
function inline(_: string, inside: string): string {
  const [name = "", value = ""] = inside.split("|").map((part) => part.trim());
  if (/^[A-Z]{3}$/.test(name) && /^\d/.test(value)) return `${name} ${value}`;
  return /^(km|m|mi|ft|ha)$/.test(name) ? `${value} ${name}` : "";
}

/** Wikitext as a reader sees it, with its line breaks. */
export function plainText(wikitext: string): string {
  const text = withoutComments(wikitext)
    .replace(/\{\{([^{}]*)\}\}/g, inline)
    .replace(/\{\{[^{}]*\}\}/g, "")
    .replace(/\[\[(?!File:|Image:)(?:[^[\]|]*\|)?([^[\]]*)\]\]/gi, "$1")
    .replace(/\[\[[^[\]]*\]\]/g, "")
    .replace(/\[https?:[^\s[\]]*(?: ([^[\]]*))?\]/g, "$1")
    .replace(/<br ?\/?>/gi, "; ")
    .replace(/<\/?[a-z][^<>]*>|'{2,}/gi, "");
  return decode(text)
    .replace(/[^\S\n]+/g, " ")
    .trim();
}
