/** Small trips whose every figure is known, for exact assertions. */
import { convert, money } from "../../src/trip/money.ts";
import { addDays } from "../../src/trip/time.ts";
import { Trip } from "../../src/trip/trip.ts";

const RATES = { date: "2027-01-02", live: true, perEuro: { EUR: 1, JPY: 180, CNY: 8 } };
const city = (name, zh, country, lat, lon, timezone, currency) => ({
  name,
  names: { zh },
  country,
  lat,
  lon,
  timezone,
  currency,
  source: "test",
});

export const CITIES = {
  Ghent: city("Ghent", "根特", "BE", 51.05, 3.72, "Europe/Brussels", "EUR"),
  Kyoto: city("Kyoto", "京都", "JP", 35, 135.77, "Asia/Tokyo", "JPY"),
  Beijing: city("Beijing", "北京", "CN", 39.91, 116.4, "Asia/Shanghai", "CNY"),
};
const OFFSETS = { Ghent: "+02:00", Kyoto: "+09:00", Beijing: "+08:00" };

export const euros = (amount) => money(amount, "EUR");

export const place = (name, more = {}) => ({
  id: name,
  kind: "sight",
  name,
  lat: 51.05,
  lon: 3.72,
  tags: [],
  source: "test",
  standing: "live",
  ...more,
});

/** `times` is such as "09:30-11:00". */
export const item = (type, times, more = {}) => ({ type, times, cost: euros(0), ...more });
export const visit = (name, times, more = {}) => item("visit", times, { place: place(name), ...more });

/** Each day is a list of items, or `{ items, city, weather }`. */
export function madeUp(given, { request = {}, ...more } = {}) {
  const { startDate = "2027-04-05", currency = "EUR" } = request;
  const days = given.map((entry, index) => {
    const { items, city = "Ghent", ...rest } = Array.isArray(entry) ? { items: entry } : entry;
    const date = addDays(startDate, index);
    const instant = (time) => `${date}T${time}:00${OFFSETS[city]}`;
    const timed = ({ times, ...fields }) => ({
      start: instant(times.slice(0, 5)),
      end: instant(times.slice(6)),
      ...fields,
    });
    return { date, city, ...rest, items: items.map(timed) };
  });
  const costs = days.flatMap(({ items }) => items.map(({ cost }) => cost && convert(cost, currency, RATES)));
  const destinations = [...new Set(days.map((day) => day.city))];
  const endDate = addDays(startDate, days.length - 1);
  return Trip.parse({
    plan: {
      request: { destinations, startDate, endDate, days: days.length, adults: 1, currency, ...request },
      days,
      total: {
        minor: costs.reduce((sum, cost) => sum + (cost?.minor ?? 0), 0),
        currency,
        unknown: costs.filter((cost) => !cost).length,
      },
      rates: RATES,
      omitted: [],
    },
    asked: {},
    cities: destinations.map((name) => CITIES[name]),
    ...{
      assumed: [],
      unmatched: [],
      gaps: [],
      credits: [],
      id: "t1",
      version: 1,
      owner: "terminal:me",
      language: "en",
    },
    ...more,
  });
}
