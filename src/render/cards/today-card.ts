import type { Card, Line, Section } from "../../chat/card.ts";
import { openWindows } from "../../trip/hours.ts";
import { type Language, nameIn } from "../../trip/language.ts";
import type { Day } from "../../trip/plan.ts";
import { clockIn, isOuting, outingsLeft } from "../../trip/progress.ts";
import { minutesOf } from "../../trip/time.ts";
import type { Itinerary } from "../../trip/trip.ts";
import { formatDuration, formatTime, type Units } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { todayWords } from "../../wording/today.ts";
import { dayTitle, dotted } from "../describe.ts";
import { type Moment, momentOf } from "../moment.ts";
import { directionsUrl } from "../navigation.ts";
import { type Entry, placeOf } from "../timeline.ts";
import { INDENT, transferIcon } from "./icons.ts";
import { approximateNote, bookingSpans } from "./notices.ts";

/** In minutes. A closing is told of earlier if it comes just after the party is due to leave. */
const CLOSING = { fromNow: 120, ifTight: 240, afterVisit: 30 };
const MIDNIGHT = 24 * 60;

const clockTime = (minutes: number) =>
  [Math.floor(minutes / 60), minutes % 60].map((part) => String(part).padStart(2, "0")).join(":");

function closingLines(day: Day, time: string, nowMs: number, language: Language): string[] {
  const words = todayWords[language];
  return outingsLeft(day, nowMs).flatMap(({ place, start, end }) => {
    const windows = openWindows(place?.hours, day.date, day.holiday !== undefined);
    const closes = windows?.find(([, until]) => until > minutesOf(formatTime(start)))?.[1];
    if (!place || closes === undefined || closes === MIDNIGHT) return [];
    const isTight = closes - minutesOf(formatTime(end)) <= CLOSING.afterVisit;
    const isSoon = closes - minutesOf(time) <= (isTight ? CLOSING.ifTight : CLOSING.fromNow);
    return isSoon
      ? words[place.standing === "estimated" ? "closesAbout" : "closesAt"](nameIn(place, language), clockTime(closes))
      : [];
  });
}

/** The next stop, when to leave for it and the way there. The directions start from wherever the phone is. */
export function nextLines(trip: Itinerary, { next, way }: Moment, nowMs: number, language: Language): Line[] {
  if (!next) return [];
  const words = todayWords[language];
  const { item, title, details, warning, booking } = next;
  const lines: Line[] = [[`${formatTime(item.start)} `, { bold: title }, details && ` · ${details}`]];
  const place = item.type === "journey" ? item.from : placeOf(item);
  if (way?.item.type === "transfer") {
    const wait = Math.ceil((Date.parse(way.item.start) - nowMs) / 60_000);
    const leave =
      wait > 0
        ? words.leaveAt(formatTime(way.item.start), formatDuration(wait, language))
        : wait > -5
          ? words.leaveNow
          : words.onTheWay;
    const route = place ? { text: way.title, url: directionsUrl(trip, place, way.item.mode) } : way.title;
    lines.push(`⏰ ${leave}`, [`${transferIcon(way.item)} `, route, ` · ${way.details}`]);
    lines.push(...way.rides.map((ride) => `${INDENT}${ride}`));
  }
  if (warning) lines.push(`⚠️ ${warning}`);
  if (booking && item.type !== "stay") lines.push(["🎟️ ", ...bookingSpans(booking)]);
  return lines;
}

const brief = ({ item, title }: Entry) => `${formatTime(item.start)} ${title}`;

/** A day as it stands by the local clock. `at` counts from 0. */
export function todayCard(trip: Itinerary, at: number, nowMs: number, language: Language, units?: Units): Card {
  const day = trip.plan.days[at];
  const city = trip.cities.find(({ name }) => name === day?.city);
  if (!day || !city) throw new RangeError(`The trip has no day ${at + 1}`);
  const words = todayWords[language];
  const { time } = clockIn(city, nowMs);
  const moment = momentOf(trip, at, nowMs, language, units);
  const { current, next, later } = moment;
  const isDone = !next || next.item.type === "stay";
  const morrow = isDone && trip.plan.days[at + 1] ? momentOf(trip, at + 1, nowMs, language, units) : undefined;
  const first =
    morrow && [morrow.next ?? [], morrow.later].flat().find(({ item }) => isOuting(item) || item.type === "journey");
  const until = current && current.item.type !== "stay" && words.until(formatTime(current.item.end));
  const sections: Section[] = [
    { lines: [words.localTime(time, nameIn(city, language)), ...(next ? [] : [words.nothingLeft])] },
    { heading: words.now, lines: current ? [[{ bold: current.title }, until ? ` · ${until}` : ""]] : [] },
    { heading: words.next, lines: nextLines(trip, moment, nowMs, language) },
    { heading: words.closing, lines: closingLines(day, time, nowMs, language) },
    { heading: words.later, lines: later.map(brief) },
    { heading: dotted(words.tomorrow, itineraryWords[language].day(at + 2)), lines: first ? [brief(first)] : [] },
  ];
  return {
    title: dayTitle(trip, day, language),
    sections: sections.filter(({ lines }) => lines.length > 0),
    footer: approximateNote([day], language),
  };
}
