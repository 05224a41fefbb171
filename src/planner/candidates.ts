import { type Money, money, times } from "../trip/money.ts";
import type { Place } from "../trip/place.ts";
import { Interest } from "../trip/request.ts";
import { minutesOf, type Window } from "../trip/time.ts";
import { usualMinutes } from "./appeal.ts";
import { DAY, HOUR, upToFive } from "./clock.ts";
import { type Context, pointsPerCoin } from "./context.ts";
import type { Frame } from "./frames.ts";
import { dayTripOf } from "./moves.ts";
import {
  goodHours,
  hoursOf,
  isOutdoor,
  knownHours,
  MEALS,
  type Meal,
  mealWindow,
  startsIn,
  within,
} from "./opening.ts";
import { pinnedDay } from "./route.ts";
import { mealAppeal } from "./shortlist.ts";
import type { StopPin, Town } from "./town.ts";
import { matches } from "./wishes.ts";

/** One way to make a stop. A place may have several, of which the search takes one at most. */
export interface Candidate {
  type: "visit" | "meal";
  /** Where it is. A meal with no real place is had near another stop. */
  site: Place;
  isPlaceless?: boolean;
  /** The meal that it is, or that is eaten during it. */
  meal?: Meal;
  minutes: number;
  restMinutes: number;
  cost: Money | null;
  pin?: StopPin;
  /** Two stops with one subject are a little dull together. */
  subject?: string;
  /** When it may begin on a day, and what it is worth then. */
  starts(frame: Frame): Window[];
  worth(frame: Frame): number;
}

/** A visit this long leaves no time to go elsewhere for lunch. */
const ALL_DAY_MINUTES = 280;
const LUNCH_MINUTES = 50;
const DINNER_MINUTES = 70;
const PARTS = {
  morning: [0, 11.5 * HOUR],
  afternoon: [12.5 * HOUR, 17 * HOUR],
  evening: [17.5 * HOUR, 22.5 * HOUR],
} as const;

const mealMinutes = (place: Place | undefined, meal: Meal) =>
  upToFive(place?.minutes ?? (meal === "lunch" ? LUNCH_MINUTES : DINNER_MINUTES));

/** On a day trip the town has only the evening; on other days the trip's places have nothing. */
function hoursFor(place: Place, town: Town, frame: Frame): Window {
  const trip = dayTripOf(place, town.city)?.id;
  if (trip === frame.dayTrip) return [frame.startAt, frame.backBy];
  return trip ? [DAY, 0] : [Math.max(frame.startAt, 16 * HOUR), frame.backBy];
}

export function visitsTo(place: Place, context: Context, town: Town, frames: Frame[], lift: number): Candidate[] {
  const { purse, party, request } = context;
  const isWished = town.includes.some((wish) => matches(wish, place));
  const cost = purse.ticket(place);
  const price =
    Math.min(pointsPerCoin(context, town), 35 / (town.mealPrice * party.people)) *
    0.6 *
    (purse.count(cost) ?? 0.3 * town.mealPrice * party.people);
  const outdoor = isOutdoor(place, town);
  const isDayTripsPoint =
    place.dayTrip !== undefined && town.sights.find(({ dayTrip }) => dayTrip === place.dayTrip) === place;
  const appeal =
    (town.appeal.get(place) ?? 0) + lift + (dayTripOf(place, town.city) ? (isDayTripsPoint ? 400 : 40) : 0);
  const subject = ["museums", "religious", "shopping", "viewpoint", "theme-park", ...Interest.options].find((tag) =>
    place.tags.includes(tag),
  );

  const visit = (minutes: number, share: number, begins: Window = [0, 22 * HOUR], anyLight = false): Candidate => ({
    type: "visit",
    site: place,
    minutes,
    restMinutes: 0,
    cost,
    ...(minutes >= ALL_DAY_MINUTES && !place.tags.includes("evening") && { meal: "lunch" }),
    subject: request.interests?.some((interest) => interest === subject) ? undefined : subject,
    starts(frame) {
      const open = within(within(hoursOf(place, town, frame), hoursFor(place, town, frame)), [0, frame.sightsEndBy]);
      const starts = within(startsIn(anyLight ? open : within(open, goodHours(place, town, frame)), minutes), begins);
      return this.meal ? within(starts, [0, 12.5 * HOUR]) : starts;
    },
    worth(frame) {
      const weather = (frame.isWet && outdoor ? 0.35 : 1) * (frame.isCold && place.tags.includes("beach") ? 0.6 : 1);
      // The best things come early in a stay, while there is time to make up for a rainy day.
      const patience = 1 - 0.012 * Math.min(8, frame.day - (frames[0]?.day ?? 0));
      // With no hours to go by: holidays and Mondays are when doors are most often shut.
      const isRisky =
        !outdoor &&
        !knownHours(place, frame) &&
        (frame.isHoliday || (subject === "museums" && new Date(frame.date).getUTCDay() === 1));
      return appeal * share * weather * patience * (isRisky ? 0.4 : frame.isHoliday && !outdoor ? 0.95 : 1) - price;
    },
  });

  const usual = upToFive(usualMinutes(place));
  const visits = [visit(usual, 1)];
  if (place.tags.includes("morning")) visits.push(visit(usual, 1.2, [0, 10 * HOUR]));
  if (place.tags.includes("night") && !place.tags.includes("evening"))
    visits.push(visit(usual, 1.08, [18.5 * HOUR, 22 * HOUR]));
  const neverFits = frames.every((frame) => visits[0]?.starts(frame).length === 0);
  if (isWished || neverFits || (usual >= 120 && usual < ALL_DAY_MINUTES && request.pace !== "relaxed"))
    visits.push(visit(upToFive(usual * 0.75), 0.82));
  if (isWished) visits.push(visit(upToFive(usual * 0.55), 0.1, undefined, true));
  return visits;
}

