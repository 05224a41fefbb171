import { DateTime } from "luxon";
import { destinationsOf, hotelsOf, stopsOf } from "../../src/actions/stop.ts";
import { shorten } from "../../src/chat/lines.ts";
import { without } from "../../src/fields.ts";
import { wishTexts } from "../../src/render/cards/request-text.ts";
import { sumText, whereabouts } from "../../src/render/describe.ts";
import type { ConciergeBrief, HistoryLine } from "../../src/specialists/concierge.ts";
import type { Place } from "../../src/trip/place.ts";
import type { Day } from "../../src/trip/plan.ts";
import type { Trip } from "../../src/trip/trip.ts";
import { formatTime } from "../../src/wording/format.ts";

/** Enough for the model to name a place as the atlas does. */
const OTHER_PLACES = 45;
/** Past this many days, only sights are listed, without their times. */
const DETAILED_DAYS = 8;
/** A quarter of the 6,000 tokens that a usual message may take. */
const HISTORY_BYTES = 6000;
/** Replies before the latest are cut to this. */
const REPLY_CHARACTERS = 160;

const weekday = (date: string) => `${DateTime.fromISO(date).toFormat("ccc", { locale: "en" })} ${date}`;

function dayLine(trip: Trip, day: Day, at: number): string {
  const isDetailed = trip.plan.days.length <= DETAILED_DAYS;
  const items = day.items.flatMap((item) => {
    const time = formatTime(item.start);
    if (item.type === "journey") return `${time}-${formatTime(item.end)} ${item.mode} to ${item.to.name}`;
    if (item.type === "visit")
      return `${isDetailed ? `${time} ` : ""}${item.place.name}${item.pinned ? " (pinned)" : ""}`;
    return item.type === "meal" && item.place && item.meal !== "breakfast" && isDetailed
      ? `${item.meal} ${item.place.name}`
      : [];
  });
  return `Day ${at + 1} ${weekday(day.date)} ${whereabouts(trip, day, "en")}: ${items.join("; ")}`;
}

function tripLines(trip: Trip, places: Place[]): string[] {
  const { days, request, total } = trip.plan;
  const planned = new Set(stopsOf(trip).map(({ place }) => place.id));
  const others = places
    .filter(({ id, kind }) => kind === "sight" && !planned.has(id))
    .toSorted((a, b) => (b.rank ?? 0) - (a.rank ?? 0))
    .slice(0, OTHER_PLACES);
  const outings = destinationsOf(trip).flatMap(({ dayTrips = [] }) => dayTrips);
  const pins = request.pins && wishTexts({ pins: request.pins }, "en", String).pins;
  return [
    `OPEN TRIP: ${JSON.stringify({ ...without(request, "endDate"), pins })}`,
    ...days.map((day, at) => dayLine(trip, day, at)),
    `Hotel: ${
      hotelsOf(trip)
        .map(({ place }) => place.name)
        .join("; ") || "none"
    }. Total: ${sumText(total, "en")}`,
    `Not in the plan: ${[...new Set([...outings.filter(({ id }) => !days.some(({ dayTrip }) => dayTrip === id)), ...others].map(({ name }) => name))].join("; ")}`,
  ];
}

const GROUP = {
  none: "A group chat.",
  deciding: "A group chat that is choosing dates and a city.",
  planned: "A group chat with a shared trip.",
};

/** The latest turns that fit, and then the message with all that is known. */
export function messagesFor(brief: ConciergeBrief, places: Place[]): HistoryLine[] {
  const { texts, today, trip, otherTrips, remembered, subject, buttons, group, toPlan } = brief;
  const context = [
    `Today is ${weekday(today)}.`,
    group && GROUP[group],
    remembered.length > 0 && `Remembered of the writer, and applied by code: ${remembered.join("; ")}`,
    ...(trip ? tripLines(trip, places) : ["No trip is open."]),
    otherTrips.length > 0 && `Other trips: ${otherTrips.map(({ id, title }) => `${id} ${title}`).join("; ")}`,
    subject && `PENDING: ${JSON.stringify(subject)}`,
    buttons.length > 0 && `Buttons shown: ${buttons.map((label, at) => `${at + 1}. ${label}`).join("; ")}`,
    toPlan && "The message followed /plan, so it asks for a new trip.",
  ];
  let room = HISTORY_BYTES;
  const history = brief.history
    .toReversed()
    .map(({ role, text }, ago) => ({
      role,
      text: role === "assistant" && ago > 0 ? shorten(text, REPLY_CHARACTERS) : text,
    }))
    .filter(({ text }) => {
      room -= Buffer.byteLength(text);
      return room > 0;
    })
    .toReversed();
  const said = ["CONTEXT", ...context.filter(Boolean), "", ...texts.map((text) => `MESSAGE: ${text}`)];
  return [...history, { role: "user", text: said.join("\n") }];
}
