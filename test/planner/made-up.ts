import { Random } from "../../src/planner/search/random.ts";
import type { Brief } from "../../src/trip/brief.ts";
import type { City } from "../../src/trip/city.ts";
import type { CityFacts } from "../../src/trip/facts.ts";
import type { MemberWishes } from "../../src/trip/member.ts";
import { money } from "../../src/trip/money.ts";
import type { Place } from "../../src/trip/place.ts";
import { Interest, type Request } from "../../src/trip/request.ts";
import { addDays } from "../../src/trip/time.ts";

const rates = { date: "2027-01-01", live: false, perEuro: { EUR: 1, JPY: 170, USD: 1.1, NPR: 150 } };

const SEATS = {
  Aria: { lat: 45, lon: 9, country: "IT", timezone: "Europe/Rome", currency: "EUR", landmass: "eurasia" },
  Bora: { lat: 43.5, lon: 11.5, country: "IT", timezone: "Europe/Rome", currency: "EUR", landmass: "eurasia" },
  Cala: { lat: 39.3, lon: 9.1, country: "IT", timezone: "Europe/Rome", currency: "EUR", landmass: "sardinia" },
  Dori: { lat: 35, lon: 136, country: "JP", timezone: "Asia/Tokyo", currency: "JPY", landmass: "JP" },
  Elko: { lat: 37, lon: -121, country: "US", timezone: "America/Los_Angeles", currency: "USD", landmass: "america" },
  Fewa: { lat: 28, lon: 84, country: "NP", timezone: "Asia/Kathmandu", currency: "NPR", landmass: "eurasia" },
};
export type CityName = keyof typeof SEATS;
export const CITY_NAMES = Object.keys(SEATS) as CityName[];

const SIGHT_HOURS = [
  "24/7",
  "Mo-Su 09:00-18:00",
  "Tu-Su 10:00-17:00",
  "Mo-Sa 09:00-12:30,15:00-19:00",
  "We-Su 18:00-02:00",
  undefined,
];
const FOOD_HOURS = ["Mo-Su 11:00-23:00", "Tu-Su 12:00-15:00,18:30-23:00", "Mo-Fr 11:30-15:00", undefined];
const TRAITS = [
  "outdoor",
  "outdoor",
  "stairs",
  "morning",
  "night",
  "evening",
  "strenuous",
  "adults-only",
  "plain",
  "plain",
];

/** A made-up city. Its places are named like `Aria sight 3`, the most famous first. */
export function madeUpCity(
  name: CityName,
  { seed = 1, sights = 30, foods = 16, stays = 5, isSparse = false } = {},
): CityFacts {
  const random = new Random(seed);
  const pick = <Item>(items: readonly Item[]) => items[random.below(items.length)];
  const seat = SEATS[name];
  const perEuro = rates.perEuro[seat.currency];
  const price = (least: number, most: number) =>
    random.next() < (isSparse ? 0.5 : 0.05)
      ? undefined
      : money(Math.round(least + random.next() * (most - least)) * perEuro, seat.currency);
  const place = (kind: Place["kind"], index: number, more: Partial<Place>, north = 0): Place => ({
    id: `${name}-${kind}-${index}`,
    kind,
    name: `${name} ${kind} ${index}`,
    tags: [],
    source: "made up",
    standing: "guide",
    lat: seat.lat + north + (random.next() - 0.5) * 0.06,
    lon: seat.lon + (random.next() - 0.5) * 0.08,
    ...more,
  });
  const many = (count: number, make: (index: number) => Place) =>
    Array.from({ length: count }, (_, index) => make(index));
  const city: City = {
    name,
    names: {},
    source: "made up",
    ...seat,
    ...(!isSparse && {
      fares: { transit: 2 * perEuro, taxiBase: 4 * perEuro, taxiPerKm: 1.5 * perEuro },
      typical: { meal: 20 * perEuro, room: 110 * perEuro },
      dayTrips: [{ id: "lake", name: "The Lake", mode: "train", minutes: 60, fare: 8 * perEuro }],
    }),
  };
  const places = [
    ...many(sights, (index) =>
      place("sight", index, {
        tags: [pick(Interest.options), pick(TRAITS)],
        hours: pick(SIGHT_HOURS),
        price: price(0, 25),
        rank: 1 / (1 + index / 25),
        childPrice: pick([undefined, money(0, seat.currency)]),
        minutes: pick([30, 45, 60, 62, 90, 120, 180, undefined, index % 5 ? 75 : 420]),
      }),
    ),
    ...many(isSparse ? 0 : 2, (index) =>
      place(
        "sight",
        sights + index,
        { tags: ["nature"], hours: "Mo-Su 09:00-18:00", price: price(0, 10), rank: 0.8, minutes: 100, dayTrip: "lake" },
        0.4,
      ),
    ),
    ...many(foods, (index) =>
      place("food", index, {
        tags: [pick(["noodles", "grill", "vegetarian", "vegan", "halal"])],
        hours: pick(FOOD_HOURS),
        price: price(8, 60),
      }),
    ),
    ...many(stays, (index) =>
      place("stay", index, { tags: [pick(["pool", "spa"])], price: price(40, 300), beds: pick([1, 2, undefined]) }),
    ),
    ...(isSparse ? [] : [place("station", 0, { tags: ["train"] }), place("station", 1, { tags: ["flight"] }, -0.2)]),
  ];
  return { city, places, weather: [], holidays: [], travel: [] };
}

