import type { City } from "../../trip/city.ts";
import type { TravelTable } from "../../trip/facts.ts";
import type { Point } from "../../trip/geo.ts";
import type { Place } from "../../trip/place.ts";
import type { Provider } from "../outside.ts";
import type { Listing } from "../places/listing.ts";
import type { Forecaster } from "../weather/forecaster.ts";

/** A town as a geocoder knows it. */
export interface Town extends Point {
  name: string;
  zh?: string;
  country: string;
  timezone?: string;
  population?: number;
  province?: string;
}

/** What a keyed map service offers. Coordinates are WGS-84 on this side of it. */
export interface MapEngine extends Provider {
  town(name: string): Promise<Town | undefined>;
  search(name: string, city: City): Promise<Listing[]>;
  listings(city: City): Promise<Listing[]>;
  /** For the first few places only, since each pair is paid for. */
  travel(city: City, places: Place[]): Promise<TravelTable | undefined>;
  forecaster: Forecaster;
}

/** Reviews stand in for fame: fifty thousand is a landmark. */
export const renownFromReviews = (count = 0): number => Math.min(1, (Math.log1p(count) / Math.log(50_000)) ** 2);
