import { addDays, daysBetween } from "../../trip/time.ts";
import type { Reading } from "../reading.ts";
import { monthOf, nextMonthly, weekdayOf, yearOf } from "./calendar.ts";
import { type DateMention, MONTH, monthNumber, takeDateMentions, ZH_COUNT } from "./date-mentions.ts";
import { CORRECTION, re, type Scan, type Span } from "./scan.ts";

/** A range longer than this is not how a date that reads both ways was meant. */
const LONGEST_LIKELY_TRIP = 21;

export interface Dated extends Span {
  kind: DateMention["kind"];
  /** Absent where the words name no real day, or more than one. */
  date?: string;
  last?: string;
  month?: number;
  choices?: string[];
  isEnd: boolean;
}

const JOINS = re`^[ ,]*(?:[-+&/>]|to|till?|until|thru|through|and|到|至|和|、)? ?(?:the )?$`;
const BESIDE = re`^[ ,(]*(?:the |is |is a |是|那天是)?$`;
const END_LEAD = re`\b(?:return(?:ing|s)?(?! (?:flights|tickets?|trains|fares?)\b)|back|until|till?|through|home|check[ -]?out|ending|ends?)\b(?:(?!\b(?:from|leav|depart|start|arriv))[^▪]){0,30}$|
  [待呆玩住直]到$|(?:回程|返程|回来|返回|退房|结束)[^▪]{0,8}$`;
const END_TRAIL = re`^(?:[早晚上下中午]{2})?[再就才]?(?:回|返|结束|退房|离开)`;

const ARRIVES = re`\b(?:arriv|land|get(?:ting)? (?:in|there))|[到抵]`;
const LEAVES = re`\b(?:leav\w+|depart\w*|out)(?: on)?$`;

/** A weekday beside a date only describes it. Returns the dates, each with the weekday that it was given. */
function attachWeekdays(scan: Scan, mentions: DateMention[]): DateMention[] {
  const beside = (a?: Span, b?: Span) => a && b && BESIDE.test(scan.text.slice(a.end, b.start));
  return mentions.filter((mention, at) => {
    if (mention.kind !== "weekday") return true;
    const [before, after] = [mentions[at - 1], mentions[at + 1]];
    const isDate = (other?: DateMention) => other?.kind === "date" || other?.kind === "day-of-month";
    const date =
      isDate(after) && beside(mention, after) ? after : isDate(before) && beside(before, mention) ? before : undefined;
    if (!date) return true;
    if (date === after || !date.until) date.weekday ??= mention.weekday;
    Object.assign(date, { start: Math.min(date.start, mention.start), end: Math.max(date.end, mention.end) });
    return false;
  });
}

/** Settles 5/6 by the other dates in figures, by its weekday, or by which reading makes a trip of a likely length. */
function readings(mention: DateMention, all: DateMention[], today: string): DateMention["on"][] {
  if (!mention.otherwise) return [mention.on];
  const hint = all.find((other) => other.dayFirst !== undefined);
  if (hint) return [hint.dayFirst ? mention.on : mention.otherwise];
  const [first, second] = all.filter(({ kind }) => kind === "date");
  const fits = (["on", "otherwise"] as const).filter((way) => {
    const start = (first?.[way] ?? first?.on)?.(today);
    const end = start && (second?.[way] ?? second?.on)?.(start);
    if (mention.weekday) return weekdayOf(mention[way]?.(today) ?? today) === mention.weekday;
    return start && end && daysBetween(start, end) <= LONGEST_LIKELY_TRIP;
  });
  return fits.length === 1 ? [fits[0] === "on" ? mention.on : mention.otherwise] : [mention.on, mention.otherwise];
}

const MOST_DATES = 24;
const NEW_RANGE = re`(?<!\d)(?<day>\d\d?) ?(?:-|to) ?(?<last>\d\d?)\b(?! ?(?:days|nights|people))`;

