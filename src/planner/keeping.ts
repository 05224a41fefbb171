import type { LocalMode } from "../trip/journey.ts";
import { minutesOf } from "../trip/time.ts";
import { isIcon } from "./appeal.ts";
import type { Candidate } from "./candidate.ts";
import { instantOf } from "./clock.ts";
import type { Context } from "./context.ts";
import type { Frame, Sojourn } from "./frames.ts";
import { chosenMode, type Habit, type Locality, legKey } from "./habit.ts";
import { createMover, type Mover } from "./moves.ts";
import { pinnedDay } from "./route.ts";
import type { Tour } from "./search/tour.ts";
import type { Town } from "./town.ts";
import { matches } from "./wishes.ts";

// How the search for a changed plan is held to the plan before.

type OldStop = Habit["stops"][number][number];

export interface Keeping {
  candidates: Candidate[];
  /** The stops of the plan before, by route, as far as they are still candidates. */
  routes: number[][];
  /** Whether the change names nothing in this town, so that those routes need no search if they still fit. */
  isUntouched: boolean;
  /** What keeping adds to a candidate's worth on a route. */
  hold(candidate: Candidate, route: number): number;
  /** The tour whose route is to be used: the one found, or the one before where the change does not touch it. */
  choose(found: Tour, before: Tour, route: number): Tour;
}

const KEPT_PLACE = 40;
const KEPT_DAY = 60;
/** Enough to push lesser sights off another day, when an icon no longer fits its own. */
const KEPT_ICON = 600;
/** In a local change, a stop is worth more than the times of a whole day, and one that is hard to replace more still. */
const LOCAL = { time: 50, meal: 150, sight: 450, precious: 900, newTaste: 500, filling: 80, onlyIfWished: -2000 };

const LOCAL_ON_ANOTHER_DAY = 0.5;

const lengthOf = ({ start, end }: OldStop) => (Date.parse(end) - Date.parse(start)) / 60_000;
const startOf = ({ start }: OldStop) => minutesOf(start.slice(11, 16));

const isDuring = ({ arrival, departure }: Sojourn, { start }: OldStop) =>
  !(arrival && instantOf(start) < arrival.start) && !(departure && instantOf(start) > departure.start);

/** Each old stop of a day with the candidates that could stand for it, the same length first. */
function survivors(stops: OldStop[], frame: Frame, candidates: Candidate[]) {
  let here = frame.from?.id;
  return stops.flatMap((item) => {
    const fitting = candidates
      .filter(
        (each) =>
          each.site.id === (item.place?.id ?? here) &&
          Boolean(each.isPlaceless) === !item.place &&
          each.type === item.type &&
          (item.type === "visit" || each.meal === item.meal) &&
          each.starts(frame).length > 0,
      )
      .sort((a, b) => Number(b.minutes === lengthOf(item)) - Number(a.minutes === lengthOf(item)));
    here = fitting[0]?.site.id ?? here;
    const time = startOf(item);
    const same = fitting.find(
      (each) =>
        each.minutes === lengthOf(item) && each.starts(frame).some(([first, last]) => first <= time && time <= last),
    );
    return fitting[0] ? [{ item, same, nearest: same ?? fitting[0] }] : [];
  });
}

/** Rain frees a stop to move, unless it may already have been booked. Days with no forecast, which may be past, stay put. */
function dayHold({ site, isPlaceless }: Candidate, day: number, { isLoose }: Habit): number {
  if (!isLoose.includes(true)) return KEPT_DAY;
  const isHeld = !isLoose[day] || (site.bookDaysAhead !== undefined && !isPlaceless);
  return KEPT_DAY * (isHeld ? 10 : 0.1);
}

