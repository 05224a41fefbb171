import { type Button, type Card, inRows, type Line } from "../../chat/card.ts";
import { breakdown } from "../../trip/breakdown.ts";
import type { Language } from "../../trip/language.ts";
import { type Day, isMainMeal, itemsOf } from "../../trip/plan.ts";
import { partySize } from "../../trip/request.ts";
import type { Itinerary, Trip } from "../../trip/trip.ts";
import { formatDistance, formatTime, type Units } from "../../wording/format.ts";
import { itineraryWords } from "../../wording/itinerary.ts";
import { summaryWords } from "../../wording/summary.ts";
import { holidayName } from "../../world/holidays.ts";
import { dayTitle, dotted, sightsOf, sumText, weatherText } from "../describe.ts";
import { routeUrl } from "../navigation.ts";
import { type Entry, timeline } from "../timeline.ts";
import { INDENT, MODE_ICONS, NOTE_ICONS, SKY_ICONS, transferIcon } from "./icons.ts";
import { approximateNote, bookingSpans, noteSpans, sampleLines } from "./notices.ts";

const ITEM_ICONS = { meal: "🍽️", stay: "🛏️", free: "☕", visit: "📍" };

function iconOf({ item, number }: Entry): string {
  if (number && number < 10) return `${number}\ufe0f\u20e3`;
  if (item.type === "free" && item.purpose === "resume") return ITEM_ICONS.visit;
  if (item.type === "free" && item.purpose && item.purpose !== "rest") return "🧳";
  if (item.type === "transfer") return transferIcon(item);
  return "mode" in item ? MODE_ICONS[item.mode] : ITEM_ICONS[item.type];
}

function entryLines(entry: Entry, isFirst: boolean): Line[] {
  const { item, title, details, why, warning, booking, directions } = entry;
  const after = details ? ` · ${details}` : "";
  const time = item.type === "meal" && item.onTheWay ? INDENT : `${formatTime(item.start)} `;
  if (item.type === "transfer") {
    return [
      [`${isFirst ? time : INDENT}${iconOf(entry)} `, directions ? { text: title, url: directions } : title, after],
      ...entry.rides.map((ride) => `${INDENT}${INDENT}${ride}`),
      ...(warning ? [`${INDENT}⚠️ ${warning}`] : []),
    ];
  }
  const lines: Line[] = [[`${time}${iconOf(entry)} `, item.type === "free" ? title : { bold: title }, after]];
  if (why) lines.push([INDENT, { italic: why }]);
  if (entry.tip) lines.push(`${INDENT}${NOTE_ICONS.tip} ${entry.tip}`);
  if (entry.station) lines.push(`${INDENT}${MODE_ICONS.transit} ${entry.station}`);
  if (warning) lines.push(`${INDENT}⚠️ ${warning}`);
  if (booking) lines.push([`${INDENT}🎟️ `, ...bookingSpans(booking)]);
  for (const note of entry.notes) lines.push([`${INDENT}${NOTE_ICONS[note.kind]} `, ...noteSpans(note)]);
  return lines;
}

export function dayTotals(trip: Itinerary, day: Day, language: Language, units?: Units): string {
  const words = summaryWords[language];
  const sum = breakdown({ ...trip.plan, days: [day] }).total;
  const km = itemsOf([day], "transfer").reduce((all, leg) => all + (leg.mode === "walk" ? leg.km : 0), 0);
  return dotted(
    words.dayCost(sumText(sum, language), partySize(trip.plan.request)),
    km > 0 && words.onFoot(formatDistance(km, language, units)),
  );
}

function neighbours({ id, plan }: Trip, number: number, language: Language): Button[] {
  const { day } = itineraryWords[language];
  const to = (other: number, label: string) =>
    plan.days[other - 1] ? [{ label, action: "day", args: [id, String(other)] }] : [];
  return [
    ...to(number - 1, `‹ ${day(number - 1)}`),
    { label: summaryWords[language].tripButton, action: "trip", args: [id] },
    ...to(number + 1, `${day(number + 1)} ›`),
  ];
}

export function dayCard(trip: Trip, dayIndex: number, language: Language, extraButtons: Button[], units?: Units): Card {
  const day = trip.plan.days[dayIndex];
  if (!day) throw new RangeError(`The trip has no day ${dayIndex + 1}`);
  const words = itineraryWords[language];
  const { weather, holiday } = day;
  const sights = sightsOf([day]);
  const route = routeUrl(trip, sights);
  const intro = [
    weather &&
      `${weather.basis === "forecast" && weather.sky ? SKY_ICONS[weather.sky] : "🌡️"} ${weatherText(weather, language, units)}`,
    holiday && `📅 ${words.holiday(holidayName(holiday, language))}`,
    day.sunset && `🌇 ${words.sunset(day.sunset)}`,
    sights.length === 0 && words.emptyDay,
  ].filter((line) => typeof line === "string");
  const entries = timeline(trip, dayIndex, language, units);
  const setsOut = entries.find(({ item }) => item.type !== "meal" || isMainMeal(item));
  const schedule = entries.flatMap((entry) => entryLines(entry, entry === setsOut));
  return {
    title: dayTitle(trip, day, language),
    sections: [intro, schedule, [`💰 ${dayTotals(trip, day, language, units)}`]]
      .filter((lines) => lines.length > 0)
      .map((lines) => ({ lines })),
    footer: [...sampleLines(trip, language), ...approximateNote([day], language)],
    buttons: [
      neighbours(trip, dayIndex + 1, language),
      ...inRows([...(route ? [{ label: summaryWords[language].routeButton, url: route }] : []), ...extraButtons], 3),
    ],
  };
}
