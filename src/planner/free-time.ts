import { leansTo, type Request } from "../trip/request.ts";
import { minutesOf } from "../trip/time.ts";
import { HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import type { Frame } from "./frames.ts";
import type { Stint } from "./journeys.ts";
import { hoursOf } from "./opening.ts";
import { ownHours } from "./party.ts";
import { pinnedDay } from "./route.ts";
import { isBySea, type Town } from "./town.ts";

const RESORT_DAY = { mostSights: 2, mostSightMinutes: 4 * HOUR };
const RESORT_STARTS = 9.5 * HOUR;
const DAYS_TO_A_RESORT_OUTING = 4;
const MORNING_ENDS = 13.5 * HOUR;

/** On a tour with a city and a coast, the lazing is done at the coast. */
const isResortStay = ({ request, brief }: Context, town: Town): boolean =>
  leansTo(request, "resort") && (isBySea(town) || !brief.cities.some(isBySea));

/** The stay in which free days fall: the longest by the sea, or else the longest. */
export const restingStint = (stints: Stint[]): Stint | undefined =>
  stints.toSorted((a, b) => Number(isBySea(b.town)) - Number(isBySea(a.town)) || b.days - a.days)[0];

/** How many day trips a stay may have that nobody asked for. */
export function mostDayTrips(context: Context, town: Town, days: number): number {
  if (leansTo(context.request, "no-day-trips")) return 0;
  return isResortStay(context, town) ? Math.floor(days / DAYS_TO_A_RESORT_OUTING) : days;
}

/** The days that are best given up, the best first: whole ones near the middle, which no pin or must-see needs. */
function spareDays({ request, habit, brief }: Context, town: Town, frames: Frame[], endsBy: number): Frame[] {
  const isNeeded = (frame: Frame) =>
    town.pins.some(({ pin }) => pinnedDay(pin, request) === frame.day) ||
    town.mustSees.some((place) => frames.every((each) => each === frame || hoursOf(place, town, each).length === 0));
  const wasFree = ({ day }: Frame) =>
    habit.cities[day] !== undefined &&
    !habit.stops[day]?.some(({ type, end }) => type === "visit" && minutesOf(end.slice(11, 16)) > endsBy);
  const middle = (frames.length - 1) / 2 + 0.25;
  const unease = (frame: Frame) =>
    Math.abs(frames.indexOf(frame) - middle) + 10 * Number(frame.isBroken) - 100 * Number(wasFree(frame));
  return frames
    .filter((frame) => !frame.dayTrip && frame.sightLimit > 0 && !isNeeded(frame))
    .filter((frame) => !habit.local || (wasFree(frame) && !brief.fill?.includes(frame.day + 1)))
    .sort((a, b) => unease(a) - unease(b));
}

/** Keeps the days and afternoons free that were asked for. Must-sees that need the room come first. */
export function withFreeTime(context: Context, town: Town, usual: Frame[], isRestingStay: boolean): Frame[] {
  const { request, isPressed } = context;
  const lazy = (frame: Frame): Frame =>
    frame.dayTrip
      ? frame
      : {
          ...frame,
          mostSights: Math.min(frame.mostSights, RESORT_DAY.mostSights),
          mostSightMinutes: Math.min(frame.mostSightMinutes, RESORT_DAY.mostSightMinutes),
          startAt:
            frame.isBroken || frame.heat || ownHours(request, frame.day).startAt
              ? frame.startAt
              : Math.max(frame.startAt, RESORT_STARTS),
        };
  const isResort = isResortStay(context, town);
  const frames = isResort ? usual.map(lazy) : usual;
  if (isPressed) return frames;
  const asked: Request = isRestingStay ? request : {};
  const days = Math.max(asked.freeDays ?? 0, isResort ? Math.floor(frames.length / DAYS_TO_A_RESORT_OUTING) : 0);
  const free = spareDays(context, town, frames, 0).slice(0, Math.min(days, request.days - 1));
  const halves = spareDays(context, town, frames, MORNING_ENDS)
    .filter((frame) => !free.includes(frame))
    .slice(0, asked.freeAfternoons ?? 0);
  return frames.map((frame) => {
    if (free.includes(frame)) return { ...frame, sightLimit: 0 };
    if (!halves.includes(frame)) return frame;
    return { ...frame, sightsEndBy: Math.min(frame.sightsEndBy, MORNING_ENDS) };
  });
}
