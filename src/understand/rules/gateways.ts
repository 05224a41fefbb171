import type { City } from "../../trip/city.ts";
import type { Place } from "../../trip/place.ts";
import { EDGES, type Edge } from "../../trip/stations.ts";
import { fold, hasHan } from "../../world/fold.ts";
import type { Gazetteer } from "../../world/gazetteer/gazetteer.ts";
import { isWord } from "./everyday.ts";
import { part, re, type Scan, type Span } from "./scan.ts";

/** An airport or a station that the trip begins or ends at. Several of its cities may share one. */
export interface Gateway extends Span {
  ends: Edge[];
  station: string;
  cities: string[];
}

const KIND = part`(?: (?:international|intl|railway|train))?(?: (?:airport|station))|(?:国际)?机场|(?:火车|高铁|车)?站`;
const ENDS_IN_KIND = re`${KIND}$`;
const GOES = part`\b(?:fly|flies|flying|flights?|plane|train|leav\w+|depart\w*|head\w*|go|going)\b`;
/** Each is tried on the words around a name, which stands as #. */
export const IN_AND_OUT = re`\bin(?:to)? (?:and|&) out (?:of|from|via|through) #|\b(?:into|to) and (?:home |back )?from #|\b(?:arriv\w+|land\w*) (?:at |in )?and (?:leav|depart)\w* from #|#进出`;
const ROLES = {
  arrival: re`\b(?:land\w*|arriv\w+|get\w* in)\b(?:(?!${GOES}).){0,30} #|\binto #|${GOES}(?: in)? to #|(?:落地|抵达|到达|飞到?|降落在?|[点午上]到) ?#|#(?:落地|降落|入境|下[飞车]|进(?![去行]))`,
  departure: re`(?:${GOES}|\b(?:home|back|out)\b)(?:(?!\b(?:to|into)\b).){0,30}\b(?:from|out of|via) #|\b(?:leav\w+|departs?|departing|out of) #|#(?:坐?(?:飞机|高铁|火车))?(?:走|回|返|离[开境]|起?飞|出境|出(?![发来]))`,
};

const HOMEWARD_OR_IN = re`\b(?:home|back|into|land\w*)\b|[回返进]|落地`;

const literally = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** "Rome Fiumicino Airport" is also "Fiumicino", and 杭州东站 is 东站. What is left of a name must be no plain word, nor a place to stay. */
function patternFor(station: Place, city: City, gazetteer: Gazetteer): RegExp {
  const isABase = (words: string) => gazetteer.meaning(words)?.cities.some((town) => gazetteer.sightsOf(town).length);
  const standsAlone = (words: string) =>
    (hasHan(words) ? words.length > 1 : words.length > 2 && !isWord(words)) && !isABase(words);
  const towns = [city.name, ...Object.values(city.names)].map(fold);
  const town = `(?:(?:${towns.map(literally).join("|")})[ -]?)?`;
  const forms = [station.name, ...Object.values(station.names ?? {}), ...(station.aliases ?? [])].flatMap((name) => {
    const core = fold(name).replace(ENDS_IN_KIND, "");
    const own = towns.reduce((rest, each) => rest.replace(each, ""), core).replace(/^[ -]+|[ -]+$/g, "");
    const kind = station.tags.includes("flight") ? "(?: international)? airport|(?:国际)?机场" : KIND;
    if (!own) return `${literally(core)}(?:${kind})`;
    const [firstWord = own] = own.split(" ");
    const short = station.tags.includes("flight") && firstWord.length > 5 && !isWord(firstWord) ? [firstWord] : [];
    return [own, ...short].map((said) => `${town}${literally(said)}(?:${kind})${standsAlone(said) ? "?" : ""}`);
  });
  return new RegExp(`(?<![a-z])(?:the )?(?:${forms.join("|")})(?![a-z])`);
}

const MAY_NAME_ONE = re`${GOES}|\b(?:land|arriv|into|home|out|get\w* in)|[落抵飞走回返离进出]|到达|机场|站`;

/** Those of the cities' airports and stations that are named as the way in or out: "fly home from Kansai". */
export function takeGateways(scan: Scan, cities: City[], gazetteer: Gazetteer): Gateway[] {
  if (!MAY_NAME_ONE.test(scan.text)) return [];
  const named = cities.flatMap((city) =>
    gazetteer.stationsOf(city).flatMap((station) =>
      scan.find(patternFor(station, city, gazetteer)).flatMap((hit) => {
        const said = `${scan.lead(hit)} #${scan.trail(hit)}`;
        const ends = EDGES.filter((end) => IN_AND_OUT.test(said) || ROLES[end].test(said));
        // "The train from Termini to Florence" lies within the trip.
        const goesOn = /^(?:to (?!\d|go|get)|[坐乘]?(?:高铁|火车|飞机?)?[去到往](?!家))/.test(scan.trail(hit));
        const isByAir = station.tags.includes("flight");
        const fits = isByAir === /fl[yi]|land|plane|airport|[飞落]|航班|机场/.test(scan.around(hit));
        // "Banff, flying from Calgary" says where home is.
        const isHome = !HOMEWARD_OR_IN.test(said) && gazetteer.meaning(hit.text)?.standing.startsWith("famous");
        const isMeant = ends.length > 0 && !goesOn && !isHome;
        return isMeant ? [{ ...hit, ends, station: station.name, city: city.name, fits }] : [];
      }),
    ),
  );
  // Hongqiao is an airport and a station.
  const meant = named
    .toSorted((a, b) => b.text.length - a.text.length || Number(b.fits) - Number(a.fits))
    .filter((one, at, all) => !all.slice(0, at).some(({ start, end }) => start < one.end && one.start < end));
  for (const { start, end } of meant)
    scan.mask({ start: start - (/\b(?:from|into) $|从$/.exec(scan.before({ start, end }))?.[0].length ?? 0), end });
  return meant.map(({ start, end, ends, station }) => ({
    ...{ start, end, ends, station },
    cities: named.filter((other) => other.station === station).map(({ city }) => city),
  }));
}
