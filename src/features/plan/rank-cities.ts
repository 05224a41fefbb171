import type { Details } from "../../actions/details.ts";
import { estimates } from "../../planner/estimates.ts";
import type { City } from "../../trip/city.ts";
import { distanceKm } from "../../trip/geo.ts";
import { amountOf, convert, type Money, money, type Rates } from "../../trip/money.ts";
import type { Interest } from "../../trip/request.ts";

const MOST = 5;
const LEAST = 3;
const MOST_A_COUNTRY = 2;
const USUAL_DAYS = 4;
/** Daytime highs in °C: what is ideal, and the range outside which the word would be untrue. */
const CLIMATES = {
  warm: { ideal: 28, from: 20, to: 38 },
  mild: { ideal: 20, from: 14, to: 26 },
  cold: { ideal: 0, from: -40, to: 10 },
  any: { ideal: 22, from: -40, to: 50 },
};
const PRICE_FACTOR = { budget: 0.45, mid: 1, luxury: 2.8 };

export interface Suggestion {
  city: City;
  /** In the month of travel. */
  highC?: number;
  rainDays?: number;
  suits: Interest[];
  km?: number;
  /** For one person: a share of a room, two meals and local fares. */
  daily?: Money;
  /** What it falls short on, when too few cities have everything. */
  misses: ("climate" | "budget")[];
}

interface Search {
  details: Details;
  month: number;
  origin?: City;
  rates: Rates;
  /** Of the budget, and of the prices given back. */
  currency: string;
}

const peopleIn = ({ adults = 1, children = 0 }: Details) => adults + children;

function dailyCost({ typical, fares, currency }: City, details: Details, level: keyof typeof PRICE_FACTOR) {
  if (!typical) return undefined;
  const people = peopleIn(details);
  const room = (typical.room * Math.ceil(people / 2)) / people;
  return money((room + 2 * typical.meal) * PRICE_FACTOR[level] + 3 * (fares?.transit ?? 0), currency);
}

function allowancePerDay(details: Details, fare: number): number | undefined {
  const { budget, days = USUAL_DAYS } = details;
  if (!budget) return undefined;
  const people = budget.per.startsWith("person") ? 1 : peopleIn(details);
  return budget.amount / people / (budget.per.endsWith("day") ? 1 : days) - fare / days;
}

/** The planner's own estimate for one person, there and back. */
function returnFare(city: City, { details, origin, rates, currency }: Search): number {
  if (!origin) return 0;
  const ways = estimates({ city: origin, stations: [] }, { city, stations: [] }, rates, peopleIn(details));
  const fares = ways.flatMap(({ price }) => (price && convert(price, currency, rates)) ?? []).map(amountOf);
  return fares.length > 0 ? 2 * Math.min(...fares) : 0;
}

function assess(city: City, search: Search): Suggestion & { score: number } {
  const { details, month, origin, rates, currency } = search;
  const { seeking, interests = [], avoid = [], days = USUAL_DAYS, budgetLevel } = details;
  const [highC, rainDays] = [city.climate?.highC[month - 1], city.climate?.rainDays[month - 1]];
  const climate = CLIMATES[seeking?.climate ?? (interests.includes("beach") ? "warm" : "any")];
  const suits = interests.filter((interest) => city.knownFor?.includes(interest));
  const km = origin && distanceKm(origin, city);

  const priced = (level: keyof typeof PRICE_FACTOR, into = currency) => {
    const cost = dailyCost(city, details, level);
    return cost && convert(cost, into, rates);
  };
  const allowance = allowancePerDay(details, returnFare(city, search));
  const fits = (cost?: Money) => !cost || allowance === undefined || amountOf(cost) <= allowance;
  const usual = priced(budgetLevel ?? "mid");
  const daily = fits(usual) ? usual : priced("budget");
  const euros = amountOf(priced("mid", "EUR") ?? money(150, "EUR"));

  const misses: Suggestion["misses"] = [];
  if (climate !== CLIMATES.any && (highC === undefined || highC < climate.from || highC > climate.to)) {
    misses.push("climate");
  }
  if (!fits(daily)) misses.push("budget");
  // A long way weighs less on a long trip, and more where money is short.
  const kmPerPoint = (seeking?.near ? 60 : details.budget || budgetLevel === "budget" ? 250 : 450) * Math.min(days, 14);
  const score =
    3 * suits.length -
    2 * avoid.filter((interest) => city.knownFor?.includes(interest)).length -
    Math.abs((highC ?? climate.ideal - 8) - climate.ideal) / (seeking?.climate ? 4 : 6) -
    (rainDays ?? 8) / 8 -
    (km ?? 0) / kmPerPoint -
    (budgetLevel === "budget" ? euros / 30 : 0) -
    (fits(usual) ? 0 : 1);
  return { city, highC, rainDays, suits, km, daily, misses, score };
}

/** The three to five cities that suit a wish best, in order. Those that miss a part of it only make up the three. */
export function rankCities(cities: City[], search: Search): Suggestion[] {
  const ranked = cities
    .filter((city) => city.name !== search.origin?.name)
    .map((city) => assess(city, search))
    .sort((a, b) => a.misses.length - b.misses.length || b.score - a.score);
  const countryOf = ({ city }: Suggestion) => (city.country === search.origin?.country ? city.name : city.country);
  const varied = ranked.filter(
    (one, at) => ranked.slice(0, at).filter((other) => countryOf(other) === countryOf(one)).length < MOST_A_COUNTRY,
  );
  const choice = varied.length >= LEAST ? varied : ranked;
  return choice.slice(0, MOST).filter(({ misses }, at) => at < LEAST || misses.length === 0);
}
