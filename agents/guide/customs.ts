import { customsWords } from "../../src/wording/customs.ts";
import { packingWords } from "../../src/wording/packing.ts";
import { countriesCredit, countryFacts } from "../../src/world/countries.ts";
import type { Visit } from "./visit.ts";

interface Custom {
  topic: string;
  text: string;
  source: string;
}

/** The city's own customs, then what the country table adds. */
export function customsOf({ city, call: { language }, credits }: Visit): Custom[] {
  const words = customsWords[language];
  const own = (city.customs ?? []).flatMap(({ topic, text }) => {
    const said = text[language] ?? text.en ?? text.zh;
    return said ? [{ topic, text: said, source: city.source }] : [];
  });
  if (own.length > 0) credits.push({ text: city.source });
  const country = countryFacts(city.country);
  if (!country) return own;
  credits.push(countriesCredit());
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
