import { parseConfig } from "../../src/config.ts";
import { loadAtlas } from "../../src/sources/atlas/load.ts";
import { builtInRates, withEstimatedPrices, withTypicalPrices } from "../../src/sources/prices/estimates.ts";
import type { Brief } from "../../src/trip/brief.ts";
import type { Request } from "../../src/trip/request.ts";
import { addDays } from "../../src/trip/time.ts";
import { landmassOf } from "../../src/world/gazetteer/landmass.ts";

/** Briefs straight from the starter atlas, or from another, with no graph and no network. */
export function atlasBriefs(folder?: string) {
  const atlas = loadAtlas(
    parseConfig({ CARAVAN_ATLAS: folder, CARAVAN_DATA_DIR: "/nonexistent", CARAVAN_OFFLINE: "1" }),
  );

  function factsOf(name: string) {
    const entry = atlas.find(name);
    if (!entry) throw new Error(`${name} is not in the atlas`);
    const city = withTypicalPrices({
      ...atlas.inFull(entry.city),
      landmass: landmassOf(entry.city, entry.city.country),
    });
    return { city, places: withEstimatedPrices(entry.read().places, city), weather: [], holidays: [], travel: [] };
  }

  function briefFor(asked: Request & { destinations: string[] }, more: Partial<Brief> = {}): Brief {
    const { startDate = "2027-04-12", days = 3, adults = 2 } = asked;
    const cities = asked.destinations.map(factsOf);
    const home = asked.origin ? factsOf(asked.origin) : undefined;
    const currency = asked.budget?.currency ?? asked.currency ?? cities[0].city.currency;
    const ends = [...cities, ...(home ? [home] : [])].map(({ city }) => city);
    const dates = Array.from({ length: days }, (_, day) => addDays(startDate, day));
    return {
      request: { ...asked, startDate, endDate: addDays(startDate, days - 1), days, adults, currency },
      cities,
      origin: home && { city: home.city, stations: home.places.filter(({ kind }) => kind === "station") },
      departures: ends.flatMap((from) =>
        ends.flatMap((to) => dates.flatMap((date) => atlas.timetable(from, to, date).departures)),
      ),
      rates: builtInRates(),
      ...more,
    };
  }

  const owner = folder ? "operator" : "starter";
  return {
    cities: atlas.cities.filter((city) => atlas.entryOf(city)?.owner === owner).map(({ name }) => name),
    briefFor,
  };
}
