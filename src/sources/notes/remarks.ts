import type { Note, Place } from "../../trip/place.ts";
import { fold, hasHan } from "../../world/fold.ts";
import { namesOf } from "../names.ts";
import { tidyName } from "../places/listing.ts";
import type { Writing } from "./writing.ts";

/** One sentence of a writing. */
export interface Remark extends Writing {
  /** Absent where no rule finds advice in it. */
  kind?: Note["kind"];
}

const WARNS =
  /\b(?:beware|avoid|scams?|scammers?|pickpocket\w*|rip-?offs?|tourist traps?|overpriced|overcharg\w+|watch out|be (?:careful|wary|aware)|not worth|touts?)\b|^(?:do not|don't|never)\b|避[坑雷]|踩[坑雷]|别[去买信坐在]|不要|千万别|小心|谨防|当心|骗|宰客|扒手|不值|不推荐|黄牛/;
const ADVISES =
  /\b(?:best (?:time|way|visited|seen)|(?:go|arrive|come|get there) (?:early|before|after)|to avoid|(?:book|reserve)(?: \w+){0,5} (?:ahead|in advance)|reservations? (?:is |are )?(?:required|essential)|allow (?:\w+ ){0,4}(?:hours?|minutes)|be sure to (?:book|apply|bring|carry)|(?:is|are) cheaper|cheaper to|free (?:on|every|after)|it(?:'s| is) (?:worth|best|advisable|wise)|good idea)\b|建议|记得|最好|提前|预约|预留|一定要|务必|早点|人少/;
/** They look like warnings, and are not. */
const NO_WARNING =
  /to avoid|(?:do not|don't|never) (?:miss|forget|worry|panic|be|hesitate|mind|fear)\b|(?:千万别|不要)(?:错过|忘|担心|太)/g;
/** Out of its paragraph, such a sentence points at nothing. */
const LEANS_BACK =
  /^(?:this|that|these|those|they|their|he|she|it(?!(?:'s| is) (?:worth|best|advisable|wise|a good))|its|however|but|also|and|so|otherwise|instead|then|if (?:so|not)|here|there you)\b|\b(?:these|those)\b|^(?:但|不过|这|它|其|否则|所以|因此)/;
const LENGTHS = { han: [7, 90], other: [25, 220] };
/** How Xiaohongshu's writers head the lines about one place. */
const PINNED = /^(?:📍|【)\s*([\p{L}\p{N}· '’-]{2,30})/u;
const SENTENCE_END = /(?<=[。！？；])|(?<=[\p{Ll}\d)]{3}[.!?]) (?=\p{Lu})/u;

function remarkOf(sentence: string, writing: Writing): Remark | undefined {
  const text = sentence
    .replace(/[\s\p{Cc}]+/gu, " ")
    .replace(/^(?:[^\p{L}\p{N}"“「<@[]|\d[.、)](?!\d)|\d\ufe0f?\u20e3)+/u, "")
    .trim();
  const [least = 0, most = 0] = LENGTHS[hasHan(text) ? "han" : "other"];
  // A search engine cuts its excerpts anywhere.
  if (text.length < least || text.length > most || /\.\.\.|…|[?？:：]$|^\p{Ll}/u.test(text)) return undefined;
  const plain = fold(text).replaceAll("’", "'");
  if (LEANS_BACK.test(plain) && !writing.about) return { ...writing, text };
  const warns = WARNS.test(plain.replace(NO_WARNING, ""));
  return { ...writing, text, kind: warns ? "warning" : ADVISES.test(plain) ? "tip" : undefined };
}

export function remarksIn(writing: Writing): Remark[] {
  let { about } = writing;
  return writing.text.split("\n").flatMap((line) => {
    about = tidyName(PINNED.exec(line.trim())?.[1]) ?? (line.trim() ? about : writing.about);
    const said = line.replace(/^\s*(?:📍|【)[^\s:：】]{2,30}[:：】]/u, "");
    return said.split(SENTENCE_END).flatMap((sentence) => remarkOf(sentence, { ...writing, about }) ?? []);
  });
}

const spaced = (text: string) => ` ${fold(text).replace(/[^\p{L}\p{N}]+/gu, " ")} `;

/** Finds the one place that a sentence names. With two, it is not known which the advice is for. */
export function createSpotter(places: Place[], cityNames: string[]): (text: string) => Place | undefined {
  const keyOf = (name: string) => (hasHan(name) ? spaced(name).trim() : spaced(name));
  const taken = cityNames.map(keyOf);
  const named = places.flatMap((place) =>
    namesOf(place)
      .map(keyOf)
      .filter((key) => key.length >= (hasHan(key) ? 2 : 6) && !taken.includes(key))
      .map((key) => ({ key, place })),
  );
  return (text) => {
    const plain = spaced(text);
    const hits = named.filter(({ key }) => plain.includes(key));
    const whole = hits.filter(({ key }) => !hits.some((other) => other.key !== key && other.key.includes(key)));
    return new Set(whole.map(({ place }) => place)).size === 1 ? whole[0]?.place : undefined;
  };
}

const LENGTH_OF_VISIT =
  /(?:\b(?:allow|spend|set aside|plan (?:on|for))|游玩|游览|预留|逛)(?:[a-z ]{0,16}|[^\d，。,半一两二三四五]{0,5}?)(?<![a-z])(\d{1,3}(?:\.\d)?|an|one|two|three|four|[半一两二三四五])(?:\s*(?:-|–|~|to|到|至)\s*(\d{1,3}(?:\.\d)?))?\s*个?(半)?\s*(hours?\b|h\b|小时|min|分钟)(?! (?:to (?:get|reach)|in (?:the )?(?:queue|line)|before|ahead|early|queu|wait))/;
const COUNTS: Record<string, number> = { an: 1, one: 1, two: 2, three: 3, four: 4 };
const VISIT_MINUTES = { least: 15, most: 480 };

/** "Allow 2-3 hours" is 150. */
export function visitMinutesIn(text: string): number | undefined {
  const [, first, last, andAHalf, unit = ""] = LENGTH_OF_VISIT.exec(fold(text).replace("half an", "0.5")) ?? [];
  if (!first) return undefined;
  const han = "半一两三四五".indexOf(first.replace("二", "两"));
  const low = COUNTS[first] ?? (han < 0 ? Number(first) : han || 0.5);
  const count = (low + Number(last ?? low)) / 2 + (andAHalf ? 0.5 : 0);
  const minutes = Math.round(count * (/^(?:min|分)/.test(unit) ? 1 : 60));
  return minutes >= VISIT_MINUTES.least && minutes <= VISIT_MINUTES.most ? minutes : undefined;
}
