import { z } from "zod";
import { City } from "./city.ts";
import { Departure } from "./journey.ts";
import { Rates } from "./money.ts";
import { Place } from "./place.ts";
import { IsoDate } from "./time.ts";
import { TransitLine } from "./transit.ts";
import { DayWeather } from "./weather.ts";

/** What a source's licence asks to have shown. */
export const Credit = z.object({ text: z.string(), url: z.string().optional() });
export type Credit = z.infer<typeof Credit>;

/** Something that could not be had, which the card owns up to. */
export const Gap = z.object({
  subject: z.enum(["places", "stays", "weather", "travel", "rates", "transport", "notes", "model"]),
  city: z.string().optional(),
  source: z.string().optional(),
  /** It is still being fetched, so a later plan may have it. */
  pending: z.boolean().optional(),
});
export type Gap = z.infer<typeof Gap>;

/** Routed minutes between some places, as `minutes[from][to]`; null where there is no route. */
export const TravelTable = z.object({
  mode: z.enum(["walk", "drive", "transit"]),
  placeIds: z.array(z.string()),
  minutes: z.array(z.array(z.number().nullable())),
});
export type TravelTable = z.infer<typeof TravelTable>;

export const CityFacts = z.object({
  city: City,
  /** Of every kind. */
  places: z.array(Place),
  weather: z.array(DayWeather),
  holidays: z.array(z.object({ date: IsoDate, name: z.string() })),
  travel: z.array(TravelTable),
  lines: z.array(TransitLine).optional(),
});
export type CityFacts = z.infer<typeof CityFacts>;

/** All that is known of the world for one trip. */
export const Facts = z.object({
  /** One for each destination, in the request's order. */
  cities: z.array(CityFacts),
  origin: z.object({ city: City, stations: z.array(Place) }).optional(),
  departures: z.array(Departure),
  rates: Rates,
});
export type Facts = z.infer<typeof Facts>;
