import { addDays, daysBetween } from "../../trip/time.ts";
import { fold, nameKey } from "../../world/fold.ts";
import { read } from "../read.ts";
import { takeDates } from "../rules/dates.ts";
import { stated } from "../rules/facts.ts";
import { takeTripDays } from "../rules/lengths.ts";
import { COUNT, numberOf, ORDINAL, ordinalOf } from "../rules/numbers.ts";
import { firstKey, hitsIn, part, READ, re, Scan } from "../rules/scan.ts";
import { inAfternoon, takeBareHours, takeTimes } from "../rules/times.ts";
import type { StopRef, When } from "./edit.ts";
import { blank, NAMED, type Phrase, type Setting, slice, split } from "./phrase.ts";

const PARTS = {
  lunch: re`\blunch(?:time)?\b|午[饭餐]|中饭|中午`,
  dinner: re`\b(?:dinner|supper)\b|晚[饭餐]`,
  morning: re`\bmorning\b|\bfirst thing\b|上午|早上|一早`,
  afternoon: re`\bafternoon\b|下午`,
  evening: re`\b(?:evening|tonight|at night|sunset)\b|(?<=▪ )night\b|晚上|傍晚|今晚`,
};
const ANY_PART = new RegExp(
  Object.values(PARTS)
    .map(({ source }) => source)
    .join("|"),
);
const FROM_TODAY = re`\b(?:today|tonight|tomorrow|next|this|in \w+ (?:days|weeks))\b|[今明后][天晚年]|[下这本]个?(?:周|星期|月)`;
const HAS_MONTH = re`\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|easter|christmas)|[月节]|\d[/.-]\d`;

/** The date from which to read "Tuesday" or "the 13th", which are the trip's rather than this week's. */
export function readFrom(text: string, { today, startDate }: Setting, daysBefore = 1): string {
  const near = addDays(startDate, -daysBefore);
  return FROM_TODAY.test(text) || HAS_MONTH.test(text) || near < today ? today : near;
}

/** The days of the trip that the words name, by number or by date. */
function takeDays(scan: Scan, setting: Setting): number[] {
  const numbered = takeTripDays(scan).map(({ day }) => (day < 0 ? setting.days : day));
  const dated = takeDates(scan, readFrom(scan.text, setting)).flatMap(({ date }) =>
    date ? [daysBetween(setting.startDate, date) + 1] : [],
  );
  return [...numbered, ...dated];
}

export const daysIn = ({ text }: Phrase, setting: Setting): number[] => takeDays(new Scan(text), setting);

/** The moment that some words name, and the rest of them. A loose hour up to `latest` is in the afternoon. */
export function momentIn(phrase: Phrase, setting: Setting, latest = 7): { when: When; rest: Phrase } {
  // Tidying closes up gaps, so they are filled to keep every position.
  const scan = new Scan(phrase.text.replace(/(?<= ) /g, "·"));
  const part = firstKey(PARTS, scan.text);
  const clock = takeTimes(scan);
  const [day] = takeDays(scan, setting);
  const [time] = [...clock, ...takeBareHours(scan)];
  scan.skip(ANY_PART);
  const unread = (words: string) =>
    words.replace(/./gs, (letter, at: number) => (scan.rest[at] === READ ? " " : letter));
  const isLate = part === "dinner" || part === "evening";
  return {
    when: stated({ day, part, time: time && inAfternoon(time, isLate ? 11 : latest) }),
    rest: slice({ text: unread(phrase.text), shown: unread(phrase.shown) }, 0),
  };
}

const FILLER = part`the|a|an|our|my|to|on|in|at|for|from|of|into|by|around|go|going|visit|visiting|see|seeing|trip|stop|one|instead|ideally|
  sometime|somewhere|something|anything|else|another|other|different|new|similar|cheaper|nicer|sight|attraction|spot|place|activity|thing|alternative|substitute|extra|more|
  it|that|this|there|them|again|back|out|off|altogether|completely|anymore|planned|day trip|day|'s`;
