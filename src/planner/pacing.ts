import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import type { Plan } from "../trip/plan.ts";
import { leansTo } from "../trip/request.ts";
import { rankOf, usualMinutes } from "./appeal.ts";
import { clamp, DAY, HOUR, upToFive } from "./clock.ts";
import type { Context } from "./context.ts";
import { sunsetOf } from "./daylight.ts";
import type { FilledDay } from "./fill-days.ts";
import { daytimeOf, type Frame, type Sojourn } from "./frames.ts";
import { hoursOf, within } from "./opening.ts";
import { hasOwnHours } from "./party.ts";
import { pinnedDay } from "./route.ts";
import type { Town } from "./town.ts";

const EARLY_START = 7.5 * HOUR;
const FIRST_START = 5 * HOUR;
const BEFORE_THE_HEAT_MINUTES = 45;
const LATE_START = 10 * HOUR;
const DINNER_AFTER_SUNSET = 1.75 * HOUR;
const LATEST_RETURN = 23.25 * HOUR;
const NIGHT_AND_BREAKFAST = 9.5 * HOUR;
const LATEST_LIE_IN = 11.25 * HOUR;
const MINUTES_A_DAY = 5.5 * HOUR;
const SPARE_DAYS_TO_TELL = 2;

const minutesAt = (sights: Place[]) => sights.reduce((sum, place) => sum + usualMinutes(place), 0);

/** Where a stay outlasts the sights, each day gets its share of them, so that none is crammed beside an empty one. */
export function evenlyPaced(town: Town, frames: Frame[]): Frame[] {
  const sights = town.sights.filter(({ dayTrip }) => !dayTrip);
  const days = frames.reduce((sum, frame) => sum + (frame.dayTrip ? 0 : daytimeOf(frame) / (9 * HOUR)), 0);
  if (days < 2.5) return frames;
  const share = {
    sights: Math.max(2, Math.ceil(sights.length / days)),
    minutes: Math.max(4 * HOUR, (1.15 * minutesAt(sights)) / days),
  };
  return frames.map((frame) =>
    frame.dayTrip
      ? frame
      : {
          ...frame,
          mostSights: Math.min(frame.mostSights, share.sights),
          mostSightMinutes: Math.min(frame.mostSightMinutes, share.minutes),
        },
  );
}

/** When to set out for a sight that is only worth it early, if it is open and light by then. */
function setOutFor(place: Place, town: Town, frame: Frame): number | undefined {
  if (hoursOf(place, town, frame).length === 0) return undefined;
  if (place.tags.includes("sunrise")) return clamp(upToFive(frame.light[0] - HOUR), FIRST_START, EARLY_START - HOUR);
  return frame.light[0] < EARLY_START + HOUR / 2 ? EARLY_START : undefined;
}

/** A day begins early for each chief sight that is best before the crowds. A party of slow mornings does so only for a must-see. */
export function withEarlyStarts({ request, party, habit }: Context, town: Town, frames: Frame[]): Frame[] {
  const free = frames.filter((frame) => !frame.dayTrip && !hasOwnHours(request, frame.day));
  const starts = new Map<Frame, number | undefined>(free.map((frame) => [frame, habit.local?.setsOutAt[frame.day]]));
  const sleepsIn = request.pace ? request.pace === "relaxed" : request.tripType === "honeymoon";
  const isBrisk = !party.hasChildren && !party.gentle && !sleepsIn;
  const wanted = new Set([...town.mustSees, ...(isBrisk ? town.sights.slice(0, 4 * frames.length) : [])]);
  const early = habit.local ? [] : [...wanted].filter(({ tags, dayTrip }) => tags.includes("early") && !dayTrip);
  for (const place of early) {
    const isLeft = (frame: Frame) => starts.get(frame) === undefined && setOutFor(place, town, frame) !== undefined;
    const fresh = free.filter((frame) => isLeft(frame) && !frame.isBroken && frame !== frames[0]);
    const isRested = (frame: Frame) =>
      !free.some((other) => Math.abs(other.day - frame.day) === 1 && starts.get(other));
    const frame =
      fresh.find(isRested) ?? fresh[0] ?? (town.mustSees.includes(place) ? free.findLast(isLeft) : undefined);
    if (frame) starts.set(frame, setOutFor(place, town, frame));
  }
  for (const { pin, place } of town.pins.filter(({ pin, place }) => !pin.time && place.tags.includes("sunrise"))) {
    const frame = free.findLast(({ day }) => day === (pinnedDay(pin, request) ?? day));
    if (frame) starts.set(frame, setOutFor(place, town, frame));
  }
  return frames.map((frame) => {
    const beatsTheHeat = frame.heat && free.includes(frame) && !frame.isBroken && !sleepsIn;
    const usual = frame.startAt - (beatsTheHeat ? BEFORE_THE_HEAT_MINUTES : 0);
    const startAt = Math.max(starts.get(frame) ?? usual, frame.earliest, FIRST_START);
    return startAt < frame.startAt ? { ...frame, startAt } : frame;
  });
}

