import { DateTime } from "luxon";
import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { continued, without } from "../../conversation/continue-reading.ts";
import { awaitAnswer } from "../../conversation/dialogue.ts";
import { errandsIn } from "../../conversation/dispatch.ts";
import { isAQuestion } from "../../conversation/fragments.ts";
import { offer } from "../../conversation/offers.ts";
import { type Answer, pose } from "../../conversation/questions.ts";
import type { Talk } from "../../conversation/talk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { type EventQuestion, NO_MUSIC } from "../../specialists/events.ts";
import { DECLINES } from "../../understand/consent.ts";
import { Reading } from "../../understand/reading.ts";
import { readCount } from "../../understand/values.ts";
import { eventWords } from "../../wording/events.ts";
import { formatDateRange } from "../../wording/format.ts";

/** The name under which the number of guests and the music come back. The layer's own questions take the rest. */
export const EVENT_DETAIL = "event-detail";

const Asked = z.object({ reading: Reading, asks: z.enum(["guests", "music"]) });
const GUEST_COUNTS = [20, 50, 100];
const MONTHS_AHEAD = [3, 6, 9];
const SATURDAY = 6;
const LONGEST_MUSIC = 60;
const WANTS_SILENCE = /^(?:none|no (?:music|playlist)|skip|不要(?:音乐|歌单)|跳过)$/i;

/** The Saturdays of the month that was named, or else a few in the year ahead. */
function datesToOffer(today: string, month: number | undefined): string[] {
  const start = DateTime.fromISO(today, { zone: "utc" }).plus({ days: 1 });
  const saturdayFrom = (day: DateTime) => day.plus({ days: (SATURDAY - day.weekday + 7) % 7 });
  const days = month
    ? Array.from({ length: 53 }, (_, weeks) => saturdayFrom(start).plus({ weeks })).filter((day) => day.month === month)
    : MONTHS_AHEAD.map((months) => saturdayFrom(start.plus({ months })));
  return days.slice(0, 5).map((day) => day.toFormat("yyyy-MM-dd"));
}

export async function askAbout(talk: Talk, turn: Turn, { asks, message }: EventQuestion, reading: Reading) {
  const words = eventWords[turn.language];
  const lines = [message];
  if (asks === "destination")
    return pose(turn, { reading: without(reading, "destinations") }, { key: asks, lines, answers: [] });
  if (asks === "origin") {
    const answers: Answer[] = [{ label: words.nobodyTravels, says: { origin: reading.destinations?.[0] } }];
    return pose(turn, { reading: without(reading, "origin") }, { key: asks, lines, answers });
  }
  if (asks === "date") {
    const answers = datesToOffer((await talk.read(turn, "")).today, reading.month).map((startDate) => ({
      label: formatDateRange(startDate, startDate, turn.language),
      says: { startDate },
    }));
    return pose(turn, { reading: without(reading, "startDate") }, { key: "startDate", lines, answers });
  }
  const answers =
    asks === "guests"
      ? GUEST_COUNTS.map((guests) => ({ label: String(guests), says: { guests } }))
      : Object.entries({ ...words.genres, [NO_MUSIC]: words.noMusic }).map(([music, label]) => ({
          label,
          says: { music },
        }));
  await awaitAnswer(turn, EVENT_DETAIL, JSON.stringify({ reading, asks }));
  await offer(turn, {
    name: EVENT_DETAIL,
    card: { ...textCard(message), expectsReply: true },
    choices: answers.map(({ label, says }) => ({ label, value: JSON.stringify({ ...reading, ...says }) })),
  });
}

/** The rules read a genre, or a bare number as guests, only in a sentence about an event. */
export async function detailsIn(talk: Talk, turn: Turn, text: string): Promise<Partial<Reading>> {
  const { guests, music, occasion, startDate } = (await talk.read(turn, `venue, ${text}`)).reading;
  return without({ guests, music: WANTS_SILENCE.test(text) ? NO_MUSIC : music, occasion, startDate });
}

/** Whether a message asks for something that is no part of an event. */
export const isAboutSomethingElse = (reading: Reading): boolean =>
  (!reading.implied && errandsIn(reading).some((errand) => errand !== "event")) ||
  reading.intents.some((intent) => ["greeting", "thanks", "help"].includes(intent));

/** The reading with a typed answer added. One that gives another detail than was asked for counts too. */
export async function withAnswer(talk: Talk, turn: Turn, typed: string, context: string): Promise<Reading | undefined> {
  const { reading: before, asks } = Asked.parse(JSON.parse(context));
  const text = typed.trim();
  const { reading: alone } = await talk.read(turn, text);
  if (isAboutSomethingElse(alone) || (alone.intents.includes("event") && alone.destinations)) return undefined;
  const details = await detailsIn(talk, turn, text);
  if (Object.keys(details).length > 0) return continued(before, details);
  if (asks === "guests") {
    const guests = /^\d{1,9}$/.test(text) ? Number(text) : readCount(text);
    return guests ? { ...before, guests } : undefined;
  }
  if (DECLINES.test(text)) return { ...before, music: NO_MUSIC };
  return text.length <= LONGEST_MUSIC && !isAQuestion(text) ? { ...before, music: text } : undefined;
}
