import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import { StopNotes, type Upkeep } from "../../specialists/guide-set.ts";
import { type Item, Plan } from "../../trip/plan.ts";
import type { Trips } from "../trips/card.ts";
import { loadTrip, storeTrip } from "../trips/store.ts";

/** Reads travellers' notes once the card is out, and puts them on the trip's stops. Its times stay as they are. */
export function createStopNotes(trips: Trips, upkeep: Upkeep): Feature {
  const following = task({
    name: "stop-notes",
    input: z.object({ tripId: z.string(), plan: Plan }),
    output: z.array(StopNotes),
    run: ({ plan }, call) => upkeep.follow(plan, { ...call, progress() {} }),
    async done(turn, stops, { tripId }) {
      const trip = stops.length > 0 ? await loadTrip(turn, tripId) : undefined;
      if (!trip) return;
      function noted(item: Item): Item {
        if ((item.type !== "visit" && item.type !== "meal") || !item.place) return item;
        return { ...item, place: { ...item.place, ...stops.find(({ id }) => id === item.place?.id) } };
      }
      const days = trip.plan.days.map((day) => ({ ...day, items: day.items.map(noted) }));
      if (isDeepStrictEqual(days, trip.plan.days)) return;
      await storeTrip(turn, { ...trip, plan: { ...trip.plan, days } });
      await trips.redraw(turn, tripId);
    },
    // Nobody asked for it, and the plan is whole without it.
    failed() {},
  });

  trips.extend({
    saved(turn, { id, plan }) {
      if (upkeep.isWanted()) turn.start(following, { tripId: id, plan }, { at: turn.now });
    },
  });
  return { tasks: [following] };
}
