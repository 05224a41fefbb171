import { z } from "zod";
import type { City } from "../../trip/city.ts";
import { money, Rates } from "../../trip/money.ts";
import type { Place } from "../../trip/place.ts";
import { sourceWords } from "../../wording/sources.ts";
import { nameKey } from "../../world/fold.ts";
import { shippedData } from "../../world/shipped-data.ts";

export const builtInRates = shippedData(Rates.extend({ live: z.boolean().default(false) }), "prices", "rates.json");
const priceLevels = shippedData(z.object({ levels: z.record(z.string(), z.number()) }), "prices", "levels.json");

const UNLISTED_LEVEL = 0.45;
/** At a price level of 1. Fares are mostly wages, so they fall faster than the level does. */
const EUROS = { meal: 27, room: 165, transit: 2.8, taxiBase: 4.5, taxiPerKm: 2.2 };
const FARE_EXPONENT = 1.5;
const SHARE_OF_TYPICAL = { budget: 0.45, mid: 1, luxury: 2.8 };
const LEVELS = ["budget", "mid", "luxury"] as const;

/** More digits would claim a precision that an estimate lacks. */
const roughly = (amount: number): number => Number(amount.toPrecision(2));

/** Fills in what the city does not state. Nothing can be said in a currency with no known rate. */
export function withTypicalPrices(city: City): City {
  const perEuro = builtInRates().perEuro[city.currency];
  if (!perEuro) return city;
  const level = priceLevels().levels[city.country] ?? UNLISTED_LEVEL;
  const price = (euros: number) => roughly(euros * level * perEuro);
  const fare = (euros: number) => roughly(euros * level ** FARE_EXPONENT * perEuro);
  return {
    ...city,
    fares: city.fares ?? {
      transit: fare(EUROS.transit),
      taxiBase: fare(EUROS.taxiBase),
      taxiPerKm: fare(EUROS.taxiPerKm),
    },
    typical: city.typical ?? { meal: price(EUROS.meal), room: price(EUROS.room) },
  };
}

function areaStays(city: City): Place[] {
  return LEVELS.map((level) => ({
    id: `${nameKey(city.name).replaceAll(" ", "-")}-central-${level}-stay`,
    kind: "stay",
    name: sourceWords.en.centralStay[level](city.name),
    names: { zh: sourceWords.zh.centralStay[level](city.names.zh ?? city.name) },
    lat: city.lat,
    lon: city.lon,
    tags: ["area", level],
    rank: 0.6,
    source: "Caravan price levels",
    standing: "estimated",
  }));
}

/** Prices the meals and rooms that have none. A ticket cannot be guessed, so an unpriced sight stays unknown. */
export function withEstimatedPrices(places: Place[], city: City): Place[] {
  const { typical, currency } = withTypicalPrices(city);
  if (!typical || places.length === 0) return places;
  const hasPricedStay = places.some(({ kind, price }) => kind === "stay" && price);
  return places.concat(hasPricedStay ? [] : areaStays(city)).map((place) => {
    if (place.price || (place.kind !== "food" && place.kind !== "stay")) return place;
    const share = SHARE_OF_TYPICAL[LEVELS.find((level) => place.tags.includes(level)) ?? "mid"];
    const amount = roughly(share * (place.kind === "food" ? typical.meal : typical.room));
    return { ...place, price: money(amount, currency), priceEstimated: true };
  });
}
