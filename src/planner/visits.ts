import type { City } from "../trip/city.ts";
import { money } from "../trip/money.ts";
import { isClimb, type Place } from "../trip/place.ts";
import { Interest, leansTo } from "../trip/request.ts";
import { isAtItsBest, isWorthSeeingOn } from "../trip/seasons.ts";
import type { Window } from "../trip/time.ts";
import { isDayOut, isEmblematic, isIcon, LOOKALIKES, pastimeOf, rankOf, usualMinutes } from "./appeal.ts";
import type { Candidate } from "./candidate.ts";
import { DAY, HOUR, upToFive } from "./clock.ts";
import { type Context, pointsPerCoin } from "./context.ts";
import type { Frame } from "./frames.ts";
import { mealMinutes, typicalMeal } from "./meals.ts";
import { dayTripOf } from "./moves.ts";
import {
  bestStarts,
  goodHours,
  hoursOf,
  isOutdoor,
  knownHours,
  type Meal,
  mealWindow,
  OVER_LUNCH,
  outside,
  reachableHours,
  roomOn,
  startsIn,
  within,
} from "./opening.ts";
import { ALL_DAY_MINUTES } from "./search/holiday.ts";
import { isAFavourite } from "./tastes.ts";
import type { Town } from "./town.ts";
import { hasFixedLength, invitesLingering, minutesFor } from "./visit-length.ts";
import { LATE_WAYS, WAYS, type Way } from "./ways.ts";
import { hasAny, matches } from "./wishes.ts";

/** What a sight that has a best hour is worth at any other. */
const OFF_HOUR = { early: 0.4, dark: 0.3, afternoon: 0.6, sunset: 0.75, morning: 0.85, "with-meal": 0.3 };

/** What a sight with best hours of its own is worth in them, outside them, and on a stay that has none of them. */
const BY_BEST_HOURS = { within: 1.15, outside: 0.5, never: 0.85 };

/** A famous view is worth seeing at noon too, and a lesser one hardly. */
const MINOR_OFF_SUNSET = 0.6;
const TREATS = ["cafe", "dessert", "afternoon-tea"];
/** Cake and coffee are had well away from the day's meals. */
const betweenMeals = ({ startAt }: Frame): Window[] => [
  [startAt + 1.25 * HOUR, 11.25 * HOUR],
  [15.25 * HOUR, 17.5 * HOUR],
  [20 * HOUR, DAY],
];

/** What each one takes from the worth of the next, where they show the same view. */
const ONCE_IS_ENOUGH: Record<string, number> = { tower: 130, cruise: 70 };
const SUBJECTS = ["museums", "religious", "shopping", "viewpoint", ...Interest.options];
/** Once a day is given to a trip, its sights must not lose to the town's for being far. */
const ON_A_DAY_TRIP = { chief: 400, other: 40 };
const ANY_HOUR: Window = [0, 22 * HOUR];
const BEFORE_MIDNIGHT: Window = [0, DAY - 5];
/** From this rank, a street or a square is not left to be seen only in the dark. */
const SEEN_BY_DAY_RANK = 0.8;
const LONG_VISIT_MINUTES = 2.5 * HOUR;
/** A visit this long may have lunch in it, and on a day trip it must. */
const HALF_DAY_MINUTES = 4 * HOUR;
const BY_THE_WATER = ["beach", "swimming", "water-park", "snorkelling", "cruise", "rainforest"];
const MONDAY = 1;
const SEATING_MINUTES = 15;

/** Christmas and New Year's Day, where they are holidays. Hours from memory seldom list every closing. */
const MOST_DOORS_SHUT = /-(12-25|01-01)$/;
const OPEN_ON_FEASTS = ["religious", "park", "theme-park"];

const onTheMark = ([first, last]: Window): Window => [upToFive(first), last];

/** A show begins when its hours do, or on a half hour after. */
const atCurtainTimes = (windows: Window[]): Window[] =>
  windows.flatMap(([first, last]) => {
    const halves = Array.from(
      { length: Math.floor(last / 30) - Math.floor(first / 30) },
      (_, at) => 30 * (Math.floor(first / 30) + at + 1),
    );
    return [first, ...halves].map((time): Window => [time, time]);
  });