/** The city with more sights, each free, always open and at its centre unless it says otherwise. Its name is its id. */
export function withSights(facts: CityFacts, sights: (Partial<Place> & { name: string })[]): CityFacts {
  const { lat, lon, currency, source } = facts.city;
  const usual = { lat, lon, source, tags: [], hours: "24/7", price: money(0, currency), minutes: 60, rank: 0.3 };
  const added = sights.map((own): Place => ({ ...usual, id: own.name, kind: "sight", standing: "guide", ...own }));
  return { ...facts, places: [...facts.places, ...added] };
}

/** The city with some of its first sights on circuits, at best hours, ending elsewhere and across a ferry. */
export function withGuidance(facts: CityFacts): CityFacts {
  const { city, places } = facts;
  const ids = places.filter(({ kind, dayTrip }) => kind === "sight" && !dayTrip).map(({ id }) => id);
  const north = (degrees: number) => ({ lat: city.lat + degrees, lon: city.lon });
  const more = [{ exit: north(-0.02) }, { best: "Mo-Fr 10:00-11:00" }, { exit: north(0.025), best: "Su 14:00-16:00" }];
  return {
    ...facts,
    city: {
      ...city,
      circuits: [ids.slice(0, 4), ids.slice(4, 9)].filter(({ length }) => length > 1),
      approaches: [
        { by: { en: "Ferry" }, mode: "transit", from: north(0), to: north(0.025), km: 1.5, minutes: 20, fare: 2 },
      ],
    },
    places: places.map((place) => ({ ...place, ...more[ids.indexOf(place.id)] })),
  };
}

export function briefOf(cities: CityFacts[], asked: Request = {}, more: Partial<Brief> = {}): Brief {
  const { startDate = "2027-04-13", days = 3, adults = 2, currency = "EUR" } = asked;
  const home = asked.origin ? madeUpCity(asked.origin as CityName) : undefined;
  return {
    request: {
      ...asked,
      destinations: cities.map(({ city }) => city.name),
      startDate,
      endDate: addDays(startDate, days - 1),
      days,
      adults,
      currency,
    },
    cities,
    origin: home && { city: home.city, stations: home.places.filter(({ kind }) => kind === "station") },
    departures: [],
    rates,
    ...more,
  };
}

export const member = (owner: string, wishes: Partial<MemberWishes>): MemberWishes => ({
  owner,
  mustSee: [],
  likes: [],
  dislikes: [],
  vetoes: [],
  interests: [],
  avoid: [],
  ...wishes,
});
