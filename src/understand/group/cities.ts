import type { City } from "../../trip/city.ts";
import type { ReadingContext } from "../read.ts";
import { read } from "../read.ts";

const LIST = /\bor\b|[/,，、]|或|还是/i;
const GUEST_FROM = /\s+from\s+|[\s,，]*从(?=.{2})/i;

/**
 * The cities that a member names, or the names to choose between. "Rome or Lisbon" names both, whereas "Portland" is a
 * doubt. With `asGoals`, a city that is set out from does not count.
 */
export function readCities(
  text: string,
  context: ReadingContext,
  asGoals = false,
): { cities: City[]; doubts: string[] } {
  const { gazetteer } = context;
  const { origin, destinations = [], choices = [], region } = read(text, context);
  if (choices.length > 1 && !LIST.test(text)) return { cities: [], doubts: choices };
  const named = [...(origin && !asGoals ? [origin] : []), ...destinations, ...choices];
  const cities = (named.length > 0 ? named : [text.trim()]).flatMap((name) => gazetteer.find(name) ?? []);
  const bases = cities.length === 0 && region ? gazetteer.region(region)?.bases : undefined;
  return { cities, doubts: bases?.map(({ name }) => name) ?? [] };
}

/** "Dana from Leeds". */
export function readGuest(text: string): { name?: string; home?: string } {
  const [name = "", home] = text.split(GUEST_FROM);
  return { name: /\p{L}/u.test(name) ? name : undefined, home: home?.replace(/出发$/, "") };
}
