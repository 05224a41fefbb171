import type { Brief, Clash } from "../trip/brief.ts";
import type { City } from "../trip/city.ts";
import type { CityFacts } from "../trip/facts.ts";
import { distanceKm } from "../trip/geo.ts";
import { money } from "../trip/money.ts";
import { type HotelPin, isDated } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import type { Pin, Wish } from "../trip/request.ts";
import { isAtItsBest, isOutOfSeason, isWorthSeeingOn } from "../trip/seasons.ts";
import { addDays } from "../trip/time.ts";
import { enjoyment, isIcon, rankOf, sightAppeal } from "./appeal.ts";
import { type Clock, createClock } from "./clock.ts";
import { onABudget } from "./frugal.ts";
import { tripsToOtherBases } from "./other-bases.ts";
import type { Party } from "./party.ts";
import type { Purse } from "./purse.ts";
import { visitsTo } from "./return-visits.ts";
import { bestFew, quantile } from "./sifting.ts";
import { barredBy, breaksLimit, matches } from "./wishes.ts";

export type StopPin = Extract<Pin, { type: "stop" }>;

/** A destination as this party sees it. */
export interface Town {
  facts: CityFacts;
  city: City;
  clock: Clock;
  /** The places that are not ruled out, sights with the most wanted first. */
  sights: Place[];
  foods: Place[];
  stays: Place[];
  /** Of each sight to the party, and with the members' own wishes added. */
  appeal: Map<Place, number>;
  demand: Map<Place, number>;
  /** The price of an ordinary meal for one: the yardstick for what is dear here. */
  mealPrice: number;
  /** Whether its data marks open-air sights, which otherwise are guessed from their subject. */
  marksOutdoor: boolean;
  /** The hard wishes that fall to this town. */
  includes: Wish[];
  /** The sights that those name. */
  mustSees: Place[];
  pins: { pin: StopPin; place: Place }[];
  hotels: { pin: HotelPin; place: Place }[];
}

export const isBySea = ({ city }: { city: City }): boolean => city.knownFor?.includes("beach") ?? false;

/** A stand-in for a station or a hotel that no source names. */
export const centreOf = ({ name, names, lat, lon, source }: City, kind: "stay" | "station"): Place => ({
  id: `centre-${kind}-${name}`,
  kind,
  name,
  names,
  lat,
  lon,
  tags: ["area"],
  source,
  standing: "estimated",
});

const IN_SEASON = 160;
const FOR_AN_INTEREST = 150;
const SAME_SPOT_KM = 0.2;

export function createTown(facts: CityFacts, brief: Brief, party: Party, purse: Purse): Town {
  const { city, places } = facts;
  const allowed = (kind: Place["kind"]) =>
    places.filter((place) => place.kind === kind && !barredBy(place, brief, party));
  const { startDate, days, include = [], interests = [] } = brief.request;
  const dates = Array.from({ length: days }, (_, day) => addDays(startDate, day));
  const elsewhere = tripsToOtherBases(facts, brief);
  const isOnOffer = (place: Place) =>
    !elsewhere.has(place.dayTrip ?? "") && !dates.every((date) => isOutOfSeason(place, city, date));
  const isOnlyHere = (place: Place) =>
    include.some((wish) => "name" in wish && matches(wish, place)) &&
    !brief.cities.some(
      (other) => other !== facts && other.places.some((each) => !each.dayTrip && each.name === place.name),
    );
  const isWorthGoing = (place: Place) =>
    dates.some((date) => isWorthSeeingOn(place, date)) || include.some((wish) => matches(wish, place));
  const sights = allowed("sight").filter((place) => (isOnOffer(place) && isWorthGoing(place)) || isOnlyHere(place));
  const fairs = sights.filter(({ tags }) => tags.includes("seasonal"));
  // Whoever goes to a fair has seen the square that it is held in.
  const isFairground = (place: Place) =>
    !isIcon(place) && place.tags.includes("outdoor") && fairs.some((fair) => distanceKm(fair, place) < SAME_SPOT_KM);
  const inSeason = (place: Place, points: number) => {
    if (city.seasons && dates.some((date) => isAtItsBest(place, city, date)))
      return 1.2 * points + IN_SEASON * (place.tags.includes("seasonal") ? 2 : 1);
    return dates.some((date) => isWorthSeeingOn(place, date)) && !isFairground(place) ? points : 0.15 * points;
  };
  // A hiker is owed a trail, and not only a viewpoint with a path round it.
  const owed = interests.flatMap((interest) =>
    bestFew(
      sights.filter(({ tags }) => tags[0] === interest),
      1,
      rankOf,
    ),
  );
  const prices = places.flatMap((place) => (place.kind === "food" && purse.count(place.price)) || []);
  const typical = city.typical && purse.count(money(city.typical.meal, city.currency));
  const mealPrice = quantile(prices, 0.4) || typical || purse.count(money(15, "EUR")) || purse.minor(15);
  const merits = new Map(
    sights.map((place) => [
      place,
      inSeason(place, sightAppeal(place, brief, party)) + (owed.includes(place) ? FOR_AN_INTEREST : 0),
    ]),
  );
  const appeal = party.level === "budget" ? onABudget(merits, brief, purse, mealPrice) : merits;
  const keenest = (place: Place) => Math.max(0, ...(brief.members ?? []).map((member) => enjoyment(member, place)));
  const demand = new Map(sights.map((place) => [place, (appeal.get(place) ?? 0) + 100 * keenest(place)]));
  return {
    facts,
    city,
    clock: createClock(city.timezone, brief.request.startDate),
    sights: sights.sort((a, b) => (demand.get(b) ?? 0) - (demand.get(a) ?? 0)),
    foods: allowed("food"),
    stays: allowed("stay"),
    appeal,
    demand,
    mealPrice,
    marksOutdoor: places.some((place) => place.tags.includes("outdoor")),
    includes: [],
    mustSees: [],
    pins: [],
    hotels: [],
  };
}

