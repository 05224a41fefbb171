import { type BusyHours, TRIP_LIMITS } from "../../trip/request.ts";
import { addDays, daysBetween, minutesOf } from "../../trip/time.ts";
import { MONTH, WEEKDAY, WEEKDAYS } from "../rules/date-mentions.ts";
import { takeDates } from "../rules/dates.ts";
import { takeTripDays } from "../rules/lengths.ts";
import { CHINESE_NUMBER, COUNT, numberOf } from "../rules/numbers.ts";
import { byPosition, firstKey, type Hit, hitsIn, part, re, type Scan, type Span } from "../rules/scan.ts";
import { inAfternoon, takeBareHours, takeTimes } from "../rules/times.ts";
import { type DaySaid, dateOf, lastOf, type Setting, UNSURE, within } from "./values.ts";

const MOST_SPELLS = 10;
const USUAL_MEETING_MINUTES = 60;
const REST = re`\b(?:naps?|napping|naptime|siesta|(?:s?he|baby|toddler|son|daughter|little one|kids?) (?:sleeps?|(?:is|are) asleep))\b|午[睡休觉]|(?<=(?:宝宝|孩子|娃).{0,14}[到至-].{1,4})睡觉`;
/** Whatever one is at, or whoever one sees. It may as well be an outing, so it counts only beside two times. */
const ENGAGED = part`\b(?:(?<=\b(?:i|we)(?:'m|'re| am| are|'ll be| will be) )at (?:an?|my|our)|attending|(?:visiting|seeing) (?:my|our|an? friend|friends|family|relatives)|
  wedding|funeral|graduation|exam|(?:a|to) rest|a break|downtime)\b|参加|婚礼|考试|探亲|见朋友|休息`;
const WORK = re`\b(?:conference|congress|convention|summit|trade (?:fair|show)|meetings?|work|working|class(?:es)?|course|seminar|workshop|training|interview|appointment|(?:a|work|client|video) call|(?<=(?:\b(?:i|we)(?:'m|'re| am| are|'ll be| will be)|^|, ?) ?)busy|tied up)\b|开个?会|有个?会|会议|上班|上课|培训|办公|面试|见客户|有事|没空|${ENGAGED}`;
const clock = (end: string) =>
  part`(?<${end}Period>上午|早上|中午|下午|晚上)?(?<${end}Hour>\d\d?|${CHINESE_NUMBER})(?:[:.](?<${end}Minute>\d\d)|点(?<${end}Half>半)?)?(?: ?(?<${end}Meridiem>[ap])\.?m\b)?`;
const HOURS = re`(?<![\d:/第-]|\bdays? )(?:(?:from|between) )?${clock("from")} ?(?:[-–~到至]|to|until|till|and) ?${clock("to")}(?![\d/天人个岁号日月]|st|nd|rd|th| ?(?:days?|hours?|people|years?)\b|(?<![m点半]|:\d\d) (?:of )?${MONTH}\b)`;
const DAY = part`\b(?:${WEEKDAY})s?\b|(?:周|星期)[一二三四五六日天]`;
const DAYS = re`(?:\b(?:on|from) )?(?<first>${DAY})(?: ?(?:[-–~到至]|to|through|thru|until) ?(?<last>${DAY}))?|\b(?:on )?weekdays\b|工作日`;
const EVERY_DAY = re`\b(?:every|each) (?:day|morning|afternoon)\b|\bdaily\b|每天`;
/** "April 12-15" is no hours. */
const AFTER_A_MONTH = re`\b${MONTH} $|月$`;
const LASTS = re`\bfor (?<count>${COUNT}|an?) hours?\b|(?<zh>${COUNT})个?小时`;
export const ALL_DAY = re`\ball day\b|[全整]天`;
const PARTS = { day: ALL_DAY, morning: re`\bmornings?\b|上午`, afternoon: re`\bafternoons?\b|下午` };
const HOURS_OF = {
  day: { from: "09:00", to: "18:00" },
  morning: { from: "09:00", to: "12:00" },
  afternoon: { from: "13:00", to: "18:00" },
};
/** Words that may tell of something else, and count only beside hours from one time to another. */
const WEAK = re`^(?:busy|work|working|course|class|classes|${ENGAGED}|at (?:an?|my|our))$`;
const RUNS_LATE = re`\b(?:(?:until|till|to) (?:late|midnight)|onwards?|(?:the )?rest of the (?:day|evening))\b|到很晚|到深夜`;
const JOINS_DAYS = re`^ ?(?:-|to|until|till|through|[到至]) ?(?:the )?$`;

