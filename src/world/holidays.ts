import { z } from "zod";
import type { CityFacts } from "../trip/facts.ts";
import { shippedData } from "./shipped-data.ts";

/** By country, then by name: the dates, with spaces between them. */
const holidays = shippedData(z.record(z.string(), z.record(z.string(), z.string())), "holidays", "holidays.json");

/** Those of the whole country; a region's own are not known. */
export function publicHolidays(country: string, dates: string[]): CityFacts["holidays"] {
  const named = Object.entries(holidays()[country] ?? {});
  return dates.flatMap((date) => {
    const name = named.find(([, days]) => days.includes(date))?.[0];
    return name ? [{ date, name }] : [];
  });
}
