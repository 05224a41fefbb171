import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { hasHan } from "../../world/fold.ts";
import { countryName } from "../../world/gazetteer/areas.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { landmassOf } from "../../world/gazetteer/landmass.ts";
import { table } from "../../world/gazetteer/table.ts";
import { travelZone } from "../../world/gazetteer/zone.ts";
import { knownTexts, withoutBlanks } from "../blanks.ts";
import { OPEN_METEO } from "../credits.ts";
import { WAIT_MS } from "../deadline.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import { geocodeTown } from "./open-meteo.ts";

const LONGEST_NAME = 100;
const SAME_CITY_KM = 15;

/** The atlas and the gazetteer, then the geocoders. A region is never taken for a village of the same name. */
export async function findCity(
  outside: Outside,
  gazetteer: Gazetteer,
  typed: string,
  signal: AbortSignal,
): Promise<City | undefined> {
  if (typed.length > LONGEST_NAME) return undefined;
  const known = gazetteer.find(typed);
  if (known || gazetteer.region(typed) || outside.config.CARAVAN_OFFLINE) return known;

  const attempts = [
    ...mapEngines(outside, hasHan(typed)).map((provider) => ({ provider, ask: () => provider.town(typed) })),
    { provider: OPEN_METEO, ask: () => geocodeTown(outside, typed) },
  ];
  const { answer } = await firstAnswer(attempts, WAIT_MS.geocoder, signal);
  const currency = answer && table().foremost(answer.value.country, undefined, 1)[0]?.city.currency;
  if (!answer || !currency) return undefined;
  const { name, zh, lat, lon, country, timezone, population } = answer.value;
  const namesake = gazetteer.find(name);
  if (namesake && distanceKm(namesake, { lat, lon }) < SAME_CITY_KM) return namesake;

  const { default: zoneAt } = await import("@photostructure/tz-lookup");
  // A plan finds its city again by this name, so the name keeps whatever told it from its namesakes.
  const isAmbiguous = namesake || /[,，]/.test(typed);
  return withoutBlanks({
    name: isAmbiguous ? `${name}, ${answer.value.province ?? countryName(country, "en")}` : name,
    names: knownTexts({ zh }) ?? {},
    lat,
    lon,
    country,
    timezone: travelZone(timezone ?? zoneAt(lat, lon)),
    currency,
    population,
    landmass: landmassOf({ lat, lon }, country),
    source: answer.provider.credit.text,
  });
}
