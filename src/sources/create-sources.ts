import type { Clock } from "../clock.ts";
import type { Config } from "../config.ts";
import type { Log } from "../log/log.ts";
import type { Atlas } from "./atlas/load.ts";
import type { Gazetteer } from "./gazetteer/gazetteer.ts";
import { publicHolidays } from "./holidays.ts";
import type { Http } from "./http/http.ts";
import { builtInRates, withEstimatedPrices, withTypicalPrices } from "./prices/estimates.ts";
import type { Sources } from "./sources.ts";
import { usualWeather } from "./weather/climate.ts";

export function createSources({
  atlas,
  gazetteer,
}: {
  config: Config;
  atlas: Atlas;
  gazetteer: Gazetteer;
  http: Http;
  clock: Clock;
  log: Log;
}): Sources {
  return {
    atlasCities: () => atlas.cities,
    async city(name) {
      const city = atlas.find(name)?.city ?? gazetteer.find(name);
      return city && withTypicalPrices(city);
    },
    places: async (city) => ({
      value: withEstimatedPrices(atlas.entryOf(city)?.read().places ?? [], city),
      credits: [{ text: city.source }],
      gaps: [],
    }),
    locate: async () => undefined,
    async weather({ climate, source, name }, dates) {
      const value = climate ? dates.map((date) => usualWeather(climate, date, source)) : [];
      return { value, credits: [], gaps: climate ? [] : [{ subject: "weather", city: name }] };
    },
    holidays: async (city, dates) => publicHolidays(city.country, dates),
    travel: async () => ({ value: [], credits: [], gaps: [] }),
    rates: async () => ({ value: builtInRates(), credits: [], gaps: [] }),
    timetable: (from, to, date) => atlas.timetable(from, to, date).departures,
  };
}
