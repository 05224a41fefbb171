import { distanceKm } from "../trip/geo.ts";
import { money } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { leansTo, type Request } from "../trip/request.ts";
import { isAtItsBest } from "../trip/seasons.ts";
import { isDayOut, isEmblematic, isIcon, rankOf, usualMinutes } from "./appeal.ts";
import { clamp, DAY, HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { daytimeOf, eased, type Frame, type Sojourn } from "./frames.ts";
import { mostDayTrips } from "./free-time.ts";
import { dayTripOf } from "./moves.ts";
import { bestStarts, hoursOf, isOutdoor, outside, roomOn, startsIn, within } from "./opening.ts";
import { SAME_TOWN_KM } from "./other-bases.ts";
import { hasOwnHours } from "./party.ts";
import { pinnedDay } from "./route.ts";
import { favouritesIn, isTripForATaste } from "./tastes.ts";
import type { Town } from "./town.ts";
import { hasAny, matches } from "./wishes.ts";

const FULL_DAY_MINUTES = 7.5 * HOUR;
const HALF_DAY_MINUTES = 6 * HOUR;
const ROAD_DETOUR = 1.3;
const SIGHTS_A_DAY = 5;

/** Sights of this rank are what a town is visited for. One with less than a day of them is a base for trips. */
const NOTABLE_RANK = 0.7;
/** For those who shun the famous sights, these rank below it. */
const LESSER_KNOWN_RANK = 0.45;
/** What a minor sight is worth. It fills an hour, and nobody would miss it. */
const FILLER_POINTS = 45;

/** What each meal's worth of fare takes from a trip, for a party on a budget. */
const FARE_POINTS_A_MEAL = 40;

const NEAR_MINUTES = 50;
const FAR_MINUTES = 2 * HOUR;
const THERE_BY = 9.5 * HOUR;
/** What it costs to make two trips on days running. */
const BACK_TO_BACK = { near: 10, far: 150 };
const LATE_HOURS = ["afternoon", "sunset", "dark", "evening"];

/** A far trip sets out early and is back late, unless the day has a journey or hours of its own. */
function lengthened(request: Request, frame: Frame, minutes: number, stay: number): Frame {
  if (minutes < FAR_MINUTES || frame.isBroken || hasOwnHours(request, frame.day)) return frame;
  const startAt = clamp(5 * Math.floor((10.5 * HOUR - minutes) / 5), Math.max(6 * HOUR, frame.earliest), frame.startAt);
  const backBy = clamp(startAt + 2 * minutes + stay + 2.5 * HOUR, frame.backBy, Math.min(frame.latest, 23 * HOUR));
  return { ...frame, startAt: Math.min(startAt, frame.startAt), backBy: Math.max(backBy, frame.backBy) };
}

/** A nearer trip sets out in time to see its sights before lunch and the coaches. */
function ahead({ request, party }: Context, frame: Frame, minutes: number): Frame {
  if (minutes >= FAR_MINUTES || frame.isBroken || hasOwnHours(request, frame.day)) return frame;
  const soonest = party.gentle || party.hasYoungChildren || request.pace === "relaxed" ? 8.25 * HOUR : 7.75 * HOUR;
  const startAt = Math.max(5 * Math.floor((THERE_BY - minutes) / 5), soonest, frame.earliest);
  return { ...frame, startAt: Math.min(startAt, frame.startAt) };
}

/** A trip for the sunset or the evening keeps even children up, until they are back from it. */
function backLate(request: Request, frame: Frame, minutes: number, sight: Place): Frame {
  if (frame.isBroken || hasOwnHours(request, frame.day)) return frame;
  const ends = frame.light[1] + (hasAny(sight, ["dark", "evening"]) ? usualMinutes(sight) : 0);
  const backBy = clamp(ends + minutes + HOUR / 2, frame.backBy + 1.5 * HOUR, DAY + HOUR / 2);
  return { ...frame, backBy: Math.min(frame.latest, backBy), sightsEndBy: Math.max(frame.sightsEndBy, ends) };
}

/** Gives whole days to the day trips that are wished for, and to those that beat one more day in town.
 * `taken` are sights on trips from other towns, which are not made a second time. */
export function withDayTrips(context: Context, sojourn: Sojourn, frames: Frame[], taken: Place[]): Frame[] {
  const { town, move, arrival, departure } = sojourn;
  const passed = [arrival, departure].flatMap(
    (passage) => (passage?.item.type === "journey" && passage.item.via) || [],
  );
  const { request, brief, party, habit, thrift, isPressed } = context;
  const { city } = town;
  const demand = (place: Place) => town.demand.get(place) ?? 0;
  const missed = (place: Place) => clamp(1.5 * (demand(place) - FILLER_POINTS), 0, demand(place));
  const inTown = town.sights.filter((place) => !dayTripOf(place, city));
  // People stay in a small town for what lies around it.
  const minutesAt = (places: Place[]) => places.reduce((sum, place) => sum + usualMinutes(place), 0);
  const isBase =
    minutesAt(inTown) < 12 * HOUR || minutesAt(inTown.filter((place) => rankOf(place) >= NOTABLE_RANK)) < 8 * HOUR;
  const townPlaces = [...inTown, ...town.foods.filter((place) => !dayTripOf(place, city))];
  const onlyAway = town.includes.filter((wish) => !townPlaces.some((place) => matches(wish, place)));
  // A trip must leave each must-see in town a day on which it is open, and so too what the town is famous or wanted for.
  const chosen = new Map<Frame, Frame>();
  const chances = [...town.mustSees, ...inTown.filter(isEmblematic), ...favouritesIn(town, brief)]
    .filter((place) => !place.dayTrip)
    .map((place) =>
      frames.filter(
        (frame) =>
          startsIn(within(hoursOf(place, town, frame), [frame.startAt, frame.backBy]), 0.75 * usualMinutes(place))
            .length > 0,
      ),
    );
  const isLastChance = (frame: Frame) =>
    chances.some((open) => open.includes(frame) && open.every((each) => each === frame || chosen.has(each)));
  const feasts = favouritesIn(town, brief).filter((place) => !place.dayTrip && place.tags.includes("seasonal"));
  const feastDays = feasts.map((place) => frames.filter(({ date }) => isAtItsBest(place, city, date)));
  const isFeast = (frame: Frame) => feastDays.some((days) => days.length === 1 && days[0] === frame);
  const trips = (city.dayTrips ?? []).map(({ id, name, minutes, fare = 0 }) => {
    const sights = town.sights.filter((place) => place.dayTrip === id);
    const pins = town.pins.filter(({ place }) => place.dayTrip === id);
    const wished = [...sights, ...town.foods].filter(
      (place) => place.dayTrip === id && onlyAway.some((wish) => matches(wish, place)),
    );
    const forTaste = sights.filter(
      (place) => habit.local?.newcomers.has(place.id) && !inTown.some((each) => habit.local?.newcomers.has(each.id)),
    );
    const needed = [...wished, ...forTaste.slice(0, 1), ...pins.map(({ place }) => place)];
    const [first] = sights;
    const isForATaste = isTripForATaste(id, town, brief);
    const isForFirstTimers = first !== undefined && leansTo(request, "no-icons") && rankOf(first) < LESSER_KNOWN_RANK;
    const isEmblem = first !== undefined && (isForATaste || (isEmblematic(first) && town.sights.indexOf(first) < 4));
    // Four hours on the road are too much for the old and the very young, unless it is why they came and they can rest after.
    const isTooFar =
      minutes >= FAR_MINUTES &&
      (request.elderly || party.hasSmallChildren) &&
      !isForATaste &&
      !(isEmblem && frames.length >= 4);
    // Nor are they worth it for a lesser place, until a great city has had its week.
    const isASlog =
      minutes >= FAR_MINUTES &&
      !isBase &&
      !isForATaste &&
      frames.length < 7 &&
      !request.dayTrips &&
      first &&
      rankOf(first) < NOTABLE_RANK;
    const [chiefBefore] = habit.stops
      .flat()
      .flatMap(({ type, place }) => (type === "visit" && place.dayTrip === id ? [place] : []))
      .sort((a, b) => rankOf(b) - rankOf(a));
    const hasLostItsChief = chiefBefore !== undefined && !sights.some((place) => place.id === chiefBefore.id);
    const remains = habit.stops
      .flat()
      .some(({ type, place }) => type === "visit" && sights.some((each) => each.id === place.id));
    const leavesLate = first !== undefined && hasAny(first, minutes < FAR_MINUTES ? LATE_HOURS : ["evening"]);
    const isHalfDay =
      first &&
      (sights.length === 1 || minutes < NEAR_MINUTES) &&
      2 * minutes + minutesAt(sights.slice(0, 3)) <= HALF_DAY_MINUTES;
    const halfInTown: Frame["halfInTown"] = leavesLate ? "morning" : isHalfDay ? "afternoon" : undefined;
    const longer = (frame: Frame) =>
      leavesLate
        ? backLate(request, frame, minutes, first)
        : lengthened(request, ahead(context, frame, minutes), minutes, first ? usualMinutes(first) : 0);
    const meals = (context.purse.count(money(2 * fare, city.currency)) ?? 0) / town.mealPrice;
    const dearness = party.level === "budget" ? FARE_POINTS_A_MEAL * meals : 0;
    const worthOn = (usual: Frame): number => {
      const frame = longer(usual);
      const isOpen = (place: Place) => {
        const hours = within(hoursOf(place, town, frame), [
          frame.startAt + minutes,
          Math.min(frame.sightsEndBy, frame.backBy - minutes),
        ]);
        const allowed = frame.indoors && isOutdoor(place, town) ? outside(hours, frame.indoors) : hours;
        return frame.busy.length === 0 && startsIn(allowed, usualMinutes(place) / 2).length > 0;
      };
      const seen = sights.slice(0, 3).filter(isOpen);
      const pinned = pins.filter(({ pin }) => pinnedDay(pin, request) === frame.day).length;
      const heldInTown = town.pins.some(
        ({ pin, place }) =>
          place.dayTrip !== id &&
          pinnedDay(pin, request) === frame.day &&
          (pin.time ?? "") < "18:00" &&
          pin.part !== "evening" &&
          pin.part !== "dinner",
      );
      const isEdge = usual === frames[0] || usual === frames.at(-1);
      const isShort = isEmblem
        ? frame === usual && daytimeOf(frame) < 2 * minutes + usualMinutes(first) + HOUR / 2
        : daytimeOf(frame) < FULL_DAY_MINUTES || (isEdge && (frame.isBroken || !isBase));
      const lacksItsPoint = (needed.length > 0 ? needed : sights.slice(0, 1)).some((place) => !isOpen(place));
      const worth = seen.reduce(
        (sum, place) => sum + missed(place) * (frame.isWet && isOutdoor(place, town) ? 0.4 : 1),
        0,
      );
      const wasOnLooseDay = habit.dayTrips.some((each, day) => each === id && habit.isLoose[day]);
      const isItsDay = habit.dayTrips[frame.day] === id;
      const mayMoveHere = wasOnLooseDay && habit.isLoose[frame.day];
      const displaced = (habit.stops[frame.day] ?? []).reduce(
        (sum, { type, place }) =>
          sum + (type === "visit" ? (isIcon(place) || place.bookDaysAhead !== undefined ? 120 : 25) : 0),
        0,
      );
      const kept = isItsDay ? (habit.local ? 4000 : 600) : mayMoveHere ? 550 : -displaced;
      // Other things being equal, the town itself comes first.
      const bestDay = first?.tags.includes("weather-bound") ? 1 : Math.max(2, 0.45 * frames.length);
      const later = -Math.abs(frames.indexOf(usual) - bestDay);
      const drawbacks =
        (isShort ? 700 + 2 * (9 * HOUR - daytimeOf(frame)) : isEdge ? 100 : 0) +
        (frame.isJetLagged ? 600 : 0) +
        (request.days > 2 && frame.day === request.days - 1 && (minutes >= FAR_MINUTES || (first && isDayOut(first)))
          ? 600
          : 0) +
        (first && isDayOut(first) && frame.isBroken ? 2000 : 0) +
        (heldInTown || isLastChance(usual) || frame.sightLimit === 0 ? 5000 : 0) +
        (frame.indoors ? 300 : 0) +
        (first ? (1 - roomOn(first, frame)) * demand(first) : 0) +
        (first && bestStarts(first, frame)?.length === 0 ? 120 : 0) +
        (isFeast(usual) ? 400 : 0) +
        (lacksItsPoint ? 5000 : 0);
      // A trip is not left out for being far where it is what the city is known for.
      const fame = first && isIcon(first) ? 200 : 0;
      return worth + fame + 1e5 * pinned + kept + later - drawbacks - 0.6 * minutes - (isEmblem ? 0 : dearness);
    };
    const base = frames[0]?.to;
    const isNew =
      !passed.some(({ en }) => en === name) &&
      !sights.some((place) => taken.some((other) => distanceKm(place, other) < SAME_TOWN_KM / 2));
    const isReachable = first !== undefined && base !== undefined && isNew && move(base, first) !== undefined;
    return {
      id,
      worthOn,
      dayOf: (frame: Frame) => ({
        ...eased(longer(frame)),
        ...(minutes < FAR_MINUTES && { mostSights: Math.max(3, frame.mostSights - 1) }),
      }),
      halfInTown,
      isNeeded: needed.length > 0,
      isReachable: isReachable && !isTooFar && !isASlog && (isForATaste || !isForFirstTimers),
      isForATaste,
      isEmblem,
      hasLostItsChief,
      remains,
      best: Math.max(...frames.map(worthOn)),
    };
  });

  let townDays = frames.reduce((sum, frame) => sum + daytimeOf(frame) / (9 * HOUR), 0);
  townDays -= ((request.freeDays ?? 0) * frames.length) / request.days;
  // Each town of a tour has its share of the trips that were asked for.
  const asked = Math.min(frames.length - 1, Math.round(((request.dayTrips ?? 0) * frames.length) / request.days));
  const precedence = ({ isNeeded, remains }: (typeof trips)[number]) =>
    Number(isNeeded) + (habit.local && remains ? 2 : 0);
  const isFar = (trip?: string) => city.dayTrips?.some(({ id, minutes }) => id === trip && minutes >= 1.5 * HOUR);
  for (const trip of trips.sort((a, b) => precedence(b) - precedence(a) || b.best - a.best)) {
    const worthOn = (each: Frame) =>
      [...chosen.values()]
        .filter(({ day }) => Math.abs(day - each.day) === 1)
        .reduce(
          (worth, { dayTrip }) => worth - (isFar(trip.id) && isFar(dayTrip) ? BACK_TO_BACK.far : BACK_TO_BACK.near),
          trip.worthOn(each),
        );
    const [frame] = frames.filter((each) => !chosen.has(each)).sort((a, b) => worthOn(b) - worthOn(a));
    if (!frame) break;
    const room = Math.min(SIGHTS_A_DAY, frame.mostSights);
    const lastDayInTown = inTown.slice(Math.round((townDays - 1) * room), Math.round(townDays * room));
    const forgone = lastDayInTown.reduce((sum, place) => sum + missed(place), 0);
    // A change of scene is worth something in itself, the more so the longer the stay.
    const beatsTown = townDays > (isBase ? 1.4 : 2.2) && trip.worthOn(frame) + 90 * (townDays - 2.5) > forgone;
    const isUnmissable = trip.isEmblem && townDays > 1.15 && trip.worthOn(frame) > 300;
    const isWorthIt =
      (chosen.size < (asked || mostDayTrips(context, town, frames.length)) || trip.isForATaste) &&
      trip.isReachable &&
      !trip.hasLostItsChief &&
      thrift < 20 &&
      !isPressed &&
      (beatsTown || isUnmissable || (chosen.size < asked && trip.worthOn(frame) > -1000));
    // A local change neither starts nor ends a day trip unasked, except on a day that is new or left empty.
    const isBlank = habit.local?.isOpen[frame.day] && !habit.stops[frame.day]?.some(({ type }) => type === "visit");
    const isTaken = habit.local
      ? (trip.remains && habit.dayTrips[frame.day] === trip.id && worthOn(frame) > 0) || (isBlank && isWorthIt)
      : isWorthIt;
    if (!trip.isNeeded && !isTaken) continue;
    chosen.set(frame, { ...trip.dayOf(frame), dayTrip: trip.id, halfInTown: trip.halfInTown });
    townDays--;
  }
  return frames.map((frame) => chosen.get(frame) ?? frame);
}

/** Those who would find a long bus ride hard, or need not save, go by car where the usual way is a bus. */
export function withPrivateCars({ party, thrift, habit }: Context, town: Town): Town {
  const { city } = town;
  const { fares, dayTrips } = city;
  const wantsCar = (party.gentle && party.level !== "budget") || party.level === "luxury";
  if (!wantsCar || !party.modes.includes("taxi") || !fares || !dayTrips) return town;
  const byCar = dayTrips.map((trip) => {
    const sight = town.facts.places.find(({ dayTrip }) => dayTrip === trip.id);
    const before = habit.local?.tripModes.get(trip.id);
    if (trip.mode !== "bus" || trip.tour || !sight || (before ? before === "transit" : thrift > 5)) return trip;
    const [km, cars] = [ROAD_DETOUR * distanceKm(city, sight), Math.ceil(party.people / 4)];
    const fare = Number((fares.taxiBase + fares.taxiPerKm * km).toPrecision(2));
    return {
      ...trip,
      mode: "car" as const,
      by: undefined,
      minutes: Math.min(trip.minutes, Math.round(25 + km)),
      fare: (fare * cars) / party.people,
    };
  });
  return { ...town, city: { ...city, dayTrips: byCar } };
}
