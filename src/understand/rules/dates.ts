import { addDays, daysBetween } from "../../trip/time.ts";
import { dateOf, monthOf, nextMonthly, nextYearly, weekdayOf, yearOf } from "../../world/calendar.ts";
import type { Reading } from "../reading.ts";
import { type DateMention, MONTH, monthNumber, takeDateMentions, ZH_COUNT } from "./date-mentions.ts";
import { withOffset } from "./date-offsets.ts";
import { byPosition, re, type Scan, type Span } from "./scan.ts";
import { areAlternatives, CORRECTION, isWithdrawn, MOVED_FROM, standing } from "./second-thoughts.ts";

/** A range longer than this is not assumed: not of a date that reads both ways, nor of two dates that no word links. */
const LONGEST_LIKELY_TRIP = 21;

export interface Dated extends Span {
  kind: DateMention["kind"];
  /** Absent where the words name no real day, or more than one. */
  date?: string;
  last?: string;
  month?: number;
  choices?: string[];
  isEnd: boolean;
  /** Given up, or the date of something else: an exam, a pay day. */
  aside?: boolean;
  /** Offered as another choice than the one before: "or 5 May". */
  isOther?: boolean;
}

const JOINS = re`^[ ,)]*(?:[-+&/>—]+|to|'?till?|until|thru|through|and|到|至|和|、)? ?(?:the )?$`;
const BESIDE = re`^[ ,(]*(?:the |is |is a |是|那天是)?$`;
const END_LEAD = re`\b(?:return(?:ing|s)?(?! (?:flights|tickets?|trains|fares?)\b)|back|until|till?|through|home|check(?:ing)?[ -]?out|ending|ends?|finish\w*|wrap\w* up|up to|(?:last|final) day)\b(?:(?!\b(?:from|leav|depart|start|arriv))[^▪]){0,30}$|
  [待呆玩住直]到$|(?:回程|返程|回来|返回|退房|结束|最后一天)[^▪]{0,8}$`;
const END_TRAIL = re`^(?:[早晚上下中午]{2})?[再就才]?(?:[飞往]?回|返|结束|退房|离开|是最后一天)|^(?:is|being|will be) (?:the|our|my) (?:last|final) day`;

/** Words of an ending that begin a trip: "going back to Rome on 4 May". */
const SETS_OUT = re`\b(?:(?:go|going|head|heading) back to|return\w* to|(?:leav\w+|from) home|(?:end|finish)\w* (?:up )?in)\b|回.{2,4}[玩待住]`;
const OTHER_MATTER_LEAD = re`\b(?:exams?|finals|paid|pay ?day|visa|passport|birthday|turn(?:s|ing)? \d\d|term|school|lease|booked (?:it|this|that)|today is|today's)(?: (?:is|are|ends?|finish\w*|arrives?|comes?|expires?|on|in))*$|今天是$`;
const OTHER_MATTER_TRAIL = re`^才?(?:刚过|考完|考试|放假|发工资|离职|毕业|出签|下签)`;

/** An hour may stand between the way home and its day: "flight home at 6pm on the Monday". */
const HOMEWARD_AT = re`\b(?:home|back(?! to)|return flight)\b(?<!from home)[^▪]{0,30}▪+ (?:on )?(?:the )?$`;
const ARRIVES = re`\b(?:arriv|land|get(?:ting)? (?:in|there)|in\b)|[到抵]|落地`;
const LEAVES = re`\b(?:leav\w+|depart\w*|out)(?: on)?$`;

