import { inRows, textCard } from "../../chat/card.ts";
import { conversationWords } from "../../language/wording/conversation.ts";
import { tripWords } from "../../language/wording/trips.ts";
import { budgetCard } from "../../render/cards/budget-card.ts";
import { dayCard } from "../../render/cards/day-card.ts";
import type { Trip } from "../../trip/trip.ts";
import type { Desk } from "../desk.ts";
import { closeTopic } from "../dialogue.ts";
import type { Action, Feature } from "../feature.ts";
import { settingsOf } from "../personal/settings.ts";
import type { Turn } from "../turn.ts";
import { organises } from "./access.ts";
import { buttonsFor, showTrip } from "./card.ts";
import { currentTrip, makeCurrent, pressedTrip, shelfOf } from "./store.ts";

/** An action whose first argument is a trip's id. */
export const tripAction = (
  name: string,
  response: Action["response"],
  handle: (turn: Turn, trip: Trip, rest: string[]) => void | Promise<void>,
): Action => ({
  name,
  response,
  async handle(turn, { args: [id, ...rest] }) {
    const trip = await pressedTrip(turn, id);
    if (trip) await handle(turn, trip, rest);
  },
});

export async function sayNoTrip(turn: Turn): Promise<void> {
  const { none, noneAtAll } = tripWords[turn.language];
  const { entries } = await shelfOf(turn);
  const plan = { label: conversationWords[turn.language].planATrip, action: "plan", primary: true };
  turn.reply({ ...textCard(entries.length > 0 ? none : noneAtAll), buttons: [[plan]] });
}

export function createTripViews(desk: Desk): Feature {
  async function open(turn: Turn, trip: Trip): Promise<void> {
    if (await organises(desk, turn, trip)) await makeCurrent(turn, trip.id);
    await closeTopic(turn);
    await showTrip(desk, turn, trip);
  }

  async function showDay(turn: Turn, trip: Trip, day: number): Promise<void> {
    const { days } = trip.plan;
    if (!days[day - 1]) return turn.reply(textCard(tripWords[turn.language].noSuchDay(days.length)));
    const buttons = desk.features.flatMap((feature) => feature.dayButtons?.(trip, day, turn) ?? []);
    turn.reply(dayCard(trip, day - 1, turn.language, buttons, (await settingsOf(turn)).units));
  }

  const { en, zh } = tripWords;
  return {
    commands: [
      {
        name: "trip",
        spoken:
          /^(?:show(?: me)? )?(?:my|the|our) (?:trip|plan|itinerary)$|^(?:看看|查看|显示)?(?:我的|我们的|当前)?行程$/,
        description: { en: en.tripCommand, zh: zh.tripCommand },
        response: "public",
        options: [{ name: "day", description: { en: en.dayOption, zh: zh.dayOption }, type: "integer" }],
        async handle(turn, { text }) {
          const [day] = /\d+/.exec(text) ?? [];
          if (!day) for (const feature of desk.features) if (await feature.showsTrip?.(turn)) return;
          const trip = await currentTrip(turn);
          if (!trip) return sayNoTrip(turn);
          await (day ? showDay(turn, trip, Number(day)) : open(turn, trip));
        },
      },
    ],
    actions: [
      tripAction("trip", "public", open),
      tripAction("day", "public", (turn, trip, [day]) => showDay(turn, trip, Number(day))),
      tripAction("budget", "public", (turn, trip) => turn.reply(budgetCard(trip, turn.language))),
      tripAction("more", "public", (turn, trip) => {
        const { shown, more } = buttonsFor(desk, turn, trip);
        const buttons = inRows(more.length > 0 ? more : shown, 3);
        turn.reply({ ...textCard(tripWords[turn.language].moreForThisTrip), buttons });
      }),
    ],
  };
}
