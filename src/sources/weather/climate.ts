import type { Climate } from "../../trip/city.ts";
import type { DayWeather } from "../../trip/weather.ts";

export const MONTH_DAYS = 30.4;

/** What is usual on a date. Temperatures run from the middle of one month to the middle of the next. */
export function usualWeather(climate: Climate, date: string, source: string): DayWeather {
  const month = Number(date.slice(5, 7)) - 1;
  const fromMiddle = (Number(date.slice(8)) - 15.5) / MONTH_DAYS;
  const neighbour = (month + Math.sign(fromMiddle) + 12) % 12;
  const blend = (monthly: number[]) =>
    Math.round((monthly[month] ?? 0) * (1 - Math.abs(fromMiddle)) + (monthly[neighbour] ?? 0) * Math.abs(fromMiddle)) +
    0;
  return {
    date,
    basis: "climate",
    highC: blend(climate.highC),
    lowC: blend(climate.lowC),
    rainChance: Math.min(1, Number(((climate.rainDays[month] ?? 0) / MONTH_DAYS).toFixed(2))),
    rainMm: Number(((climate.rainMm[month] ?? 0) / MONTH_DAYS).toFixed(1)),
    source,
  };
}
