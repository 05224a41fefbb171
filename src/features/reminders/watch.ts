import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";

/** A trip whose reminders are on. */
const Watch = z.object({
  tripId: z.string(),
  /** Who turned them on. */
  owner: z.string(),
  zone: z.string().optional(),
  /** The keys of the reminders that have been sent. */
  sent: z.array(z.string()),
  /** The one delayed task that wakes for the next reminder, and whose turn started it. */
  timer: z.object({ id: z.string(), user: z.string() }).optional(),
});
export type Watch = z.infer<typeof Watch>;

const watches = documentKind({ name: "reminders", scope: "conversation", version: 1, schema: z.array(Watch) });

const watchesIn = async (turn: Turn): Promise<Watch[]> => (await turn.load(watches)) ?? [];

export const watchOf = async (turn: Turn, tripId: string): Promise<Watch | undefined> =>
  (await watchesIn(turn)).find((watch) => watch.tripId === tripId);

export async function keepWatch(turn: Turn, watch: Watch): Promise<void> {
  turn.save(watches, [...(await watchesIn(turn)).filter(({ tripId }) => tripId !== watch.tripId), watch]);
}

/** Returns those that it ended. */
export async function endWatches(turn: Turn, ends: (watch: Watch) => boolean): Promise<Watch[]> {
  const all = await watchesIn(turn);
  const [ended, left] = [all.filter(ends), all.filter((watch) => !ends(watch))];
  for (const { timer } of ended) if (timer) turn.cancel(timer.id);
  if (ended.length > 0 && left.length > 0) turn.save(watches, left);
  else if (ended.length > 0) turn.remove(watches);
  return ended;
}
