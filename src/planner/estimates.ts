import type { City } from "../trip/city.ts";
import { distanceKm } from "../trip/geo.ts";
import type { IntercityMode } from "../trip/journey.ts";
import { amountOf, convert, type Money, money, type Rates } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { rankOf } from "./appeal.ts";
import { clamp, upToFive } from "./clock.ts";
import { centreOf } from "./town.ts";

/** One end of a journey. */
export interface Terminus {
  city: City;
  stations: Place[];
}

interface Estimate {
  mode: IntercityMode;
  minutes: number;
  /** For one person. */
  price: Money | undefined;
}

/** Countries where one can count on a railway, with the mean speed of their main lines over the ground. */
const RAIL_KMH: [kmh: number, countries: string[]][] = [
  [240, ["CN", "HK"]],
  [220, ["JP", "FR", "ES"]],
  [200, ["IT", "KR", "TW"]],
  [150, ["DE", "GB", "BE", "NL"]],
  [120, ["AT", "CH", "PT", "SE", "FI", "PL", "CZ", "HU", "MA"]],
  [80, ["DK", "NO", "IE", "LU", "SK", "SI", "RO", "BG", "UA", "RU", "UZ", "IN", "EG"]],
];
const SLOW_RAIL_KMH = 80;

export function stationFor({ city, stations }: Terminus, mode: IntercityMode): Place {
  const fitting = stations.filter((station) => station.tags.includes(mode));
  return fitting.toSorted((a, b) => rankOf(b) - rankOf(a))[0] ?? centreOf(city, "station");
}

/** Where it is not known that two countries touch, the sea is assumed. */
const overland = (a: City, b: City): boolean =>
  a.landmass && b.landmass ? a.landmass === b.landmass : a.country === b.country;

const railKmhIn = ({ country }: City) => RAIL_KMH.find(([, countries]) => countries.includes(country))?.[0];

/** Elsewhere lines are few, and only a known station shows that one comes here. */
const isOnRailway = ({ city, stations }: Terminus): boolean =>
  stations.length === 0 ? railKmhIn(city) !== undefined : stations.some(({ tags }) => !tags.includes("flight"));

function priceLevel({ typical, currency }: City, rates: Rates): number {
  const meal = typical && convert(money(typical.meal, currency), "EUR", rates);
  return meal ? clamp(amountOf(meal) / 18, 0.35, 1.3) : 1;
}

/** The plausible ways between two cities, from the distance alone. A mode that was asked for may be stretched further. */
export function estimates(
  from: Terminus,
  to: Terminus,
  rates: Rates,
  people: number,
  asked?: IntercityMode[],
): Estimate[] {
  const km = distanceKm(from.city, to.city);
  const land = overland(from.city, to.city);
  const level = (priceLevel(from.city, rates) + priceLevel(to.city, rates)) / 2;
  const railKmh = Math.min(...[from, to].map(({ city }) => railKmhIn(city) ?? SLOW_RAIL_KMH));
  // Trains seldom keep their speed across a border, nor run straight.
  const railMinutes =
    15 + (km * 1.2 * 60) / (from.city.country === to.city.country ? railKmh : Math.min(railKmh, km < 500 ? 150 : 110));
  const hasRail = [from, to].every(isOnRailway);
  const ways: [IntercityMode, usual: boolean, possible: boolean, minutes: number, euros: number][] = [
    ["train", land && hasRail && railMinutes < 480, land && km < 4000, railMinutes, (4 + 0.17 * km) * level],
    [
      "flight",
      km > (land ? 350 : 100),
      km > 100,
      40 + km / 13 + (km > 11_000 ? 150 : 0),
      (60 + 0.06 * km) * Math.sqrt(level),
    ],
    ["bus", land && km < 450 && !(hasRail && km < 100), land && km < 2500, 20 + km * 0.9, (3 + 0.08 * km) * level],
    ["car", false, land && km < 4000, 15 + km * 0.9, (0.2 * km * Math.ceil(people / 4)) / people],
    ["ferry", !land && km <= 150, km < (land ? 300 : 900), 20 + km * 1.7, (10 + 0.25 * km) * level],
  ];
  const allowed = ways.filter(([mode, , possible]) => possible && (asked?.includes(mode) ?? true));
  const usual = allowed.filter(([mode, isUsual]) => isUsual || (asked && mode === "car"));
  return (usual.length > 0 ? usual : allowed).map(([mode, , , minutes, euros]) => {
    const price = convert(money(euros, "EUR"), from.city.currency, rates);
    return {
      mode,
      minutes: upToFive(minutes),
      price: price && money(Number(amountOf(price).toPrecision(2)), price.currency),
    };
  });
}
