import { inRows, textCard } from "../../chat/card.ts";
import { type Desk, someFeature } from "../../conversation/desk.ts";
import { closeTopic } from "../../conversation/dialogue.ts";
import type { Action, Feature } from "../../conversation/feature.ts";
import type { Turn } from "../../conversation/turn.ts";
import { budgetCard } from "../../render/cards/budget-card.ts";
import type { Trip } from "../../trip/trip.ts";
import { conversationWords } from "../../wording/conversation.ts";
import { tripWords } from "../../wording/trips.ts";
import { organises } from "./access.ts";
import { buttonsFor, showDay, showTrip } from "./card.ts";
import { currentTrip, loadTrip, makeCurrent, pressedTrip, shelfOf } from "./store.ts";

const RETURNS_TO_A_TRIP =
  /\b(?:back to|return to|switch to|open|show(?: me)?) (?:the|my|our) .{2,40} (?:trip|plan|one)\W*$|^the \w+ trip\W*$|(?:回到|切换?到|切回|打开|看看|查看).{2,12}(?:那个|那趟|行程)吧?\W*$/i;
const SAYS_PREVIOUS = /\b(?:previous|other|earlier)\b|上一个|之前|刚才/i;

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

  const { en, zh } = tripWords;
  return {
    commands: [
      {
        name: "trip",
        spoken:
          /^(?:show(?: me)? )?(?:my|the|our) (?:trip|plan|itinerary)$|^(?:看看|查看|显示)?(?:我的|我们的|当前)?行程(?:给我看看)?$/,
        description: { en: en.tripCommand, zh: zh.tripCommand },
        response: "public",
        options: [{ name: "day", description: { en: en.dayOption, zh: zh.dayOption }, type: "integer" }],
        async handle(turn, { text }) {
          const [day] = /\d+/.exec(text) ?? [];
          if (!day && (await someFeature(desk, (feature) => feature.showsTrip?.(turn)))) return;
          const trip = await currentTrip(turn);
          if (!trip) return sayNoTrip(turn);
          await (day ? showDay(desk, turn, trip, Number(day)) : open(turn, trip));
        },
      },
    ],
    async overhear(turn, { text, reading: { destinations } }) {
      if (!RETURNS_TO_A_TRIP.test(text)) return false;
      const { current, entries } = await shelfOf(turn);
      const meant = entries.findLast(({ id, cities }) =>
        destinations
          ? cities.some(({ en }) => destinations.includes(en ?? ""))
          : SAYS_PREVIOUS.test(text) && id !== current,
      );
      const trip = await loadTrip(turn, meant?.id);
      if (trip) await open(turn, trip);
      return trip !== undefined;
    },
    actions: [
      tripAction("trip", "public", open),
      tripAction("day", "public", (turn, trip, [day]) => showDay(desk, turn, trip, Number(day))),
      tripAction("budget", "public", (turn, trip) => turn.reply(budgetCard(trip, turn.language))),
      tripAction("more", "public", (turn, trip) => {
        const { shown, more } = buttonsFor(desk, turn, trip);
        const buttons = inRows(more.length > 0 ? more : shown, 3);
        turn.reply({ ...textCard(tripWords[turn.language].moreForThisTrip), buttons });
      }),
    ],
  };
}
