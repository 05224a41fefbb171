import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Language } from "../../trip/language.ts";
import { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import { rebase } from "./rebase.ts";

/** A change as it was asked for, so that it can be made on a later version of the trip. */
export const Change = z.object({
  tripId: z.string(),
  base: Request,
  request: Request,
  language: Language,
  unread: z.array(z.string()).optional(),
  /** It brings back the request of an earlier version. */
  undoes: z.boolean().optional(),
});
export type Change = z.infer<typeof Change>;

/** A plan being made, or without `taskId` a change that waits for the one before it. */
const Work = z.object({
  id: z.string(),
  owner: z.string(),
  taskId: z.string().optional(),
  startedMs: z.number().optional(),
  change: Change.optional(),
});
export type Work = z.infer<typeof Work>;

/** A task that was lost with its queue must not hold up a trip's changes for good. */
const GIVEN_UP_MS = 10 * 60_000;

const underWay = documentKind({
  name: "work",
  scope: "conversation",
  version: 1,
  schema: z.array(Work),
  keepSeconds: 24 * 3600,
});

/** Oldest first. */
export const workIn = async (turn: Turn): Promise<Work[]> => (await turn.load(underWay)) ?? [];

export const isRunning = ({ startedMs }: Work, { now }: Turn): boolean =>
  startedMs !== undefined && now.getTime() - startedMs < GIVEN_UP_MS;

export async function putWork(turn: Turn, work: Work): Promise<void> {
  const all = await workIn(turn);
  const at = all.findIndex(({ id }) => id === work.id);
  turn.save(underWay, at < 0 ? [...all, work] : all.with(at, work));
}

/** Takes work off the list, and returns it. */
export async function endWork(turn: Turn, ends: (work: Work) => boolean): Promise<Work[]> {
  const all = await workIn(turn);
  const left = all.filter((work) => !ends(work));
  if (left.length === 0) turn.remove(underWay);
  else turn.save(underWay, left);
  return all.filter(ends);
}

export async function cancelWork(turn: Turn, ends: (work: Work) => boolean): Promise<Work[]> {
  const ended = await endWork(turn, ends);
  for (const { taskId } of ended) if (taskId) turn.cancel(taskId);
  return ended;
}

/** The trip with the request that it will have once its changes are through. */
export async function withWaitingChanges(turn: Turn, trip: Trip): Promise<Trip> {
  const changes = (await workIn(turn)).flatMap(({ change }) => (change?.tripId === trip.id ? [change] : []));
  return { ...trip, asked: changes.reduce((asked, { base, request }) => rebase(base, request, asked), trip.asked) };
}
