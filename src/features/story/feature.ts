import { z } from "zod";
import { textCard } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import type { SpecialistFor } from "../../specialists/contract.ts";
import type { tellStory } from "../../specialists/story.ts";
import { Trip } from "../../trip/trip.ts";
import type { Trips } from "../trips/card.ts";
import { loadTrip, storeTrip } from "../trips/store.ts";

/** Puts a story on the trip's card by an edit, so that the card never waits for it. */
export function createStory(trips: Trips, teller: SpecialistFor<typeof tellStory>, isReady: () => boolean): Feature {
  const tell = task({
    name: "story",
    input: Trip,
    output: z.string().optional(),
    run: (trip, call) => teller.run(trip, { ...call, language: trip.language, progress() {} }),
    async done(turn, story, told) {
      const trip = await loadTrip(turn, told.id);
      if (!story || trip?.version !== told.version) return;
      await storeTrip(turn, { ...trip, story });
      // A terminal cannot edit what it printed.
      if (platformOf(turn.conversation.id) === "terminal") turn.post(textCard([{ italic: story }]));
      else await trips.redraw(turn, trip.id);
    },
    // Nobody asked for it, and the card is whole without it.
    failed() {},
  });

  trips.extend({
    saved(turn, trip) {
      if (!trip.story && isReady()) turn.start(tell, trip, { forEveryone: true });
    },
  });
  return { tasks: [tell] };
}
