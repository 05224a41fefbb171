import { DateTime } from "luxon";
import type { Place } from "../../trip/place.ts";
import { type Day, itemsOf } from "../../trip/plan.ts";
import { addDays } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";

/** Something to be said from `atMs`, and no longer after `untilMs`. Its key outlasts changes to the trip. */
export type Reminder = { key: string; atMs: number; untilMs: number } & (
  | { type: "book"; place: Place; visit: string; bookBy?: string }
  | { type: "briefing"; date: string }
  | { type: "forecast" }
);

const HOUR_MS = 3_600_000;
const TIMES = { book: "09:00", briefing: "07:30", forecast: "18:00" };
/** Some tickets are released only on the day itself, and go at once. */
const DAYS_TO_SPARE = 1;
/** For a place that needs a reservation, where no source says how early. */
const USUAL_NOTICE_DAYS = 7;
/** Earlier than this a forecast is too unsure to change plans for. */
const WATCHED_DAYS = 3;
const LATEST_MS = 5 * HOUR_MS;

const localMs = (date: string, time: string, zone: string) => DateTime.fromISO(`${date}T${time}`, { zone }).toMillis();

/** All of a trip's reminders in order of time. `homeZone` is for those that come before it starts. */
export function remindersOf({ plan, cities }: Trip, homeZone?: string): Reminder[] {
  const zoneOf = (name?: string) => cities.find((city) => city.name === name)?.timezone;
  const { startDate, origin } = plan.request;
  const home = homeZone ?? zoneOf(origin) ?? zoneOf(plan.days[0]?.city) ?? "utc";
  const zoneOn = (date: string) => zoneOf(plan.days.find((day) => day.date === date)?.city) ?? home;

  const bookings = itemsOf(plan.days, "visit", "meal").flatMap(({ place, start, paid }): Reminder[] => {
    if (place?.bookDaysAhead === undefined || paid) return [];
    const date = start.slice(0, 10);
    const bookBy = addDays(date, -(place.bookDaysAhead || USUAL_NOTICE_DAYS));
    const on = addDays(bookBy, -DAYS_TO_SPARE);
    const times = { atMs: localMs(on, TIMES.book, zoneOn(on)), untilMs: Date.parse(start) };
    const key = `book ${place.id} ${date}`;
    return [{ type: "book", key, ...times, place, visit: start, bookBy: place.bookDaysAhead ? bookBy : undefined }];
  });

  function briefing({ date, items: [first] }: Day): Reminder {
    // On a moving day the traveller wakes where the day's first item begins, not in the day's city.
    const start = first && DateTime.fromISO(first.start, { setZone: true });
    const usual = localMs(date, TIMES.briefing, start?.zoneName ?? zoneOn(date));
    const atMs = Math.min(usual, (start?.toMillis() ?? Number.POSITIVE_INFINITY) - HOUR_MS);
    return { type: "briefing", key: `briefing ${date}`, date, atMs, untilMs: usual + LATEST_MS };
  }

  const forecasts = Array.from({ length: WATCHED_DAYS + plan.days.length - 1 }, (_, at): Reminder => {
    const date = addDays(startDate, at - WATCHED_DAYS);
    const atMs = localMs(date, TIMES.forecast, zoneOn(date));
    return { type: "forecast", key: `forecast ${date}`, atMs, untilMs: atMs + LATEST_MS };
  });
  return [...bookings, ...plan.days.map(briefing), ...forecasts].sort((a, b) => a.atMs - b.atMs);
}
