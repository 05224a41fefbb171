import type { City } from "../trip/city.ts";
import type { Language } from "../trip/language.ts";
import { customsWords } from "../wording/customs.ts";
import { packingWords } from "../wording/packing.ts";
import { countriesCredit, countryFacts } from "./countries.ts";
export interface Custom {
  topic: string;
  text: string;
  source: string;
}

/** The city's own customs, then what the country table adds. */
export function customsOf(city: City, language: Language): Custom[] {
  const words = customsWords[language];
  const own = (city.customs ?? []).flatMap(({ topic, text }) => {
    const said = text[language] ?? text.en ?? text.zh;
    return said ? [{ topic, text: said, source: city.source }] : [];
  });
  const country = countryFacts(city.country);
  if (!country) return own;
  const { emergency, plugs, volts, tipping } = country;
  const general = {
    tipping: words.tipping[tipping],
    emergency: typeof emergency === "string" ? emergency : words.services(emergency),
    plugs: plugs && packingWords[language].sockets(plugs.join("/"), volts),
  };
  const added = Object.entries(general).flatMap(([topic, text]) =>
    text && !own.some((custom) => custom.topic === topic) ? [{ topic, text, source: countriesCredit().text }] : [],
  );
  return [...own, ...added];
}
