import type { ActionOf } from "../../actions/action.ts";
import { type Card, textCard } from "../../chat/card.ts";
import type { Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dotted, tripTitle } from "../../render/describe.ts";
import type { Guide } from "../../specialists/guide-set.ts";
import { nameIn } from "../../trip/language.ts";
import type { Trip } from "../../trip/trip.ts";
import { readSwitch } from "../../understand/switch.ts";
import { formatList } from "../../wording/format.ts";
import { settingsOf } from "../personal/settings.ts";
import type { Trips } from "../trips/card.ts";
import { actionButton, onTrip } from "../trips/store.ts";
import { createSending, switchButton, toCome } from "./sending.ts";
import { endWatches, watchOf } from "./watch.ts";
import { reminderWords } from "./wording.ts";

const MOST_NAMED = 4;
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
export function createReminders(trips: Trips, weather: Guide["weather"]): Feature {
  const { arm, tasks } = createSending(weather);
  const end = (turn: Turn, id: string) => endWatches(turn, ({ tripId }) => tripId === id);

  async function set(turn: Turn, trip: Trip, { on }: ActionOf<"remind">): Promise<void> {
    const words = reminderWords[turn.language];
    if (on === false) {
      await end(turn, trip.id);
      return turn.reply({ ...textCard(words.turnedOff), buttons: [[switchButton(trip, turn, "on")]] });
    }
    const kept = await watchOf(turn, trip.id);
    // The hour of a group's reminders must not tell where one member lives.
    const zone = turn.conversation.isGroup ? undefined : (await settingsOf(turn)).timezone;
    const watch = kept ?? { tripId: trip.id, owner: turn.user.id, zone, sent: [] };
    const coming = toCome(trip, watch, turn);
    if (coming.length === 0) return turn.reply(textCard(words.isOver));
    if (on) await arm(turn, trip, watch);
    turn.reply(statusCard(turn, trip, on || kept !== undefined, coming));
  }

  trips.extend({
    buttons: ({ id }, { language }) => [{ label: reminderWords[language].button, action: "reminders", args: [id] }],
    async saved(turn, trip) {
      const watch = await watchOf(turn, trip.id);
      if (watch) await arm(turn, trip, watch);
    },
    removed: async (turn, tripId) => void (await end(turn, tripId)),
  });

  const { en, zh } = reminderWords;
  return {
    actions: { remind: onTrip(set) },
    tasks,
    commands: [
      {
        name: "reminders",
        description: { en: en.command, zh: zh.command },
        response: "public",
        options: [{ name: "switch", description: { en: en.option, zh: zh.option }, type: "text" }],
        handle: (turn, { text }) => turn.submit({ type: "remind", on: readSwitch(text) }),
      },
    ],
    buttons: [actionButton("reminders", "public", (trip, [to = ""]) => ({ type: "remind", trip, on: readSwitch(to) }))],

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
