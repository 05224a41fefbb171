import type { Approach, City } from "../trip/city.ts";
import { distanceKm } from "../trip/geo.ts";
import type { LocalMode } from "../trip/journey.ts";
import type { Translations } from "../trip/language.ts";
import { amountOf, convert, type Money, money } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { exitOf } from "../trip/place.ts";
import type { ItemOf } from "../trip/plan.ts";
import { rankOf } from "./appeal.ts";
import { withApproaches } from "./approaches.ts";
import { clamp } from "./clock.ts";
import { type Context, pointsPerCoin } from "./context.ts";
import type { Party } from "./party.ts";
import { bestFew, quantile } from "./sifting.ts";
import type { Town } from "./town.ts";
import { createRider, routesOf, type Way } from "./transit/rider.ts";
import { isAcrossWater } from "./waters.ts";

/** One transfer, door to door. */
export interface Move {
  mode: LocalMode;
  minutes: number;
  km: number;
  /** For the party, as a decimal amount in the city's currency; undefined where fares are not known. */
  fare: number | undefined;
  /** Its time, toil and price in points. */
  toll: number;
  /** In a city whose lines are known. */
  by?: Way | "bus";
  stages?: ItemOf<"transfer">["stages"];
}

/** Undefined where no allowed mode gets there. */
export type Mover = (from: Place, to: Place) => Move | undefined;

const HOP_KM = 5;
const TOUR_WALK_KM = 0.8;
/** The wait for the boat to the next island. */
const ISLAND_HOP_MINUTES = 15;
const STREET_DETOUR = 1.3;
const SAME_SPOT_KM = 0.05;
const STANDING_STILL: Move = { mode: "walk", minutes: 0, km: 0, fare: 0, toll: 0, by: undefined, stages: undefined };
const POINTS_A_MINUTE = 1.1;
/** Crossing town and back is tiresome however quick the ride, so distance counts too: one area at a time. */
const POINTS_A_KM = 5;
const ACROSS_TOWN_KM = 10;
const STROLL_MINUTES = 18;
const LUGGAGE_WALK_MINUTES = 10;
const LUGGAGE_RIDE_MINUTES = 70;
/** When the party will do nothing but walk. */
const WALK_LIMIT_MINUTES = 60;
/** For the wait for a boat, or the way round by a bridge. */
const CROSSING_MINUTES = 5;
/** On days whose high is beyond these, nobody walks far. */
const HARSH_C = { cold: 3, hot: 31 };
const HARSH_WALK_MINUTES = 15;
/** How much nearer or further than its chief sight a day trip's other sights are taken to be, by road. */
const ALONG_THE_ROAD = { least: 0.4, most: 1.25 };
/** No ride beats a walk this short. */
const NEVER_RIDDEN_KM = 0.5;
/** The share of a ride's time that is only there to be safe, and so is not held against it. */
const MARGIN = 0.2;
/** A bus whose route nobody has looked up is the last resort. */
const BUS_TOIL = 10;
/** Where an airport has no train or coach that suits a suitcase, visitors take a taxi. */
const AIRPORT_BUS_TOIL = 60;
/** Fuel and parking, as a share of a taxi's price by the kilometre. */
const CAR_SHARE_OF_TAXI = 0.2;
/** Each for a kilometre. */
const MOST_FUEL_EUROS = 0.22;
const DEAR_TAXI_EUROS = 1.2;

/** Over the straight line, with waiting and detours. Longer rides are faster, and a known airport has an express link. */
const transitMinutes = (km: number, airport: boolean, slowness: number) => {
  // Even a good metro takes this long, by the real lines of ten cities.
  const usual = Math.max(17 + 2.5 * km + 2 * Math.min(km, 5), slowness * (12 + 2 * km + 1.5 * Math.min(km, 6)));
  return airport ? Math.min(usual, slowness * (35 + km)) : usual;
};
/** Where the lines are known and none serves. Buses wind, and share the road. */
const busMinutes = (km: number, airport: boolean) =>
  Math.min(17 + 2.8 * km + 2 * Math.min(km, 8), airport ? 40 + 1.4 * km : Number.POSITIVE_INFINITY);
const driveMinutes = (km: number, airport: boolean) =>
  Math.min(6 + 1.5 * km + 1.5 * Math.min(km, 4), airport ? 20 + km : Number.POSITIVE_INFINITY);

/** Out of town there are no lights to wait at, and a longer drive is on a main road. */
const countryMinutes = (km: number) => 5 + 0.95 * km + 0.45 * Math.min(km, 15);

