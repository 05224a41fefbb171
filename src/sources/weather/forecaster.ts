import type { City } from "../../trip/city.ts";
import type { DayWeather } from "../../trip/weather.ts";
import type { Provider } from "../outside.ts";

export interface Forecaster extends Provider {
  /** Today included. */
  horizonDays: number;
  /** Always for its whole horizon, so that every trip to a city shares one reply. */
  forecast(city: City): Promise<Omit<DayWeather, "basis" | "source">[]>;
}

const SKIES: [DayWeather["sky"], RegExp][] = [
  ["storm", /thunder|hail|雷|冰雹/i],
  ["snow", /snow|sleet|雪/i],
  ["rain", /rain|shower|drizzle|雨/i],
  ["fog", /fog|mist|haze|雾|霾/i],
  ["cloudy", /cloud|overcast|云|阴/i],
  ["clear", /clear|sunny|晴/i],
];

export const skyFromWords = (words = ""): DayWeather["sky"] => SKIES.find(([, pattern]) => pattern.test(words))?.[0];
