import type { Language } from "../trip/language.ts";
import { amountOf, type Money } from "../trip/money.ts";
import { formatWords } from "./units.ts";

/** Each keeps the currencies apart: yen and yuan never share a sign. */
const LOCALES = { en: "en", zh: "zh-CN" };
const moneyFormats = new Map<string, Intl.NumberFormat>();

export function formatMoney(sum: Money, language: Language): string {
  const key = language + sum.currency;
  let format = moneyFormats.get(key);
  if (!format) {
    format = new Intl.NumberFormat(LOCALES[language], {
      style: "currency",
      currency: sum.currency,
      trailingZeroDisplay: "stripIfInteger",
    });
    moneyFormats.set(key, format);
  }
  return format.format(amountOf(sum));
}

/** Takes an ISO date, or an instant in its place's own offset. */
function partsOf(date: string) {
  const moment = new Date(date.slice(0, 10));
  return {
    year: moment.getUTCFullYear(),
    month: moment.getUTCMonth() + 1,
    day: moment.getUTCDate(),
    weekday: moment.getUTCDay(),
  };
}

/** "Mon 12 Apr", "4月12日 周一". */
export const formatDate = (date: string, language: Language): string => formatWords[language].date(partsOf(date));

/** "12–14 Apr 2027", "2027年4月12日–14日". */
export const formatDateRange = (first: string, last: string, language: Language): string =>
  formatWords[language].dateRange(partsOf(first), partsOf(last));

/** "April", "4月", for a month from 1 to 12. */
export const formatMonth = (month: number, language: Language): string => formatWords[language].month(month);

/** The wall clock of the instant's own place. */
export const formatTime = (instant: string): string => instant.slice(11, 16);

export function formatDuration(minutes: number, language: Language): string {
  const whole = Math.round(minutes);
  return formatWords[language].duration(Math.floor(whole / 60), whole % 60);
}

export type Units = "metric" | "imperial";

const KM_A_MILE = 1.609344;

export const degreesIn = (celsius: number, units: Units): number =>
  Math.round(units === "metric" ? celsius : celsius * 1.8 + 32);

/** "9–20°C". */
export const formatDegrees = (lowC: number, highC: number, language: Language, units: Units = "metric"): string =>
  formatWords[language].degrees(degreesIn(lowC, units), degreesIn(highC, units), units === "metric" ? "°C" : "°F");

export function formatDistance(km: number, language: Language, units: Units = "metric"): string {
  const words = formatWords[language];
  const rounded = (length: number) => (length < 10 ? Math.round(length * 10) / 10 : Math.round(length));
  if (units === "imperial") return words.miles(Math.max(0.1, rounded(km / KM_A_MILE)));
  if (km < 0.975) return words.metres(Math.max(50, Math.round(km * 20) * 50));
  return words.kilometres(rounded(km));
}

/** "a, b, c", "a、b、c". */
export const formatList = (items: readonly string[], language: Language): string =>
  items.join(formatWords[language].comma);
