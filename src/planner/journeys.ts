import type { Clash } from "../trip/brief.ts";
import { money } from "../trip/money.ts";
import { isDated } from "../trip/pins.ts";
import type { Place } from "../trip/place.ts";
import type { Item } from "../trip/plan.ts";
import { modesBetween } from "../trip/request.ts";
import { isStationCalled } from "../trip/stations.ts";
import { minutesOf } from "../trip/time.ts";
import { rankOf, usualMinutes } from "./appeal.ts";
import { busyMinutes, isSpareable } from "./busy.ts";
import { clamp, createClock, DAY, HOUR } from "./clock.ts";
import { type Context, pointsPerCoin } from "./context.ts";
import { BAGS_MINUTES, nightOf } from "./frames.ts";
import type { Mover } from "./moves.ts";
import { ownPassage, throughNamedStation } from "./own-passages.ts";
import { ownHours, rhythmOf } from "./party.ts";
import { type End, isSleeper, type Passage, passagesBetween } from "./passages.ts";
import { pinnedDay, type Share } from "./route.ts";
import { centreOf, type Town } from "./town.ts";

/** A town's days, and the way to get about in it. */
export interface Stint extends Share {
  move: Mover;
}

interface Option {
  passage: Passage | undefined;
  /** When the party leaves the centre of the town before, and is in the centre of the town after. */
  leaves: number;
  ready: number;
  loss: number;
}

const WAKING = [9 * HOUR, 21 * HOUR] as const;
const POINTS_A_WAKING_MINUTE = 0.45;
const POINTS_A_CRUISING_MINUTE = 1.5;
const USUAL_START = 9 * HOUR;
const HOME_TO_STATION_MINUTES = 25;
const RULED_OUT = 1e9;
const IN_A_NAP = 2e4;
const NIGHT_IN_A_BERTH = 120;
const ASKED_FOR_SLEEPER = 2000;
/** Of a typical room's price, what those who take a sleeper would have paid. */
const CHEAP_ROOM_SHARE = 0.5;
const AT_THE_NAMED_STATION = 2000;

/** Waking minutes from the start of the trip to an instant. */
const awake = ({ clock }: Town, instant: number): number =>
  clock.dayOf(instant) * (WAKING[1] - WAKING[0]) + clamp(clock.timeOf(instant), ...WAKING) - WAKING[0];

/** No night flight to save a few coins. */
function discomfort({ item, start, end, boarding }: Passage, minutesToStation: number): number {
  const leaves = minutesOf(item.start.slice(11, 16));
  const lands = minutesOf(item.end.slice(11, 16));
  const early = Math.max(0, 7.75 * HOUR - (leaves - boarding - minutesToStation));
  const late = Math.max(0, (lands < 5 * HOUR ? lands + DAY : lands) - 21.5 * HOUR);
  const dawn = lands < 5 * HOUR ? 0 : Math.max(0, 8 * HOUR - lands);
  const overnight = leaves + end - start > DAY + 2 * HOUR ? 150 : 0;
  return (
    (item.estimated ? 0.8 : 0.2) * early +
    early ** 2 / 180 +
    0.4 * late +
    late ** 2 / 200 +
    1.2 * dawn +
    overnight +
    0.15 * (end - start)
  );
}

/** A night in a berth is a worse one, and saves a room. */
function nightOnBoard(context: Context, town: Town | undefined): number {
  if (context.request.sleeper) return -ASKED_FOR_SLEEPER;
  const { typical, currency } = town?.city ?? {};
  const room = typical && currency && context.purse.count(money(typical.room * context.party.rooms, currency));
  return NIGHT_IN_A_BERTH - (town && room ? CHEAP_ROOM_SHARE * room * pointsPerCoin(context, town, "stays") : 0);
}

/** Its chief sights take no more than a morning. */
const hasLittleToSee = ({ sights }: Town): boolean =>
  sights.reduce((sum, sight) => sum + (rankOf(sight) >= 0.7 ? usualMinutes(sight) : 0), 0) <= 4 * HOUR;

function timedPins({ request }: Context, town: Town) {
  return town.pins.flatMap(({ pin, place }) => {
    const day = pinnedDay(pin, request);
    if (day === undefined) return [];
    const at = (time: number) => town.clock.midnight(day) + time;
    const minutes = pin.minutes ?? usualMinutes(place);
    const [earliest, latest] = pin.time ? [minutesOf(pin.time), minutesOf(pin.time)] : [10 * HOUR, 14 * HOUR];
    return [{ readyBy: at(latest) - HOUR, freeFrom: at(earliest) + minutes + HOUR }];
  });
}

