import { addDays } from "../../trip/time.ts";
import {
  dateOf,
  goodFriday,
  HOLIDAYS,
  lunarDate,
  nextMonthly,
  nextYearly,
  nthWeekday,
  SATURDAY,
  weekdayFrom,
  weekdayIn,
  yearOf,
} from "../../world/calendar.ts";
import { CHINESE_NUMBER, COUNT, numberOf, ORDINAL, ordinalOf } from "./numbers.ts";
import { byPosition, type Hit, part, re, type Scan, type Span } from "./scan.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
export const WEEKDAYS = "mon tue wed thu fri sat sun".split(" ");

export const MONTH = part`jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|
  oct(?:ober)?|nov(?:ember)?|dec(?:ember)?`;
export const ZH_COUNT = part`(?<!\d)\d\d?|${CHINESE_NUMBER}`;
export const monthNumber = (name = ""): number => MONTHS.indexOf(name.slice(0, 3)) + 1 || numberOf(name);

const TO = part` ?(?:-+|—|>|to|'?till?|until|thru|through|到|至) ?`;
const NO_UNIT = part`(?![\d:]|[.,]\d{3}|(?!-\d) ?-?(?:days?|nights?|weeks?|people|(?:adults?|kids?|child(?:ren)?)\b(?!:)|guests?|of us|friends|[dnk]\b|[天个位月张间]|晚(?!上)|人(?![均在])|周(?![一二三四五六日末天])|大(?![人概约]))|[/.]\d)`;
export const WEEKDAY = part`(?:mon|tues|wednes|thurs|fri|satur|sun)day|mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun`;
const TH = part`st|nd|rd|th`;
const YEAR = part`(?:,? (?<year>20[2-4]\d)\b(?!(?<=0) ?(?:each|pp|total|budget)))?`;
const UNTIL_DAY = part`(?:(?:${TO}| and (?<=between .{1,24})| ?& ?)(?:the )?(?<last>\d\d?|${CHINESE_NUMBER}(?=[日号]))${TH}?(?:[日号](?!游)|${NO_UNIT})(?![a-z]| (?:of )?${MONTH}\b))?`;

/** A day as it was said. `on` places it, given the earliest day that it may be. */
export interface DateMention extends Span {
  on(from: string): string | undefined;
  /** The last day, where the mention is a range by itself. */
  until?(first: string): string | undefined;
  kind: "date" | "day-of-month" | "weekday" | "weekend" | "week" | "season";
  weekday?: number;
  isHoliday?: boolean;
  month?: number;
  /** 5/6 in English: the reading with the month first. */
  otherwise?(from: string): string | undefined;
  /** Whether a date in figures can only have its day first, or only its month. */
  dayFirst?: boolean;
}
type Said = Omit<DateMention, keyof Span>;

const untilDay = (last?: string) => (last ? { until: (first: string) => nextMonthly(first, numberOf(last)) } : {});
const exactly = (date: string | undefined): Said => ({ kind: "date", on: () => date });

function monthAndDay(month: number, day: number, { year, last }: Hit["groups"]): Said {
  const stated = year && Number(year.padStart(4, "20"));
  const on = (from: string) =>
    stated ? dateOf(stated, month, day) : nextYearly(from, (year) => dateOf(year, month, day));
  return { kind: "date", on, ...(month >= 1 && month <= 12 && { month }), ...untilDay(last) };
}

