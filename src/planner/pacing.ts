import type { Brief } from "../trip/brief.ts";
import type { Place } from "../trip/place.ts";
import type { Plan } from "../trip/plan.ts";
import { rankOf, usualMinutes } from "./appeal.ts";
import { HOUR } from "./clock.ts";
import type { Context } from "./context.ts";
import { daytimeOf, type Frame } from "./frames.ts";
import type { Town } from "./town.ts";

const EARLY_START = 7.5 * HOUR;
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

/** A day begins early for each chief sight that is only worth it before the crowds, unless the party likes its mornings slow. */
export function withEarlyStarts({ request, party, habit }: Context, town: Town, frames: Frame[]): Frame[] {
  const isFree = (frame: Frame, index: number) =>
    index > 0 &&
    !frame.isBroken &&
    !frame.dayTrip &&
    frame.startAt < 9 * HOUR &&
    frame.light[0] < EARLY_START + HOUR / 2 &&
    !request.dayRules?.some(({ day = frame.day + 1, startAt }) => startAt && day === frame.day + 1);
  const free = party.hasChildren ? [] : frames.filter(isFree);
  const wanted = town.sights
    .slice(0, 4 * frames.length)
    .filter(({ tags, dayTrip }) => tags.includes("early") && !dayTrip);
  const early = habit.local
    ? free.filter(({ day, startAt }) => (habit.local?.setsOutAt[day] ?? startAt) < startAt)
    : free.filter((_, index) => index % 2 === 0 || free.length <= 2).slice(0, wanted.length);
  return frames.map((frame) =>
    early.includes(frame) ? { ...frame, startAt: Math.min(frame.startAt, EARLY_START) } : frame,
  );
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
