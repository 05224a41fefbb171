import type { Desk } from "../../conversation/desk.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { Trip } from "../../trip/trip.ts";

export async function organises({ features }: Desk, turn: Turn, trip: Trip): Promise<boolean> {
  if (!turn.conversation.isGroup) return true;
  const ruling = features.find((feature) => feature.organises)?.organises?.(turn, trip);
  return ruling ?? (trip.owner === turn.user.id || turn.user.isAdmin === true);
}
