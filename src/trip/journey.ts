import { z } from "zod";
import { Money } from "./money.ts";
import { Place, Standing } from "./place.ts";
import { IsoInstant } from "./time.ts";

export const IntercityMode = z.enum(["train", "flight", "bus", "car", "ferry"]);
export type IntercityMode = z.infer<typeof IntercityMode>;

export const LocalMode = z.enum(["walk", "transit", "taxi", "car"]);
export type LocalMode = z.infer<typeof LocalMode>;

/** One real train, flight or coach on one date. */
export const Departure = z.object({
  service: z.string(),
  mode: IntercityMode,
  /** English city names. */
  fromCity: z.string(),
  toCity: z.string(),
  from: Place,
  to: Place,
  start: IsoInstant,
  end: IsoInstant,
  /** For one person. */
  price: Money.optional(),
  class: z.string().optional(),
  seatsLeft: z.int().optional(),
  url: z.string().optional(),
  source: z.string(),
  standing: Standing,
});
export type Departure = z.infer<typeof Departure>;