const clockAt = (minute: number) =>
  [Math.floor(minute / 60), minute % 60].map((n) => String(n).padStart(2, "0")).join(":");

function weekdayOf(name: string): number {
  const chinese = "一二三四五六日".indexOf(name.slice(-1).replace("天", "日"));
  return 1 + (chinese >= 0 ? chinese : WEEKDAYS.indexOf(name.slice(0, 3)));
}

function weekdaysIn({ groups: { first, last = first } }: Hit): number[] {
  const [from, to] = first && last ? [weekdayOf(first), weekdayOf(last)] : [1, 5];
  return Array.from({ length: ((to - from + 7) % 7) + 1 }, (_, at) => ((from + at - 1) % 7) + 1);
}

/** "9-5" ends in the afternoon, and "1 to 3" begins in it. */
function hoursIn({ groups }: Hit): Pick<BusyHours, "from" | "to"> | undefined {
  const minuteOf = (end: string, notBefore: number) => {
    const [written = "", half = ""] = [groups[`${end}Hour`], groups[`${end}Meridiem`] ?? groups[`${end}Period`]];
    const past = groups[`${end}Half`] ? 30 : Number(groups[`${end}Minute`] ?? 0);
    const minute = past < 60 ? 60 * numberOf(written) + past : Number.NaN;
    const isLoose = !/a|上午|早/.test(half) && !written.startsWith("0");
    return minute < 12 * 60 && (/p|下午|晚/.test(half) || (isLoose && minute < notBefore)) ? minute + 12 * 60 : minute;
  };
  const early = minuteOf("from", 7 * 60);
  const to = minuteOf("to", early + 1);
  // "7-9pm" is two hours, and not fourteen.
  const from = !groups.fromMeridiem && groups.toMeridiem && early + 12 * 60 < to ? early + 12 * 60 : early;
  return from < to && to < 24 * 60 ? { from: clockAt(from), to: clockAt(to) } : undefined;
}

export interface Spell extends Pick<BusyHours, "from" | "to" | "weekdays"> {
  /** Each a day, or the first and last of a run. */
  days: [DaySaid, DaySaid?][];
  spans: Span[];
  said: string;
}

/** The hours of a clause that gives no two times: "at 3pm for two hours", or "all morning". */
function looseHours(scan: Scan, clause: Span, starts: (Span & { at: string })[]) {
  const text = scan.text.slice(clause.start, clause.end);
  const [start, another] = within(clause, starts);
  if (start && !another && RUNS_LATE.test(text)) return { from: start.at, to: "23:59" };
  if (another || /\b(?:until|till|after|before|by|ends?|finish\w*)\b|[前后]|结束|完/.test(text)) return undefined;
  if (!start) {
    const part = firstKey(PARTS, text);
    return part && HOURS_OF[part];
  }
  const { count, zh = count } = LASTS.exec(text)?.groups ?? {};
  const end = minutesOf(start.at) + (zh ? 60 * numberOf(zh.replace(/^an$/, "a")) : USUAL_MEETING_MINUTES);
  return end > minutesOf(start.at) && end < 24 * 60 ? { from: start.at, to: clockAt(end) } : undefined;
}

/**
 * Hours that are taken on some dates, some weekdays or every day. A nap is daily unless it says otherwise; work must
 * say when. With `byAnything`, a day and two times are enough.
 */
