import { createRequire } from "node:module";
import { LRUCache } from "lru-cache";
import type OpeningHours from "opening_hours";
import { plainWindows, WEEKDAYS } from "./plain-hours.ts";
import { minutesOf, type Window } from "./time.ts";

/** Clocks change between midnight and four, and the library reads the process's clock, so those hours are left out. */
const DAY_OPENS_HOUR = 4;
const DAY_CLOSES = 24 * 60;
/** The library works these out in the process's time zone, not the place's. */
const SOLAR = /sunrise|sunset|dawn|dusk/i;

/** Hours that name only weekdays and times are the same every week. Most are such. */
const WEEKLY = new RegExp(`^(?:${WEEKDAYS.join("|")}|PH|off|24/7|\\d\\d:\\d\\d|[-,; ])+$`);

/** Few, since each takes some 25 KB. */
const parsed = new LRUCache<string, { rules?: OpeningHours }>({ max: 200 });
const known = new LRUCache<string, { windows?: Window[] }>({ max: 20_000 });

function parse(hours: string): OpeningHours | undefined {
  let entry = parsed.get(hours);
  if (!entry) {
    // It takes as long to load as a small trip takes to plan, and plain hours do without it.
    const Library: typeof OpeningHours = createRequire(import.meta.url)("opening_hours");
    try {
      entry = { rules: SOLAR.test(hours) ? undefined : new Library(hours) };
    } catch {
      entry = {};
    }
    parsed.set(hours, entry);
  }
  return entry.rules;
}

/**
 * The library knows the holidays of only some countries. So `PH` is rewritten as the date's own weekday on a
 * holiday, and otherwise as one three days off, where it has no effect on this date.
 */
const withoutHolidayRules = (hours: string, weekday: number, holiday: boolean): string =>
  hours.replace(/\bPH\b/gi, WEEKDAYS[(weekday + (holiday ? 0 : 3)) % 7] ?? "");

function libraryWindows(hours: string, date: string): Window[] | undefined {
  const from = new Date(`${date}T0${DAY_OPENS_HOUR}:00`);
  const until = new Date(`${date}T24:00`);
  const minuteOf = (moment: Date) => (moment >= until ? DAY_CLOSES : moment.getHours() * 60 + moment.getMinutes());
  const intervals = parse(hours)?.getOpenIntervals(from, until);
  if (!intervals || intervals.some(([, , uncertain]) => uncertain)) return undefined;
  return intervals.map(([opens, closes]) => [minuteOf(opens), minuteOf(closes)]);
}

function joined(pieces: Window[]): Window[] {
  const windows: [number, number][] = [];
  for (const [opens, closes] of pieces.toSorted(([a], [b]) => a - b)) {
    const last = windows.at(-1);
    if (last && last[1] >= opens) last[1] = Math.max(last[1], closes);
    else windows.push([opens, closes]);
  }
  return windows;
}

function windowsOn(hours: string, date: string, holiday: boolean): Window[] | undefined {
  const rules = withoutHolidayRules(hours, new Date(date).getUTCDay(), holiday);
  const pieces = plainWindows(rules, date, DAY_OPENS_HOUR * 60) ?? libraryWindows(rules, date);
  return pieces && joined(pieces);
}

/**
 * When a place is open between 04:00 and midnight on a local date: empty when it is shut all day, and undefined
 * when its hours are absent, unreadable or open-ended.
 */
export function openWindows(hours: string | undefined, date: string, holiday = false): Window[] | undefined {
  if (!hours) return undefined;
  const day = WEEKLY.test(hours) ? new Date(date).getUTCDay() : date;
  const key = `${day}${holiday ? "*" : " "}${hours}`;
  let entry = known.get(key);
  if (!entry) {
    try {
      entry = { windows: windowsOn(hours, date, holiday) };
    } catch {
      entry = {};
    }
    known.set(key, entry);
  }
  return entry.windows;
}

/** How long a place stays open after midnight, on a night when it is open until then: the least that its hours give. */
export function minutesPastMidnight(hours = ""): number {
  const nights = [...hours.matchAll(/(\d\d:\d\d)-(\d\d:\d\d)/g)].flatMap(([, opens = "", closes = ""]) =>
    closes < opens || closes >= "24:00" ? minutesOf(closes) % DAY_CLOSES : [],
  );
  return nights.length > 0 ? Math.min(...nights) : 0;
}

/** Whether the text is OpenStreetMap opening hours that can be used. */
export const isReadableHours = (hours: string): boolean => parse(withoutHolidayRules(hours, 0, true)) !== undefined;
