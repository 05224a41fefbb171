import { type Button, type Card, textCard } from "../../chat/card.ts";
import type { Desk } from "../../conversation/desk.ts";
import type { Turn } from "../../conversation/turn.ts";
import { dayCard } from "../../render/cards/day-card.ts";
import { summaryCard } from "../../render/cards/summary-card.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import { settingsOf } from "../personal/settings.ts";
import { loadTrip } from "./store.ts";

/** With the budget, two rows on a phone; the offers to change what was assumed make a third. */
const BUTTONS_SHOWN = 5;

const slotOf = (tripId: string) => `trip-${tripId}`;

/** The features' buttons for a trip: those on its card, and those behind More. */
export function buttonsFor({ features }: Desk, turn: Turn, trip: Trip): { shown: Button[]; more: Button[] } {
  const all = features.flatMap((feature) => feature.tripButtons?.(trip, turn) ?? []);
  if (all.length <= BUTTONS_SHOWN) return { shown: all, more: [] };
  const more = { label: tripWords[turn.language].more, action: "more", args: [trip.id] };
  return { shown: [...all.slice(0, BUTTONS_SHOWN - 1), more], more: all.slice(BUTTONS_SHOWN - 1) };
}

async function freshened({ features }: Desk, turn: Turn, trip: Trip): Promise<Trip> {
  let shown = trip;
  for (const feature of features) shown = (await feature.freshen?.(turn, shown)) ?? shown;
  return shown;
}

export async function showDay(desk: Desk, turn: Turn, trip: Trip, day: number): Promise<void> {
  const { days } = trip.plan;
  if (!days[day - 1]) return turn.reply(textCard(tripWords[turn.language].noSuchDay(days.length)));
  const buttons = desk.features.flatMap((feature) => feature.dayButtons?.(trip, day, turn) ?? []);
  const { units } = await settingsOf(turn);
  let card = dayCard(await freshened(desk, turn, trip), day - 1, turn.language, buttons, units);
  for (const feature of desk.features) card = (await feature.dayCard?.(turn, trip, day, card)) ?? card;
  turn.reply(card);
}

async function tripCard(desk: Desk, turn: Turn, trip: Trip): Promise<Card> {
  // A shared card must not change with whoever last touched it.
  const units = turn.conversation.isGroup ? "metric" : (await settingsOf(turn)).units;
  const { change } = tripWords[turn.language];
  const corrections = trip.assumed.map((key) => ({ label: change[key], action: "assumed", args: [trip.id, key] }));
  const buttons = [...buttonsFor(desk, turn, trip).shown, ...corrections];
  let card = summaryCard(await freshened(desk, turn, trip), turn.language, buttons, units);
  for (const feature of desk.features) card = (await feature.tripCard?.(turn, trip, card)) ?? card;
  return card;
}

export async function showTrip(desk: Desk, turn: Turn, trip: Trip): Promise<void> {
  turn.post(await tripCard(desk, turn, trip), slotOf(trip.id));
}

export async function redraw(desk: Desk, turn: Turn, tripId: string): Promise<void> {
  const trip = await loadTrip(turn, tripId);
  if (!trip) return;
  // A group's card keeps its language, whoever made it change.
  const spoken = turn.language;
  if (turn.conversation.isGroup) turn.language = trip.language;
  turn.update(slotOf(trip.id), await tripCard(desk, turn, trip));
  turn.language = spoken;
}
