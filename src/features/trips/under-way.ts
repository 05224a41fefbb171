import type { Turn } from "../../conversation/turn.ts";
import { dayAt, outingsLeft } from "../../trip/progress.ts";
import { addDays } from "../../trip/time.ts";
import type { Trip } from "../../trip/trip.ts";
import { loadTrip, shelfOf } from "./store.ts";

/** Whether today has stops left, so that a shared location is where the party is, and not its hotel. */
export function isOutAndAbout(trip: Trip, nowMs: number): boolean {
  const today = trip.plan.days[dayAt(trip, nowMs) ?? -1];
  return today !== undefined && outingsLeft(today, nowMs).length > 0;
}

/** The trip that is being travelled now: the current one if it is, and otherwise the newest. */
export async function tripUnderWay(turn: Turn): Promise<Trip | undefined> {
  const { current, entries } = await shelfOf(turn);
  const date = turn.now.toISOString().slice(0, 10);
  // No clock is more than a day from UTC's, and a last journey may end the day after.
  const near = entries.filter(
    ({ startDate, endDate }) => addDays(startDate, -1) <= date && date <= addDays(endDate, 2),
  );
  for (const { id } of [...near.filter(({ id }) => id === current), ...near.toReversed()]) {
    const trip = await loadTrip(turn, id);
    if (trip && dayAt(trip, turn.now.getTime()) !== undefined) return trip;
  }
  return undefined;
}
