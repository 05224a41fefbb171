import { z } from "zod";
import { DayWeather } from "../trip/weather.ts";
import { contract } from "./contract.ts";
import { Answered, GuideQuestion, orNoData } from "./guide.ts";

export const WeatherReport = Answered.extend({
  /** With a plan, each day is of the city that the plan is in. A day that nothing is known of is left out. */
  days: z.array(DayWeather.extend({ city: z.string(), advice: z.array(z.string()) })),
  /** For the whole stay. */
  advice: z.array(z.string()),
});
export type WeatherReport = z.infer<typeof WeatherReport>;

export const getWeather = contract({
  name: "get_weather",
  description:
    "Gives a city's weather day by day, with advice: a forecast where one reaches, else what is usual for the season.",
  input: GuideQuestion,
  output: orNoData(WeatherReport),
});
