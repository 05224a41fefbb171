import { Duration } from "luxon";
import { without } from "../../fields.ts";
import { rankOf } from "../../planner/appeal.ts";
import { itemsOf } from "../../trip/plan.ts";
import type { DayRule } from "../../trip/request.ts";
import { minutesOf } from "../../trip/time.ts";
import { formatTime } from "../../wording/format.ts";
import { stopsAt, stopsOf } from "../stop.ts";
import { type Draft, dayLabel, type Editors, lacksDay, note, wordsOf } from "./draft.ts";
import { isAskedFor, pinOf, release } from "./holding.ts";

const RELAXED_SIGHTS = 3;
const QUARTER_HOUR = 15;
const LEAST_RIDE_MINUTES = 45;
const EARLIEST_MINUTE = 5 * 60;
const LATEST_MINUTE = 23 * 60 + 45;

/** Sets a rule in place of what it contradicts. One for every day also replaces those of single days. */
function rule(draft: Draft, day: number | undefined, terms: Omit<DayRule, "day">): undefined {
  if (lacksDay(draft, day)) return;
  const keys = Object.keys(terms) as (keyof DayRule)[];
  const kept = (draft.request.dayRules ?? []).map((old) =>
    day === undefined || old.day === day ? without(old, ...keys) : old,
  );
  draft.request.dayRules = [...kept, without({ day, ...terms })].filter(
    (each) => Object.keys(without(each, "day")).length > 0,
  );
}

const daysMeant = ({ trip: { plan } }: Draft, day?: number) => (day ? plan.days.slice(day - 1, day) : plan.days);

function clockAt(minutes: number): string {
  const rounded = Math.round(minutes / QUARTER_HOUR) * QUARTER_HOUR;
  return Duration.fromObject({ minutes: Math.min(LATEST_MINUTE, Math.max(EARLIEST_MINUTE, rounded)) }).toFormat(
    "hh:mm",
  );
}

/** A wish for a time of day gives way to a rule that leaves no room for it. */
export function loosen(draft: Draft, day: number | undefined, clashes: (time: string) => boolean): void {
  draft.request.pins &&= draft.request.pins.map((pin) =>
    pin.type === "stop" && !pin.booked && !pin.date && pin.day === (day ?? pin.day) && pin.time && clashes(pin.time)
      ? without(pin, "time")
      : pin,
  );
}

/** Pins may exceed a day's limit, so where each sight is held to the day, the least of them has to be let go. */
function freeLeastStop(draft: Draft, day: number): void {
  const sights = stopsAt(draft.trip, { day });
  if (sights.some(({ place }) => !isAskedFor(draft, place))) return;
  const [least] = sights
    .filter(({ item, place }) => !item.paid && !pinOf(draft, place)?.time)
    .sort(
      (a, b) => Number(!pinOf(draft, a.place)) - Number(!pinOf(draft, b.place)) || rankOf(a.place) - rankOf(b.place),
    );
  if (least) release(draft, least.place);
}

export const DAY_EDITORS: Editors<"start" | "end" | "pace" | "indoors" | "fill" | "buffer"> = {
  start(draft, { day, time, byMinutes = 0 }) {
    const starts = daysMeant(draft, day).flatMap((one) => itemsOf([one], "transfer", "visit")[0] ?? []);
    const startAt = time ?? clockAt(Math.min(...starts.map(({ start }) => minutesOf(formatTime(start)))) + byMinutes);
    rule(draft, day, { startAt });
    loosen(draft, day, (pinned) => pinned < startAt);
  },

  end(draft, { day, time, byMinutes = 0 }) {
    const ends = itemsOf(daysMeant(draft, day), "visit", "meal").map(({ end }) => minutesOf(formatTime(end)));
    const endBy = time ?? clockAt(Math.max(...ends) + byMinutes);
    rule(draft, day, { endBy });
    loosen(draft, day, (pinned) => pinned >= endBy);
  },

  pace(draft, { day, step = -1, mostSights }) {
    const { request } = draft;
    const sights = Math.max(0, ...daysMeant(draft, day).map((one) => itemsOf([one], "visit").length));
    if (mostSights !== undefined) {
      if (mostSights === 0)
        for (const stop of stopsOf(draft.trip))
          if (stop.day === day && stop.item.type === "visit" && !stop.item.paid) release(draft, stop.place);
      return rule(draft, day, { mostSights });
    }
    const now = request.dayRules?.findLast((each) => each.day === day && each.pace)?.pace ?? request.pace;
    const pace = step < 0 ? "relaxed" : "packed";
    if (day && step < 0) freeLeastStop(draft, day);
    // At a relaxed pace already, slower is one sight fewer.
    if (now === "relaxed" && step < 0) return rule(draft, day, { mostSights: Math.max(1, sights - 1) });
    const fewer = day && step < 0 ? Math.max(1, Math.min(RELAXED_SIGHTS, sights - 1)) : undefined;
    rule(draft, day, { pace: day ? pace : undefined, mostSights: fewer });
    if (!day) request.pace = pace;
    return undefined;
  },

  /** The filling itself is the planner's, and leaves no mark on the request. */
  fill(draft, { day }) {
    if (day === undefined) {
      const options = draft.trip.plan.days.map((_, at) => ({
        label: dayLabel(draft, at + 1),
        edits: [{ type: "fill" as const, day: at + 1 }],
      }));
      return { lines: [wordsOf(draft).whichDayToFill], options };
    }
    if (lacksDay(draft, day)) return undefined;
    draft.request.dayRules &&= draft.request.dayRules.map((rule) =>
      rule.day === day && rule.mostSights === 0 ? without(rule, "mostSights") : rule,
    );
    return undefined;
  },

  buffer(draft, { minutes }) {
    const { days, request } = draft.trip.plan;
    const last = days.at(-1)?.items ?? [];
    const pinned = draft.request.pins?.find((pin) => pin.type === "departure");
    const journey = request.origin ? last.findLast(({ type }) => type === "journey") : undefined;
    const leaves = pinned?.type === "departure" ? pinned.time : journey && formatTime(journey.start);
    if (!leaves) return note(draft, wordsOf(draft).noDeparture);
    // From the last sight there may be bags to fetch, and then the ride.
    const tail = last.slice(last.findLastIndex(({ type }) => type === "visit") + 1);
    const rides = tail.filter(({ type, end }) => type === "transfer" && formatTime(end) <= leaves);
    const riding = rides.reduce((sum, { start, end }) => sum + (Date.parse(end) - Date.parse(start)) / 60_000, 0);
    const time = clockAt(minutesOf(leaves) - minutes - Math.max(riding, LEAST_RIDE_MINUTES));
    note(draft, wordsOf(draft).leaveBy(time, leaves));
    return DAY_EDITORS.end(draft, { type: "end", day: days.length, time });
  },

  indoors: (draft, { day, time = "00:00", until = "23:59" }) =>
    rule(draft, day, { indoors: { from: time, to: until } }),
};
