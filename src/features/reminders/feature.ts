import { type Card, textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted, tripTitle } from "../../render/describe.ts";
import type { Guide } from "../../specialists/guide-set.ts";
import { nameIn } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { formatList } from "../../wording/format.ts";
import { reminderWords } from "../../wording/reminders.ts";
import { settingsOf } from "../personal/settings.ts";
import { currentTrip, loadTrip } from "../trips/store.ts";
import { sayNoTrip, tripAction } from "../trips/views.ts";
import { createSending, switchButton, toCome } from "./sending.ts";
import { endWatches, watchOf } from "./watch.ts";

const MOST_NAMED = 4;
const ABOUT_REMINDERS =
  /\breminders?\b|\bremind(?:ing)? (?:me|us)\b(?! (?:what|which|where|how|why|who|again|to (?!book)))|提醒/i;
const OFF = /\b(?:off|stop|cancel|disable|no|don'?t|mute)\b|关|取消|停|别|不[要用]/i;
const ON = /\b(?:on|start|enable|set|send|yes|remind)\b|开|设|要|提醒我/i;
/** A longer message has more on its mind than reminders. */
const LONGEST_REQUEST = 60;

const switchIn = (text: string) => (OFF.test(text) ? "off" : ON.test(text) ? "on" : undefined);

function statusCard(turn: Turn, trip: Trip, isOn: boolean, coming: ReturnType<typeof toCome>): Card {
  const { language } = turn;
  const words = reminderWords[language];
  const names = coming.flatMap((reminder) => (reminder.type === "book" ? nameIn(reminder.place, language) : []));
  const toBook = formatList(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED), "…"] : names, language);
  const kinds = [...(toBook ? [words.whenToBook(toBook)] : []), words.briefing, words.rain];
  return {
    title: dotted(`🔔 ${words.button}`, tripTitle(trip, language)),
    sections: [{ lines: [isOn ? words.areOn : words.areOff, ...kinds.map((kind) => `• ${kind}`)] }],
    buttons: [[switchButton(trip, turn, isOn ? "off" : "on")]],
  };
}

/** Reminders for a trip, from when someone turns them on until it ends. */
export function createReminders(weather: Guide["weather"]): Feature {
  const { arm, tasks } = createSending(weather);
  const end = (turn: Turn, id: string) => endWatches(turn, ({ tripId }) => tripId === id);

  async function set(turn: Turn, trip: Trip, to: string | undefined): Promise<void> {
    const words = reminderWords[turn.language];
    if (to === "off") {
      await end(turn, trip.id);
      return turn.reply({ ...textCard(words.turnedOff), buttons: [[switchButton(trip, turn, "on")]] });
    }
    const kept = await watchOf(turn, trip.id);
    // The hour of a group's reminders must not tell where one member lives.
    const zone = turn.conversation.isGroup ? undefined : (await settingsOf(turn)).timezone;
    const watch = kept ?? { tripId: trip.id, owner: turn.user.id, zone, sent: [] };
    const coming = toCome(trip, watch, turn);
    if (coming.length === 0) return turn.reply(textCard(words.isOver));
    if (to === "on") await arm(turn, trip, watch);
    turn.reply(statusCard(turn, trip, to === "on" || kept !== undefined, coming));
  }

  const { en, zh } = reminderWords;
  return {
    tasks,
    commands: [
      {
        name: "reminders",
        description: { en: en.command, zh: zh.command },
        response: "public",
        options: [{ name: "switch", description: { en: en.option, zh: zh.option }, type: "text" }],
        async handle(turn, { text }) {
          const trip = await currentTrip(turn);
          await (trip ? set(turn, trip, switchIn(text)) : sayNoTrip(turn));
        },
      },
    ],
    actions: [tripAction("reminders", "public", (turn, trip, [to]) => set(turn, trip, to))],
    async claim(turn, { text, reading }, trip) {
      const isMeant = text.length <= LONGEST_REQUEST && ABOUT_REMINDERS.test(text) && !reading.destinations;
      const stored = isMeant ? await loadTrip(turn, trip.id) : undefined;
      if (stored) await set(turn, stored, switchIn(text));
      return stored !== undefined;
    },
    tripButtons: ({ id }, { language }) => [{ label: reminderWords[language].button, action: "reminders", args: [id] }],
    async tripSaved(turn, trip) {
      const watch = await watchOf(turn, trip.id);
      if (watch) await arm(turn, trip, watch);
    },
    tripRemoved: async (turn, tripId) => void (await end(turn, tripId)),
    async membership(turn, change) {
      if (change === "bot-removed") await endWatches(turn, () => true);
    },
    async forget(turn) {
      // A timer is kept in the name of whoever last changed the trip, and goes when they do.
      const ended = await endWatches(turn, ({ owner, timer }) => [owner, timer?.user].includes(turn.user.id));
      if (ended.length > 0 && turn.conversation.isGroup)
        turn.post(textCard(reminderWords[turn.language].endedByForgetting));
      return [];
    },
  };
}
