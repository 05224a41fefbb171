import type { Brief } from "../trip/brief.ts";
import type { CityFacts } from "../trip/facts.ts";
import type { Town } from "./town.ts";

/** The facts for each stop of the trip, with a city that it comes back to listed again. */
export const factsOfStops = ({ cities, request }: Brief): CityFacts[] =>
  request.destinations.length > cities.length
    ? request.destinations.flatMap((name) => cities.find(({ city }) => city.name === name) ?? [])
    : cities;

/** Every stay in a town's city, in order. */
export const visitsTo = ({ city }: Town, towns: Town[]): Town[] => towns.filter((town) => town.city.name === city.name);
