import { DateTime } from "luxon";
import type { City, Climate } from "../../trip/city.ts";
import type { Credit } from "../../trip/facts.ts";
import { daysBetween } from "../../trip/time.ts";
import type { DayWeather } from "../../trip/weather.ts";
import { OPEN_METEO } from "../credits.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import type { Sourced } from "../sources.ts";
import { usualWeather } from "./climate.ts";
import type { Forecaster } from "./forecaster.ts";
import { archiveClimate, openMeteoForecaster } from "./open-meteo.ts";
import { qweatherForecaster } from "./qweather.ts";

/** Of the wait; the rest is kept for the climate, should the forecast hang. */
const FORECAST_SHARE = 0.75;

function forecastersFor(outside: Outside, city: City): Forecaster[] {
  if (outside.config.CARAVAN_OFFLINE) return [];
  const keyed = mapEngines(outside, city.country === "CN").map(({ forecaster }) => forecaster);
  return [...keyed, qweatherForecaster(outside) ?? [], openMeteoForecaster(outside)].flat();
}

/** Each date gets the first forecast that reaches it, and otherwise what is usual for the time of year. */
export async function weatherIn(
  outside: Outside,
  city: City,
  dates: string[],
  waitMs: number,
  signal: AbortSignal,
  savedClimate?: Climate,
): Promise<Sourced<DayWeather[]>> {
  const startedMs = performance.now();
  const leftMs = (share: number) => startedMs + share * waitMs - performance.now();
  const today = DateTime.fromJSDate(outside.clock(), { zone: city.timezone }).toFormat("yyyy-MM-dd");
  const reaches = ({ horizonDays }: Forecaster, date: string) =>
    date >= today && daysBetween(today, date) < horizonDays;
  const known = new Map<string, DayWeather>();
  const missing = () => dates.filter((date) => !known.has(date));
  const credits: Credit[] = [];

  const all = forecastersFor(outside, city);
  const failed: string[] = [];
  let unasked = all;
  while (unasked.length > 0) {
    const able = unasked.filter((forecaster) => missing().some((date) => reaches(forecaster, date)));
    const attempts = able.map((provider) => ({
      provider,
      async ask() {
        const days = (await provider.forecast(city)).filter(({ date }) => missing().includes(date));
        return days.length > 0 ? days : undefined;
      },
    }));
    const { answer, ...outcome } = await firstAnswer(
      attempts,
      leftMs(city.climate || savedClimate ? 1 : FORECAST_SHARE),
      signal,
    );
    failed.push(...outcome.failed);
    if (!answer) break;
    for (const day of answer.value) known.set(day.date, { ...day, basis: "forecast", source: answer.provider.name });
    credits.push(answer.provider.credit);
    unasked = able.slice(able.findIndex(({ name }) => name === answer.provider.name) + 1);
  }
  const lacksForecast = missing().some((date) =>
    all.some((forecaster) => failed.includes(forecaster.name) && reaches(forecaster, date)),
  );

  const wantsArchive = missing().length > 0 && !city.climate && (savedClimate || !outside.config.CARAVAN_OFFLINE);
  const archive = wantsArchive
    ? [{ provider: OPEN_METEO, ask: async () => savedClimate ?? archiveClimate(outside, city) }]
    : [];
  const { answer } = await firstAnswer(archive, leftMs(1), signal);
  if (answer && !credits.includes(OPEN_METEO.credit)) credits.push(OPEN_METEO.credit);
  const climate = city.climate ?? answer?.value;
  for (const date of missing())
    if (climate) known.set(date, usualWeather(climate, date, answer?.provider.name ?? city.source));

  const source = lacksForecast ? failed.join(", ") : undefined;
  return {
    value: dates.flatMap((date) => known.get(date) ?? []),
    credits,
    gaps: source || missing().length > 0 ? [{ subject: "weather", city: city.name, ...(source && { source }) }] : [],
  };
}
