import { z } from "zod";
import type { Turn } from "../../conversation/turn.ts";
import { documentKind } from "../../store/document.ts";
import { Point } from "../../trip/geo.ts";
import type { Day } from "../../trip/plan.ts";
import { hasBegun } from "../../trip/progress.ts";

/** Until this long after they were due to set out, people are taken to be where they said. */
const LINGERS_MS = 10 * 60_000;

/** A shared location is kept apart from the trip, whose page anyone with the link can read. */
const locations = documentKind({
  name: "location",
  scope: "user",
  version: 1,
  schema: z.object({ trip: z.string(), at: Point }),
  keepSeconds: 3600,
});

/** The location just shared, or else the last one, while the plan has yet to lead away from it. */
export async function whereabouts(turn: Turn, trip: string, today: Day, shared?: Point): Promise<Point | undefined> {
  if (shared) {
    turn.save(locations, { trip, at: shared });
    return shared;
  }
  const isStillThere = today.items.some(
    (item) => item.type === "transfer" && item.detour && !hasBegun(item, turn.now.getTime() - LINGERS_MS),
  );
  const last = isStillThere ? await turn.load(locations) : undefined;
  return last?.trip === trip ? last.at : undefined;
}