/** Where the sun sets late, a day runs on for each chief sight that is best then, so that dinner can follow it. */
export function withLateSunsets({ request, party }: Context, { town, move }: Sojourn, frames: Frame[]): Frame[] {
  if (party.hasYoungChildren || leansTo(request, "early-nights")) return frames;
  const chief = town.sights
    .slice(0, 2 * frames.length)
    .filter(({ tags, dayTrip }) => tags.includes("sunset") && !dayTrip);
  const free = frames.filter((frame) => !frame.dayTrip && !frame.isBroken && !hasOwnHours(request, frame.day));
  return frames.map((frame) => {
    const place = chief[free.indexOf(frame)];
    const back = place && frame.to && move(place, frame.to);
    if (!back) return frame;
    const backBy = Math.min(
      sunsetOf(frame) + DINNER_AFTER_SUNSET + upToFive(back.minutes),
      LATEST_RETURN,
      frame.latest,
    );
    return backBy > frame.backBy ? { ...frame, backBy } : frame;
  });
}

/** A day in town begins later after a night that runs late. */
export const withLieIns = ({ request }: Context, frames: Frame[]): Frame[] =>
  frames.map((frame, at) => {
    const rested = upToFive((frames[at - 1]?.backBy ?? 0) + NIGHT_AND_BREAKFAST - DAY);
    const hasTime = !frame.isBroken || frame.latest >= 16 * HOUR;
    const mayWait = !frame.dayTrip && hasTime && !hasOwnHours(request, frame.day) && frame.startAt >= 8 * HOUR;
    return mayWait && rested > frame.startAt ? { ...frame, startAt: Math.min(rested, LATEST_LIE_IN) } : frame;
  });

/** Where the morning's sights leave a long wait for lunch, the day starts later instead. `wait` is that wait. */
export function withLaterMorning(day: FilledDay, wait: (index: number) => number): FilledDay {
  const { frame, stops } = day;
  const lunch = stops.findIndex(({ candidate }) => candidate.meal);
  const morning = stops.slice(0, Math.max(0, lunch));
  const [first] = morning;
  if (
    !first ||
    first.candidate.site.tags.includes("early") ||
    stops[lunch]?.candidate.meal !== "lunch" ||
    wait(lunch) < HOUR / 2
  )
    return day;
  const most = Math.min(
    wait(lunch) - 15,
    LATE_START - first.start,
    ...morning.map(({ start, latest }) => latest - start),
  );
  const delay = 5 * Math.floor(most / 5);
  const fits = morning.every(
    ({ candidate, start }) => within(candidate.starts(frame), [start + delay, start + delay]).length > 0,
  );
  if (delay <= 0 || !fits) return day;
  return {
    frame,
    stops: stops.map((stop) => (morning.includes(stop) ? { ...stop, start: stop.start + delay } : stop)),
  };
}

/** The cities where the stay is so much longer than the sights that a second base would be better. A beach needs no sights. */
export function outstayedIn({ days }: Plan, { cities }: Brief): NonNullable<Plan["outstayed"]> {
  return cities.flatMap(({ city, places }) => {
    const sights = places.filter((place) => place.kind === "sight" && !place.dayTrip && rankOf(place) >= 0.5);
    const enoughDays = Math.max(2, Math.ceil(minutesAt(sights) / MINUTES_A_DAY) + (city.dayTrips?.length ?? 0));
    const spent = days.filter(
      (day) => day.city === city.name && !day.items.some(({ type }) => type === "journey"),
    ).length;
    const isResort = city.knownFor?.[0] === "beach";
    return spent >= enoughDays + SPARE_DAYS_TO_TELL && !isResort ? [{ city: city.name, enoughDays }] : [];
  });
}