/** For a change to the whole trip: the search is rewarded for each stop that stays, and stays on its day. */
function keepLoosely(habit: Habit, frames: Frame[], candidates: Candidate[]): Keeping {
  const everKept = new Set(habit.stops.flat().map(({ place }) => place?.id));
  const used = new Set<Candidate>();
  const kept = frames.map((frame) =>
    survivors(habit.stops[frame.day] ?? [], frame, candidates).flatMap(({ nearest }) =>
      used.has(nearest) || !used.add(nearest) ? [] : [nearest],
    ),
  );
  return {
    candidates,
    routes: kept.map((route) => route.map((each) => candidates.indexOf(each))),
    isUntouched: false,
    hold(each, route) {
      const frame = frames[route];
      // A day that becomes a day trip owes nothing to the town's stops.
      if (!frame || (frame.dayTrip && frame.dayTrip !== habit.dayTrips[frame.day] && !each.site.dayTrip)) return 0;
      const forPlace = each.type === "visit" && isIcon(each.site) ? KEPT_ICON : KEPT_PLACE;
      const points =
        (!each.isPlaceless && everKept.has(each.site.id) ? forPlace : 0) +
        (kept[route]?.includes(each) ? dayHold(each, frame.day, habit) : 0);
      return points * (each.type === "meal" ? habit.holdsMeals : habit.holdsSights);
    },
    choose: (found) => found,
  };
}

/** Whether new sights may come into a day: it was asked for, or the day's journey is no longer the same. */
function isOpenToSights(local: Locality, { arrival, departure }: Sojourn, frames: Frame[], frame: Frame): boolean {
  const passages = [frame === frames[0] && arrival, frame === frames.at(-1) && departure];
  return local.isOpen[frame.day] || passages.some((passage) => passage && !local.passages.has(passage.item.start));
}