/** When a visit must begin for a meal to fall inside it. */
function startsOver(meal: Meal, minutes: number, { city }: Town): Window {
  if (meal === "lunch" && minutes >= ALL_DAY_MINUTES) return OVER_LUNCH;
  const [opens, closes] = mealWindow(city, meal);
  return [upToFive(opens + mealMinutes("lunch") - minutes), closes - HOUR / 2];
}

/** Tickets are what a trip is for, so they are the last thing to be economised on. */
function ticketPoints(place: Place, context: Context, town: Town): number {
  const { purse, party, strain } = context;
  const meal = town.mealPrice * party.people;
  const perCoin =
    Math.min(pointsPerCoin({ ...context, strain: {} }, town, "sights"), 35 / meal) * (strain?.sights ?? 1);
  return 0.6 * perCoin * (purse.count(purse.ticket(place)) ?? 0.3 * meal);
}

function subjectOf(place: Place, interests: readonly string[] = []): Candidate["subject"] {
  const { tags } = place;
  const pastime = pastimeOf(place);
  if (pastime) return { name: pastime, inDay: 150, inStay: 150 };
  if (tags.includes("strenuous")) return { name: "strenuous", inDay: 400, inStay: 0 };
  const lookalike = LOOKALIKES.find((tag) => tags.includes(tag));
  if (lookalike)
    return {
      name: lookalike,
      inDay: 90,
      inStay: interests.includes(lookalike) ? 0 : (ONCE_IS_ENOUGH[lookalike] ?? 35),
    };
  const name = SUBJECTS.find((tag) => tags.includes(tag));
  // Even those who love museums tire of a third in one day.
  if (name === "museums") return { name, inDay: interests.includes(name) ? 35 : 25, inStay: 0 };
  return name === undefined || interests.includes(name) ? undefined : { name, inDay: 7, inStay: 0 };
}

/** The share of a sight's worth that a day's weather and calendar leave. */
function fitness(place: Place, town: Town, frame: Frame): number {
  const isGuess = place.standing === "estimated" && place.hours !== "24/7";
  if (isGuess && frame.isHoliday && MOST_DOORS_SHUT.test(frame.date) && !hasAny(place, OPEN_ON_FEASTS))
    return place.tags.includes("museums") ? 0.1 : 0.5;
  if (!isWorthSeeingOn(place, frame.date)) return 0.1;
  if (isOutdoor(place, town)) {
    // Ice lanterns are what the cold is for.
    const hours = isAtItsBest(place, town.city, frame.date) ? 0 : Math.min(3, usualMinutes(place) / HOUR);
    return (
      (frame.isWet ? 0.35 : 1) * (frame.isCold && place.tags.includes("beach") ? 0.4 : 1) * (1 - frame.exposure * hours)
    );
  }
  if (knownHours(place, frame)) return frame.isHoliday ? (isGuess ? 0.85 : 0.95) : 1;
  // With no hours to go by, holidays and Mondays are when doors are most often shut.
  return frame.isHoliday || (place.tags.includes("museums") && new Date(frame.date).getUTCDay() === MONDAY) ? 0.4 : 1;
}

function circuitOf({ id }: Place, { circuits = [] }: City): Candidate["circuit"] {
  const index = circuits.findIndex((ids) => ids.includes(id));
  return index < 0 ? undefined : { index, step: circuits[index]?.indexOf(id) ?? 0 };
}

function allowedHours(place: Place, town: Town, frame: Frame): Window[] {
  const open = within(within(hoursOf(place, town, frame), reachableHours(place, town, frame)), [0, frame.sightsEndBy]);
  return frame.indoors && isOutdoor(place, town) ? outside(open, frame.indoors) : open;
}

