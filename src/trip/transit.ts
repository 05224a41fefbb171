import { z } from "zod";
import type { City } from "./city.ts";
import { Point } from "./geo.ts";
import { Names } from "./language.ts";
import { WEEKDAYS } from "./plain-hours.ts";

export const LineMode = z.enum(["metro", "tram", "rail", "ferry"]);
export type LineMode = z.infer<typeof LineMode>;

export const Station = Point.extend({
  name: z.string(),
  names: Names.optional(),
  /** From the station before, where a timetable says. */
  minutes: z.number().min(0).optional(),
});
export type Station = z.infer<typeof Station>;

/** The stations that one vehicle calls at, in order. The branches of a line share its name, and a ring ends where it began. */
export const TransitLine = z.object({
  name: z.string(),
  names: Names.optional(),
  mode: LineMode,
  stations: z.array(Station).min(2),
  oneWay: z.boolean().optional(),
  /** Between one vehicle and the next, in the daytime. */
  everyMinutes: z.number().positive().optional(),
});
export type TransitLine = z.infer<typeof TransitLine>;

const RideNames = z.object({ line: z.string(), from: z.string(), to: z.string() });

/** One stretch on one line. */
export const Ride = RideNames.extend({
  mode: LineMode,
  stops: z.int().min(1),
  /** By language, where the network has other names. */
  names: z.record(z.string(), RideNames).optional(),
});
export type Ride = z.infer<typeof Ride>;

/** On the evening of a date, unless they run all night. A time before 04:00 is after midnight.
 * Where a city does not say, this errs on the early side. */
export function lastTrainsIn({ lastTrains, nightTrains = [], country }: City, date: string): string | undefined {
  const weekday = WEEKDAYS[new Date(date).getUTCDay()];
  if (lastTrains === "all night" || nightTrains.some((night) => night === weekday)) return undefined;
  return lastTrains ?? (country === "CN" ? "22:30" : "23:00");
}
