import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Trip } from "../../trip/trip.ts";

const MOST_UNDOS = 10;

const kept = { scope: "conversation", version: 1, keepSeconds: 30 * 24 * 3600 } as const;
/** The numbers of a trip's earlier versions, oldest first. Each is stored apart, so a change reads none of them. */
const stacks = documentKind({ ...kept, name: "undo", schema: z.array(z.int()) });
const versions = documentKind({ ...kept, name: "earlier-trip", schema: Trip });

const stackOf = async (turn: Turn, id: string) => (await turn.load(stacks, id)) ?? [];

export const canUndo = async (turn: Turn, id: string): Promise<boolean> => (await stackOf(turn, id)).length > 0;

export async function pushVersion(turn: Turn, trip: Trip): Promise<void> {
  const stack = [...(await stackOf(turn, trip.id)), trip.version];
  for (const version of stack.slice(0, -MOST_UNDOS)) turn.remove(versions, `${trip.id}-${version}`);
  turn.save(versions, trip, `${trip.id}-${trip.version}`);
  turn.save(stacks, stack.slice(-MOST_UNDOS), trip.id);
}

export async function popVersion(turn: Turn, id: string): Promise<Trip | undefined> {
  const stack = await stackOf(turn, id);
  if (stack.length === 0) return undefined;
  const latest = `${id}-${stack.at(-1)}`;
  const trip = await turn.load(versions, latest);
  turn.remove(versions, latest);
  turn.save(stacks, stack.slice(0, -1), id);
  return trip;
}

export async function dropVersions(turn: Turn, id: string): Promise<void> {
  for (const version of await stackOf(turn, id)) turn.remove(versions, `${id}-${version}`);
  turn.remove(stacks, id);
}