/** On the day of a trip, the town is only for an evening out, or for the half of the day that the trip leaves. */
function besideTrip(place: Place, town: Town, frame: Frame): Window | undefined {
  const trip = town.city.dayTrips?.find(({ id }) => id === frame.dayTrip);
  if (!trip || dayTripOf(place, town.city)) return [0, 2 * DAY];
  const isMourning = town.sights.some(({ dayTrip, tags }) => dayTrip === trip.id && tags.includes("harrowing"));
  if (isMourning && hasAny(place, ["nightlife", "shows"])) return undefined;
  if (frame.halfInTown) return frame.halfInTown === "morning" ? [0, 14 * HOUR] : [14 * HOUR, DAY];
  return trip.minutes < 2 * HOUR && hasAny(place, ["night", "dark", "evening"]) ? [17.5 * HOUR, DAY] : undefined;
}

function pleasantHours(place: Place, town: Town, frame: Frame, minutes: number, bravesHeat = 0): Window[] {
  const hours = besideTrip(place, town, frame);
  const good = hours ? within([goodHours(place, town, frame)], hours) : [];
  if (!isOutdoor(place, town) && place.tags.includes("food") && hasAny(place, TREATS))
    return place.tags.includes("breakfast") ? good : betweenMeals(frame).flatMap((between) => within(good, between));
  if (!isOutdoor(place, town) || isDayOut(place)) return good;
  if (frame.heat && !(frame.isHeatBearable && (place.dayTrip || hasAny(place, BY_THE_WATER)))) {
    const [from, until] = [frame.heat[0] + bravesHeat, frame.heat[1] - bravesHeat];
    return from < until ? outside(good, [from, until]) : good;
  }
  // Lights are worth a short look on a cold night, but not a long one.
  return frame.isWintry && minutes > HOUR && !hasAny(place, ["evening", "dark"])
    ? within(good, [0, Math.max(frame.light[1], 19 * HOUR)])
    : good;
}

