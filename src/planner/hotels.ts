import { type Money, money, split, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import type { ItemOf } from "../trip/plan.ts";
import { nightPrice } from "../trip/rooms.ts";
import { seasonsOn } from "../trip/seasons.ts";
import { addDays } from "../trip/time.ts";
import { enjoyment, rankOf } from "./appeal.ts";
import { type Context, pointsPerCoin, thriftFor } from "./context.ts";
import type { Stint } from "./journeys.ts";
import { pinMarks } from "./passages.ts";
import { bestFew, quantile, roughDistances } from "./sifting.ts";
import { centreOf, type Town } from "./town.ts";
import { matches } from "./wishes.ts";

/** A place that the party goes to from the hotel or comes back from, and how often in the whole stay. */
export interface Commute {
  place: Place;
  trips: number;
}

export interface Lodging {
  place: Place;
  nights: Omit<ItemOf<"stay">, "start" | "end">[];
}

const PRICE_QUANTILE = { budget: 0.1, mid: 0.45, luxury: 0.95 };
const ROOM_FACTOR = { budget: 0.5, mid: 1, luxury: 3 };
const FINALISTS = 30;

function nightCost(context: Context, { city }: Town, place: Place, day: number): Money | null {
  const { party, request, purse } = context;
  const price = nightPrice(place, city, addDays(request.startDate, day), request);
  if (price) return times(price, party.rooms);
  if (!city.typical) return null;
  const usual = money(city.typical.room * party.rooms, city.currency);
  const cap = request.stay?.maxPerPersonNight;
  const withinCap = cap
    ? (0.99 * purse.minor(cap) * party.people) / (purse.count(usual) ?? 1)
    : Number.POSITIVE_INFINITY;
  const factor = Math.min(thriftFor(context, "stays") > 5 ? ROOM_FACTOR.budget : ROOM_FACTOR[party.level], withinCap);
  return times(usual, Math.max(factor, 0.3));
}

function lodging(context: Context, town: Town, place: Place, days: number[]): Lodging {
  const pin = town.hotel?.pin;
  const paid =
    pin?.cost &&
    split(
      pin.cost,
      days.map(() => 1),
    );
  const costs = days.map((day) => (pin && !place.price ? null : nightCost(context, town, place, day)));
  const isEstimate = !paid && costs[0] && (!place.price || place.priceEstimated || place.tags.includes("area"));
  const nights = costs.map((cost, night) => ({
    type: "stay" as const,
    place,
    rooms: context.party.rooms,
    cost: paid?.[night] ?? cost,
    ...(isEstimate && { estimated: true }),
    ...(pin && pinMarks(pin)),
  }));
  return { place, nights };
}

/** The best hotel for the nights of these days, or undefined where none keeps the hard wishes. */
export function chooseHotel(
  context: Context,
  { town, move }: Stint,
  days: number[],
  commutes: Commute[],
): Lodging | undefined {
  const { request, party, purse, habit, brief } = context;
  const wishes = town.includes.filter((wish) => wish.kind === "stay");
  const { beds, maxPerPersonNight, style } = request.stay ?? {};
  const cap = maxPerPersonNight ? purse.minor(maxPerPersonNight) * party.people : Number.POSITIVE_INFINITY;
  if (town.hotel) {
    const booked = lodging(context, town, town.hotel.place, days);
    const isTooDear = booked.nights.some(({ cost, paid }) => !paid && (purse.count(cost) ?? 0) > cap);
    return isTooDear ? undefined : booked;
  }

  const seasonal = (day: number) =>
    Math.max(0, ...seasonsOn(town.city, addDays(request.startDate, day)).map(({ rooms = 0 }) => rooms)) || 1;
  const [dearest = 0] = bestFew(days, 1, seasonal);
  const priced = (town.stays.length > 0 ? town.stays : [centreOf(town.city, "stay")]).map((place) => ({
    place,
    price: purse.count(nightCost(context, town, place, dearest)),
  }));
  const prices = priced.flatMap(({ price }) => price || []);
  const fitting = quantile(prices, PRICE_QUANTILE[party.level]) ?? 1;
  const perCoin = pointsPerCoin(context, town, "stays");
  const merit = ({ place, price }: (typeof priced)[number]): number => {
    const has = (tag: string | undefined) => Number(tag !== undefined && place.tags.includes(tag));
    const tags =
      (thriftFor(context, "stays") > 1 ? 45 : 300) * has(party.level) +
      150 * has(style) +
      35 * has(party.romantic ? "romantic" : party.hasChildren ? "kids" : undefined);
    const hostel =
      has("hostel") *
      (request.tripType === "backpacking" ? 40 : party.hasChildren || party.romantic || party.gentle ? -60 : 0);
    const beneath =
      Math.max(0, Math.log(fitting / (price || fitting))) * { budget: 0, mid: 45, luxury: 120 }[party.level];
    const wished = (brief.members ?? []).reduce((sum, member) => sum + 40 * enjoyment(member, place), 0);
    const kept = habit.hotelIds.has(place.id) ? (habit.local ? 1e4 : 200) : 0;
    const opinion = 60 * (brief.scores?.[place.id] ?? 0);
    return (
      40 * rankOf(place) +
      tags +
      hostel +
      wished +
      kept +
      opinion -
      beneath -
      (perCoin / Math.max(1, seasonal(dearest))) * (price ?? 1.3 * fitting)
    );
  };
  const total = (points: number, place: Place, toll: (from: Place, to: Place) => number) =>
    commutes.reduce((sum, commute) => sum - commute.trips * toll(place, commute.place), days.length * points);

  // Straight lines pick the finalists, and real transfers the winner.
  const roughKm = roughDistances(town.city);
  const eligible = priced.filter(
    ({ place, price = 0 }) =>
      price <= cap && (place.beds ?? beds) === (beds ?? place.beds) && wishes.every((wish) => matches(wish, place)),
  );
  const finalists = bestFew(eligible, FINALISTS, (each) => total(merit(each), each.place, (a, b) => 7 * roughKm(a, b)));
  const [best] = bestFew(finalists, 1, (each) => total(merit(each), each.place, (a, b) => move(a, b)?.toll ?? 1e4));
  return best && lodging(context, town, best.place, days);
}
