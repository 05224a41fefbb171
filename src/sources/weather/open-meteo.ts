import { z } from "zod";
import type { City, Climate } from "../../trip/city.ts";
import { IsoDate } from "../../trip/time.ts";
import type { DayWeather } from "../../trip/weather.ts";
import { withoutBlanks } from "../blanks.ts";
import { OPEN_METEO } from "../credits.ts";
import { DAY_SECONDS, HOUR_SECONDS, type Service } from "../http/call.ts";
import type { Outside } from "../outside.ts";
import { MONTH_DAYS } from "./climate.ts";
import type { Forecaster } from "./forecaster.ts";

/** The free service allows 600 calls a minute, 5,000 an hour and 10,000 a day. */
export const OPEN_METEO_SERVICE: Service = {
  name: OPEN_METEO.name,
  rate: { requests: 12, seconds: 10 },
  dailyCap: 5500,
};
const ARCHIVE_SERVICE: Service = { name: "Open-Meteo archive", rate: { requests: 10, seconds: 62 }, dailyCap: 4000 };
/** It counts a long request as many calls: five years of three figures are about 40. */
const ARCHIVE = { years: 5, cost: 40 };
const RAINY_DAY_MM = 1;

const Figures = z.array(z.number().nullable());
const Daily = z.object({
  daily: z.object({
    time: z.array(IsoDate),
    temperature_2m_max: Figures,
    temperature_2m_min: Figures.default([]),
    precipitation_sum: Figures.default([]),
    precipitation_probability_max: Figures.default([]),
    weather_code: Figures.default([]),
    uv_index_max: Figures.default([]),
  }),
});
const BASICS = "temperature_2m_max,temperature_2m_min,precipitation_sum";

/** From WMO's codes. */
function skyOf(code: number): DayWeather["sky"] {
  if (code >= 95) return "storm";
  if ((code >= 71 && code <= 77) || code >= 85) return "snow";
  if (code >= 51) return "rain";
  if (code >= 45) return "fog";
  return code >= 2 ? "cloudy" : "clear";
}

function readDays(body: unknown) {
  const { daily } = Daily.parse(body);
  return daily.time.flatMap((date, at) => {
    const figure = (name: Exclude<keyof typeof daily, "time">) => daily[name][at] ?? undefined;
    const [highC, lowC] = [figure("temperature_2m_max"), figure("temperature_2m_min")];
    const [percent, code] = [figure("precipitation_probability_max"), figure("weather_code")];
    if (highC === undefined || lowC === undefined) return [];
    return withoutBlanks({
      date,
      highC,
      lowC,
      rainChance: percent && percent / 100,
      rainMm: figure("precipitation_sum"),
      sky: code === undefined ? undefined : skyOf(code),
      uvIndex: figure("uv_index_max"),
    });
  });
}

const placeOf = ({ lat, lon, timezone }: City) => ({ latitude: lat, longitude: lon, timezone });

export const openMeteoForecaster = ({ config, http }: Outside): Forecaster => ({
  ...OPEN_METEO,
  horizonDays: 16,
  forecast: (city) =>
    http.json(
      {
        service: OPEN_METEO_SERVICE,
        url: `${config.OPEN_METEO_URL}/v1/forecast`,
        query: {
          ...placeOf(city),
          forecast_days: 16,
          daily: `${BASICS},precipitation_probability_max,weather_code,uv_index_max`,
        },
        freshSeconds: HOUR_SECONDS,
        staleSeconds: DAY_SECONDS,
      },
      readDays,
    ),
});

function readClimate(body: unknown): Climate {
  const days = readDays(body);
  const months = Array.from({ length: 12 }, (_, month) =>
    days.filter(({ date }) => Number(date.slice(5, 7)) === month + 1),
  );
  if (months.some((month) => month.length < 28)) throw new Error("a month is missing");
  const monthly = (figure: (day: (typeof days)[number]) => number, times = 1) =>
    months.map(
      (month) => Math.round((10 * times * month.reduce((sum, day) => sum + figure(day), 0)) / month.length) / 10,
    );
  return {
    highC: monthly(({ highC }) => highC),
    lowC: monthly(({ lowC }) => lowC),
    rainMm: monthly(({ rainMm = 0 }) => rainMm, MONTH_DAYS),
    rainDays: monthly(({ rainMm = 0 }) => Number(rainMm >= RAINY_DAY_MM), MONTH_DAYS),
  };
}

export function archiveClimate({ config, http, clock }: Outside, city: City): Promise<Climate> {
  // The archive runs some days behind, so in January last year is not yet whole.
  const lastYear = new Date(clock().getTime() - 31 * DAY_SECONDS * 1000).getUTCFullYear() - 1;
  const years = { start_date: `${lastYear - ARCHIVE.years + 1}-01-01`, end_date: `${lastYear}-12-31` };
  return http.json(
    {
      service: ARCHIVE_SERVICE,
      url: `${config.OPEN_METEO_ARCHIVE_URL}/v1/archive`,
      query: { ...placeOf(city), ...years, daily: BASICS },
      cost: ARCHIVE.cost,
      freshSeconds: 90 * DAY_SECONDS,
    },
    readClimate,
  );
}