/** A boat that is the sight itself, and is not to be taken as a day trip too. */
const isCruise = (item: Item, { mustSees }: Town): boolean =>
  item.type === "journey" &&
  item.mode === "ferry" &&
  item.via !== undefined &&
  !mustSees.some(({ dayTrip, tags }) => dayTrip && tags.includes("cruise"));

function weigh(context: Context, passage: Passage, before: Stint | undefined, after: Stint | undefined): Option {
  const { purse, request, habit, party } = context;
  const access = (stint: Stint | undefined, station: Place) =>
    stint
      ? stint.move(station, stint.town.hotels.at(stint === before ? -1 : 0)?.place ?? centreOf(stint.town.city, "stay"))
      : { minutes: 0, toll: 0 };
  const [out, into] = [access(before, passage.from), access(after, passage.to)];
  const leaves = passage.start - passage.boarding - (out?.minutes ?? 0);
  const ready = passage.end + passage.alighting + (into?.minutes ?? 0);
  const { item } = passage;
  let loss =
    (isSleeper(passage)
      ? nightOnBoard(context, (before ?? after)?.town)
      : discomfort(passage, before ? (out?.minutes ?? 0) : HOME_TO_STATION_MINUTES)) +
    (out?.toll ?? RULED_OUT) +
    (into?.toll ?? RULED_OUT);
  // A moving day belongs to the town moved to, unless the one left has had only half a day.
  const aMinute = ({ town }: Stint) => {
    const isWanted = town.includes.length + town.pins.length > 0 || request.destinations.length === 1;
    return POINTS_A_WAKING_MINUTE * (context.isPressed && isWanted ? 8 : 1);
  };
  if (before) {
    const { town, days, firstDay } = before;
    const isBrief = days === 1 && firstDay > 0;
    const seenAll = hasLittleToSee(town) ? town.clock.midnight(passage.day) + 15.5 * HOUR : leaves;
    const owed = isBrief ? 0.8 * awake(town, Math.min(leaves, seenAll)) : 0;
    loss -= aMinute(before) * (after ? 0.4 * awake(town, leaves) + owed : awake(town, leaves));
  }
  if (after) loss += aMinute(after) * awake(after.town, ready);
  const town = (after ?? before)?.town;
  if (town)
    loss +=
      pointsPerCoin(context, town, "intercity") *
      (purse.count(item.cost) ?? (town.mealPrice * party.people * (passage.end - passage.start)) / 40);
  if (before && isCruise(item, before.town)) loss -= POINTS_A_CRUISING_MINUTE * (passage.end - passage.start);
  if (before && !item.pinned) {
    const { startAt } = rhythmOf(request, party, passage.day);
    const isSlow = ownHours(request, passage.day).startAt || startAt > USUAL_START;
    if (isSlow) loss += Math.max(0, before.town.clock.midnight(passage.day) + startAt - leaves);
  }
  if (!before && isStationCalled(passage.to, request.arrivesAt)) loss -= AT_THE_NAMED_STATION;
  if (!after && isStationCalled(passage.from, request.leavesFrom)) loss -= AT_THE_NAMED_STATION;
  // Any real departure within reason is better than a guess. A guessed coach is flattered by leaving from the centre.
  if (item.estimated) loss += passage.mode === "bus" && item.type === "journey" && !item.usual ? 240 : 120;
  const isAsBefore = habit.journeys.some(
    (old) =>
      old.mode === passage.mode &&
      old.from.id === passage.from.id &&
      old.to.id === passage.to.id &&
      old.start.slice(11) === item.start.slice(11),
  );
  if (isAsBefore) loss -= habit.local || passage.day < (context.brief.daysBegun ?? 0) ? 3000 : 150;
  for (const { freeFrom } of before ? timedPins(context, before.town) : []) loss += 30 * Math.max(0, freeFrom - leaves);
  for (const { readyBy } of after ? timedPins(context, after.town) : []) loss += 30 * Math.max(0, ready - readyBy);
  for (const hours of item.pinned ? [] : (request.busy ?? [])) {
    const taken = (from: number, to: number) =>
      Math.max(
        ...[before, after].map((stint) => (stint ? busyMinutes(request, hours, stint.town.clock, from, to) : 0)),
      );
    loss += 30 * taken(leaves - BAGS_MINUTES, ready);
    if (taken(passage.start, passage.end) > 0) loss += isSpareable(hours) ? IN_A_NAP : RULED_OUT;
  }
  if (!before && after && request.arriveBy && item.type === "journey") {
    if (passage.end > after.town.clock.midnight(0) + minutesOf(request.arriveBy)) loss += RULED_OUT;
  }
  return { passage, leaves, ready, loss };
}

