import type { Place } from "../../trip/place.ts";
import { hasHan, nameKey } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { isEveryday } from "./everyday.ts";
import { isGeneral } from "./known-sights.ts";
import { isInATaste } from "./place-names.ts";
import { isRefused } from "./polarity.ts";
import type { Route } from "./route.ts";
import { READ, re, type Scan, type Span } from "./scan.ts";
import { INDIFFERENT } from "./tastes.ts";

/** Tags that tell the planner when to go, or with whom. Nobody asks for them. */
const PRACTICAL = re`^(?:lunch only|only then|with meal|for children|adults only|dress code|high altitude|weather bound|\w+ free|
  outdoor|kids|local|night|evening|morning|afternoon|early|dark|seasonal|crowded|romantic|luxury|budget|wheelchair|steep|strenuous|其他)$`;
/** One word before these says which are meant: "vermouth bars", "skincare shopping". */
const A_SORT_OF = re`^ (?:bars?|pubs?|clubs?|shops|shopping|history|museums?|heritage|buildings|architecture|palaces|hikes?|streets)\b`;
const ENDS_THERE = re`^(?:$|[,.;!]| and )`;
const WHEREABOUTS = re`\b(?:near|close to|next to|from|staying (?:at|in|on))(?: the)?$`;

function spansOf(key: string, { text }: Scan): Span[] {
  const pattern = hasHan(key) ? key : `\\b${key.replace(/s$/, "").replaceAll(" ", "[ -]")}s?(?: food| cuisine)?\\b`;
  return [...text.matchAll(new RegExp(pattern, "g"))].map(({ 0: { length }, index }) => ({
    start: index,
    end: index + length,
  }));
}

/** The rice terraces of "Longji Rice Terraces" are one place. */
function isInAName(scan: Scan, span: Span, sights: Place[]): boolean {
  const [before = ""] = /(?:[a-z]+ |[\u4e00-\u9fff]{2})$/.exec(scan.before(span)) ?? [];
  const [after = ""] = /^(?: [a-z]{4,}|[\u4e00-\u9fff])/.exec(scan.after(span)) ?? [];
  const words = scan.text.slice(span.start, span.end);
  const longer = [before && before + words, after && words + after].filter(Boolean).map(nameKey);
  return sights.some(({ name, names }) => longer.some((part) => nameKey(`${name} ${names?.zh ?? ""}`).includes(part)));
}

/**
 * The dishes and tags of the trip's own cities, taken whole before a word of them can stand for all: "egg coffee" is
 * not any coffee. One may hold the name of the city, as "Singapore Sling" does.
 */
export function takeSpecialities(scan: Scan, { stops }: Route, gazetteer: Gazetteer): string[] {
  const cities = stops.flatMap(({ city }) => city ?? []);
  const sights = cities.flatMap((city) => gazetteer.sightsOf(city));
  const sorts = new Set(sights.flatMap(({ tags }) => tags));
  const keys = [...new Set(cities.flatMap((city) => gazetteer.specialitiesOf(city)).map(nameKey))];
  // Kabuki is no slip for Kabukicho.
  const isASort = (key: string, span: Span) =>
    sorts.has(key) &&
    (A_SORT_OF.test(scan.rest.slice(span.end, span.end + 14)) ||
      (!isEveryday(key) && ENDS_THERE.test(scan.after(span)) && !sights.some(({ name }) => nameKey(name) === key)));
  const isWished = (key: string, span: Span) =>
    (hasHan(key) || key.includes(" ") || isASort(key, span)) &&
    isUnread(span) &&
    !isGeneral(key) &&
    !isGeneral(scan.text.slice(span.start, span.end)) &&
    !isInATaste(scan, span) &&
    !isInAName(scan, span, sights) &&
    !isRefused(scan, span) &&
    ![INDIFFERENT, WHEREABOUTS].some((lead) => lead.test(scan.lead(span)));
  const isUnread = ({ start, end }: Span) => {
    const rest = scan.rest.slice(start, end);
    const holdsACity = cities
      .flatMap(({ name, names }) => [name, ...Object.values(names)])
      .some((name) => scan.text.slice(start, end).includes(nameKey(name)));
    return !rest.includes(READ) || (holdsACity && /\p{L}/u.test(rest));
  };
  return keys
    .filter((key) => key.length > 1 && scan.text.includes(key.slice(0, 2)) && !PRACTICAL.test(key))
    .sort((a, b) => b.length - a.length)
    .flatMap((key) =>
      spansOf(key, scan).flatMap((span) => {
        if (!isWished(key, span)) return [];
        scan.mask(span);
        return scan.quote(span);
      }),
    );
}
