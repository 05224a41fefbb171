import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { publicHolidays } from "../world/holidays.ts";
import type { Atlas } from "./atlas/load.ts";
import { findCity } from "./geocoding/find-city.ts";
import { locatePlace } from "./geocoding/locate.ts";
import type { Outside } from "./outside.ts";
import { createPatience } from "./patience.ts";
import { createCityPlaces, logFaults } from "./places/city-places.ts";
import { withTypicalPrices } from "./prices/estimates.ts";
import { exchangeRates } from "./prices/rates.ts";
import type { Cache } from "./shared-state.ts";
import type { Sources } from "./sources.ts";
import { travelIn } from "./travel/travel.ts";
import { weatherIn } from "./weather/weather.ts";

/** Enough for a few days, so that a slow provider is no longer worth a long wait. */
const SIGHTS_OF_A_KNOWN_CITY = 10;

export function createSources(outside: Outside & { atlas: Atlas; gazetteer: Gazetteer; cache: Cache }): Sources {
  const { atlas, gazetteer, cache } = outside;
  const patience = createPatience(atlas, cache);
  const placesIn = createCityPlaces(outside, atlas);

  return {
    atlasCities: () => atlas.cities,
    async city(name, signal) {
      const city = await findCity(outside, gazetteer, name, signal);
      return city && withTypicalPrices(city);
    },
    async places(city, signal) {
      const places = await placesIn(city, await patience.forPlaces(city), signal);
      const sights = places.value.filter(({ kind }) => kind === "sight").length;
      if (sights >= SIGHTS_OF_A_KNOWN_CITY) await patience.nowKnows(city);
      return places;
    },
    lines: async (city) => atlas.entryOf(city)?.read().lines ?? [],
    locate: (name, city, signal) => locatePlace(outside, name, city, signal),
    weather: async (city, dates, signal) => weatherIn(outside, city, dates, await patience.forWeather(city), signal),
    holidays: async (city, dates) => publicHolidays(city.country, dates),
    travel: (city, places, signal) => travelIn(outside, city, places, patience.forTravel(city), signal),
    rates: (signal) => exchangeRates(outside, signal),
    timetable(from, to, date) {
      const { departures, newFaults } = atlas.timetable(from, to, date);
      logFaults(outside, newFaults);
      return departures;
    },
  };
}
