import type { z } from "zod";
import { Place } from "../trip/place.ts";
import type { Plan } from "../trip/plan.ts";
import type { findAttractions } from "./attractions.ts";
import type { listBookAhead } from "./book-ahead.ts";
import type { Call, Specialist } from "./contract.ts";
import type { findFood } from "./food.ts";
import type { GuideQuestion, NoData } from "./guide.ts";
import type { findLinks } from "./links.ts";
import type { readNotes } from "./notes.ts";
import type { listPacking } from "./packing.ts";
import type { findPhotos } from "./photos.ts";
import type { findStays } from "./stays.ts";
import type { getWeather } from "./weather.ts";

/** By the name of its command. */
interface Contracts {
  weather: typeof getWeather;
  attractions: typeof findAttractions;
  packing: typeof listPacking;
  food: typeof findFood;
  stays: typeof findStays;
  links: typeof findLinks;
  notes: typeof readNotes;
  bookahead: typeof listBookAhead;
  photos: typeof findPhotos;
}

export type Topic = keyof Contracts;
export type Answers = { [Name in Topic]: Exclude<z.output<Contracts[Name]["output"]>, NoData> };

/** The specialists of the travel guide. */
export type Guide = { [Name in Topic]: Specialist<GuideQuestion, Answers[Name] | NoData> };

export const StopNotes = Place.pick({ id: true, notes: true, bookDaysAhead: true });

/** The guide's work in the background. */
export interface Upkeep {
  isWanted(): boolean;
  /** Has the forecasts of a plan's cities kept fresh, distils their notes, and returns those for its stops. */
  follow(plan: Plan, call: Call): Promise<z.infer<typeof StopNotes>[]>;
}