/** What is lost by too short a time in a town, between one passage and the next. */
function haste({ town }: Stint, arrival: Option, departure: Option): number {
  if (!arrival.passage || !departure.passage) return 0;
  if (departure.leaves < arrival.ready || departure.passage.day < arrival.passage.day) return RULED_OUT;
  const isSameDay = nightOf(town, arrival.passage) >= departure.passage.day;
  const wantsBed = town.hotels.some(({ pin }) => !isDated(pin)) || town.includes.some(({ kind }) => kind === "stay");
  const sleepless = isSameDay ? wantsBed : departure.leaves - arrival.ready < 9 * HOUR;
  const lacking = Math.max(0, 4.5 * HOUR - (awake(town, departure.leaves) - awake(town, arrival.ready)));
  return (sleepless ? 1e6 : 0) + lacking ** 2 * 20;
}

/** One passage before each town and one after the last; undefined where the trip simply starts or ends there. */
export function chooseJourneys(context: Context, stints: Stint[]): (Passage | undefined)[] | Clash {
  const { brief, request } = context;
  const home = brief.origin && { ...brief.origin, clock: createClock(brief.origin.city.timezone, request.startDate) };
  const endOf = (stint: Stint | undefined): End | undefined =>
    stint ? { ...stint.town, stations: stint.town.facts.places.filter(({ kind }) => kind === "station") } : home;

  let chains: { options: Option[]; loss: number }[] = [{ options: [], loss: 0 }];
  for (let index = 0; index <= stints.length; index++) {
    const [before, after] = [stints[index - 1], stints[index]];
    const [left, reached] = [endOf(before), endOf(after)];
    const from = left && !after ? throughNamedStation(request, "departure", left) : left;
    const to = reached && !before ? throughNamedStation(request, "arrival", reached) : reached;
    const own =
      !before && to
        ? ownPassage(context, "arrival", to)
        : !after && from
          ? ownPassage(context, "departure", from)
          : undefined;
    const travels = from && to && from.city.name !== to.city.name;
    const passages = own
      ? [own]
      : travels
        ? passagesBetween(context, from, to, after?.firstDay ?? request.days - 1)
        : undefined;
    if (from && to && passages?.length === 0) {
      const modes = modesBetween(request, from.city.name, to.city.name);
      const asked = modes && (modes === request.intercity ? "intercity" : "legModes");
      return { key: asked ?? (before && after ? "destinations" : "origin"), cause: "no-service" };
    }
    const isAhead = ({ item, start, boarding }: Passage) =>
      item.pinned ||
      item.type === "free" ||
      (start - boarding) * 60_000 >= (brief.setsOutFromMs ?? Number.NEGATIVE_INFINITY);
    if (passages && !passages.some(isAhead)) return { key: "startDate", cause: "past" };
    const options = passages?.filter(isAhead).map((passage) => weigh(context, passage, before, after)) ?? [
      { passage: undefined, leaves: 0, ready: 0, loss: 0 },
    ];
    chains = options
      .filter(({ loss }) => loss < RULED_OUT / 2)
      .sort((a, b) => a.loss - b.loss)
      .slice(0, 40)
      .flatMap((option) => {
        const extended = chains.map((chain) => {
          const last = chain.options.at(-1);
          return { chain, loss: chain.loss + option.loss + (before && last ? haste(before, last, option) : 0) };
        });
        const best = extended.sort((a, b) => a.loss - b.loss)[0];
        return best && best.loss < RULED_OUT / 2 ? [{ options: [...best.chain.options, option], loss: best.loss }] : [];
      });
    if (chains.length === 0) return { key: index === 0 && request.arriveBy ? "arriveBy" : "days" };
  }
  return chains.sort((a, b) => a.loss - b.loss)[0]?.options.map(({ passage }) => passage) ?? [];
}
