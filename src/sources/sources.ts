import type { City } from "../trip/city.ts";
import type { CityFacts, Credit, Gap, TravelTable } from "../trip/facts.ts";
import type { Departure } from "../trip/journey.ts";
import type { Rates } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { TransitLine } from "../trip/transit.ts";
import type { DayWeather } from "../trip/weather.ts";
import type { Patience } from "./research/research.ts";
import type { PlannedLeg } from "./travel/detours.ts";

/** The best that could be had in time, with whom to thank and what is missing. */
export interface Sourced<Value> {
  value: Value;
  credits: Credit[];
  gaps: Gap[];
}

/** Outside facts by subject. Each keeps its own deadline and, short of an abort, does not reject. */
export interface Sources {
  /** The cities that can be planned with no network. */
  atlasCities(): City[];
  /** By any of its names: the atlas, the gazetteer, then a geocoder. Fares and typical prices are filled in. */
  city(name: string, signal: AbortSignal): Promise<City | undefined>;
  /** Of every kind, merged from the atlas and all research. A new city is researched, and waited for. */
  places(city: City, signal: AbortSignal, patience?: Patience): Promise<Sourced<Place[]>>;
  /** Whether it is being researched, and has too few sights so far for a plan. */
  awaitsSights(city: City): Promise<boolean>;
  /** Those that the atlas has. It starts no research. */
  stations(city: City): Place[];
  /** Empty where the city's lines are not known. */
  lines(city: City): Promise<TransitLine[]>;
  /** A named place in or near the city, if a map source knows it under that name. */
  locate(name: string, city: City, signal: AbortSignal): Promise<Place | undefined>;
  weather(city: City, dates: string[], signal: AbortSignal): Promise<Sourced<DayWeather[]>>;
  holidays(city: City, dates: string[]): Promise<CityFacts["holidays"]>;
  /** For as many of the places as a provider takes, first ones first. */
  travel(city: City, places: Place[], waitMs: number, signal: AbortSignal): Promise<Sourced<TravelTable[]>>;
  /** Routes the legs, and gives those that take longer than planned. */
  detours(city: City, legs: PlannedLeg[], signal: AbortSignal): Promise<Sourced<TravelTable[]>>;
  rates(signal: AbortSignal): Promise<Sourced<Rates>>;
  /** From the operator's timetable, leaving on that local date. */
  timetable(from: City, to: City, date: string): Departure[];
}
