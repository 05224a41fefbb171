import type { Occasion, Venue, Venues } from "../../specialists/events.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Place } from "../../trip/place.ts";
import { findPlace } from "../../world/find-place.ts";
import { nameKey } from "../../world/fold.ts";
import { mapEngines } from "../maps/engines.ts";
import { firstAnswer, type Outside } from "../outside.ts";
import { webAddress } from "../places/listing.ts";
import { type Hit, searchWeb } from "../search.ts";
import type { Sources } from "../sources.ts";
import { statedCapacity } from "./capacity.ts";

const SHOWN = { venues: 4, pages: 3 };
const NEAR_KM = 40;
const WAIT_MS = 5000;

/** What a local would search for. */
const TERMS: Record<Occasion, Record<Language, string>> = {
  wedding: { en: "wedding venue", zh: "婚宴场地" },
  birthday: { en: "party venue", zh: "生日宴会场地" },
  party: { en: "party venue", zh: "宴会厅" },
  offsite: { en: "conference venue", zh: "会议中心" },
};

interface Search {
  city: City;
  occasion: Occasion;
  guests: number;
  chosen?: string;
  language: Language;
  signal: AbortSignal;
}

const enginesFor = (outside: Outside, city: City) =>
  outside.config.CARAVAN_OFFLINE ? [] : mapEngines(outside, city.country === "CN");

function searchMaps(outside: Outside, { city, signal }: Search, term: string) {
  const attempts = enginesFor(outside, city).map((provider) => ({
    provider,
    async ask() {
      // A map's price is that of a meal in the restaurant, not of an event there.
      const near = (await provider.search(term, city)).flatMap(({ place, at }): Place[] =>
        at && distanceKm(city, at) <= NEAR_KM ? [{ ...place, ...at, price: undefined }] : [],
      );
      return near.length > 0 ? near : undefined;
    },
  }));
  return firstAnswer(attempts, WAIT_MS, signal);
}

/** A list of ten venues names many capacities, so only a page that has the venue in its title speaks for it. */
function capacityOf(place: Place, hits: Hit[]): Venue["capacity"] {
  if (place.capacity) return { guests: place.capacity, source: place.source };
  const names = [place.name, ...Object.values(place.names ?? {})].map(nameKey).filter(Boolean);
  const pages = hits.filter(({ title }) =>
    title.split(/ [-–—|·] |[|:：｜_]/).some((part) => names.includes(nameKey(part))),
  );
  return pages.flatMap(({ text, url }) => {
    const guests = statedCapacity(text);
    return guests ? [{ guests, source: new URL(url).hostname, url }] : [];
  })[0];
}

/** The chosen one and those known to hold the party come first, and those known not to are left out. */
export async function findVenues(outside: Outside & { sources: Sources }, search: Search): Promise<Venues> {
  const { city, occasion, guests, chosen, language, signal } = search;
  const local = city.country === "CN" ? "zh" : "en";
  const term = TERMS[occasion][local];
  const [places, mapped, web] = await Promise.all([
    outside.sources.places(city, signal),
    searchMaps(outside, search, term),
    searchWeb(outside, `${nameIn(city, local)} ${term} ${local === "zh" ? "容纳人数" : "capacity"}`, local, signal),
  ]);
  const hits = web.answer?.value ?? [];
  const suits = ({ tags }: Place) => Number(tags.includes(occasion));
  const listed = places.value.filter(({ kind }) => kind === "venue").sort((a, b) => suits(b) - suits(a));
  const found = [...listed, ...(mapped.answer?.value ?? [])].filter(
    ({ name }, at, others) => others.findIndex((other) => nameKey(other.name) === nameKey(name)) === at,
  );
  const choice = chosen && findPlace(chosen, found, "venue");
  const all = found.map((place) => ({
    ...(place === choice && { isChosen: true }),
    name: nameIn(place, language),
    at: { lat: place.lat, lon: place.lon },
    about: place.why?.[language],
    url: webAddress(place.url),
    capacity: capacityOf(place, hits),
    price: place.priceEstimated || !place.price?.minor ? undefined : place.price,
  }));
  const fitting = all.filter(({ capacity }) => (capacity?.guests ?? guests) >= guests);
  const credits = [...places.credits, ...[mapped, web].flatMap(({ answer }) => answer?.provider.credit ?? [])];
  return {
    venues: fitting
      .sort((a, b) => Number(!a.isChosen) - Number(!b.isChosen) || Number(!a.capacity) - Number(!b.capacity))
      .slice(0, SHOWN.venues),
    pages: hits.slice(0, SHOWN.pages).map(({ title, url }) => ({ title, url })),
    unsearched: !mapped.answer && (mapped.failed.length > 0 || enginesFor(outside, city).length === 0),
    tooSmall: all.length - fitting.length,
    failed: [...new Set([...places.gaps.flatMap(({ source }) => source ?? []), ...mapped.failed, ...web.failed])],
    credits,
  };
}
