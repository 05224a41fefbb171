import { datesIn, lengthOf, type Span, spansOf } from "../../group/dates.ts";
import { addDays } from "../../trip/time.ts";
import { nextMonthly, weekdayOf } from "../../world/calendar.ts";
import { settleDates, takeDates, takeMonth } from "../rules/dates.ts";
import { Scan } from "../rules/scan.ts";

const MOST_PARTS = 24;
const LONGEST_DAYS = 366;
const ANY_TIME_DAYS = 180;
const SATURDAY = 6;

const ANY_TIME = /\b(?:any ?time|whenever|always|any dates?|flexible)\b|随时|都[行可]|哪天都/i;
const ANY_TIME_TAIL = /[以之]?外?[,，]?(?:其[他余]\p{L}{0,2}?)?(?:都(?:行|可以|有空)|随时\p{L}*)[。!！]?$/u;
const FILLER = /^\s*(?:i|i'?m|i am|we|we'?re|but|sorry|我们?)(?: i)?\s*$/i;
const WEEKENDS = /\b(?:weekends|(?:any|every|a) weekend)\b|(?<![这本下]个?)周末/i;
const EXCEPT =
  /\b(?:except(?: for| on)?|but not|apart from|other than|not(?: free)?(?: on)?|busy|can'?t(?: do| make)?)\b|除了?/i;
const REFUSED = /不行|没空|不可以|不方便|有事|\b(?:is|are) out\b|\b(?:doesn|don|won)'?t work\b/i;
/** A comma after a weekday or before a year belongs to the date. */
const BETWEEN_PARTS =
  /(?<!\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6}),(?! ?20\d\d\b(?!-))|[;，；、\n]|\bor\b|(?<!between [^,;]{1,24})\band\b|或者?|和|还有|以及/i;
const BARE_DAYS = /^\s*(?:the )?(\d\d?)[日号]?(?:\s*(?:[-–~到至]|to)\s*(\d\d?)[日号]?)?\s*$/;

function monthFrom(month: number, today: string): Span {
  const year = Number(today.slice(0, 4)) + Number(month < Number(today.slice(5, 7)));
  const first = `${year}-${String(month).padStart(2, "0")}-01`;
  return { first, last: addDays(`${addDays(first, 31).slice(0, 8)}01`, -1) };
}

function spanIn(part: string, today: string): Span | undefined {
  const scan = new Scan(part);
  const dated = takeDates(scan, today);
  const { startDate, endDate, month, asks } = settleDates(dated, undefined, takeMonth(scan, today).month);
  if (asks) return undefined;
  if (startDate && !endDate && /\b(?:from|after|onwards?)\b|[以之]后|起/i.test(part)) {
    return { first: addDays(startDate, Number(/after/i.test(part))), last: addDays(startDate, ANY_TIME_DAYS) };
  }
  if (startDate || endDate) return { first: startDate ?? today, last: endDate ?? startDate ?? today };
  // A holiday's length, or "early April", would be a guess.
  if (
    dated.length > 0 ||
    /\b(?:early|mid|late|end|start|first|second|last)\b|\d(?!\d*[月年])|[初中底末旬]$/i.test(part)
  )
    return undefined;
  if (month) return monthFrom(month, today);
  return ANY_TIME.test(part) || WEEKENDS.test(part) ? { first: today, last: addDays(today, ANY_TIME_DAYS) } : undefined;
}

/** "9-12" takes its month from the part beside it. */
function bareDays(part: string, beside: Span | undefined): Span | undefined {
  const [, from, to = from] = BARE_DAYS.exec(part) ?? [];
  const first = from && beside && nextMonthly(`${beside.first.slice(0, 8)}01`, Number(from));
  const last = first && nextMonthly(first, Number(to));
  return first && last ? { first, last } : undefined;
}

/** The days in a list, or the first part that could not be read. */
function daysIn(parts: string[], today: string, earlier?: string): string[] | { unread: string } {
  const days: string[] = [];
  for (const [at, part] of parts.entries()) {
    // "The 10th" is the first such day after those already named.
    const context = days.at(-1) ?? earlier;
    const isDayAlone = !/[a-z]{3}(?<!the)\b.*\d|\d.*\b(?!the)[a-z]{3}|[月/]/i.test(part) && /\d/.test(part);
    const later = () => parts.slice(at + 1).flatMap((other) => spanIn(other, today) ?? [])[0];
    const span = BARE_DAYS.test(part)
      ? bareDays(part, later() ?? (context ? { first: context, last: context } : undefined))
      : spanIn(part, isDayAlone && context ? context : today);
    if (!span || lengthOf(span) > LONGEST_DAYS) return { unread: part.trim() };
    days.push(...datesIn(span).filter((date) => !WEEKENDS.test(part) || weekdayOf(date) >= SATURDAY));
  }
  return days;
}

/**
 * When somebody is free: "9-12 or 16-19 April", "weekends in May", "April except the 10th". Days that are only refused
 * are taken out of those `held` from before. Past days are dropped.
 */
export function readFreeDates(text: string, today: string, held?: Span[]): Span[] | { unread: string } {
  const at = text.search(EXCEPT);
  const partsOf = (list: string) =>
    list.split(BETWEEN_PARTS).filter((part) => /[\p{L}\p{N}]/u.test(part) && !FILLER.test(part));
  const before = partsOf(at < 0 ? text : text.slice(0, at));
  const after = at < 0 ? [] : partsOf(text.slice(at).replace(EXCEPT, "").replace(ANY_TIME_TAIL, ""));
  if (before.length + after.length > MOST_PARTS) return { unread: text };
  const offered = before.filter((part) => !REFUSED.test(part));
  const refused = [...before, ...after].filter((part) => !offered.includes(part));

  const onlyRefuses = offered.length === 0 && refused.length > 0;
  const free = onlyRefuses ? (held?.flatMap(datesIn) ?? daysIn(["any time"], today)) : daysIn(offered, today);
  if ("unread" in free) return free;
  const busy = daysIn(refused, today, free[0]);
  if ("unread" in busy) return busy;
  const taken = new Set(busy);
  const left = free.filter((date) => date >= today && !taken.has(date));
  return left.length > 0 ? spansOf(left) : { unread: text };
}