export const dayTripOf = (place: Place, city: City) =>
  place.dayTrip === undefined ? undefined : city.dayTrips?.find((trip) => trip.id === place.dayTrip);

/** How the party gets about unasked. Whoever came by car keeps it, and has no use for a driver in the country. */
export const modesIn = ({ modes }: City, party: Party): readonly LocalMode[] =>
  modes && party.modes.includes("car")
    ? [...modes.filter((mode) => mode !== "taxi" && mode !== "car"), "car"]
    : (modes ?? party.modes);

export const fareOf = ({ fare }: Move, city: City): Money | null =>
  fare === undefined ? null : money(fare, city.currency);

/** What a transfer says of the lines that it takes. */
export function lineOf(
  { by, stages }: Move,
  { facts: { lines = [] } }: Town,
): Pick<ItemOf<"transfer">, "rides" | "bus" | "stages"> {
  if (stages) return { stages };
  if (!by) return {};
  return by === "bus" ? { bus: true } : { rides: routesOf(lines).rides(by.on, by.off) };
}

function routedMinutes({ facts }: Town, mode: "walk" | "drive" | "transit") {
  const tablesWith = new Map<string, { minutes: (number | null)[][]; rows: Map<string, number> }[]>();
  for (const { placeIds, minutes } of facts.travel.filter((table) => table.mode === mode)) {
    const rows = new Map(placeIds.map((id, row) => [id, row]));
    for (const id of placeIds) tablesWith.set(id, [...(tablesWith.get(id) ?? []), { minutes, rows }]);
  }
  return (from: Place, to: Place): number | null | undefined => {
    for (const { minutes, rows } of tablesWith.get(from.id) ?? []) {
      const found = minutes[rows.get(from.id) ?? -1]?.[rows.get(to.id) ?? -1];
      if (found !== undefined) return found;
    }
    return undefined;
  };
}