/** `lift` is added to its appeal. */
export function visitsTo(place: Place, context: Context, town: Town, frames: Frame[], lift: number): Candidate[] {
  const { purse, request, party } = context;
  const has = (tag: string) => place.tags.includes(tag);
  const trip = dayTripOf(place, town.city);
  const role = trip && (town.sights.find(({ dayTrip }) => dayTrip === trip.id) === place ? "chief" : "other");
  // When money is short, the fare to the one great sight is the last to be saved.
  const thriftLift = isEmblematic(place) ? 60 * (Math.min(context.thrift, 10) - 1) : 0;
  const appeal =
    (town.appeal.get(place) ?? 0) + thriftLift + (pastimeOf(place) ? 0 : lift) + (role ? ON_A_DAY_TRIP[role] : 0);
  const price = ticketPoints(place, context, town);
  const subject = subjectOf(place, request.interests);
  const usual = minutesFor(place, context);
  const isWished = town.includes.some((wish) => matches(wish, place));
  const isFavourite = isAFavourite(place, context.brief);
  // Late risers still want the shrine that is quietest at dawn.
  const sleepsIn = has("early") && frames.every(({ startAt }) => startAt >= 10 * HOUR);
  // Nor is a street of lights missed for a child's bedtime.
  const bedsEarly = has("dark") && isIcon(place) && party.hasSmallChildren;
  const offHour =
    sleepsIn || bedsEarly
      ? OFF_HOUR.morning
      : Math.min(1, ...Object.entries(OFF_HOUR).map(([tag, share]) => (has(tag) ? share : 1))) *
        (has("sunset") && rankOf(place) < SEEN_BY_DAY_RANK ? MINOR_OFF_SUNSET : 1);
  const isLit = has("night") && !hasAny(place, ["evening", "dark"]);
  const isForDaylight =
    isLit &&
    isOutdoor(place, town) &&
    rankOf(place) >= SEEN_BY_DAY_RANK &&
    !hasAny(place, ["nightlife", "food", "sunset"]);

  const isOnlyAfterDusk =
    has("night-market") && town.includes.some((wish) => "tag" in wish && wish.tag === "night-market");
  const circuit = circuitOf(place, town.city);
  const isShow = has("shows") && has("evening") && !isOutdoor(place, town);

  function visit({
    length,
    worth,
    begins = ANY_HOUR,
    meal: chosenMeal,
    inAnyWeather,
    bravesHeat,
    byLamplight,
    regret = 0,
    atBest,
  }: Way): Candidate {
    const share = begins === ANY_HOUR ? worth * offHour : worth;
    const hours: Way["begins"] = begins === ANY_HOUR && (isWished || isFavourite) ? BEFORE_MIDNIGHT : begins;
    const minutes = upToFive(Math.max(usual * length, usualMinutes(place) / 2));
    const spansAMeal = minutes >= (trip ? HALF_DAY_MINUTES : ALL_DAY_MINUTES) && !has("evening");
    const meal = chosenMeal ?? (spansAMeal ? (has("sunset") ? "dinner" : "lunch") : undefined);
    const isByNight = byLamplight || begins === WAYS.dark.begins || has("evening");
    const mealCost = has("with-meal") ? money(0, town.city.currency) : typicalMeal(context, town);
    return {
      type: "visit",
      site: place,
      minutes,
      restMinutes: 0,
      cost: purse.ticket(place),
      ...(meal && { meal, mealCost }),
      subject,
      ...(isShow && { leadMinutes: SEATING_MINUTES }),
      // A place by night is an outing of its own.
      circuit: byLamplight ? undefined : circuit,
      starts(frame) {
        if (isDayOut(place) && frame.isBroken && !isWished) return [];
        const open = within(allowedHours(place, town, frame), [
          isOnlyAfterDusk && !inAnyWeather ? 17.5 * HOUR : 0,
          2 * DAY,
        ]);
        const good = inAnyWeather
          ? open
          : pleasantHours(place, town, frame, minutes, bravesHeat)
              .flatMap((hours) => within(open, hours))
              .flatMap((hours) => within([hours], isForDaylight && !byLamplight ? frame.light : hours));
        const possible = within(
          startsIn(good, minutes),
          onTheMark(typeof hours === "function" ? hours(frame, minutes) : hours),
        );
        const starts = atBest
          ? (bestStarts(place, frame) ?? []).flatMap((best) => within(possible, onTheMark(best)))
          : possible;
        const possibleNow = meal ? within(starts, startsOver(meal, minutes, town)) : starts;
        return isShow ? atCurtainTimes(possibleNow) : possibleNow;
      },
      worth(frame) {
        // The best things come early in a stay, while there is time to make up for a rainy day.
        const patience = 1 - (has("weather-bound") ? 0.06 : 0.012) * Math.min(8, frame.day - (frames[0]?.day ?? 0));
        const isTaxing =
          (frame.dayTrip && !trip && !frame.halfInTown) ||
          (frame.isJetLagged && place.tags.includes("museums") && minutes >= LONG_VISIT_MINUTES) ||
          (frame.isJetLagged && request.minds?.includes("altitude") && (isClimb(place) || has("hiking")));
        // The last day ends with bags and a journey home.
        const isOnLastDay = (isByNight || isDayOut(place)) && request.days > 2 && frame.day === request.days - 1;
        const isTooMuch = party.gentle && frame.dayTrip && !trip && !frame.halfInTown;
        const energy = isTooMuch ? 0.05 : isTaxing || isOnLastDay ? 0.4 : 1;
        const queues = roomOn(place, frame);
        // Half a day in town must not leave the day without its trip.
        const owed = role === "chief" && frame.halfInTown ? 2 * ON_A_DAY_TRIP.chief : 0;
        return owed + appeal * share * patience * energy * queues * fitness(place, town, frame) - price - regret;
      },
    };
  }

  const inFull = visit(WAYS.usual);
  const fits = (way: Candidate) => frames.some((frame) => way.starts(frame).length > 0);
  const neverFits = !fits(inFull);
  // A day's ticket, or an evening out that was asked for, is cut short only where nothing else will do.
  const isWhole = isDayOut(place) || (isWished && has("evening") && !hasAny(place, ["sunset", "dark"]));
  const isForGrazing = has("night-market") && has("food") && party.diets.length === 0;
  const fed = has("with-meal") ? [WAYS.overLunch, WAYS.overDinner] : isForGrazing ? [WAYS.grazing] : [];
  // A sunset point or a Sunday fair is nothing at another time, and is seen then only by those who ask.
  const isOnlyThen = has("only-then") && !isWished && !(role === "chief" || isFavourite);
  const atTheirHours = (ways: Way[]): Candidate[] => {
    if (!place.best) return ways.filter(({ begins }) => begins || !isOnlyThen || offHour === 1).map(visit);
    const timed = ways.map((way) => visit({ ...way, worth: BY_BEST_HOURS.within * way.worth, atBest: true }));
    const share = timed.some(fits) ? BY_BEST_HOURS.outside : BY_BEST_HOURS.never;
    const keepsItsTime = isOnlyThen || (isShow && timed.some(fits) && !context.isPressed);
    return [...timed, ...(keepsItsTime ? [] : ways.map((way) => visit({ ...way, worth: share * way.worth })))];
  };
  const longer = isDayOut(place) && !party.gentle ? [WAYS.untilTheLights] : [];
  if (isWhole && !(isWished && (neverFits || context.isPressed))) return atTheirHours([WAYS.usual, ...fed, ...longer]);
  const goesOut = has("nightlife") && (request.interests ?? []).includes("nightlife");
  const isFixed = hasFixedLength(place);
  const isMobbed = leansTo(request, "fewer-crowds") && (isIcon(place) || has("crowded")) && !has("dark");
  const outlastsTheCool =
    (usual > LONG_VISIT_MINUTES || trip !== undefined || isIcon(place)) &&
    isOutdoor(place, town) &&
    frames.some(({ heat }) => heat);
  const isMerelyHot =
    isOutdoor(place, town) && frames.some(({ heat }) => heat) && frames.every((frame) => frame.isHeatBearable);
  const isReachedAtMidday =
    trip && frames.some(({ dayTrip, halfInTown }) => dayTrip === trip.id && halfInTown !== "morning");
  const others = [
    has("morning") && WAYS.early,
    usual >= HALF_DAY_MINUTES && !inFull.meal && offHour > 0.8 && WAYS.overLunch,
    has("sunrise") && WAYS.sunrise,
    has("early") && WAYS.dawn,
    has("early") && WAYS.firstThing,
    isMobbed && WAYS.beforeTheCrowds,
    has("afternoon") && WAYS.afternoon,
    has("sunset") && WAYS.sunset,
    has("dark") && WAYS.dark,
    role === "chief" && offHour > 0.8 && !circuit?.step && WAYS.beforeLunch,
    isForDaylight ? WAYS.onlyByNight : isLit && !hasAny(place, ["early", "only-then"]) && WAYS.lit,
    outlastsTheCool ? WAYS.intoTheHeat : isMerelyHot && WAYS.inTheShade,
    outlastsTheCool && hasAny(place, ["early", "morning"]) && WAYS.earlyIntoTheHeat,
    outlastsTheCool && (isReachedAtMidday || !fits(visit(WAYS.intoTheHeat))) && WAYS.throughTheHeat,
    goesOut && WAYS.nightOut,
    goesOut && !has("shows") && WAYS.lateNight,
    invitesLingering(place) && WAYS.lingering,
    (isWished || neverFits || (usual >= 2 * HOUR && !isFixed && request.pace !== "relaxed")) &&
      (isFixed && !neverFits ? WAYS.squeezed : WAYS.brisk),
    usual >= 8 * HOUR && WAYS.partDay,
    isWished && WAYS.lastResort,
  ];
  // A ticket with a meal in it is for that meal, at its best hour too.
  const withItsMeal = (way: Way): Way =>
    has("with-meal") && way.begins ? { ...way, meal: LATE_WAYS.includes(way) ? "dinner" : "lunch" } : way;
  return atTheirHours([WAYS.usual, ...fed, ...others.filter((way) => way !== false).map(withItsMeal)]);
}
