import { type Language, nameIn } from "../trip/language.ts";
import type { Place } from "../trip/place.ts";
import { type Day, itemsOf } from "../trip/plan.ts";
import type { Itinerary } from "../trip/trip.ts";
import { formatList } from "../wording/format.ts";
import { nameKey } from "../world/fold.ts";

/** The places that a name such as "Murano, Burano and Torcello" lists, each in both languages. */
function placesListed(english: string, chinese = "") {
  const [en, zh] = [english.split(/, | (?:and|&) (?:the )?/), chinese.split(/[、与]/)];
  return en.map((name, at) => ({ en: name, zh: zh.length === en.length ? zh[at] : undefined }));
}

type Listed = ReturnType<typeof placesListed>[number];

const isNamedIn = (texts: (string | undefined)[], { en, zh }: Listed) =>
  texts.some((text = "") => ` ${nameKey(text)}`.includes(` ${nameKey(en)}`) || (zh && text.includes(zh)));

/** A sight's name says where it is, or else its description may. */
function placesOf({ name, names, aliases = [], why }: Place, listed: Listed[]): Listed[] {
  const named = listed.filter((one) => isNamedIn([name, names?.zh, ...aliases], one));
  return named.length > 0 ? named : listed.filter((one) => isNamedIn([why?.en, why?.zh], one));
}

/** Of a trip that is named after several places, only those that the day is known to visit, or else its best sight. */
export function dayTripName({ cities }: Itinerary, day: Day, language: Language): string | undefined {
  const outing = cities.find(({ name }) => name === day.city)?.dayTrips?.find(({ id }) => id === day.dayTrip);
  if (!outing) return undefined;
  const listed = placesListed(outing.name, outing.names?.zh);
  const sights = itemsOf([day], "visit").flatMap(({ place }) => (place.dayTrip === outing.id ? place : []));
  const visited = listed.filter((one) => sights.some((sight) => placesOf(sight, listed).includes(one)));
  if (listed.length === 1 || visited.length === listed.length) return nameIn(outing, language);
  const names = visited.flatMap((one) => one[language] ?? []);
  const [best = outing] = sights.toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0));
  return names.length > 0 ? formatList(names, language) : nameIn(best, language);
}
