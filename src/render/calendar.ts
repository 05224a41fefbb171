import { createHash } from "node:crypto";
import ical, { ICalEventTransparency } from "ical-generator";
import { DateTime } from "luxon";
import { webAddress } from "../chat/lines.ts";
import { busyHoursOn } from "../trip/busy.ts";
import { type Language, nameIn } from "../trip/language.ts";
import { type Item, isMainMeal, nightDate } from "../trip/plan.ts";
import { addDays } from "../trip/time.ts";
import type { Trip } from "../trip/trip.ts";
import { exportWords } from "../wording/exports.ts";
import { itineraryWords } from "../wording/itinerary.ts";
import { wishWords } from "../wording/wishes.ts";
import { cityAt, dotted, tripTitle } from "./describe.ts";
import { directionsUrl } from "./navigation.ts";
import { type Entry, placeOf, timeline } from "./timeline.ts";

/** What an event is, apart from when: so importing a changed trip moves it, and does not add a second. */
function identityOf(item: Item, dayIndex: number, journeys: number): string {
  if (item.type === "journey") return `journey ${journeys}`;
  if (item.type === "meal") return `${item.meal} ${dayIndex}`;
  if (item.type === "free") return item.purpose === "resume" ? `resume ${item.place?.id}` : `${item.purpose}`;
  return item.type === "stay" ? `night ${dayIndex}` : `visit ${placeOf(item)?.id}`;
}

function isEvent({ item }: Entry): boolean {
  if (item.type === "meal") return isMainMeal(item) || item.place !== undefined;
  return item.type === "free" ? Boolean(item.pinned) || item.purpose === "resume" : item.type !== "transfer";
}

/** The library escapes line breaks, but passes other control characters on, and they are not allowed. */
const clean = (text: string) => text.replace(/(?!\n)[\p{Cc}\p{Cs}]/gu, " ");

/** An iCalendar file. Times are in UTC, which every calendar shows rightly, and each event also says its local time. */
export function calendar(trip: Trip, language: Language, now: Date): string {
  const words = exportWords[language];
  const file = ical({ name: clean(tripTitle(trip, language)), prodId: "//Caravan//Trip planner//EN" });
  const seen = new Map<string, number>();
  function named(identity: string) {
    seen.set(identity, (seen.get(identity) ?? 0) + 1);
    const id = createHash("sha256")
      .update(JSON.stringify([trip.id, identity, seen.get(identity)]))
      .digest("hex");
    return { id: `${id.slice(0, 24)}@caravan`, sequence: trip.version, stamp: now };
  }
  let journeys = 0;
  for (const [dayIndex, day] of trip.plan.days.entries()) {
    const zone = trip.cities.find(({ name }) => name === day.city)?.timezone;
    for (const { from, to } of busyHoursOn(trip.plan.request, day.date)) {
      const at = (time: string) => DateTime.fromISO(`${day.date}T${time}`, { zone }).toJSDate();
      const summary = wishWords[language].keptFree(`${from}–${to}`);
      file.createEvent({ ...named(`busy ${dayIndex}`), start: at(from), end: at(to), summary });
    }
    const entries = timeline(trip, dayIndex, language);
    for (const [index, entry] of entries.entries()) {
      if (!isEvent(entry)) continue;
      const { item, title, details, why, warning, booking } = entry;
      const identity = identityOf(item, dayIndex, item.type === "journey" ? journeys++ : 0);
      const place = item.type === "journey" ? item.from : placeOf(item);
      const base = place && cityAt(trip, place);
      const city =
        trip.cities
          .flatMap(({ name, dayTrips = [] }) => (name === day.city ? dayTrips : []))
          .find(({ id }) => id === place?.dayTrip) ?? base;
      const way = entries[index - 1];
      const notes = [
        dotted(words.localTime(item.start.slice(11, 16)), details),
        why,
        entry.tip,
        warning,
        booking && dotted(booking.text, booking.site?.url),
        ...entry.notes.map(({ text, source, url }) => dotted(text, url ?? source)),
        way?.item.type === "transfer" && dotted(way.title, way.details, ...way.rides, way.warning),
        entry.station,
        place &&
          itineraryWords[language].labelled(
            words.directions,
            directionsUrl(trip, place, way?.item.type === "transfer" ? way.item.mode : "transit"),
          ),
      ];
      const times =
        item.type === "stay"
          ? {
              allDay: true,
              start: new Date(nightDate(item, day)),
              end: new Date(addDays(nightDate(item, day), 1)),
              transparency: ICalEventTransparency.TRANSPARENT,
            }
          : { start: new Date(item.start), end: new Date(item.end) };
      file.createEvent({
        ...named(identity),
        ...times,
        summary: clean(title),
        description: clean(notes.filter(Boolean).join("\n")),
        location: place && {
          title: clean([place, ...(city ? [city] : [])].map((one) => nameIn(one, language)).join(", ")),
          geo: { lat: place.lat, lon: place.lon },
        },
        url: place?.url && webAddress(place.url),
      });
    }
  }
  return `${file.toString()}\r\n`;
}