export function spellsIn(scan: Scan, today: string, byAnything = false): Spell[] {
  if (!byAnything && !REST.test(scan.text) && !WORK.test(scan.text)) return [];
  const ranges = scan.take(HOURS, (hit) => {
    const isDate = AFTER_A_MONTH.test(scan.before(hit)) && !/[:m点]/.test(hit.text.replace("from", ""));
    return isDate ? undefined : hoursIn(hit);
  });
  const clock = takeTimes(scan);
  const weekly = hitsIn(scan.text, DAYS);
  const dated: DaySaid[] = [
    ...takeTripDays(scan),
    ...takeDates(scan, today).filter(({ kind }) => kind === "date" || kind === "day-of-month"),
  ].sort(byPosition);
  const starts = [...clock, ...takeBareHours(scan)].map((time) => ({ ...time, at: inAfternoon(time, 6) }));

  const spells: Spell[] = [];
  for (const [at, own] of scan.clauses.entries()) {
    const causes = [REST, WORK].flatMap((words) => within(own, hitsIn(scan.text, words)));
    const cause =
      causes.find(({ text }) => !WEAK.test(text)) ??
      causes[0] ??
      (byAnything ? within(own, ranges).map((range) => ({ ...range, text: "" }))[0] : undefined);
    if (!cause) continue;
    // "Conference on day 2, 9am-5pm", and "meetings Monday 9-12, Tuesday 2-4".
    const others = scan.clauses.slice(at + 1);
    const cut = others.findIndex(
      (next) =>
        within(next, ranges).length === 0 ||
        /\p{L}{2}/u.test(scan.rest.slice(next.start, next.end).replace(/\b(?:and|on|from|the|then)\b/g, "")),
    );
    const whole = { start: own.start, end: others.slice(0, cut < 0 ? undefined : cut).at(-1)?.end ?? own.end };
    const text = scan.text.slice(whole.start, whole.end + 1);
    if (UNSURE.test(text) || /\b(?:no|add|book|want)\b|想|(?<!参)加/.test(text)) continue;
    const hours = within(whole, ranges);
    const loose =
      hours.length === 0 &&
      (!WEAK.test(cause.text) || RUNS_LATE.test(text)) &&
      !REST.test(text) &&
      looseHours(scan, whole, starts);
    const firstDay = within(whole, [...dated, ...weekly]).sort(byPosition)[0];
    const daysLead = firstDay && hours[0] && firstDay.start < hours[0].start;
    for (const [place, range] of (loose ? [{ ...loose, start: 0, end: 0 }] : hours).entries()) {
      const share = daysLead
        ? { start: hours[place - 1]?.end ?? whole.start, end: hours[place + 1] ? range.end : whole.end }
        : { start: place > 0 ? range.start : whole.start, end: hours[place + 1]?.start ?? whole.end };
      const part = within(share, [...dated, ...weekly]).length > 0 ? share : whole;
      const dates = within(part, dated);
      const named = dates.length > 0 ? [] : within(part, weekly);
      if (dates.length + named.length === 0 && !REST.test(text) && !EVERY_DAY.test(text)) continue;
      const isRun = (a?: Span, b?: Span) => a && b && JOINS_DAYS.test(scan.text.slice(a.end, b.start));
      const days = dates.flatMap((day, nth): Spell["days"] =>
        isRun(dates[nth - 1], day) ? [] : [isRun(day, dates[nth + 1]) ? [day, dates[nth + 1]] : [day]],
      );
      const weekdays = [...new Set(named.flatMap(weekdaysIn))];
      // The rest of the clause may name the city or the party.
      const words = [EVERY_DAY, LASTS, ...Object.values(PARTS)].flatMap((pattern) => hitsIn(scan.text, pattern));
      const spans = [cause, range, ...dates, ...named, ...within(whole, [...words, ...starts])];
      const { from, to } = range;
      spells.push({ from, to, days, spans, said: scan.quote(whole), ...(weekdays.length > 0 && { weekdays }) });
    }
  }
  return spells.slice(0, MOST_SPELLS);
}

/** The spells on the calendar, less any whose days cannot be placed. */
export function busyHoursOf(spells: Spell[], setting: Setting): BusyHours[] {
  return spells.flatMap(({ from, to, weekdays, days }): BusyHours[] => {
    const dates = days.flatMap(([day, until]) => {
      const first = dateOf(day, setting);
      if (!first) return [];
      const length =
        daysBetween(
          first,
          dateOf(until, { ...setting, startDate: until && "day" in until ? setting.startDate : first }) ??
            lastOf(day, first) ??
            first,
        ) + 1;
      return Array.from({ length: Math.min(length, TRIP_LIMITS.days) }, (_, at) => addDays(first, at));
    });
    if (days.length === 0) return [{ from, to, ...(weekdays && { weekdays }) }];
    return dates.length > 0 ? [{ from, to, dates: [...new Set(dates)].slice(0, TRIP_LIMITS.days) }] : [];
  });
}
