import type { Money } from "../trip/money.ts";
import { priceOf } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import type { Item } from "../trip/plan.ts";
import { addDays } from "../trip/time.ts";
import { isDayOut } from "./appeal.ts";
import type { Candidate } from "./candidate.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import { BREAKFAST_MINUTES } from "./extra-meals.ts";
import type { FilledDay } from "./fill-days.ts";
import { BAGS_MINUTES, type Frame, type Sojourn } from "./frames.ts";
import { bedAfter } from "./hotels.ts";
import { mealMinutes } from "./meals.ts";
import { fareOf, lineOf } from "./moves.ts";
import { knownHours, mealWindow } from "./opening.ts";
import { pinMarks } from "./passages.ts";
import { hasAny } from "./wishes.ts";

type Untimed<Each = Item> = Each extends Item ? Omit<Each, "start" | "end"> : never;

/** A shorter wait is just slack. */
const FREE_TIME_MINUTES = 30;
const SHORTEST_REST_MINUTES = 45;
const LAST_START_BEFORE_LUNCH = 14 * HOUR;
const UNHURRIED_DINNER = 19.25 * HOUR;
const CHECK_OUT = 11 * HOUR;
const FIRST_BREAKFAST = 5.5 * HOUR;
const LAST_BREAKFAST = 10.5 * HOUR;
const SHORTEST_NIGHT = 6.5 * HOUR;
/** Where there is seldom anywhere to dine. */
const WILDS = ["nature", "hiking", "viewpoint", "garden", "ruins"];

/** Nobody eats at the hotel before going to a market to eat. */
const isForBreakfast = ({ candidate, start }: FilledDay["stops"][number]): boolean =>
  candidate.type === "visit" && candidate.site.tags.includes("breakfast") && start < LAST_BREAKFAST;

function itemOf({ type, site, isPlaceless, meal = "lunch", cost, pin }: Candidate, frame: Frame): Untimed {
  if (isPlaceless) return { type: "meal", meal, cost, ...(cost && { estimated: true }) };
  const stop = {
    place: site,
    cost,
    ...(cost && site.priceEstimated && !(pin && priceOf(pin)) && { estimated: true }),
    ...(!knownHours(site, frame) && !(pin?.booked && pin.time) && { hoursUnknown: true }),
    ...(pin && pinMarks(pin)),
  };
  return type === "meal" ? { type, meal, ...stop } : { type, ...stop };
}

