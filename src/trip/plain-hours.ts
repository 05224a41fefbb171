import { minutesOf, type Window } from "./time.ts";

export const WEEKDAYS = ["Su", "Mo", "Tu", "We", "Th", "Fr", "Sa"];
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAY_MINUTES = 24 * 60;

const rangesOf = (range: string) => `${range}(?:,${range})*`;
const MONTH = `(?:${MONTHS.join("|")})`;
const WEEKDAY = `(?:${WEEKDAYS.join("|")})`;
const TIME = "(?:[01]\\d|2[0-3]):[0-5]\\d";
const DATES = `${rangesOf(`${MONTH}(?:-${MONTH})?`)}|${MONTH} \\d\\d(?:-(?:${MONTH} )?\\d\\d)?`;
const DAYS = rangesOf(`${WEEKDAY}(?:-${WEEKDAY})?`);
const RULE = new RegExp(`^(?:(${DATES}) )?(?:(${DAYS}) )?(?:off|(${rangesOf(`${TIME}-(?:${TIME}|24:00)`)}))$`);

/** It may run over the end of the week or the year. */
type Range = readonly [first: number, last: number];

interface Rule {
  /** 1225 is 25 December. */
  dates?: Range[];
  weekdays?: Range[];
  windows: Window[];
}

/** Undefined for a day that some years lack, or for days that run backwards in one month. */
function datesIn(text: string): Range | undefined {
  const [from = "", to = from] = text.split("-");
  const [first, last] = [from, /^\d/.test(to) ? `${from.slice(0, 4)}${to}` : to].map((date, end) => {
    const month = MONTHS.indexOf(date.slice(0, 3));
    if (date.length === 3) return 100 * (month + 1) + (end ? 31 : 1);
    const day = Number(date.slice(4));
    return new Date(Date.UTC(2001, month, day)).getUTCMonth() === month ? 100 * (month + 1) + day : undefined;
  });
  if (!first || !last || (first > last && Math.floor(first / 100) === Math.floor(last / 100))) return undefined;
  return [first, last];
}

function weekdaysIn(text: string): Range {
  const [from = "", to = from] = text.split("-");
  return [WEEKDAYS.indexOf(from), WEEKDAYS.indexOf(to)];
}

/** Undefined for a night that lasts into the next day's own hours. */
function windowIn(text: string, dayOpens: number): Window | undefined {
  const [opens = 0, closes = 0] = text.split("-").map(minutesOf);
  if (opens < closes) return [Math.max(opens, dayOpens), closes];
  return closes <= dayOpens ? [Math.max(opens, dayOpens), DAY_MINUTES] : undefined;
}

const isWhole = <Item>(items: (Item | undefined)[]): items is Item[] => !items.includes(undefined);

function ruleIn(text: string, at: number, dayOpens: number): Rule | undefined {
  const [whole, inYear, inWeek, times] = RULE.exec(text.trim()) ?? [];
  const dates = inYear?.split(",").map(datesIn);
  const windows = times?.split(",").map((span) => windowIn(span, dayOpens)) ?? [];
  // A later rule that names no day adds to the earlier ones or replaces them, depending on what they name.
  if (!whole || (at > 0 && !inYear && !inWeek) || (dates && !isWhole(dates)) || !isWhole(windows)) return undefined;
  return { dates, weekdays: inWeek?.split(",").map(weekdaysIn), windows };
}

const holds = (ranges: Range[] | undefined, value: number): boolean =>
  ranges?.some(([first, last]) =>
    first <= last ? first <= value && value <= last : first <= value || value <= last,
  ) ?? true;

/**
 * Reads hours such as "Apr-Oct Tu-Su 09:00-18:00; Dec 25 off", and gives undefined for all that say more. Of the rules
 * that name a date, the last one holds. Its windows begin no earlier than `dayOpens`, and may overlap.
 */
export function plainWindows(hours: string, date: string, dayOpens: number): Window[] | undefined {
  const texts = (hours === "24/7" ? "00:00-24:00" : hours).split(";");
  const rules = texts.map((text, at) => ruleIn(text, at, dayOpens));
  if (!isWhole(rules)) return undefined;
  const [inYear, inWeek] = [Number(date.slice(5).replace("-", "")), new Date(date).getUTCDay()];
  const rule = rules.findLast(({ dates, weekdays }) => holds(dates, inYear) && holds(weekdays, inWeek));
  return rule?.windows.filter(([opens, closes]) => opens < closes) ?? [];
}
