import { DateTime } from "luxon";
import type { City } from "../../src/trip/city.ts";
import { type Pin, RETURN_DAYS, type Request, type SettledRequest } from "../../src/trip/request.ts";
import { seasonsOn } from "../../src/trip/seasons.ts";
import { addDays, daysBetween } from "../../src/trip/time.ts";
import type { Assumption } from "../../src/trip/trip.ts";

const USUAL_DAYS_A_CITY = 3;
const FRIDAY = 5;
const SATURDAY = 6;
/** Time enough to book what must be booked. */
const NOTICE_DAYS = 14;
/** As a multiple of the usual price of a room. */
const CRUSH_PRICE = 1.3;

/** The first and last day of the month on which a trip may start, so that it lies in the part that was named. */
function startsFor(part: NonNullable<Request["partOfMonth"]>, month: DateTime, days: number): [number, number] {
  const latest = Math.max(16, month.endOf("month").day + 1 - days);
  if (part === "late") return [Math.min(21, latest), latest];
  return part === "mid" ? [11, 17] : [1, 7];
}

function assumedStart({ month, partOfMonth, weekend, pins = [] }: Request, days: number, today: string): string {
  const booked = pins
    .filter((pin) => !("nights" in pin))
    .flatMap((pin) =>
      pin.type === "journey" ? [pin.departure.start.slice(0, 10)] : "date" in pin && pin.date ? [pin.date] : [],
    );
  const earliest = booked.sort()[0];
  if (earliest) return earliest;
  const now = DateTime.fromISO(today, { zone: "utc" });
  const weekday = weekend && days <= 2 ? SATURDAY : FRIDAY;
  const firstFrom = (from: DateTime) => from.plus({ days: (weekday - from.weekday + 7) % 7 });
  let start = firstFrom(now.plus({ days: NOTICE_DAYS }));
  if (month && partOfMonth) {
    const isOver = month === now.month && now.day >= { early: 10, mid: 20, late: now.endOf("month").day }[partOfMonth];
    const next = now.plus({ months: isOver ? 12 : (month - now.month + 12) % 12 }).startOf("month");
    const [from, until] = startsFor(partOfMonth, next, days);
    const first = DateTime.max(next.set({ day: from }), now.plus({ days: 1 }));
    start = weekend || firstFrom(first) <= next.set({ day: until }) ? firstFrom(first) : first;
  } else if (month && start.month !== month) {
    const first = now.plus({ months: (month - now.month + 12) % 12 }).startOf("month");
    const tomorrow = now.plus({ days: 1 });
    const soonest = weekend ? firstFrom(tomorrow) : tomorrow;
    start = month === now.month ? soonest : firstFrom(first);
  }
  return start.toFormat("yyyy-MM-dd");
}

/** Nobody is sent into a national holiday's crush by default. A festival with something to see is another matter. */
function pastTheCrush({ pins = [], month, partOfMonth }: Request, start: string, days: number, cities: City[]): string {
  const isCrush = (date: string) =>
    cities.some((city) =>
      seasonsOn(city, date).some(({ rooms = 1, places, shut }) => shut || (rooms >= CRUSH_PRICE && !places)),
    );
  const isCalm = (first: string) => !Array.from({ length: days }, (_, day) => addDays(first, day)).some(isCrush);
  const later = (partOfMonth ? [7] : [7, 14])
    .map((wait) => addDays(start, wait))
    .filter((date) => !month || Number(date.slice(5, 7)) === month);
  return (pins.length === 0 && [start, ...later].find(isCalm)) || start;
}

function withItsDates(pin: Pin, startDate: string): Pin {
  if (pin.type !== "hotel" || !pin.nights) return pin;
  const date = addDays(startDate, pin.nights.fromDay - 1);
  return { ...pin, date, checkOut: addDays(date, pin.nights.count) };
}

const daysFor = (stops: string[], cityDays: Request["cityDays"]): number =>
  stops.reduce(
    (sum, city, at) => sum + (stops.indexOf(city) < at ? RETURN_DAYS : (cityDays?.[city] ?? USUAL_DAYS_A_CITY)),
    0,
  );

/** The length that the request states, in whichever way. */
export function statedDays({ startDate, endDate, days, cityDays, destinations = [] }: Request): number | undefined {
  if (startDate && endDate) return daysBetween(startDate, endDate) + 1;
  if (days || !destinations.every((city) => cityDays?.[city])) return days;
  return daysFor(destinations, cityDays);
}

/** Fills in what planning needs and the traveller left out, and says what was assumed. */
export function settle(
  asked: Request,
  { cities, origin, today }: { cities: City[]; origin?: City; today: string },
): { request: SettledRequest; assumed: Assumption[] } {
  const stated = statedDays(asked);
  const destinations = cities.map((city) => city.name);
  const days = stated ?? daysFor(destinations, asked.cityDays);
  const startDate =
    asked.startDate ??
    (asked.endDate
      ? addDays(asked.endDate, 1 - days)
      : pastTheCrush(asked, assumedStart(asked, days, today), days, cities));
  const named = asked.budget?.currency ?? asked.currency;
  // A bare amount is in the money that people hold, which is their home's if we know it.
  const currency = named ?? ((asked.budget && origin) || cities[0])?.currency ?? "EUR";
  const assumptions: Record<Assumption, boolean> = {
    startDate: !asked.startDate && !asked.endDate,
    days: stated === undefined,
    adults: asked.adults === undefined,
    currency: asked.budget !== undefined && named === undefined,
  };
  const { month: _, weekend: __, partOfMonth: ___, inCompany, ...kept } = asked;
  const isPair = inCompany || ["honeymoon", "romantic", "family"].includes(asked.tripType ?? "");
  return {
    request: {
      ...kept,
      ...(origin && { origin: origin.name }),
      ...(asked.budget && { budget: { ...asked.budget, currency } }),
      ...(asked.pins && { pins: asked.pins.map((pin) => withItsDates(pin, startDate)) }),
      destinations,
      startDate,
      endDate: addDays(startDate, days - 1),
      days,
      adults: asked.adults ?? (isPair ? 2 : 1),
      currency,
    },
    assumed: (Object.keys(assumptions) as Assumption[]).filter((key) => assumptions[key]),
  };
}
