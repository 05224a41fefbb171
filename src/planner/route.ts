import type { City } from "../trip/city.ts";
import { distanceKm } from "../trip/geo.ts";
import { hasNight, isDated } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import { RETURN_DAYS, type SettledRequest } from "../trip/request.ts";
import { stationNamedFor } from "../trip/stations.ts";
import { addDays, daysBetween } from "../trip/time.ts";
import { isDayOut, usualMinutes } from "./appeal.ts";
import { clamp, HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { isShutOn } from "./opening.ts";
import { ownArrangement } from "./own-passages.ts";
import { rhythmOf } from "./party.ts";
import { journeyPin } from "./passages.ts";
import { visitsTo } from "./return-visits.ts";
import { bestOrder } from "./search/order.ts";
import { favouritesIn } from "./tastes.ts";
import { isBySea, type StopPin, type Town } from "./town.ts";

/** A town's run of days, from the one on which the party sets out for it. */
export interface Share {
  town: Town;
  firstDay: number;
  days: number;
}

/** In minutes. */
const TO_A_SIGHT = 35;
const TO_AN_OUTLIER = 80;
/** It outweighs the wish to keep a day as it was. */
const BOOKED_NIGHT = 3e4;
/** For each step that follows the order in which the cities were named. */
const OWN_ORDER = 40;
/** For the best place for a taste, where it is open on no whole day. */
const SHUT_FAVOURITE = 500;
/** For a theme park or a day trip that was asked for, and is left only a day of arriving or of going home. */
const NO_WHOLE_DAY = 900;
/** For each day. A trip comes back to a city for one night, unless bookings or the other cities' days say otherwise. */
const OTHER_LENGTH_OF_RETURN = 1500;
const IMPOSSIBLE = Number.NEGATIVE_INFINITY;

export function pinnedDay({ date, day }: StopPin, request: SettledRequest): number | undefined {
  return date ? daysBetween(request.startDate, date) : day && day - 1;
}

/** What a town's sights are worth and take, the most rewarding for their time first. */
const offerOf = ({ sights, demand }: Town) =>
  sights
    .map((sight) => ({
      worth: demand.get(sight) ?? 0,
      minutes: usualMinutes(sight) + (sight.dayTrip ? TO_AN_OUTLIER : TO_A_SIGHT),
    }))
    .sort((a, b) => b.worth / b.minutes - a.worth / a.minutes);

/** What so many days of a town's best sights are worth. */
function worthOfDays(town: Town, offer: ReturnType<typeof offerOf>, days: number, minutesADay: number): number {
  let room = days * minutesADay;
  let worth = 0;
  for (const sight of offer) {
    if (room <= 0) break;
    worth += sight.worth * Math.min(1, room / sight.minutes);
    room -= sight.minutes;
  }
  // The root keeps a town whose sights are little known from being rushed through.
  return (
    worth +
    250 * Math.sqrt(Math.max(0, days)) -
    3000 * Math.max(0, town.includes.length / 3 - days) -
    9000 * Math.max(0, 0.4 - days)
  );
}

/** How many of the places that were asked for take a day each. */
const wholeDaysFor = (wanted: Place[]): number =>
  new Set(wanted.flatMap((place) => place.dayTrip ?? (isDayOut(place) ? place.id : []))).size;

const daysOnTheWay = (from: City | undefined, to: City): number =>
  from ? Math.min(1.4, 0.25 + distanceKm(from, to) / 8000) : 0;

/** The order of the towns and the days of each, together, since a dated pin binds both. Undefined where none will do. */
export function chooseRoute(context: Context, towns: Town[]): Share[] | undefined {
  const { request, brief, habit, party } = context;
  const home = brief.origin?.city;
  const [only] = towns;
  if (only && towns.length === 1) return [{ town: only, firstDay: 0, days: request.days }];
  const minutesADay = rhythmOf(request, party, -1).mostSightMinutes + HOUR;
  const favourites = new Map(towns.map((town) => [town, favouritesIn(town, brief)]));
  const offers = new Map(towns.map((town) => [town, offerOf(town)]));
  const keepsOrder = request.fixedOrder || new Set(request.destinations).size < towns.length;
  const journeys = request.pins?.filter((pin) => pin.type === "journey").map(({ departure }) => departure) ?? [];
  const arrival = ownArrangement(context, "arrival");
  const departure = ownArrangement(context, "departure");
  const beginsAsNamed = arrival ?? stationNamedFor(request, "arrival");
  const endsAsNamed = departure ?? stationNamedFor(request, "departure");
  /** Waking days from the start of the trip to some hours after a time. */
  const daysUntil = ({ day, minutes }: { day: number; minutes: number }, hours: number) =>
    day + clamp((minutes / HOUR + hours - 9) / 12, 0, 1);

  const isReturn = (town: Town) => visitsTo(town, towns)[0] !== town;
  const pinsOfCity = (town: Town) => visitsTo(town, towns).flatMap(({ pins }) => pins);

  const tripDates = Array.from({ length: request.days }, (_, day) => addDays(request.startDate, day));

  function worthOf({ town, firstDay, days }: Share, from: City | undefined): number {
    const nextDay = firstDay + days;
    const isLast = nextDay === request.days;
    const pinDays = pinsOfCity(town).flatMap(({ pin }) => pinnedDay(pin, request) ?? []);
    const held = pinDays.filter((day) => day >= firstDay && day <= nextDay).length;
    const isOnlyStay = visitsTo(town, towns).length === 1;
    if (isOnlyStay && held < pinDays.length) return IMPOSSIBLE;
    let worth = (isOnlyStay ? 0 : BOOKED_NIGHT * held) - 2000 * pinDays.filter((day) => day === nextDay).length;
    const dates = tripDates.slice(firstDay, nextDay);
    for (const { pin } of town.hotels.filter(({ pin }) => isDated(pin))) {
      const nights = (isLast ? dates.slice(0, -1) : dates).filter((date) => hasNight(pin, date)).length;
      // With one of its dates alone, all that is known is that it has a night.
      worth += BOOKED_NIGHT * (pin.date && pin.checkOut ? nights : Math.min(1, nights));
    }
    for (let day = firstDay; day < nextDay; day++)
      if (habit.cities[day] === town.city.name) worth += day < (brief.daysBegun ?? 0) ? 1e5 : habit.local ? 1e4 : 400;
    // The first stay has counted the city's sights.
    if (isReturn(town)) return worth - OTHER_LENGTH_OF_RETURN * Math.abs(days - (isLast ? RETURN_DAYS : 1));
    for (const place of town.mustSees) {
      const open = dates.filter((date) => !isShutOn(place, town, date));
      // The day of arriving is only half of one.
      worth -= open.length === 0 ? 5000 : open.length === 1 && open[0] === dates[0] && from ? 300 : 0;
    }
    for (const place of favourites.get(town) ?? []) {
      if (dates.slice(from ? 1 : 0).every((date) => isShutOn(place, town, date))) worth -= SHUT_FAVOURITE;
    }
    const wholeDays = days - Number(Boolean(from ?? arrival)) - Number(isLast);
    const wanted = wholeDaysFor([...town.mustSees, ...(favourites.get(town) ?? [])]);
    worth -= NO_WHOLE_DAY * Math.max(0, wanted - Math.max(0, wholeDays));
    const before = firstDay === 0 && arrival ? daysUntil(arrival, 2) : daysOnTheWay(from, town.city);
    const after = departure ? request.days - daysUntil(departure, -3) : home ? 0.4 : 0;
    const usable = days - before - (isLast ? after : 0) - (town === towns.find(isBySea) ? (request.freeDays ?? 0) : 0);
    return worth + worthOfDays(town, offers.get(town) ?? [], usable, minutesADay);
  }

  /** What it costs to go from one city to the next on a day. */
  function hop(from: City | undefined, to: City | undefined, day: number): number {
    const pinned = journeyPin(request.pins, from?.name, to?.name)?.departure;
    const clashing = journeys.some(
      (each) => each !== pinned && (each.fromCity === from?.name || each.toCity === to?.name),
    );
    if (clashing && !keepsOrder) return IMPOSSIBLE;
    const isBetweenTowns = from !== home && to !== home;
    if (pinned && isBetweenTowns && daysBetween(request.startDate, pinned.start.slice(0, 10)) !== day)
      return IMPOSSIBLE;
    const km = from && to ? distanceKm(from, to) : 0;
    // Once it is a flight, a little further hardly matters.
    return -0.1 * km - 0.5 * Math.min(km, 700);
  }

  const best = bestOrder({
    stops: towns.length,
    days: request.days,
    mayComeNext: (index, left) =>
      (!keepsOrder || index === left[0]) &&
      // The traveller's own arrival is in the first city that they named, and their departure from the last.
      !(beginsAsNamed && left.length === towns.length && index > 0) &&
      !(endsAsNamed && left.length > 1 && index === towns.length - 1),
    // Of a route and its reverse, the one nearer to the traveller's own order wins.
    wayWorth: (last, index, day) =>
      hop(towns[last]?.city ?? home, towns[index]?.city ?? home, day) +
      (towns[index] && index === last + 1 ? OWN_ORDER : 0),
    stayWorth(last, index, firstDay, days) {
      const town = towns[index];
      if (!town || (!isReturn(town) && (request.cityDays?.[town.city.name] ?? days) !== days)) return IMPOSSIBLE;
      return worthOf({ town, firstDay, days }, towns[last]?.city ?? home);
    },
  });
  const { worth } = best;
  const shares = best.stays.flatMap(({ index, ...stay }) => (towns[index] ? { town: towns[index], ...stay } : []));
  if (worth === IMPOSSIBLE) return undefined;

  /** A stop that is held to a day goes to the stay that has that day. */
  function withOwnPins(share: Share): Share {
    const stays = shares.filter(({ town }) => town.city.name === share.town.city.name);
    const stayFor = (day = 0) => stays.findLast(({ firstDay }) => firstDay <= day) ?? stays[0];
    const pins = pinsOfCity(share.town).filter(({ pin }) => stayFor(pinnedDay(pin, request)) === share);
    return stays.length > 1 ? { ...share, town: { ...share.town, pins } } : share;
  }
  return shares.map(withOwnPins);
}