/** Every day that the message names, placed on the calendar. */
export function takeDates(scan: Scan, today: string): Dated[] {
  const corrected = scan.take(NEW_RANGE, (hit) => {
    if (!CORRECTION.test(scan.before(hit)) || /^(?:[a-z]{3}|[月/.])/.test(scan.trail(hit))) return undefined;
    const day = (which?: string) => (from: string) => nextMonthly(from, Number(which));
    return { kind: "day-of-month" as const, on: day(hit.groups.day), until: day(hit.groups.last) };
  });
  const said = [...takeDateMentions(scan, today), ...corrected].sort((a, b) => a.start - b.start);
  const mentions = attachWeekdays(scan, said.slice(0, MOST_DATES));
  const dated: Dated[] = [];
  for (const mention of mentions) {
    const previous = dated.at(-1);
    const replaces = previous && CORRECTION.test(scan.before(mention));
    const joined = previous && JOINS.test(scan.text.slice(previous.end, mention.start));
    const refines = (previous?.kind === "weekend" || previous?.kind === "week") && mention.kind === "weekday";
    const leaves =
      previous &&
      ARRIVES.test(scan.around(previous)) &&
      (LEAVES.test(scan.lead(mention)) || /^.{0,2}走/.test(scan.trail(mention)));
    const ends = leaves || END_LEAD.test(scan.unreadLead(mention)) || END_TRAIL.test(scan.trail(mention));
    const isEnd = replaces ? previous.isEnd : !refines && Boolean(joined || ends);
    const anchor = dated.findLast((other) => !other.isEnd && (isEnd || other.kind !== "weekday"))?.date;
    let from = anchor && (isEnd || mention.kind !== "date") ? anchor : today;
    if (replaces && !isEnd)
      from = [today, anchor && mention.kind === "day-of-month" ? `${anchor.slice(0, 8)}01` : today].sort()[1] ?? today;
    if (refines && anchor) from = [today, addDays(anchor, previous.kind === "week" ? 0 : -3)].sort()[1] ?? today;
    if (replaces || refines) dated.pop();

    const options = readings(mention, mentions, today).flatMap((on) => on(from) ?? []);
    const [date] = options;
    const { start, end, kind, month, weekday } = mention;
    const slip = date && weekday && options.length === 1 ? ((weekday - weekdayOf(date) + 10) % 7) - 3 : 0;
    if (date && slip) options.push(addDays(date, slip));
    if (date && options.length === 1) dated.push({ start, end, kind, date, last: mention.until?.(date), isEnd });
    else dated.push({ start, end, kind, month, choices: options.sort(), isEnd });
  }
  return dated;
}

const NAMED_MONTH = re`\b(?<month>${MONTH})\b(?: 20[2-4]\d\b)?|(?:20\d\d年|[明今]年)?(?<zh>${ZH_COUNT})月(?!天(?!气))(?:份|初|中旬?|底|末|[上下]旬)?|
  \b(?:next|this|in a) month\b|(?:下{1,2}|这|本)个?月|月底`;

export function takeMonth(scan: Scan, today: string): number | undefined {
  const months = scan.take(NAMED_MONTH, (hit) => {
    const { month, zh } = hit.groups;
    const lead = scan.lead(hit);
    if (
      month === "may" &&
      (/\b(?:i|we|you|it|they|he|she|that|who)$/.test(lead) ||
        /^(?:i|we|be|have|not|need|want|join|come|also|go|bring|arrive|get|take|change|stay)\b/.test(scan.trail(hit)))
    )
      return undefined;
    if (/^(?:jan|mar|jun|sep|dec)$/.test(month ?? "") && /\b(?:with|and|del|de|al)$/.test(lead)) return undefined;
    const ahead = /next|in a/.test(hit.text) ? 1 : hit.text.split("下").length - 1;
    const number = (month ?? zh) ? monthNumber(month ?? zh) : ((monthOf(today) - 1 + ahead) % 12) + 1;
    // A month stands for its next occurrence, so a later year cannot be kept.
    const year = hit.text.includes("明年") ? yearOf(today) + 1 : Number(/20\d\d/.exec(hit.text)?.[0]);
    if (year > yearOf(today) + Number(number < monthOf(today))) scan.doubts.push(hit);
    return number >= 1 && number <= 12 ? { number } : undefined;
  });
  const unsure = months.length > 1 && /^(?:or|\/|或|还是)/.test(scan.trail(months[0] ?? { start: 0, end: 0 }));
  return unsure ? undefined : (months.findLast((month) => CORRECTION.test(scan.before(month))) ?? months[0])?.number;
}

type Timing = Pick<Reading, "startDate" | "endDate" | "days" | "month" | "holiday" | "asks" | "choices">;

/** Two of start, end and length give the third. Stated dates outweigh a stated length. */
export function settleDates(dated: Dated[], days: number | undefined, month: number | undefined): Timing {
  const precise = dated.filter(({ kind }) => kind !== "season");
  const usable = precise.length > 0 ? precise : dated;
  const first = usable.find(({ isEnd }) => !isEnd);
  if (first && !first.date) {
    const choices = first.choices?.length ? first.choices : undefined;
    return { days, month: first.month ?? month, asks: "startDate", choices };
  }
  const startDate = first?.date;
  if (first?.kind === "season" && startDate && !days && usable.length === 1)
    return { month: monthOf(startDate), holiday: startDate };
  const ends = usable.flatMap((one) => {
    if (one.kind === "weekend" && days) return [];
    return one.last ?? (one.isEnd ? (one.date ?? []) : []);
  });
  const leaving = days
    ? undefined
    : usable.find((one) => one !== first && !one.isEnd && (one.date ?? "") > (startDate ?? ""));
  const endDate = ends.sort().at(-1) ?? leaving?.date;
  if (usable.some((one) => one.isEnd && !one.date) && !endDate && !days)
    return { month: startDate ? monthOf(startDate) : month, asks: "startDate" };
  if (startDate && endDate) {
    if (endDate < startDate) return { asks: "startDate" };
    return { startDate, endDate, days: daysBetween(startDate, endDate) + 1 };
  }
  if (startDate) return { startDate, days, endDate: days ? addDays(startDate, days - 1) : undefined };
  if (endDate) return { endDate, days, startDate: days ? addDays(endDate, 1 - days) : undefined };
  return { days, month };
}
