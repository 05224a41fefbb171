import { z } from "zod";
import { IsoDate } from "./time.ts";

export const DayWeather = z.object({
  date: IsoDate,
  /** `climate` is what is usual for the month, and says nothing of this very day. */
  basis: z.enum(["forecast", "climate"]),
  highC: z.number(),
  lowC: z.number(),
  /** 0 to 1. */
  rainChance: z.number().optional(),
  rainMm: z.number().optional(),
  sky: z.enum(["clear", "cloudy", "fog", "rain", "snow", "storm"]).optional(),
  uvIndex: z.number().optional(),
  source: z.string(),
});
export type DayWeather = z.infer<typeof DayWeather>;

export const isWet = (weather: DayWeather): boolean =>
  weather.basis === "forecast" &&
  (weather.rainChance === undefined ? (weather.rainMm ?? 0) >= 3 : weather.rainChance >= 0.6);
