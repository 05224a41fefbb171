import { randomBytes } from "node:crypto";
import type { Context } from "hono";
import { accepts } from "hono/accepts";
import { getCookie } from "hono/cookie";
import { html, raw } from "hono/html";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { Config } from "../../src/config.ts";
import { Language } from "../../src/trip/language.ts";
import { webWords } from "../../src/wording/web.ts";
import { languageOfLocale } from "../notices.ts";
import { ASSETS } from "./assets.ts";
import type { Markup } from "./markup.ts";

export const LANGUAGE_COOKIE = "caravan_language";

/** For all that holds a conversation or a trip. The address is a secret, so a Referer names only the site. */
export const PRIVATE_HEADERS = {
  "Cache-Control": "no-store",
  "Referrer-Policy": "strict-origin",
  "X-Robots-Tag": "noindex, nofollow",
  "X-Content-Type-Options": "nosniff",
  "Content-Security-Policy": "default-src 'none'; frame-ancestors 'none'",
};

export const chosenLanguage = (c: Context): Language | undefined => Language.safeParse(c.req.query("lang")).data;

function browserLanguage(c: Context): Language {
  const match = (asked: { type: string; q: number }[]) => asked.toSorted((a, b) => b.q - a.q)[0]?.type ?? "en";
  return languageOfLocale(accepts(c, { header: "Accept-Language", supports: [], default: "en", match }));
}

export const visitorLanguage = (c: Context): Language =>
  chosenLanguage(c) ?? Language.safeParse(getCookie(c, LANGUAGE_COOKIE)).data ?? browserLanguage(c);

export const brand = html`<span class="brand"><img src="${ASSETS}/logo.svg" alt="" width="30" height="30">Caravan</span>`;

export function languageSwitch(language: Language, className: string): Markup {
  const other = language === "en" ? "zh" : "en";
  const { tag, languageName } = webWords[other];
  return html`<a class="${className}" href="?lang=${other}" lang="${tag}">${languageName}</a>`;
}

interface Page {
  language: Language;
  title: string;
  body: Markup;
  styles?: string[];
  scripts?: string[];
  /** Rules that Caravan computed. They are not escaped, so nothing from outside belongs in them. */
  css?: string;
  /** Where pictures may come from, besides Caravan itself. */
  pictureSites?: string[];
  status?: ContentfulStatusCode;
}

export function page(c: Context, { language, title, body, styles = [], scripts = [], ...rest }: Page) {
  const nonce = randomBytes(16).toString("base64");
  const policy = [
    PRIVATE_HEADERS["Content-Security-Policy"],
    "script-src 'self'; connect-src 'self'; form-action 'self'; base-uri 'none'",
    `style-src 'self' 'nonce-${nonce}'`,
    `img-src 'self' data: ${(rest.pictureSites ?? []).join(" ")}`,
  ];
  const document = html`<!doctype html>
<html lang="${webWords[language].tag}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover, interactive-widget=resizes-content">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex, nofollow">
<title>${title}</title>
<link rel="icon" href="${ASSETS}/logo.svg">
${["base", ...styles].map((name) => html`<link rel="stylesheet" href="${ASSETS}/${name}.css">`)}
${rest.css && html`<style nonce="${nonce}">${raw(rest.css)}</style>`}
${scripts.map((name) => html`<script ${name === "leaflet" ? "defer" : raw('type="module"')} src="${ASSETS}/${name}.js"></script>`)}
</head>
<body>${body}</body>
</html>`;
  return c.html(document, rest.status ?? 200, { ...PRIVATE_HEADERS, "Content-Security-Policy": policy.join("; ") });
}

/** A page that says one thing. */
export const notice = (c: Context, status: ContentfulStatusCode, title: string, content: Markup) =>
  page(c, {
    language: visitorLanguage(c),
    title: `${title} · Caravan`,
    status,
    body: html`<main class="notice">${brand}<h1>${title}</h1>${content}</main>`,
  });

/** Where Wikimedia Commons keeps its pictures. */
export const photoSites = (config: Config): string[] =>
  config.CARAVAN_OFFLINE ? [] : ["https://*.wikimedia.org", new URL(config.COMMONS_URL).origin];

/** Only a PNG is shown in the browser. Anything else is saved, so that it cannot run as a page of this site. */
export function sendFile(c: Context, { name, mediaType, bytes }: { name: string; mediaType: string; bytes: Buffer }) {
  const way = mediaType === "image/png" ? "inline" : "attachment";
  return c.body(new Uint8Array(bytes), 200, {
    ...PRIVATE_HEADERS,
    "Content-Type": mediaType,
    "Content-Disposition": `${way}; filename="${encodeURIComponent(name)}"`,
  });
}
