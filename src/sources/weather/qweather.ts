import { z } from "zod";
import { toGcj02 } from "../../trip/gcj02.ts";
import { withoutBlanks } from "../blanks.ts";
import { QWEATHER } from "../credits.ts";
import { DAY_SECONDS, HOUR_SECONDS } from "../http/call.ts";
import type { Outside } from "../outside.ts";
import { type Forecaster, skyFromWords } from "./forecaster.ts";

const Measure = z.object({ value: z.number() });
const Daily = z.object({
  days: z.array(
    z.object({
      forecastStartTime: z.string(),
      temperatureMax: Measure,
      temperatureMin: Measure,
      uvIndexMax: z.number().nullish(),
      daytime: z.object({
        condition: z.object({ text: z.string() }).optional(),
        precipitation: z.object({ amount: Measure.optional(), probability: z.number().nullish() }).optional(),
      }),
    }),
  ),
});

/** Each account has its own host, so it takes both settings. */
export function qweatherForecaster({ config, http }: Outside): Forecaster | undefined {
  const { QWEATHER_KEY: key, QWEATHER_URL: host, QWEATHER_DAILY_CAP: dailyCap } = config;
  if (!key || !host) return undefined;
  return {
    ...QWEATHER,
    horizonDays: 10,
    async forecast(city) {
      const { lat, lon } = city.country === "CN" ? toGcj02(city) : city;
      const call = {
        service: { name: QWEATHER.name, key, rate: { requests: 5, seconds: 1 }, dailyCap },
        url: `${host}/weather/v1/daily/${lat.toFixed(2)}/${lon.toFixed(2)}`,
        query: { days: 10, localTime: "true", lang: "en" },
        headers: { "X-QW-Api-Key": key },
        freshSeconds: HOUR_SECONDS,
        staleSeconds: DAY_SECONDS,
      };
      return (await http.json(call, Daily.parse)).days.map(({ forecastStartTime, daytime, ...day }) =>
        withoutBlanks({
          date: forecastStartTime.slice(0, 10),
          highC: day.temperatureMax.value,
          lowC: day.temperatureMin.value,
          rainChance: daytime.precipitation?.probability ?? undefined,
          rainMm: daytime.precipitation?.amount?.value,
          sky: skyFromWords(daytime.condition?.text),
          uvIndex: day.uvIndexMax ?? undefined,
        }),
      );
    },
  };
}
