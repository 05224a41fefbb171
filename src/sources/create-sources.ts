import type { City } from "../trip/city.ts";
import type { TransitLine } from "../trip/transit.ts";
import type { Gazetteer } from "../world/gazetteer/gazetteer.ts";
import { publicHolidays } from "../world/holidays.ts";
import type { Atlas } from "./atlas/load.ts";
import { WAIT_MS } from "./deadline.ts";
import { findCity } from "./geocoding/find-city.ts";
import { locatePlace } from "./geocoding/locate.ts";
import type { Outside } from "./outside.ts";
import { createCityPlaces, logFaults } from "./places/city-places.ts";
import { withTypicalPrices } from "./prices/estimates.ts";
import { exchangeRates } from "./prices/rates.ts";
import { canBePlanned, type Dossiers } from "./research/dossiers.ts";
import { createResearch, type StartResearch } from "./research/research.ts";
import type { Cache } from "./shared-state.ts";
import type { Sources } from "./sources.ts";
import { findDetours } from "./travel/detours.ts";
import { travelIn } from "./travel/travel.ts";
import { weatherIn } from "./weather/weather.ts";

export function createSources(
  outside: Outside & {
    atlas: Atlas;
    gazetteer: Gazetteer;
    cache: Cache;
    dossiers: Dossiers;
    startResearch: StartResearch;
  },
): Sources {
  const { atlas, gazetteer, dossiers } = outside;

  const research = createResearch(outside);

  async function lines(city: City): Promise<TransitLine[]> {
    const own = atlas.entryOf(city)?.read().lines;
    return own?.length ? own : ((await dossiers.findings(city, ["transit"]))[0]?.lines ?? []);
  }

  return {
    atlasCities: () => atlas.cities,
    async city(name, signal) {
      const city = await findCity(outside, gazetteer, name, signal);
      return city && withTypicalPrices(atlas.inFull(city));
    },
    places: createCityPlaces(outside, research),
    async awaitsSights(city) {
      const { standing, isUnderWay } = await research.begin(city);
      return isUnderWay && !research.isInAtlas(city) && !canBePlanned(standing);
    },
    stations: (city) => (atlas.entryOf(city)?.read().places ?? []).filter(({ kind }) => kind === "station"),
    lines,
    locate: (name, city, signal) => locatePlace(outside, name, city, signal),
    async weather(city, dates, signal) {
      const saved = city.climate ? undefined : (await dossiers.findings(city, ["climate"]))[0]?.climate;
      const isKnown = atlas.entryOf(city) || saved || canBePlanned(await dossiers.standing(city));
      return weatherIn(outside, city, dates, isKnown ? WAIT_MS.knownCity : WAIT_MS.newCity, signal, saved);
    },
    holidays: async (city, dates) => publicHolidays(city.country, dates),
    travel: (city, places, waitMs, signal) => travelIn(outside, city, places, waitMs, signal),
    detours: (city, legs, signal) => findDetours(outside, city, legs, signal),
    rates: (signal) => exchangeRates(outside, signal),
    timetable(from, to, date) {
      const { departures, newFaults } = atlas.timetable(from, to, date);
      logFaults(outside, newFaults);
      return departures;
    },
  };
}