/** Writes out a town's days, from getting off one passage to boarding the next, into the trip's lists of items by day. */
export function writeSojourn(
  { town, move, arrival, departure, nights }: Sojourn,
  filled: FilledDay[],
  itemsByDay: Item[][],
  { isOnBudget, breakfast }: { isOnBudget: boolean; breakfast: Money | null },
): void {
  const { clock, city } = town;
  const nothing = { minor: 0, currency: city.currency };
  const breakfastItem = {
    type: "meal",
    meal: "breakfast",
    cost: breakfast,
    ...(breakfast && { estimated: true }),
  } as const;
  let hotel = nights[0]?.item.place;
  let day = filled[0]?.frame.day ?? 0;
  let here = arrival?.to;
  let now = arrival ? arrival.end + arrival.alighting : Number.NEGATIVE_INFINITY;

  const add = (item: Untimed, start: number, minutes: number) => {
    now = start + minutes;
    itemsByDay[day]?.push({ ...item, start: clock.iso(start), end: clock.iso(now) });
  };
  const minutesTo = (place: Place | undefined) => (here && place && move(here, place)?.minutes) ?? 0;
  const idleUntil = (instant: number) => {
    if (instant - now >= FREE_TIME_MINUTES && Number.isFinite(now))
      add({ type: "free", cost: nothing }, now, instant - now);
    now = Math.max(now, instant);
  };
  const goTo = (place: Place) => {
    const way = here && move(here, place);
    if (way?.minutes) {
      const cost = fareOf(way, city);
      const km = Math.round(way.km * 10) / 10;
      add(
        { type: "transfer", mode: way.mode, km, ...lineOf(way, town), cost, ...(cost?.minor && { estimated: true }) },
        now,
        way.minutes,
      );
    }
    here = place;
  };
  const seeToBags = () => add({ type: "free", purpose: "bags", place: hotel, cost: nothing }, now, BAGS_MINUTES);

  function rest({ restMinutes, restsAt: place, restNeed: need }: Candidate) {
    const until = now + restMinutes;
    if (place) goTo(place);
    add(
      { type: "free", purpose: "rest", ...(place && { place }), ...(need && { need }), cost: nothing },
      now,
      until - now,
    );
  }

  /** Those who will dine in a theme park carry on in it until then. */
  function staying({ candidate, start }: FilledDay["stops"][number], frame: Frame, next?: FilledDay["stops"][number]) {
    const closes = knownHours(candidate.site, frame)?.at(-1)?.[1] ?? 0;
    const staysOn = isDayOut(candidate.site) && !candidate.pin?.minutes && next?.candidate.isPlaceless;
    const until = staysOn && frame.busy.length === 0 ? Math.min(next.start, closes, frame.sightsEndBy) : 0;
    return Math.max(candidate.minutes, until - start);
  }

  function visitOverMeal(candidate: Candidate, frame: Frame, start: number, minutes: number) {
    const { site, meal = "lunch", mealCost: cost = null } = candidate;
    const eating = Math.min(mealMinutes("lunch"), upToFive(minutes / 2.5));
    const least = Math.min(HOUR / 2, upToFive(minutes / 6));
    // What the ticket includes is eaten last, as at a cooking class.
    const sitsDown = mealWindow(city, meal)[0] + (cost?.minor === 0 ? HOUR : HOUR / 2);
    const before = clamp(sitsDown - start, 2 * least, minutes - eating - least);
    add(itemOf(candidate, frame), frame.midnight + start, before);
    add({ type: "meal", meal, onSite: true, cost, ...(cost?.minor && { estimated: true }) }, now, eating);
    add({ type: "free", purpose: "resume", place: site, cost: nothing }, now, minutes - before - eating);
  }

  /** A wait for the evening, or for the heat to pass, is better spent at the hotel, and dinner then had a little later. Returns its new start. */
  function restBeforeEvening(
    { candidate, start, latest }: FilledDay["stops"][number],
    midnight: number,
    endsDay: boolean,
  ) {
    const { site, isPlaceless, meal } = candidate;
    const isLate = meal === "dinner" || (!meal && start >= 14.5 * HOUR);
    if (!hotel || !here || !isLate || (isPlaceless && (!endsDay || isDayOut(site)))) return undefined;
    const [direct, back, out] = [
      move(here, isPlaceless ? hotel : site),
      move(here, hotel),
      move(hotel, isPlaceless ? hotel : site),
    ];
    if (!direct || !back || !out || midnight + start - now - direct.minutes < FREE_TIME_MINUTES) return undefined;
    const later =
      endsDay && candidate.type === "meal" && meal
        ? clamp(
            Math.min(mealWindow(city, meal)[0] + HOUR, UNHURRIED_DINNER),
            start,
            Math.max(start, latest - (latest % 5)),
          )
        : start;
    const spare = midnight + later - (candidate.leadMinutes ?? 0) - upToFive(out.minutes) - now - back.minutes;
    const costsMore = (back.fare ?? 0) + (out.fare ?? 0) > (direct.fare ?? 0);
    if (
      spare < Math.max(SHORTEST_REST_MINUTES, 3 * (back.minutes + out.minutes - direct.minutes)) ||
      (costsMore && isOnBudget)
    )
      return undefined;
    goTo(hotel);
    add({ type: "free", purpose: "rest", place: hotel, cost: nothing }, now, spare);
    return later;
  }

  /** Nobody waits at a far sight for dinner time when they could be back in town for it. Returns its new start. */
  function backForDinner({ candidate, start }: FilledDay["stops"][number], midnight: number, endsDay: boolean) {
    const isRemote =
      here && !isDayOut(here) && (here.dayTrip || (hasAny(here, WILDS) && !hasAny(here, ["food", "shopping"])));
    const back =
      hotel && here && isRemote && endsDay && candidate.isPlaceless && candidate.meal === "dinner" && move(here, hotel);
    if (!hotel || !back) return undefined;
    const [opens, closes] = mealWindow(city, "dinner");
    const later = Math.max(Math.min(opens, start), upToFive(now + back.minutes - midnight));
    if (later > closes) return undefined;
    goTo(hotel);
    return later;
  }

  filled.forEach(({ frame, stops }, index) => {
    const isLast = index === filled.length - 1;
    const { midnight } = frame;
    const boardsAt = departure ? departure.start - departure.boarding : 0;
    const [first] = stops;
    const night = nights.find((each) => each.day === frame.day - 1)?.item;
    if (index === 0 && night) goTo(night.place);
    hotel = bedAfter(nights, frame.day) ?? hotel;
    const isChanging = night && night.place.id !== hotel?.id;
    const changing = isChanging ? upToFive(minutesTo(hotel)) + BAGS_MINUTES : 0;
    if (night || (index === 0 && hotel && !arrival)) here = hotel;
    const setsOut = first && midnight + first.start - upToFive(minutesTo(first.candidate.site));
    const breakfastsOut = night && first && isForBreakfast(first);
    if (night) {
      const mustGo = isLast && departure ? boardsAt - upToFive(minutesTo(departure.from)) : Number.POSITIVE_INFINITY;
      const wakes = Math.max(
        now,
        Math.min(
          setsOut ?? mustGo,
          midnight + (frame.busy[0]?.[0] ?? DAY) - HOUR / 2,
          midnight + Math.max(frame.startAt, isLast ? CHECK_OUT : 10 * HOUR),
        ) - changing,
      );
      const sitsDown = Math.min(wakes - BREAKFAST_MINUTES, midnight + LAST_BREAKFAST);
      const hasBreakfast = !breakfastsOut && sitsDown >= Math.max(midnight + FIRST_BREAKFAST, now + SHORTEST_NIGHT);
      const eve = index === 0 && { night: addDays(frame.date, -1) };
      add({ ...night, ...eve }, now, (hasBreakfast ? sitsDown : wakes) - now);
      day = frame.day;
      if (hasBreakfast) add(breakfastItem, now, BREAKFAST_MINUTES);
    }
    day = frame.day;
    if (isChanging && hotel) {
      here = night.place;
      goTo(hotel);
      seeToBags();
    } else if (!night && hotel && frame.from === hotel) {
      if (!arrival) now = (setsOut ?? midnight + frame.startAt) - BAGS_MINUTES;
      goTo(hotel);
      if (first || !arrival || now < midnight + 18 * HOUR) seeToBags();
    }

    for (const stop of stops) {
      const { candidate } = stop;
      const endsDay = stop === stops.at(-1);
      const isAfterBusy = frame.busy.some(([from, to]) => now <= midnight + from && to <= stop.start);
      const base = isAfterBusy && frame.to === hotel && !candidate.pin?.time && hotel;
      if (base) goTo(base);
      const start =
        (!isLast && frame.busy.length === 0 && restBeforeEvening(stop, midnight, endsDay)) ||
        (!(isLast && departure) && backForDinner(stop, midnight, endsDay)) ||
        stop.start;
      // What follows was timed from where the meal is, so the party must go back there.
      if (candidate.isPlaceless && (!base || endsDay)) idleUntil(midnight + start);
      else {
        // Spare hours after a day trip are spent in town.
        if (here?.dayTrip && !candidate.site.dayTrip) goTo(candidate.site);
        idleUntil(midnight + start - upToFive(minutesTo(candidate.site)) - (candidate.leadMinutes ?? 0));
        goTo(candidate.site);
      }
      if (breakfastsOut && stop === first) add({ ...breakfastItem, onTheWay: true, onSite: true }, midnight + start, 0);
      if (candidate.mealCost !== undefined && (candidate.meal === "dinner" || start <= LAST_START_BEFORE_LUNCH))
        visitOverMeal(candidate, frame, start, staying(stop, frame, stops[stops.indexOf(stop) + 1]));
      else add(itemOf(candidate, frame), midnight + start, candidate.minutes);
      // A meal is as good a way to get warm.
      const isWarmedAnyway =
        candidate.restNeed === "warmth" && (endsDay || stops[stops.indexOf(stop) + 1]?.candidate.type === "meal");
      if (candidate.restMinutes && !isWarmedAnyway) rest(candidate);
    }

    if (!isLast && hotel) {
      goTo(hotel);
      // An empty day is called empty, and is not passed off as a long night.
      if (now < midnight + 17 * HOUR) idleUntil(midnight + 19 * HOUR);
    } else if (departure) {
      const bags = first && frame.to === hotel && hotel;
      const toStation = upToFive(bags ? (move(bags, departure.from)?.minutes ?? 0) : minutesTo(departure.from));
      idleUntil(boardsAt - toStation - (bags ? BAGS_MINUTES + upToFive(minutesTo(bags)) : 0));
      if (bags) {
        goTo(bags);
        seeToBags();
      }
      goTo(departure.from);
    } else if (hotel && first) {
      goTo(hotel);
      seeToBags();
    } else if (!first) {
      now = Math.max(now, midnight + frame.startAt);
      idleUntil(midnight + 18 * HOUR);
    }
  });
}
