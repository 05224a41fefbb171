import type { BusyHours } from "../../trip/request.ts";
import { MONTH, WEEKDAY, WEEKDAYS } from "./date-mentions.ts";
import { CHINESE_NUMBER, numberOf } from "./numbers.ts";
import { type Hit, hitsIn, part, re, type Scan } from "./scan.ts";

const MOST_SPELLS = 10;
const REST = re`\b(?:naps?|napping|naptime|siesta)\b|午[睡休觉]`;
const WORK = re`\b(?:conference|meetings?|work|working|class(?:es)?|course|seminar|training|busy)\b|开会|会议|上班|上课|培训|办公|有事`;
const DENIED = re`\b(?:no|not|never|cancell?ed|without|if)\b|n't\b|不用|不再|没有|取消|如果`;
const clock = (end: string) =>
  part`(?<${end}Period>上午|早上|中午|下午|晚上)?(?<${end}Hour>\d\d?|${CHINESE_NUMBER})(?:[:.](?<${end}Minute>\d\d)|点(?<${end}Half>半)?)?(?: ?(?<${end}Meridiem>[ap])\.?m\b)?`;
const HOURS = re`(?<![\d:/-])(?:(?:from|between) )?${clock("from")} ?(?:[-–~到至]|to|until|till|and) ?${clock("to")}(?![\d/天人个岁]| ?(?:days?|hours?|people|years?)\b)`;
const DAY = part`\b(?:${WEEKDAY})s?\b|(?:周|星期)[一二三四五六日天]`;
const DAYS = re`(?:\b(?:on|from) )?(?<first>${DAY})(?: ?(?:[-–~到至]|to|through|thru|until) ?(?<last>${DAY}))?|\b(?:on )?weekdays\b|工作日`;
const EVERY_DAY = re`\b(?:every|each) (?:day|morning|afternoon)\b|\bdaily\b|每天`;
const A_DATE = re`\b(?:${MONTH}|today|tomorrow|(?:first|second|third|last) day)\b|\d|第.天|[明后今]天`;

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
  const text = (minute: number) =>
    [Math.floor(minute / 60), minute % 60].map((n) => String(n).padStart(2, "0")).join(":");
  return from < to && to < 24 * 60 ? { from: text(from), to: text(to) } : undefined;
}

/** Hours that are taken on some weekdays or on every day. A nap is daily unless it says otherwise; work must say when. */
export function takeBusyHours(scan: Scan): BusyHours[] {
  if (!REST.test(scan.text) && !WORK.test(scan.text)) return [];
  return scan.clauses
    .flatMap((clause) => {
      const text = scan.rest.slice(clause.start, clause.end);
      const [cause] = [...hitsIn(text, REST), ...hitsIn(text, WORK)];
      const [span, another] = hitsIn(text, HOURS);
      const hours = span && hoursIn(span);
      if (!cause || !span || !hours || another || DENIED.test(text)) return [];
      const days = hitsIn(text, DAYS);
      const rest = text.slice(0, span.start).replace(/\d+[ -](?:year|month)s?[ -]old|\d岁/g, "") + text.slice(span.end);
      if (A_DATE.test(rest) || (days.length === 0 && !REST.test(text) && !EVERY_DAY.test(text))) return [];
      for (const { start, end } of [cause, span, ...days, ...hitsIn(text, EVERY_DAY)])
        scan.mask({ start: clause.start + start, end: clause.start + end });
      const weekdays = [...new Set(days.flatMap(weekdaysIn))];
      return [{ ...hours, ...(weekdays.length > 0 && { weekdays }) }];
    })
    .slice(0, MOST_SPELLS);
}