export function createMover(context: Context, town: Town): Mover {
  const { party, purse, thrift } = context;
  const { city } = town;
  const { fares, slowness = { transit: 1, road: 1 } } = city;
  const may = Object.fromEntries(party.modes.map((mode) => [mode, true]));
  const cars = Math.ceil(party.people / 4);
  const ridingFree = party.ages.slice(0, context.request.children ?? 0).filter((age) => age < (fares?.freeUnder ?? 0));
  const tickets = party.people - ridingFree.length;
  const pointsPerFare = (pointsPerCoin(context, town) * (purse.count(money(1000, city.currency)) ?? 0)) / 1000;
  const pointsPerMeal = pointsPerCoin(context, town) * town.mealPrice;
  const [walked, driven, ridden] = (["walk", "drive", "transit"] as const).map((mode) => routedMinutes(town, mode));
  const highC = quantile(
    town.facts.weather.map(({ highC }) => highC),
    0.5,
  );
  const isHarsh = highC !== undefined && (highC >= HARSH_C.hot || highC <= HARSH_C.cold);
  const usualWalk = Math.min(party.longestWalkMinutes, isHarsh ? HARSH_WALK_MINUTES : WALK_LIMIT_MINUTES);
  const longestWalk =
    party.modes.length === 1 ? WALK_LIMIT_MINUTES : usualWalk * (thrift > 5 && !party.gentle ? 1.5 : 1);
  const isCountry = city.modes?.includes("transit") === false;
  const { local, intercity } = context.request;
  const isSelfDriving = local ? local.includes("car") : intercity?.join() === "car";
  const inEuros = (fare: number) => {
    const euros = convert(money(1000 * fare, city.currency), "EUR", context.brief.rates);
    return euros ? amountOf(euros) / 1000 : 0;
  };
  const taxiEuros = fares ? inEuros(fares.taxiPerKm) : 0;
  const fuelPerKm = fares && fares.taxiPerKm * Math.min(CAR_SHARE_OF_TAXI, MOST_FUEL_EUROS / taxiEuros);
  const fuelFor = (km: number) => fuelPerKm && Math.ceil(fuelPerKm * km * STREET_DETOUR) * cars;
  // Where taxis are dear they also want a child's seat.
  const isSoonTired =
    party.gentle &&
    !(party.hasSmallChildren && !party.wheelchair && !context.request.elderly && taxiEuros > DEAR_TAXI_EUROS);
  const likesTaxis = isSoonTired || party.level === "luxury";
  const transitToil = party.wheelchair ? 12 : likesTaxis ? 6 : 3;
  // Most people would rather not take a taxi to save a few minutes, least of all where the meter runs fast.
  const taxiToil = likesTaxis ? 4 : (taxiEuros > DEAR_TAXI_EUROS ? 24 : 12) * (party.level === "budget" ? 2 : 1);

  const { lines = [] } = town.facts;
  // With nothing else on wheels, a far station is better than none.
  const walkToStation = may.taxi || may.car || city.buses !== false ? longestWalk : WALK_LIMIT_MINUTES;
  const ride =
    lines.length > 0
      ? createRider(routesOf(lines), city, STREET_DETOUR * party.walkMinutesPerKm, walkToStation)
      : undefined;

  function option(
    mode: LocalMode,
    time: number,
    km: number,
    fare: number | undefined,
    toil: number,
    by?: Move["by"],
    name?: Translations,
  ): Move {
    const minutes = Math.ceil(time);
    // An unknown fare is not free, or everyone would ride in taxis.
    const guess = mode === "transit" ? 0.15 * party.people : (0.3 + 0.1 * km) * cars;
    const price = fare === undefined ? guess * pointsPerMeal : fare * pointsPerFare;
    return {
      mode,
      minutes,
      km: km * STREET_DETOUR,
      fare,
      toll: POINTS_A_MINUTE * minutes + POINTS_A_KM * Math.min(km, ACROSS_TOWN_KM) + toil + price,
      by,
      stages: name && [name],
    };
  }

  const chiefs = new Map(
    (city.dayTrips ?? []).map(({ id }) => [
      id,
      bestFew(
        town.facts.places.filter(({ kind, dayTrip }) => kind === "sight" && dayTrip === id),
        1,
        rankOf,
      )[0],
    ]),
  );
  /** A stop on the road to a trip's chief sight is reached sooner than that is. */
  function shareOfTheRoad(place: Place): number {
    const chief = chiefs.get(place.dayTrip ?? "");
    if (!chief || distanceKm(chief, place) < 2 * HOP_KM) return 1;
    return clamp(distanceKm(city, place) / distanceKm(city, chief), ALONG_THE_ROAD.least, ALONG_THE_ROAD.most);
  }

  function excursion(from: Place, to: Place, km: number): Move | undefined | "by road" {
    const [leaving, entering] = [dayTripOf(from, city), dayTripOf(to, city)];
    const trip = leaving ?? entering;
    if (!trip || (leaving && entering)) return undefined;
    const isByRoad = trip.mode === "car" || trip.mode === "bus";
    const drives = may.car && (trip.mode === "car" || (trip.mode === "bus" && isSelfDriving));
    const mode = drives ? "car" : trip.mode === "car" ? "taxi" : "transit";
    // A trip's own boat or bus runs even from a town that has no other transit.
    if (!may[mode] && (local || mode !== "transit")) return trip.mode === "ferry" ? undefined : "by road";
    const usual = trip.minutes * (isByRoad ? shareOfTheRoad(leaving ? from : to) : 1);
    const minutes = Math.max(usual, km <= 20 ? 2 * km : 0.35 * km) + 2 * distanceKm(leaving ? to : from, city);
    if (mode === "car") return option(mode, minutes, km, fuelFor(km), 0);
    return option(
      mode,
      minutes,
      km,
      trip.fare === undefined ? undefined : trip.fare * party.people,
      0,
      undefined,
      trip.by,
    );
  }

  /** Between two far-apart stops of a day trip, the coach or car that came carries on, over country roads. */
  function hopOn(from: Place, km: number): Move | undefined {
    const trip = dayTripOf(from, city);
    const mode = trip?.mode === "car" ? "taxi" : "transit";
    if (trip?.mode === "ferry" && trip.tour && km > TOUR_WALK_KM && (may.transit || !local))
      return option("transit", ISLAND_HOP_MINUTES + 4 * km, km, 0, 0, undefined, trip.by);
    if (!trip || (trip.mode !== "car" && trip.mode !== "bus")) return undefined;
    const minutes = km <= 15 ? 5 + 2 * km : 20 + km;
    if (may.car && isSelfDriving) return undefined;
    if (trip.tour && (mode === "taxi" ? may.taxi && !may.car : may.transit || !local))
      return km > TOUR_WALK_KM ? option(mode, minutes, km, 0, 0, undefined, trip.by) : undefined;
    if (km <= HOP_KM || !may[mode] || may.car) return undefined;
    const share = Math.min(1, km / distanceKm(from, city)) / 2;
    const fare = trip.fare === undefined ? undefined : Number((share * trip.fare * party.people).toPrecision(2));
    return option(mode, minutes, km, fare, 0, undefined, mode === "taxi" ? trip.by : undefined);
  }

  /** A boat is taken even by those who asked to go by car, and then counts as part of the drive. */
  function rideOf({ mode, minutes, from, to, fare, by }: Approach): Move | undefined {
    const allowed = !local || local.includes(mode) ? mode : local.find((each) => each !== "walk");
    const price = mode === "walk" ? 0 : fare === undefined ? undefined : fare * party.people;
    return allowed && option(allowed, minutes, distanceKm(from, to), price, 0, undefined, by);
  }

  const direct: Mover = (from, to) => {
    const km = distanceKm(from, to);
    if (km < SAME_SPOT_KM) return STANDING_STILL;
    if (from.dayTrip !== to.dayTrip && dayTripOf(from, city) !== dayTripOf(to, city)) {
      const move = excursion(from, to, km);
      if (move !== "by road") return move;
    }
    const hop = from.dayTrip && from.dayTrip === to.dayTrip ? hopOn(from, km) : undefined;
    if (hop) return hop;
    const airport =
      (from.kind === "station" && from.tags.includes("flight")) ||
      (to.kind === "station" && to.tags.includes("flight"));
    const isRoadOnly = airport && [from, to].some(({ tags }) => tags.includes("road-only"));
    const hasExpress = airport && !isRoadOnly;
    const street = km * STREET_DETOUR;
    const isAcross = isAcrossWater(city, from, to);
    const crossing = isAcross ? CROSSING_MINUTES : 0;
    let best: Move | undefined;
    const consider = (move: Move) => {
      if (!best || move.toll < best.toll) best = move;
    };
    if (may.walk && km < 5 && !isAcross) {
      const routed = walked?.(from, to);
      const minutes =
        (routed === undefined ? street : Math.max(km, (routed ?? Number.POSITIVE_INFINITY) / 13)) *
        party.walkMinutesPerKm;
      // A short walk is part of the holiday, though not with a suitcase.
      const toil =
        from.kind === "station" || to.kind === "station"
          ? 3 * Math.max(0, minutes - LUGGAGE_WALK_MINUTES)
          : minutes <= STROLL_MINUTES
            ? -0.3 * minutes
            : minutes - 1.3 * STROLL_MINUTES;
      if (minutes <= longestWalk) consider(option("walk", minutes, km, 0, toil));
    }
    if (may.transit && !(airport && may.taxi && party.level === "luxury")) {
      const zones = 1 + Math.floor(Math.max(0, km - 6) / 7);
      const fare = fares && fares.transit * zones * tickets;
      const way = best && km < NEVER_RIDDEN_KM ? undefined : ride?.(from, to);
      if (way) {
        const toil = transitToil + Math.max(0, way.walkMinutes - usualWalk) - MARGIN * way.minutes;
        consider(option("transit", way.minutes, km, fare, toil, way));
      }
      if (!ride || city.buses !== false) {
        const guess = ride
          ? slowness.road * busMinutes(km, hasExpress)
          : transitMinutes(km, hasExpress, slowness.transit);
        const minutes = Math.max(ridden?.(from, to) ?? guess + crossing, km > 20 ? 0.35 * km : 2 * km);
        // No bus crosses open water, where the guess stands for a boat.
        const by = ride && !isAcross ? "bus" : undefined;
        const toilWithBags = Math.max(0, minutes - LUGGAGE_RIDE_MINUTES) + (isRoadOnly ? AIRPORT_BUS_TOIL : 0);
        const withBags = airport && party.level !== "budget" ? toilWithBags : 0;
        const toil = transitToil + (ride ? BUS_TOIL : 0) + withBags - MARGIN * minutes;
        consider(option("transit", minutes, km, fare, toil, by));
      }
    }
    if (may.taxi || may.car) {
      // A router's times are for empty roads.
      const routed = driven?.(from, to);
      const minutes = routed
        ? Math.max(4 + 1.25 * slowness.road * routed, km > 20 ? 0.6 * km : 1.5 * km)
        : slowness.road *
            (isCountry || dayTripOf(from, city) || dayTripOf(to, city)
              ? countryMinutes(km)
              : driveMinutes(km, airport)) +
          crossing;
      const taxi = fares && Math.ceil(fares.taxiBase + fares.taxiPerKm * Math.max(km, street - 1.5));
      if (may.taxi) consider(option("taxi", minutes, km, taxi && taxi * cars, taxiToil));
      if (may.car) consider(option("car", minutes + 5, km, fuelFor(km), 0));
    }
    return best;
  };

  const move = withApproaches(direct, city.approaches ?? [], town.facts.places, rideOf);
  return (from, to) => (from.id === to.id ? STANDING_STILL : move(exitOf(from), to));
}