function locate(pin: StopPin | HotelPin, towns: Town[]): { town: Town; place: Place } | undefined {
  const kind = pin.type === "hotel" ? "stay" : "sight";
  const named = towns.filter((town) => pin.type === "hotel" && town.city.name === pin.city);
  const choices = named.length > 0 ? named : towns;
  const { at, name } = pin;
  for (const town of choices) {
    const place = town.facts.places.find(
      (each) => each.name === name && (each.kind === "stay") === (kind === "stay") && (!at || distanceKm(at, each) < 1),
    );
    if (place) return { town, place };
  }
  const town = at && choices.toSorted((a, b) => distanceKm(a.city, at) - distanceKm(b.city, at))[0];
  return (
    town && {
      town,
      place: { ...at, id: `own-${kind}-${name}`, kind, name, tags: [], source: "traveller", standing: "guide" },
    }
  );
}

/** Hands each hard wish and pinned place to the town that can best meet it. Returns those that none can. */
export function assignWishes(towns: Town[], brief: Brief): Clash[] {
  const { request, members = [] } = brief;
  const clashes: Clash[] = [];
  const isVetoed = (place: Place) => members.some(({ vetoes }) => vetoes.some((wish) => matches(wish, place)));
  for (const pin of request.pins ?? []) {
    if (pin.type !== "stop" && pin.type !== "hotel") continue;
    const found = locate(pin, towns);
    if (!found) clashes.push({ key: "pins", pin, cause: "not-found" });
    else if (isVetoed(found.place)) clashes.push({ key: "pins", pin, cause: "vetoed" });
    else if (request.exclude?.some((wish) => matches(wish, found.place))) clashes.push({ key: "pins", pin });
    else if (!pin.booked && breaksLimit(found.place, brief)) clashes.push({ key: "pins", pin });
    else if (pin.type === "stop") found.town.pins.push({ pin, place: found.place });
    else if (!isDated(pin) && found.town.hotels.some((other) => !isDated(other.pin) && other.place.name !== pin.name))
      clashes.push({ key: "pins", pin });
    // A trip may come back to a city, and any dates say which stay is meant.
    else for (const town of visitsTo(found.town, towns)) town.hotels.push({ pin, place: found.place });
  }
  for (const wish of request.include ?? []) {
    const fitness = towns.map((town) => {
      if ([...town.pins, ...town.hotels].some(({ place }) => matches(wish, place))) return 2;
      const isHoused = town.hotels.some(({ pin }) => !isDated(pin));
      const places = { sight: town.sights, food: town.foods, stay: isHoused ? [] : town.stays }[wish.kind];
      return places.reduce((best, place) => (matches(wish, place) ? Math.max(best, rankOf(place)) : best), -1);
    });
    const best = Math.max(...fitness);
    if (best >= 0) {
      const town = towns[fitness.indexOf(best)];
      town?.includes.push(wish);
      town?.mustSees.push(...town.sights.filter((place) => "name" in wish && matches(wish, place)).slice(0, 1));
      continue;
    }
    const meant = towns.flatMap((town) => town.facts.places.filter((place) => matches(wish, place)));
    const cause = meant.length === 0 ? "not-found" : meant.every(isVetoed) && "vetoed";
    clashes.push({ key: "include", wish, ...(cause && { cause }) });
  }
  return clashes;
}
