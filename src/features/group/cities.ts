import type { Message } from "../../conversation/feature.ts";
import type { City } from "../../trip/city.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import { formatList } from "../../wording/format.ts";
import { groupWords } from "../../wording/group-replies.ts";
import type { Hall } from "./hall.ts";
import { quoted } from "./phrases.ts";

/** The cities that a message names, or what to ask. "Rome or Lisbon" names both, whereas "Portland" is a doubt. */
export function citiesIn({ gazetteer }: Hall, { text, reading }: Message, language: Language): City[] | string {
  const words = groupWords[language];
  const { origin, destinations = [], choices = [], region } = reading;
  const isList = /\bor\b|[/,，、]|或|还是/i.test(text);
  if (choices.length > 1 && !isList) return words.whichCity(choices.join(" / "));
  const named = [...(origin ? [origin] : []), ...destinations, ...choices];
  const cities = (named.length > 0 ? named : [text.trim()]).flatMap((name) => gazetteer.find(name) ?? []);
  if (cities.length > 0) return cities;
  const bases = (region ? gazetteer.region(region)?.bases : undefined)?.map((base) => nameIn(base, language));
  return bases?.length ? words.whichCity(formatList(bases, language)) : words.noSuchCity(quoted(text));
}