function inFigures(scan: Scan, hit: Hit): Said | undefined {
  const { groups } = hit;
  const [a, b] = [Number(groups.a), Number(groups.b)];
  const dotted = groups.mark === ".";
  if (
    /^(?:nights|days)/.test(scan.trail(hit)) ||
    a < 1 ||
    b < 1 ||
    a > 31 ||
    b > 31 ||
    (a > 12 && b > 12) ||
    (hit.text === "9/11" && /^(?:memorial|museum|site|纪念|博物)/.test(scan.trail(hit))) ||
    (/^24\/7$|^1\/2$/.test(hit.text) && /^(?:open|day|hour|an? )/.test(scan.trail(hit)))
  )
    return undefined;
  const isRange = /\d\.? ?(?:-|to) ?$/.test(scan.before(hit)) || /^ ?(?:-|to) ?\d/.test(scan.after(hit));
  if (dotted && !scan.chinese && !groups.year && !isRange && !/\.\d\d\.$/.test(hit.text)) return undefined;
  if (groups.mark === "-" && !groups.year) return undefined;
  if (a > 12 || b > 12)
    return { ...(a > 12 ? monthAndDay(b, a, groups) : monthAndDay(a, b, groups)), dayFirst: a > 12 };
  if (scan.chinese || a === b) return monthAndDay(a, b, groups);
  // Only those who put the day first write dates with dots.
  if (dotted) return monthAndDay(b, a, groups);
  return { ...monthAndDay(b, a, groups), month: undefined, otherwise: monthAndDay(a, b, groups).on };
}

const weekend = (saturday: (from: string) => string | undefined, today: string): Said => ({
  kind: "weekend",
  on: (from) => [saturday(from), today].sort().at(-1),
  until: (first) => weekdayFrom(first, 7),
});

/** So many weeks on for "next" and 下下; undefined where no week is named. */
function weeksOn(word = ""): number | undefined {
  if (/after next/.test(word)) return 2;
  return /next/.test(word) ? 1 : /下/.test(word) ? word.split("下").length - 1 : /[这本]/.test(word) ? 0 : undefined;
}

function weekdayMention(weekday: number, which: string, today: string): Said {
  const weeks = weeksOn(which);
  const on = (from: string) => {
    const named = weeks === undefined ? undefined : weekdayIn(today, weeks, weekday);
    if (named && named >= today) return named;
    return weekdayFrom(from === today && !/this/.test(which) ? addDays(today, 1) : from, weekday);
  };
  return { kind: "weekday", weekday, on };
}

const DAYS_AHEAD: [RegExp, number][] = [
  [/yesterday|昨/, -1],
  [/大后天/, 3],
  [/day after|后天/, 2],
  [/tomorrow|明/, 1],
];

const AFTER_A_DAY = re`(?:${WEEKDAY}|${MONTH} \d\d?${TH}? or) $`;

type Rule = [RegExp, (hit: Hit, today: string, scan: Scan) => Said | undefined];

