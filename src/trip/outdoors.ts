import type { Place } from "./place.ts";
import { type Day, itemsOf, type Plan } from "./plan.ts";
import { type DayWeather, isWet } from "./weather.ts";

export const outdoorSights = (day: Day): Place[] =>
  itemsOf([day], "visit").flatMap(({ place }) => (place.tags.includes("outdoor") ? [place] : []));

/** The days with sights in the open that were planned as dry, and are now forecast wet. */
export const rainedOn = ({ days }: Plan, latest: DayWeather[]): Day[] =>
  days.filter(
    (day) =>
      latest.some((weather) => weather.date === day.date && isWet(weather)) &&
      !(day.weather && isWet(day.weather)) &&
      outdoorSights(day).length > 0,
  );