const ZH_FILLER = part`的|去|到|在|把|了|一下|一?[个家趟]|那个?|这个?|它|那里|这里|那儿|别的|其他|其它|类似|景点|地方|安排|参观|逛逛?|看看|吃|再|也|都|就|给我|一日游`;
const EDGES = re`^(?:[\s,:.-]|${FILLER}(?![\w-])|${ZH_FILLER})+|(?:[\s,:.-]|(?<![\w-])${FILLER}|${ZH_FILLER})+$`;
const BESIDE = re`\b(?:near|next to|close to|right by) (?:the )?${NAMED}+|${NAMED}+(?:附近|旁边)的?`;
const OF_THE_PLAN = re`\b(?:to|from|in|into|off|out of|on) (?:the|our|my|this) (?:plan|itinerary|trip|list|schedule)\b|[从在到进]?(?:行程|计划)[里中]?|\b(?:that(?:'s| is)|which|if|as long as)\b.+`;
const NAMES = re`${NAMED}+(?:[ \w-]{0,12}(?:shrine|temple|museum|park))?`;
const HOTEL = re`^(?:hotels?|accommodations?(?: style)?|lodging|hostel|room|where we (?:stay|sleep)|酒店|住宿|宾馆|住的)$`;
const NTH = re`\b(?<word>${ORDINAL}) (?:stop|sight|one|place|thing|attraction|visit)\b|(?:\b(?:stop|sight|number|no\.?) ?|#|^(?=\d\d?(?:$| {2}| on| of| from)))(?<count>${COUNT})|
  第(?<zh>${COUNT})(?:个|站|项)|(?<last>最后)一(?:个|站|项)`;

/** The name in some words, without what surrounds it. Empty for "something else". */
export function nameIn(phrase: Phrase): string {
  const words = blank(blank(phrase, BESIDE), OF_THE_PLAN);
  const [known] = hitsIn(words.text, NAMES);
  const { shown } = known ? slice(words, known.start, known.end) : blank(words, EDGES);
  return shown
    .replace(/^["']|[.,]?["']$/g, "")
    .replace(/ +/g, " ")
    .slice(0, 100);
}

/** A hotel's name may hold a sight's, as in "the inn at Gion". */
export const hotelIn = (phrase: Phrase): string =>
  /["']/.test(phrase.shown.charAt(phrase.text.indexOf(NAMED)))
    ? nameIn(phrase)
    : nameIn({ ...phrase, text: fold(phrase.shown) });

export function stopIn(phrase: Phrase, setting: Setting): StopRef {
  const { when, rest } = momentIn(phrase, setting);
  const { word, count, zh, last } = hitsIn(rest.text, NTH)[0]?.groups ?? {};
  const nth = ordinalOf(word ?? count ?? zh ?? last ?? "") || undefined;
  const name = nameIn(blank(rest, NTH));
  const isMealPlace = when.part && /^(?:restaurant|餐厅|饭店)$/i.test(name);
  if (HOTEL.test(name.toLowerCase())) return stated({ ...when, hotel: true });
  return stated({ ...when, nth, name: (!isMealPlace && name) || undefined });
}

const LIST_JOINT = re` (?:and|&|or) |、|以及|还有|(?<=..)(?<![颐雍太协共])[和跟与](?=..)`;

/** "Gion and Nishiki on day 2": a day that is said once holds for all. */
export function stopsIn(phrase: Phrase, setting: Setting): StopRef[] {
  const stops = split(phrase, LIST_JOINT).map((item) => stopIn(item, setting));
  const day = stops.find((stop) => stop.day)?.day;
  return stops.length > 0 ? stops.map((stop) => stated({ day, ...stop })) : [{}];
}

/** The English name of the city that a name is, and no more than is. */
export function cityIn(name: string | undefined, setting: Setting): string | undefined {
  if (!name || !setting.gazetteer.meaning(nameKey(name))) return undefined;
  return read(`visit ${name}`, setting).destinations?.[0];
}

/** How many, where "a", "another" and "a couple of" are numbers too. */
export const SOME = part`${COUNT}|\b(?:an?(?:other| extra)?|a couple(?: of)?)\b`;
export const howMany = (words?: Phrase): number =>
  !words ? 1 : /couple/.test(words.text) ? 2 : /^a/.test(words.text) ? 1 : numberOf(words.text);

const DURATION = re`(?<half>\bhalf an hour|半个?(?:小时|钟头))|(?<count>\d\.\d|${SOME})[ -]?个?(?<andHalf>半)?(?:more )?(?:(?<hours>hours?\b|hrs?\b|h\b|小时|钟头)|min(?:ute)?s?\b|分钟)(?<plusHalf> and a half)?`;

export function minutesIn({ text }: Phrase): number | undefined {
  const { half, count, hours, andHalf, plusHalf } = hitsIn(text, DURATION)[0]?.groups ?? {};
  if (!count) return half ? 30 : undefined;
  return (
    Math.round(howMany({ text: count, shown: count }) * (hours ? 60 : 1) + (andHalf || plusHalf ? 30 : 0)) || undefined
  );
}
