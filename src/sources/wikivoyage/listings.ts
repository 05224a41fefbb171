import { Point } from "../../trip/geo.ts";
import type { Language } from "../../trip/language.ts";
import type { PlaceKind } from "../../trip/place.ts";
import { Diet } from "../../trip/request.ts";
import { hasHan, nameKey } from "../../world/fold.ts";
import { withoutBlanks } from "../blanks.ts";
import { WIKIVOYAGE } from "../credits.ts";
import { bookingFromText } from "../free-text/booking.ts";
import { hoursFromText } from "../free-text/hours.ts";
import { priceFromText } from "../free-text/price.ts";
import { categoryOfName, OTHER_SIGHT } from "../places/categories.ts";
import { type Listing, tidyName, webAddress, wikidataId } from "../places/listing.ts";
import { plainText, type Template, templatesIn } from "./wikitext.ts";

const LONGEST_FIELD = 3000;
const WORTH_OF_A_BARE_NAME = 0.6;
const LONGEST_WHY = { en: 110, zh: 40 };
const SECTIONS: Record<string, RegExp> = {
  see: /^see|观光|觀光|景点|景點/,
  do: /^do\b|活动|活動/,
  buy: /^buy|购物|購物/,
  eat: /^eat|饮食|飲食|用餐/,
  drink: /^drink|夜生活/,
  sleep: /^sleep|住宿/,
};
const LEVELS: Record<string, RegExp> = {
  budget: /budget|经济|廉价|便宜/,
  mid: /mid|中档|中价/,
  luxury: /splurge|豪华|高档|奢/,
};
const NEEDS_A_CALENDAR = /festival|\bfest\b|marathon|parade|concert|cinema|christmas|\btours?\b|节$/i;
const SHUT =
  /permanently closed|closed (?:for (?:renovation|restoration|refurbishment)|until|indefinitely)|temporarily closed|已关闭|暂停开放/i;

const keyWhere = (patterns: Record<string, RegExp>, text: string) =>
  Object.keys(patterns).find((key) => patterns[key]?.test(text));

function typeOf({ name, fields, headings }: Template): string | undefined {
  if (name !== "listing" && name !== "marker") return Object.hasOwn(SECTIONS, name) ? name : undefined;
  const type = fields.get("type")?.toLowerCase() ?? "";
  return Object.hasOwn(SECTIONS, type) ? type : keyWhere(SECTIONS, headings[0] ?? "");
}

function traitsOf(type: string, name: string, about: string, headings: string) {
  const level = keyWhere(LEVELS, headings);
  const as = (kind: PlaceKind, tags: string[], worth: number, minutes?: number) => ({ kind, tags, worth, minutes });
  if (type === "sleep") {
    return as("stay", /hostel|青年旅/i.test(name) ? ["budget", "hostel"] : [level ?? "mid"], 0.6);
  }
  if (type === "eat") {
    const words = `${headings} ${name} ${about}`.toLowerCase();
    const diets = Diet.options.filter(
      (diet) => words.includes(diet) && !new RegExp(`\\b(no|not|non|few|nothing)\\b[^.]{0,30}${diet}`).test(words),
    );
    const isSnack = /gelat|ice cream|bakery|dessert|patisserie|coffee/i.test(`${headings} ${name}`);
    return isSnack ? undefined : as("food", [...(level ? [level] : []), ...diets], 0.6);
  }
  if (type === "drink") {
    // A dance club opens when a day's plan has ended.
    return /\b(bar|pub|club|beer|cocktails?|wine)\b|酒吧/i.test(`${name} ${about}`) &&
      !/caf[eé]|coffee|tea\b|disco|night ?club/i.test(`${headings} ${name}`)
      ? as("sight", ["nightlife", "evening", "adults-only"], 0, 75)
      : undefined;
  }
  const category = categoryOfName(name);
  if (type === "see") return { kind: "sight" as const, ...(category ?? OTHER_SIGHT) };
  // What there is to do or buy is mostly shows, tours and shops; only a place to wander in is a sight.
  const isPlace = category?.tags.some((tag) => /market|park|beach|kids|museums/.test(tag));
  return category && isPlace && !NEEDS_A_CALENDAR.test(name) ? { kind: "sight" as const, ...category } : undefined;
}

function firstSentence(about: string, language: Language): string | undefined {
  const sentence = /^(?:\p{Lu}.{15,}?[\p{Ll}\d)]{3}[.!](?= |$)|\p{sc=Han}[^。]{6,}。)/u.exec(about)?.[0];
  return sentence && sentence.length <= LONGEST_WHY[language] ? sentence : undefined;
}

function listingFrom(template: Template, language: Language, currency: string): Listing | undefined {
  const type = typeOf(template);
  if (!type) return undefined;
  const field = (key: string) =>
    plainText(template.fields.get(key)?.slice(0, LONGEST_FIELD) ?? "").replace(/\n+/g, " ");
  const [title, alt, about, hours] = [
    tidyName(field("name")),
    tidyName(field("alt")),
    field("content"),
    field("hours"),
  ];
  const traits = title && traitsOf(type, title, about, template.headings.join(" "));
  if (!title || !traits || SHUT.test(`${hours} ${about}`)) return undefined;

  const english = language === "zh" && alt && /^[\p{sc=Latin}\d\s'’.&-]+$/u.test(alt) ? alt : undefined;
  const at = Point.safeParse({ lat: Number.parseFloat(field("lat")), lon: Number.parseFloat(field("long")) }).data;
  const why = firstSentence(about, language);
  const wikidata = wikidataId(field("wikidata"));
  const place = withoutBlanks({
    id: `wv-${traits.kind}-${nameKey(title).replaceAll(" ", "-")}${at ? `-${Math.round(Math.abs(at.lat + at.lon) * 1000) % 1000}` : ""}`,
    kind: traits.kind,
    name: english ?? title,
    names: language === "zh" && hasHan(title) ? { zh: title } : undefined,
    aliases: alt && !english ? alt.split(/ ?[,;/] ?/).filter(Boolean) : undefined,
    tags: traits.tags,
    minutes: traits.minutes,
    hours: traits.kind === "stay" ? undefined : hoursFromText(hours),
    ...priceFromText(field("price"), traits.kind, currency),
    why: why ? { [language]: why } : undefined,
    bookDaysAhead: traits.kind === "stay" ? undefined : bookingFromText(`${hours}. ${field("price")}. ${about}`),
    url: webAddress(template.fields.get("url")),
    wikidata,
    source: WIKIVOYAGE.name,
    standing: "guide" as const,
  });
  // Editors write most about what matters most.
  const signs = [wikidata, wikidata ?? field("wikipedia"), field("image"), about.length > 200, about.length > 500];
  const renown = 0.12 * signs.filter(Boolean).length;
  // A name alone proves little: many a "palace" is an office.
  const worth = traits.kind === "sight" && renown === 0 ? Math.min(traits.worth, WORTH_OF_A_BARE_NAME) : traits.worth;
  return { place, at, worth, renown, inGuide: type !== "drink" };
}

export const listingsFromWikitext = (wikitext: string, language: Language, currency: string): Listing[] =>
  templatesIn(wikitext).flatMap((template) => listingFrom(template, language, currency) ?? []);
