import { DateTime } from "luxon";
import { ownHomeCity } from "../features/personal/memory.ts";
import { settingsOf } from "../features/personal/settings.ts";
import { currentEntry } from "../features/trips/store.ts";
import { withPasted } from "../understand/changes/pasted.ts";
import { read } from "../understand/read.ts";
import type { Reading } from "../understand/reading.ts";
import { without } from "./continue-reading.ts";
import type { Desk } from "./desk.ts";
import type { Message } from "./feature.ts";
import type { Turn } from "./turn.ts";

const dateIn = (zone: string | undefined, { now }: Turn) => DateTime.fromJSDate(now, { zone }).toFormat("yyyy-MM-dd");

/** Where the user is not known to live, it is the date in the city being talked of. */
export async function todayFor(desk: Desk, turn: Turn, city?: string): Promise<string> {
  const zoneOf = (name?: string) => (name ? desk.gazetteer.find(name)?.timezone : undefined);
  const zone =
    (await settingsOf(turn)).timezone ??
    zoneOf(await ownHomeCity(turn)) ??
    zoneOf(city) ??
    (await currentEntry(turn))?.timezone;
  return dateIn(zone, turn);
}

/** A holiday named with no date starts on its first day. */
const dated = (reading: Reading): Reading =>
  reading.holiday && !reading.startDate
    ? { ...without(reading, "month", "holiday"), startDate: reading.holiday }
    : reading;

export async function readMessage(desk: Desk, turn: Turn, text: string): Promise<Message> {
  const readOn = (today: string) => ({
    text,
    today,
    reading: dated(withPasted(read(text, { today, gazetteer: desk.gazetteer }), text, today)),
  });
  const first = readOn(await todayFor(desk, turn));
  const today = await todayFor(desk, turn, first.reading.origin ?? first.reading.destinations?.[0]);
  return today === first.today ? first : readOn(today);
}