/** A weekday beside a date only describes it. Returns the dates, each with the weekday that it was given. */
function attachWeekdays(scan: Scan, mentions: DateMention[]): DateMention[] {
  const beside = (a?: Span, b?: Span) => a && b && BESIDE.test(scan.text.slice(a.end, b.start));
  // "Thursday to Sunday 6-9 May": the run of weekdays describes the run of dates.
  const described = mentions.flatMap((first, at) => {
    const last = mentions[at + 1];
    if (first.kind !== "weekday" || last?.kind !== "weekday" || !isJoined(scan, first, last)) return [];
    const [before, after] = [mentions[at - 1], mentions[at + 2]];
    return (after?.until && beside(last, after)) || (before?.until && beside(before, first)) ? [first, last] : [];
  });
  return mentions.filter((mention, at) => {
    if (mention.kind !== "weekday") return true;
    if (described.includes(mention)) return false;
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

const readsAsEnd = (scan: Scan, span: Span) => END_LEAD.test(scan.unreadLead(span)) || END_TRAIL.test(scan.trail(span));
const isJoined = (scan: Scan, a: Span, b: Span) =>
  JOINS.test(scan.text.slice(a.end, b.start)) && !MOVED_FROM.test(scan.lead(a));

/** The mentions that are not the trip's. Both ends of a range stand or fall together. */
function asides(scan: Scan, mentions: DateMention[]): DateMention[] {
  const ranges: (Span & { parts: DateMention[] })[] = [];
  for (const mention of mentions) {
    const range = ranges.at(-1);
    if (range && isJoined(scan, range, mention)) Object.assign(range, { end: mention.end }).parts.push(mention);
    else ranges.push({ start: mention.start, end: mention.end, parts: [mention] });
  }
  const dropped = ranges.filter((range, at) => {
    const next = ranges[at + 1];
    const isReplaced = next && (next.parts.length > 1 || next.parts[0]?.until) && CORRECTION.test(scan.before(next));
    // With only a day of return after it, a birthday is where the trip begins.
    const isOtherMatter =
      (OTHER_MATTER_LEAD.test(scan.lead(range)) || OTHER_MATTER_TRAIL.test(scan.trail(range))) &&
      !(next && readsAsEnd(scan, next));
    return isReplaced || isOtherMatter || isWithdrawn(scan, range, next);
  });
  return dropped.length < ranges.length ? dropped.flatMap(({ parts }) => parts) : [];
}

/** "For New Year's Eve, 30 Dec to 2 Jan": the holiday is why, and the range is when. */
function withoutOccasions(mentions: DateMention[]): DateMention[] {
  const ofCalendar = mentions.filter(({ month }) => month);
  const hasRange = ofCalendar.length > 1 || ofCalendar.some(({ until }) => until);
  return mentions.filter(({ isHoliday, kind }) => !(hasRange && isHoliday && kind === "date"));
}

const later = (a: string, b = a) => (a > b ? a : b);

/** "The 20th" takes its month from the date that follows it, or from a month named by itself. */
function earliestFor(scan: Scan, next: DateMention | undefined, today: string): string {
  const end = next?.kind === "date" && next.month ? next.on(today) : undefined;
  if (end) return later(today, addDays(end, -27));
  const month = monthAmong(scan, monthsIn(scan, today));
  return !month || month === monthOf(today) ? today : (nextYearly(today, (year) => dateOf(year, month, 1)) ?? today);
}

/**
 * The day from which a weekday is counted: a date outweighs a season named in passing ("Christmas markets"), and the
 * day of leaving may be said before the dates.
 */
function weekdayAnchor(starts: Dated[], mentions: DateMention[], today: string): string | undefined {
  const start = starts.findLast(({ kind }) => kind !== "season") ?? starts.at(-1);
  return start ? start.date : mentions.find(({ kind, month }) => kind === "date" && month)?.on(today);
}

/** Of a longer trip's Mondays, "home on the Monday" is the one at its end. */
export function withEndInLastWeek(dated: Dated[], days: number | undefined): Dated[] {
  const isLeaving = ({ kind, isEnd }: Dated) => kind === "weekday" && isEnd;
  const { endDate } = settleDates(
    dated.filter((one) => !isLeaving(one)),
    days,
    undefined,
  );
  return dated.map((one) => {
    if (!isLeaving(one) || !one.date || !endDate || endDate < one.date) return one;
    return { ...one, date: addDays(one.date, 7 * Math.round(daysBetween(one.date, endDate) / 7)) };
  });
}

/** Every day that the message names, placed on the calendar. */
export function takeDates(scan: Scan, today: string): Dated[] {
  const corrected = scan.take(NEW_RANGE, (hit) => {
    if (!CORRECTION.test(scan.before(hit)) || /^(?:[a-z]{3}|[月/.天晚个人])/.test(scan.trail(hit))) return undefined;
    const day = (which?: string) => (from: string) => nextMonthly(from, Number(which));
    return { kind: "day-of-month" as const, on: day(hit.groups.day), until: day(hit.groups.last) };
  });
  const said = [...takeDateMentions(scan, today), ...corrected].sort(byPosition).slice(0, MOST_DATES);
  const mentions = attachWeekdays(
    scan,
    withoutOccasions(said).map((mention) => withOffset(scan, mention)),
  );
  const setAside = asides(scan, mentions);
  const dated: Dated[] = [];
  for (const [at, mention] of mentions.entries()) {
    const previous = dated.at(-1);
    const aside = setAside.includes(mention);
    const follows = previous && (aside || !previous.aside) ? previous : undefined;
    const replaces = follows && CORRECTION.test(scan.before(mention));
    // 国庆1号到5号, "the weekend, 5 June": the first only says roughly when.
    const isRough = follows?.kind === "season" || follows?.kind === "weekend" || follows?.kind === "week";
    const isWithin = isRough && !/[^ ,]/.test(scan.text.slice(follows.end, mention.start));
    const joined = follows && !isWithin && isJoined(scan, follows, mention);
    const isOther = follows && areAlternatives(scan, follows, mention);
    const refines = (follows?.kind === "weekend" || follows?.kind === "week") && mention.kind === "weekday" && !isOther;
    const leaves =
      follows &&
      ARRIVES.test(scan.around(follows)) &&
      (LEAVES.test(scan.lead(mention)) || /^.{0,2}走/.test(scan.trail(mention)));
    const isHomeward = mention.kind === "weekday" && HOMEWARD_AT.test(scan.unreadLead(mention));
    const next = mentions[at + 1];
    const opens =
      mention.until ||
      (next && isJoined(scan, mention, next) && /[-—>a-z到至]/.test(scan.text.slice(mention.end, next.start))) ||
      (!follows && SETS_OUT.test(scan.around(mention)));
    const ends = !opens && (leaves || isHomeward || readsAsEnd(scan, mention));
    const isEnd = replaces ? follows.isEnd : !refines && Boolean(joined || (ends && !isOther));
    const starts = dated.filter((other) => (!other.isEnd || other.aside) && (isEnd || other.kind !== "weekday"));
    const anchor =
      mention.kind === "weekday" ? weekdayAnchor(starts, isEnd ? mentions : [], today) : starts.at(-1)?.date;
    const isOfMonth = mention.kind === "day-of-month";
    let from = anchor && (isEnd || mention.kind !== "date") ? anchor : today;
    if (isOfMonth && !anchor) from = earliestFor(scan, next, today);
    else if ((replaces || previous !== follows) && !isEnd)
      from = later(today, isOfMonth ? `${anchor?.slice(0, 8)}01` : today);
    // 十一…30号到: the holiday is only roughly when.
    if (isOfMonth && anchor && !isEnd && follows?.kind === "season") from = later(today, addDays(anchor, -7));
    if (refines && anchor) from = later(today, addDays(anchor, follows.kind === "week" ? 0 : -3));
    if (replaces || refines) dated.pop();

    const options = readings(mention, mentions, today).flatMap((on) => on(from) ?? []);
    const [date] = options;
    const { start, end, kind, month, weekday } = mention;
    const slip = date && weekday && options.length === 1 ? ((weekday - weekdayOf(date) + 10) % 7) - 3 : 0;
    if (date && slip) options.push(addDays(date, slip));
    const placed =
      date && options.length === 1 ? { date, last: mention.until?.(date) } : { month, choices: options.sort() };
    dated.push({ start, end, kind, isEnd, aside, isOther, ...placed });
  }
  return dated;
}

const NAMED_MONTH = re`\b(?<month>${MONTH})\b(?: 20[2-4]\d\b)?|(?:20\d\d年|[明今]年)?(?<zh>${ZH_COUNT})月(?!天(?!气))(?:份|初|中旬?|底|末|[上下]旬)?|
  \b(?:next|this|in a) month\b|(?:下{1,2}|这|本)个?月|月底`;

function monthsIn(scan: Scan, today: string) {
  return scan.find(NAMED_MONTH).flatMap((hit) => {
    const { month, zh } = hit.groups;
    const lead = scan.lead(hit);
    if (
      month === "may" &&
      (/\b(?:i|we|you|it|they|he|she|that|who)$/.test(lead) ||
        /^(?:i|we|be|have|not|need|want|join|come|also|go|bring|arrive|get|take|change|stay)\b/.test(scan.trail(hit)))
    )
      return [];
    if (/^(?:jan|mar|jun|sep|dec)$/.test(month ?? "") && /\b(?:with|and|del|de|al)$/.test(lead)) return [];
    const ahead = /next|in a/.test(hit.text) ? 1 : hit.text.split("下").length - 1;
    const number = (month ?? zh) ? monthNumber(month ?? zh) : ((monthOf(today) - 1 + ahead) % 12) + 1;
    // A month stands for its next occurrence, so a later year cannot be kept.
    const year = hit.text.includes("明年") ? yearOf(today) + 1 : Number(/20\d\d/.exec(hit.text)?.[0]);
    const isLaterYear = year > yearOf(today) + Number(number < monthOf(today));
    return number >= 1 && number <= 12 ? [{ ...hit, number, isLaterYear }] : [];
  });
}

function monthAmong(scan: Scan, months: (Span & { number: number })[]): number | undefined {
  const ofTheTrip = months.filter((month) => !OTHER_MATTER_LEAD.test(scan.lead(month)));
  const [first, second] = standing(scan, ofTheTrip.length > 0 ? ofTheTrip : months);
  return first && second && /^(?:or|\/|或|还是)/.test(scan.trail(first)) ? undefined : first?.number;
}

const PARTS_OF_A_MONTH = [
  ["early", re`\b(?:early|(?:beginning|start|first (?:week|half)) of)(?: in)?-?$`, /初|上旬/],
  ["mid", re`\b(?:mid|middle of)-?$`, /中/],
  ["late", re`\b(?:late|end|(?:end|(?:last|final) week|second half) of)(?: in)?-?$`, /[底末]|下旬/],
] as const;

export function takeMonth(scan: Scan, today: string): Pick<Reading, "month" | "partOfMonth"> {
  const months = monthsIn(scan, today);
  for (const month of months) scan.mask(month);
  scan.doubts.push(...months.filter(({ isLaterYear }) => isLaterYear));
  const month = monthAmong(scan, months);
  const said = months.find(({ number }) => number === month);
  const [partOfMonth] =
    PARTS_OF_A_MONTH.find(([, lead, zh]) => said && (lead.test(scan.lead(said)) || zh.test(said.text))) ?? [];
  return { month, partOfMonth };
}

type Timing = Pick<Reading, "startDate" | "endDate" | "days" | "month" | "holiday" | "asks" | "choices">;

/** Stays further apart than this are two trips, or two ideas for one. */
const LONGEST_BREAK = 3;

/** The starts of dates that cannot all be meant: "5 or 12 May", or two ranges far apart. */
function rivalStarts(dated: Dated[]): string[] {
  const starts = dated.filter(({ isEnd }) => !isEnd);
  const lastOf = (one: Dated) => one.last ?? [dated[dated.indexOf(one) + 1]].find((next) => next?.isEnd)?.date;
  const [first, second] = starts;
  if (!first?.date || !second?.date || first.date === second.date) return [];
  const [firstEnds, secondEnds] = [lastOf(first), lastOf(second)];
  const areApart =
    firstEnds &&
    secondEnds &&
    Math.max(daysBetween(firstEnds, second.date), daysBetween(secondEnds, first.date)) > LONGEST_BREAK;
  return second.isOther || areApart ? [first.date, second.date].sort() : [];
}

const isSoonAfter = (first?: string, date?: string) =>
  first && date && date > first && daysBetween(first, date) <= LONGEST_LIKELY_TRIP;

/** Two of start, end and length give the third. Stated dates outweigh a stated length. */
export function settleDates(dated: Dated[], days: number | undefined, month: number | undefined): Timing {
  const held = dated.filter(({ aside }) => !aside);
  // Beside a range of dates, "the weekend" only describes it.
  const isRange = held.some(({ kind, last }) => kind === "date" && last) && !held.some(({ isOther }) => isOther);
  const precise = held.filter(({ kind }) => kind !== "season" && !(kind === "weekend" && isRange));
  const usable = precise.length > 0 ? precise : held;
  const rivals = rivalStarts(usable);
  if (rivals.length > 0) return { days, month, asks: "startDate", choices: rivals };
  const earliest = usable.find(({ isEnd }) => !isEnd);
  // A ticket's date may be named before the range that holds it.
  const first =
    usable.find(
      ({ kind, date = "", last = "" }) =>
        kind === "date" && date < (earliest?.date ?? "") && (earliest?.date ?? "") <= last,
    ) ?? earliest;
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
    : usable.find((one) => one !== first && !one.isEnd && isSoonAfter(startDate, one.date));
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