export function mealsAt(place: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  const meals = MEALS.filter((meal) => meal === "lunch" || !place.tags.includes("lunch-only"));
  return meals.map((meal) => {
    const minutes = mealMinutes(place, meal);
    const appeal = mealAppeal(context, town, place, meal);
    return {
      ...{ type: "meal", site: place, meal, minutes, cost: context.purse.ticket(place) },
      restMinutes: restAfter(meal, frames),
      subject: place.tags.find((tag) => !["local", "lunch-only", ...context.party.diets].includes(tag)),
      starts: (frame) =>
        within(
          startsIn(within(hoursOf(place, town, frame), hoursFor(place, town, frame)), minutes),
          mealHoursOn(frame, town, meal),
        ),
      worth: (frame) => appeal - (knownHours(place, frame) ? 0 : 6),
    };
  });
}

const restAfter = (meal: Meal, frames: Frame[]): number =>
  meal === "lunch" ? Math.min(...frames.map((frame) => frame.restMinutes)) : 0;

/** Where locals dine after the children's bedtime, the family eats earlier. */
function mealHoursOn(frame: Frame, town: Town, meal: Meal): Window {
  const [opens, closes] = mealWindow(town.city, meal);
  return [meal === "dinner" ? Math.min(opens, Math.max(17.5 * HOUR, frame.backBy - 2 * HOUR)) : opens, closes];
}

/** Eating somewhere near a stop, where no known restaurant is handy. */
export function mealsNear(site: Place, context: Context, town: Town, frames: Frame[]): Candidate[] {
  const { party, purse, request, thrift } = context;
  const { typical, currency } = town.city;
  const usual = typical && money(typical.meal * party.people, currency);
  const withinCap = request.maxMealPerPerson
    ? (0.99 * purse.minor(request.maxMealPerPerson) * party.people) / (purse.count(usual) ?? 1)
    : 9;
  const factor = Math.max(
    0.35,
    Math.min(withinCap, thrift > 5 ? 0.6 : { budget: 0.6, mid: 1, luxury: 2 }[party.level]),
  );
  const cost = usual ? times(usual, factor) : null;
  const price = pointsPerCoin(context, town) * Math.max(purse.count(cost) ?? 0, 0.8 * town.mealPrice * party.people);
  // Where restaurants abound, there is no excuse for naming none.
  const vagueness = town.foods.length >= 80 && !dayTripOf(site, town.city) ? 900 : party.diets.length > 0 ? 45 : 22;
  return MEALS.map((meal) => ({
    ...{ type: "meal", site, isPlaceless: true, meal, cost, minutes: mealMinutes(undefined, meal) },
    restMinutes: restAfter(meal, frames),
    starts: (frame) =>
      within(startsIn([hoursFor(site, town, frame)], mealMinutes(undefined, meal)), mealHoursOn(frame, town, meal)),
    worth: () => -price - vagueness,
  }));
}

export function pinnedStops(
  { pin, place }: Town["pins"][number],
  { request, purse }: Context,
  town: Town,
  frames: Frame[],
): Candidate[] {
  const time = pin.time === undefined ? undefined : minutesOf(pin.time);
  const part =
    pin.part === "lunch" || pin.part === "dinner" ? mealWindow(town.city, pin.part) : pin.part && PARTS[pin.part];
  const isLunch = time === undefined ? part && part[0] < 16 * HOUR : time < 16 * HOUR;
  const meals =
    place.kind === "food"
      ? MEALS.filter((meal) => isLunch === undefined || isLunch === (meal === "lunch"))
      : [undefined];
  const isOn = (frame: Frame) => (pinnedDay(pin, request) ?? frame.day) === frame.day;
  // A ticket in hand, or a time for a place whose hours we lack, outweighs our record.
  const open = (frame: Frame): Window[] =>
    pin.booked && time !== undefined
      ? [[0, 2 * DAY]]
      : (knownHours(place, frame)?.map(([opens, closes]) => [opens, closes === DAY ? 2 * DAY : closes]) ??
        (time !== undefined || part ? [[0, 2 * DAY]] : hoursOf(place, town, frame)));

  return meals.flatMap((meal) => {
    const usual = pin.minutes ?? (meal ? mealMinutes(place, meal) : upToFive(place.minutes ?? 2 * HOUR));
    const lengths = pin.minutes ? [usual] : [usual, upToFive(usual * 0.75), upToFive(usual / 2)];
    return lengths
      .map(
        (minutes): Candidate => ({
          type: meal ? "meal" : "visit",
          site: place,
          pin,
          minutes,
          meal: meal ?? (minutes >= ALL_DAY_MINUTES && (time ?? 0) < 12.5 * HOUR ? "lunch" : undefined),
          restMinutes: 0,
          cost: pin.cost ?? purse.ticket(place),
          starts(frame) {
            if (!isOn(frame)) return [];
            if (time !== undefined)
              return open(frame).some(([opens, closes]) => opens <= time && time + minutes <= closes)
                ? [[time, time]]
                : [];
            const starts = within(startsIn(open(frame), minutes), [frame.startAt, 22.5 * HOUR]);
            const asked = meal && !pin.part?.startsWith("morning") ? mealWindow(town.city, meal) : part;
            if (asked) return within(starts, asked);
            const [first, last] = goodHours(place, town, frame);
            const lit = within(starts, [first, last - minutes]);
            return lit.length > 0 ? lit : starts;
          },
          worth: () => (300 * minutes) / usual,
        }),
      )
      .filter((candidate) => frames.some((frame) => candidate.starts(frame).length > 0));
  });
}