const RULES: Rule[] = [
  [
    re`(?<!\d|(?<![\d/.-])\d\d?[/.]\d\d?[/.])(?<year>20\d\d)(?<mark>[-/.])(?<month>\d\d?)\k<mark>(?<day>\d\d?)(?!\d)${UNTIL_DAY}`,
    ({ groups }) => monthAndDay(Number(groups.month), Number(groups.day), groups),
  ],
  [
    re`(?:(?:农历|阴历)(?<month>${ZH_COUNT}|正|腊|冬)月|(?<named>正|腊)月|大?年(?=初)|(?<![上读念升刚])(?=初[一二三四五六七八九十](?!的?(?:学生|孩子|儿子|女儿|娃))))
      (?<day>初[一二三四五六七八九十]|廿[一二三四五六七八九]|[一二三]?十[一二三四五六七八九]?|\d\d?)`,
    ({ groups: { month, named, day = "" } }) => {
      const number = { 正: 1, 冬: 11, 腊: 12 }[month ?? named ?? "正"] ?? numberOf(month);
      const dayNumber = numberOf(day.replace("初", "").replace("廿", "二十"));
      return { kind: "date", on: (from) => nextYearly(from, (year) => lunarDate(year, number, dayNumber)) };
    },
  ],
  [
    re`(?:(?<year>20\d\d)年 ?|(?<which>明|今)年 ?)?(?<month>${ZH_COUNT}) ?月份?的? ?(?<day>\d\d?|[一二三]?十[一二三四五六七八九]?|[一二三四五六七八九](?=[日号]))
      (?: ?[日号](?!游)|(?![日号])${NO_UNIT})${UNTIL_DAY}`,
    ({ groups }, today) => {
      const year = groups.which ? String(yearOf(today) + Number(groups.which === "明")) : groups.year;
      return monthAndDay(numberOf(groups.month), numberOf(groups.day), { ...groups, year });
    },
  ],
  [
    re`(?<![\d/.:])\b(?:the )?(?:(?<!(?<!\b(?:in|of) )\b${MONTH} )(?<first>\d\d?)${TH}?(?:${TO}| and | ?& ?)(?:the )?)?(?<day>\d\d?)${TH}?(?: of | |-(?<!${MONTH}\.? ?(?:the )?\d\d?${TH}?-))?(?<month>${MONTH})\b
      (?<!\b(?:for|of|x|are|us) \d\d? \w+(?= \d\d?\b${NO_UNIT}))(?! (?:be|not|have|want|need)\b)${YEAR}${UNTIL_DAY}`,
    ({ groups }) => {
      const [month, day] = [monthNumber(groups.month), Number(groups.day)];
      if (!groups.first) return monthAndDay(month, day, groups);
      const first = Number(groups.first);
      return monthAndDay(first > day ? month - 1 || 12 : month, first, { ...groups, last: groups.day });
    },
  ],
  [
    re`\b(?<month>${MONTH})\.? ?(?:the )?(?<day>\d\d?)(?:${TH}\b|${NO_UNIT})${UNTIL_DAY}${YEAR}`,
    ({ groups }) => monthAndDay(monthNumber(groups.month), Number(groups.day), groups),
  ],
  [
    re`(?<![\d/.:])(?<!\d-)(?<first>\d\d?)\.?${TO}(?<day>\d\d?)[/.](?<month>\d\d?)(?:[/.](?<year>20\d\d|[2-4]\d)|\.)?(?![\d/k])`,
    ({ groups }, _, scan) =>
      scan.chinese
        ? undefined
        : monthAndDay(Number(groups.month), Number(groups.first), { ...groups, last: groups.day }),
  ],
  [
    re`(?<![\d/]|\d\.)(?<a>\d\d?)(?<mark>[/.-])(?<b>\d\d?)(?:\k<mark>(?<year>20\d\d|[2-4]\d)(?!\d)|(?<!-\d\d?)(?:\.(?!\d)|[日号]|
      (?![\d%]| ?(?:days?|hours?|weeks?|stars?|km|[kw](?![a-z])|[kw]rmb|[天万千折倍分星米]|个|小时|公里))))${UNTIL_DAY}`,
    (hit, _, scan) => inFigures(scan, hit),
  ],
  [
    // The bare days of "Thu 20 - Sun 23 May" and "May 20 or 27".
    re`(?<=\b${WEEKDAY} )\d\d?(?=${TO}${WEEKDAY},? [\d▪])|(?<=[▪\d]${TH}?${TO}${WEEKDAY} |▪ or )\d\d?${NO_UNIT}(?![a-z])`,
    (hit, _, scan) =>
      AFTER_A_DAY.test(scan.before(hit))
        ? { kind: "day-of-month", on: (from) => nextMonthly(from, Number(hit.text)) }
        : undefined,
  ],
  [
    re`\b(?<nth>${ORDINAL}) (?<what>weekend|(?:mon|tues|wednes|thurs|fri|satur|sun)day) (?:of|in) (?<month>${MONTH})\b|
      (?<zhMonth>${ZH_COUNT})月份?的?第?(?<zhNth>最后一|[一二三四])个(?:周末|(?:周|星期|礼拜)(?<zhDay>[一二三四五六日天]))`,
    ({ groups: { nth, zhNth = "", what = "weekend", month, zhMonth, zhDay } }, today) => {
      const weekday = zhDay
        ? numberOf(zhDay.replace(/[日天]/, "七"))
        : WEEKDAYS.indexOf(what.slice(0, 3)) + 1 || SATURDAY;
      const on = (from: string) =>
        nextYearly(from, (year) => nthWeekday(year, monthNumber(month ?? zhMonth), weekday, ordinalOf(nth ?? zhNth)));
      return what === "weekend" && !zhDay ? weekend(on, today) : { kind: "date", on };
    },
  ],
  [re`明后两?天`, (_, today) => ({ ...exactly(addDays(today, 1)), until: (first) => addDays(first, 1) })],
  [
    re`\ba week (?:on|from) (?<day>${WEEKDAY})\b|\b(?<first>${WEEKDAY}) week\b(?! (?:of|after|\d))`,
    ({ groups: { first = "", day = first } }, today) =>
      exactly(addDays(weekdayFrom(today, WEEKDAYS.indexOf(day.slice(0, 3)) + 1), 7)),
  ],
  [
    re`\b(?<count>an?|${COUNT}) (?<unit>day|week|fortnight)s? (?:(?:from |(?<=(?<!for )\ba week )(?=to))(?<base>today|now|tomorrow)|time)\b|
      (?<=^|[,.] |\b(?:leav\w+|start\w*|go|going|off|depart\w*|arriv\w+|fly\w*|weather|rain) (?:to )?(?:\w+ ){0,2})in (?<inCount>an?|${COUNT}) (?<inUnit>day|week|fortnight)s?(?:'? time)?\b|
      \bin (?<weeks>an?|${COUNT}) (?<laterUnit>week|day)s?\b(?:(?<=(?:days?|nights?)\b.{1,40} in \w+ \w+)|(?=,? for (?:\w+ (?:day|night|week))|,? \d+ (?:day|night)))|
      (?<zhCount>${COUNT})个?(?<zhUnit>天|周|星期|礼拜)[以之]?后(?!去?再|[面来])(?<![玩待呆住].{2,6})`,
    ({ groups }, today) => {
      const unit = groups.unit ?? groups.inUnit ?? groups.zhUnit ?? groups.laterUnit ?? "";
      const count = numberOf((groups.count ?? groups.inCount ?? groups.zhCount ?? groups.weeks)?.replace(/^an$/, "a"));
      const days =
        count * (/day|天/.test(unit) ? 1 : unit === "fortnight" ? 14 : 7) + Number(groups.base === "tomorrow");
      return days < 1000 ? exactly(addDays(today, days)) : undefined;
    },
  ],
  [
    re`\b(?:(?:the )?day after tomorrow|tomorrow|today|yesterday|tonight|right now|this (?:morning|afternoon|evening))\b|昨天|大后天|(?<![最然之以])后天|
      (?<!昆|三|说)明[天日早晚儿]|今[天日晚早儿]|现在(?=天气|[冷热冻下]|多少度|几度|气温)`,
    ({ text }, today) => exactly(addDays(today, DAYS_AHEAD.find(([said]) => said.test(text))?.[1] ?? 0)),
  ],
  [
    re`\b(?:(?:this|next|coming|this coming) weekend|weekend after next|(?:at|on|over) the weekend)\b|(?<!过个?|一个)(?:下{1,2}|这|本)?个?周末(?!市[场集]|[夜集]市)`,
    ({ text }, today) => weekend(() => weekdayIn(today, weeksOn(text) ?? 0, SATURDAY), today),
  ],
  [
    re`\beaster weekend\b`,
    () => ({ kind: "weekend", on: (from) => nextYearly(from, goodFriday), until: (first) => addDays(first, 3) }),
  ],
  ...HOLIDAYS.map(
    ({ said, inYear, season }): Rule => [
      re`(?<![a-z])(?:${said})(?![a-z])(?<day> day\b|当天|那天|第一天|(?=出发))?`,
      ({ groups }) => ({
        kind: season && groups.day === undefined ? "season" : "date",
        isHoliday: true,
        on: (from) => nextYearly(from, inYear),
      }),
    ],
  ),
  [
    re`(?<which>(?:下{1,2}|这|本)个?)?(?<![一两三\d]个?)(?:周|星期|礼拜)(?<day>[一二三四五六日天1-7])(?![个起共]|天(?!气)|日游)`,
    ({ groups: { which = "", day = "" } }, today) =>
      weekdayMention(/[日天]/.test(day) ? 7 : numberOf(day), which, today),
  ],
  [
    re`\b(?:(?:this|next|coming|next week,?(?: on)?) )?(?<day>${WEEKDAY})\b(?! (?:roasts?|walking street)\b)
      (?: (?:next week|after next))?`,
    (hit, today, scan) => {
      const day = hit.groups.day ?? "";
      const inCompany =
        /(?:\b(?:on|to|till|until|from|and|back)|[-+&/▪]) ?$/.test(scan.unreadLead(hit)) ||
        /^ ?(?:[-+&/]|to |and |,? ?\d)/.test(scan.after(hit));
      const isWord =
        /^(?:sat|sun|wed)$/.test(hit.text) &&
        (!inCompany ||
          (day === "sun" && !/\b(?:thu|fri|sat|mon)|\bon sun|sun,? \d\d?(?! days)/.test(scan.around(hit))));
      return isWord ? undefined : weekdayMention(WEEKDAYS.indexOf(day.slice(0, 3)) + 1, hit.text, today);
    },
  ],
  [
    re`\bnext week\b|下{1,2}个?(?:周|星期|礼拜)(?!边)`,
    ({ text }, today) => ({ kind: "week", on: () => weekdayIn(today, weeksOn(text) ?? 1, 1) }),
  ],
  [
    re`(?:(?<which>下|这|本)个?月)?(?<day>${ZH_COUNT})(?:号(?![线楼门馆店院厅口]|公路)|(?<=\d|月.{1,3})日(?![游元币行自本料])(?<!(?<!月|[到至-]|返程|回程|▪[^\d玩共]{0,3}[发去走到达地身][ ,]?\d?)\d日(?![回返出]))(?<![玩共待住].{1,2}日)|
      (?=[-到至]\d\d?号)|(?<=[ ,]\d\d?)(?=回|返))${UNTIL_DAY}|
      \b(?:the )?(?<nth>\d\d?)${TH}\b(?<!(?:my|our|his|her|their|'s) \w+)(?! (?:one|option|day|night|birthday|anniversary|class|floor|time|century|ave|street|arr|train|flight))
      ${UNTIL_DAY.replace("<last>", "<lastNth>")}(?: of (?<next>next) month)?`,
    ({ groups: { which, next, day, nth, last, lastNth }, start }, today, scan) => {
      // "On the first day… on the second" counts days of the trip.
      if (
        nth &&
        Number(nth) < 8 &&
        /\b(?:first|1st) day\b[^.!?]*$/.test(scan.text.slice(Math.max(0, start - 60), start))
      )
        return undefined;
      const number = numberOf(day ?? nth);
      const nextMonth = nextMonthly(addDays(today, 1), 1) ?? today;
      const on = (from: string) => nextMonthly(which === "下" || next ? nextMonth : from, number);
      return number >= 1 && number <= 31 ? { kind: "day-of-month", on, ...untilDay(last ?? lastNth) } : undefined;
    },
  ],
  [
    re`(?<=(?:\b(?:until|till?|through)|▪ to) )(?:the )?end of (?:the month|(?<month>${MONTH}))\b|(?<=[待呆玩住直▪][到至])(?:(?<zh>${ZH_COUNT})|[这本]个?)?月[底末]`,
    ({ groups: { month, zh } }) => {
      const named = month ?? zh;
      const on = (from: string) => {
        const following = named
          ? nextYearly(addDays(from, 1), (year) => dateOf(year, (monthNumber(named) % 12) + 1, 1))
          : nextMonthly(addDays(from, 1), 1);
        return following && addDays(following, -1);
      };
      return { kind: "date", on };
    },
  ],
];

export const takeDateMentions = (scan: Scan, today: string): DateMention[] =>
  RULES.flatMap(([pattern, parse]) => scan.take(pattern, (hit) => parse(hit, today, scan))).sort(byPosition);
