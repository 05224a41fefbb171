import { type Money, money, split, times } from "../trip/money.ts";
import { type HotelPin, hasNight, hotelFor, isDated } from "../trip/pins.ts";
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

/** The night that follows a day of the trip. */
export interface Night {
  day: number;
  item: Omit<ItemOf<"stay">, "start" | "end">;
  pin?: HotelPin;
}

export const bedAfter = (nights: Night[], day: number): Place | undefined =>
  nights.find((night) => night.day === day)?.item.place;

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

/** What was paid for a hotel is spread over the nights spent there, so that all of it counts. */
function nightsAt(context: Context, town: Town, place: Place, days: number[], pin?: HotelPin): Night[] {
  const paid =
    pin?.cost &&
    split(
      pin.cost,
      days.map(() => 1),
    );
  const costs = days.map((day) => (pin && !place.price ? null : nightCost(context, town, place, day)));
  const isEstimate = !paid && costs[0] && (!place.price || place.priceEstimated || place.tags.includes("area"));
  return days.map((day, night) => ({
    day,
    pin,
    item: {
      type: "stay",
      place,
      rooms: context.party.rooms,
      cost: paid?.[night] ?? costs[night] ?? null,
      ...(isEstimate && { estimated: true }),
      ...(pin && pinMarks(pin)),
    },
  }));
}

function nightlyCap({ request, party, purse }: Context): number {
  const each = request.stay?.maxPerPersonNight;
  return each ? purse.minor(each) * party.people : Number.POSITIVE_INFINITY;
}

/** The nights of these days: at the traveller's own hotels, and the rest at one other. Undefined where a hard wish is broken. */
export function chooseNights(context: Context, stint: Stint, days: number[], commutes: Commute[]): Night[] | undefined {
  const { town } = stint;
  const pins = town.hotels.map(({ pin }) => pin);
  const daysAt = (pin?: HotelPin) =>
    days.filter((day) => hotelFor(pins, addDays(context.request.startDate, day)) === pin);
  const own = town.hotels.flatMap(({ pin, place }) => nightsAt(context, town, place, daysAt(pin), pin));
  if (own.some(({ item }) => !item.paid && (context.purse.count(item.cost) ?? 0) > nightlyCap(context)))
    return undefined;
  const open = daysAt(undefined);
  if (open.length === 0) return own.sort((a, b) => a.day - b.day);
  const hotel = chooseHotel(context, stint, open, commutes);
  return hotel && [...own, ...nightsAt(context, town, hotel, open)].sort((a, b) => a.day - b.day);
}

/** Two who share a room pay little more in a guesthouse. */
function hostelPoints({ request, party, thrift }: Context): number {
  if (request.tripType === "backpacking") return 40;
  if (party.hasChildren || party.romantic || party.gentle) return -60;
  return party.people > 1 && thrift === 1 ? -45 : 0;
}

/** The best hotel for the nights of these days, or undefined where none keeps the hard wishes. */
function chooseHotel(context: Context, { town, move }: Stint, days: number[], commutes: Commute[]): Place | undefined {
  const { request, party, purse, habit, brief } = context;
  const wishes = town.includes.filter((wish) => wish.kind === "stay");
  const { beds, style } = request.stay ?? {};
  const cap = nightlyCap(context);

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
    const hostel = has("hostel") * hostelPoints(context);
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
  return best?.place;
}

/** A hotel of the traveller's that has no night, or one of whose nights is spent where they booked nothing. */
export function unkeptHotel({ request }: Context, nights: Night[]): HotelPin | undefined {
  const isBookedAfter = (day: number) => nights.some((night) => night.day === day && night.pin && isDated(night.pin));
  const isMissed = (pin: HotelPin) =>
    pin.date &&
    pin.checkOut &&
    nights.some(({ day }) => hasNight(pin, addDays(request.startDate, day)) && !isBookedAfter(day));
  const hotels = request.days > 1 ? request.pins?.filter((pin) => pin.type === "hotel") : [];
  return hotels?.find((pin) => !nights.some((night) => night.pin?.name === pin.name) || isMissed(pin));
}
