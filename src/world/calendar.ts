import { createRequire } from "node:module";
import { addDays } from "../trip/time.ts";

export const SATURDAY = 6;

export const yearOf = (date: string): number => Number(date.slice(0, 4));
export const monthOf = (date: string): number => Number(date.slice(5, 7));
/** Monday is 1 and Sunday 7. */
export const weekdayOf = (date: string): number => new Date(date).getUTCDay() || 7;

/** Undefined for a day that does not exist. */
export function dateOf(year: number, month: number, day: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists = date.getUTCMonth() === month - 1 && date.getUTCDate() === day && year > 1900 && year < 2200;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

export const weekdayFrom = (from: string, weekday: number): string =>
  addDays(from, (weekday - weekdayOf(from) + 7) % 7);

/** That weekday in the week so many weeks on. Weeks begin on Monday. */
export const weekdayIn = (today: string, weeks: number, weekday: number): string =>
  addDays(today, 7 * weeks + weekday - weekdayOf(today));

/** The first time on or after `from` that a yearly date comes round. */
export function nextYearly(from: string, inYear: (year: number) => string | undefined): string | undefined {
  for (const years of [-1, 0, 1]) {
    const date = inYear(yearOf(from) + years);
    if (date && date >= from) return date;
  }
  return undefined;
}

export function nextMonthly(from: string, day: number): string | undefined {
  const inMonth = (months: number) => {
    const index = monthOf(from) - 1 + months;
    return dateOf(yearOf(from) + Math.floor(index / 12), (index % 12) + 1, day);
  };
  return [0, 1, 2].map(inMonth).find((date) => date && date >= from);
}

/** The nth such weekday of a month, or the last for -1. */
export function nthWeekday(year: number, month: number, weekday: number, nth: number): string | undefined {
  const start = dateOf(year, month, 1);
  if (!start) return undefined;
  const first = weekdayFrom(start, weekday);
  const all = [0, 7, 14, 21, 28].map((days) => addDays(first, days)).filter((date) => monthOf(date) === month);
  return all.at(nth > 0 ? nth - 1 : nth);
}

/** Loaded at first use: few messages name a lunar date. */
const lunar = (): typeof import("lunar-typescript") => createRequire(import.meta.url)("lunar-typescript");

export function lunarDate(year: number, month: number, day: number): string | undefined {
  const { Lunar, LunarMonth } = lunar();
  const days = month >= 1 && month <= 12 ? (LunarMonth.fromYm(year, month)?.getDayCount() ?? 0) : 0;
  return day >= 1 && day <= days ? Lunar.fromYmd(year, month, day).getSolar().toYmd() : undefined;
}

/** The anonymous Gregorian computus. */
function easter(year: number): string {
  const [golden, century, inCentury] = [year % 19, Math.floor(year / 100), year % 100];
  const drift = Math.floor((century - Math.floor((century + 8) / 25) + 1) / 3);
  const moon = (19 * golden + century - Math.floor(century / 4) - drift + 15) % 30;
  const toSunday = (32 + 2 * (century % 4) + 2 * Math.floor(inCentury / 4) - moon - (inCentury % 4)) % 7;
  return addDays(`${year}-03-22`, moon + toSunday - 7 * Math.floor((golden + 11 * moon + 22 * toSunday) / 451));
}

export const goodFriday = (year: number): string => addDays(easter(year), -2);

interface Holiday {
  said: string;
  inYear(year: number): string | undefined;
  /** The name also stands for the days off around it. */
  season?: boolean;
}

const fixed = (month: number, day: number) => (year: number) => dateOf(year, month, day);
const byMoon = (month: number, day: number) => (year: number) => lunarDate(year, month, day);

export const HOLIDAYS: Holiday[] = [
  { said: "除夕|大?年三十", inYear: (year) => addDays(lunarDate(year, 1, 1) ?? `${year}-02-01`, -1) },
  { said: "春节|过年|(?:chinese|lunar) new year|spring festival", inYear: byMoon(1, 1), season: true },
  { said: "元宵节|lantern festival", inYear: byMoon(1, 15) },
  {
    said: "清明节?(?!上河)",
    inYear: (year) => lunar().Lunar.fromYmd(year, 3, 1).getJieQiTable().清明?.toYmd(),
    season: true,
  },
  { said: "端午节?|dragon boat festival", inYear: byMoon(5, 5), season: true },
  { said: "七夕节?", inYear: byMoon(7, 7) },
  { said: "中秋节?|mid-autumn(?: festival)?", inYear: byMoon(8, 15), season: true },
  { said: "重阳节", inYear: byMoon(9, 9) },
  { said: "(?<![周期拜月十百千万])五一(?!广场|[个起共天路])|劳动节|may day", inYear: fixed(5, 1), season: true },
  { said: "国庆节?|(?<![二三月])十一(?=假期|长假|黄金周|期间|当天|[去想带出])", inYear: fixed(10, 1), season: true },
  { said: "new year'?s eve|nye|跨年", inYear: fixed(12, 31) },
  { said: "new year'?s day|元旦节?", inYear: fixed(1, 1) },
  { said: "new year'?s?", inYear: fixed(12, 31), season: true },
  { said: "(?:christmas|xmas) eve|平安夜", inYear: fixed(12, 24) },
  { said: "boxing day", inYear: fixed(12, 26) },
  { said: "(?:christmas|xmas)(?! market| light)|圣诞节?(?!市|集)", inYear: fixed(12, 25), season: true },
  { said: "valentine'?s(?: day)?|情人节", inYear: fixed(2, 14) },
  { said: "st\\.? patrick'?s day", inYear: fixed(3, 17) },
  { said: "oktoberfest", inYear: (year) => weekdayFrom(`${year}-09-16`, SATURDAY), season: true },
  { said: "halloween|万圣节", inYear: fixed(10, 31) },
  { said: "good friday", inYear: goodFriday },
  { said: "easter monday", inYear: (year) => addDays(easter(year), 1) },
  { said: "easter sunday", inYear: easter },
  { said: "easter(?! island)|复活节(?!岛)", inYear: easter, season: true },
  { said: "thanksgiving|感恩节", inYear: (year) => nthWeekday(year, 11, 4, 4), season: true },
];