/** For a local change: a stop has only its own day, at its old time if it can, and no sight comes in unasked. */
function keepLocally(
  { habit, request, brief: { fill = [] } }: Context,
  local: Locality,
  sojourn: Sojourn,
  frames: Frame[],
  offered: Candidate[],
): Keeping {
  const homes = new Map(habit.stops.flatMap((stops, day) => stops.map(({ place }) => [place?.id, day] as const)));
  const isOpen = frames.map((frame) => {
    // A day that gains a trip, or loses one to its new rules, is another day altogether.
    const isRemade =
      frame.dayTrip !== habit.dayTrips[frame.day] && (frame.dayTrip !== undefined || local.hasNewRules[frame.day]);
    return isRemade || isOpenToSights(local, sojourn, frames, frame);
  });
  const homeOf = (each: Candidate) => (each.isPlaceless ? undefined : homes.get(each.site.id));
  const moves = sojourn.town.pins.map(({ pin, place }) => ({ from: homes.get(place.id), to: pinnedDay(pin, request) }));
  // What a moved stop pushes out of its new day may take its place in the old one.
  const takesItsPlace = (each: Candidate, { day }: Frame) =>
    moves.some(({ from, to }) => from === day && to !== day && to === homeOf(each));
  const belongs = (each: Candidate, frame: Frame) =>
    homeOf(each) === undefined
      ? each.type === "meal" || isOpen[frames.indexOf(frame)] || local.newcomers.has(each.site.id)
      : homeOf(each) === frame.day || (each.type === "visit" && takesItsPlace(each, frame));
  const isNeeded = ({ pin, site }: Candidate) => pin || sojourn.town.includes.some((wish) => matches(wish, site));
  const movable = offered
    .filter((each) => isNeeded(each) || frames.some((frame) => belongs(each, frame)))
    .map((each) =>
      isNeeded(each) ? each : { ...each, starts: (frame: Frame) => (belongs(each, frame) ? each.starts(frame) : []) },
    );

  const days = frames.map((frame, route) => {
    // A moving day has stops in two towns, which its journey parts as long as that is the same.
    const stops = (habit.stops[frame.day] ?? []).filter((stop) => isOpen[route] || isDuring(sojourn, stop));
    const left = survivors(stops, frame, movable);
    const mealsIn = (items: OldStop[]) => items.filter(({ type }) => type === "meal").length;
    return {
      isWhole: left.every(({ same }) => same) && mealsIn(left.map(({ item }) => item)) === mealsIn(stops),
      stops: left.map(({ item, same, nearest }): Candidate => {
        const time = startOf(item);
        return same ? { ...same, starts: (day) => (day === frame ? [[time, time]] : []) } : nearest;
      }),
    };
  });
  const candidates = [...new Set([...movable, ...days.flatMap(({ stops }) => stops)])];
  const onTime = new Set(candidates.slice(movable.length));
  const stopsOn = (tour: Tour, route: number) => tour.stopsOf(route).flatMap((node) => candidates[node] ?? []);
  const isUnchanged = (frame: Frame, route: number) =>
    days[route]?.isWhole && !isOpen[route] && !local.hasNewRules[frame.day];
  const used = new Set<Candidate>();
  return {
    candidates,
    isUntouched: frames.every(isUnchanged) && !movable.some(({ site }) => local.newcomers.has(site.id)),
    routes: days.map(({ stops }) =>
      stops.flatMap((each) => (used.has(each) || !used.add(each) ? [] : candidates.indexOf(each))),
    ),
    hold(each, route) {
      const frame = frames[route];
      if (!frame || !belongs(each, frame)) return LOCAL.onlyIfWished;
      const forTime = onTime.has(each) ? LOCAL.time / (isOpen[route] ? 5 : 1) : 0;
      if (homeOf(each) === undefined) {
        const forFilling = each.type === "visit" && fill.includes(frame.day + 1) ? LOCAL.filling : 0;
        const isForTaste = !each.isPlaceless && local.newcomers.has(each.site.id);
        return forTime + (isForTaste ? (each.type === "meal" ? LOCAL.meal : LOCAL.newTaste) : forFilling);
      }
      const isPrecious = isIcon(each.site) || each.site.bookDaysAhead !== undefined;
      const forPlace = isPrecious ? LOCAL.precious : each.type === "meal" ? LOCAL.meal : LOCAL.sight;
      return forTime + (homeOf(each) === frame.day ? 1 : LOCAL_ON_ANOTHER_DAY) * forPlace;
    },
    choose(found, before, route) {
      const [frame, day] = [frames[route], days[route]];
      if (!frame || !day || !isUnchanged(frame, route)) return found;
      const old = stopsOn(before, route);
      const isAsked = (each: Candidate) => !each.isPlaceless && (isNeeded(each) || local.newcomers.has(each.site.id));
      const isAmong = (stops: Candidate[], each: Candidate) =>
        stops.some((other) => !other.isPlaceless && other.site === each.site);
      const isJoined = stopsOn(found, route).some(
        (each) => (isAsked(each) || (each.type === "visit" && takesItsPlace(each, frame))) && !isAmong(old, each),
      );
      const isLeft = frames.some(
        (_, other) => other !== route && old.some((each) => isAsked(each) && isAmong(stopsOn(found, other), each)),
      );
      const eats = (stops: Candidate[]) => stops.filter(({ meal }) => meal).length;
      const isFed = eats(old) >= eats(stopsOn(found, route));
      return old.length === day.stops.length && isFed && !isJoined && !isLeft ? before : found;
    },
  };
}

export const keepingOf = (context: Context, sojourn: Sojourn, frames: Frame[], candidates: Candidate[]): Keeping =>
  context.habit.local
    ? keepLocally(context, context.habit.local, sojourn, frames, candidates)
    : keepLoosely(context.habit, frames, candidates);

/** One more traveller may make a taxi the better buy, but a local change leaves each transfer in its mode. */
export function keptMover(context: Context, town: Town): Mover {
  const move = createMover(context, town);
  const modes = context.habit.local?.modes;
  if (!modes) return move;
  const movers = new Map<string, Mover>();
  return (from, to) => {
    const [found, mode] = [move(from, to), modes.get(legKey(from, to))];
    if (!mode || mode === (found && chosenMode(found))) return found;
    const allowed: LocalMode[] = found?.stages ? [mode, "walk"] : [mode];
    const only =
      movers.get(allowed.join()) ?? createMover({ ...context, party: { ...context.party, modes: allowed } }, town);
    movers.set(allowed.join(), only);
    return only(from, to) ?? found;
  };
}
