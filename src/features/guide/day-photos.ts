import { z } from "zod";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import { sightsOf } from "../../render/describe.ts";
import { photoCaption } from "../../render/guide/web.ts";
import type { Guide, Upkeep } from "../../specialists/guide-set.ts";
import { Photo } from "../../specialists/photos.ts";
import { documentKind } from "../../store/document.ts";
import { citiesOf } from "../../trip/changes.ts";
import { nameIn } from "../../trip/language.ts";
import { Plan } from "../../trip/plan.ts";
import type { Trips } from "../trips/card.ts";
import { loadTrip } from "../trips/store.ts";

const tripPhotos = documentKind({ name: "photos", scope: "conversation", version: 1, schema: z.array(Photo) });

/** Finds photos of a trip's main sights once its card is out, and shows one on each day that has such a sight. */
export function createDayPhotos(trips: Trips, { photos }: Guide, upkeep: Upkeep): Feature {
  const finding = task({
    name: "day-photos",
    input: z.object({ tripId: z.string(), plan: Plan }),
    output: z.array(Photo),
    async run({ plan }, call) {
      const answers = citiesOf(plan).map((city) => photos.run({ city, plan }, { ...call, progress() {} }));
      return (await Promise.all(answers)).flatMap((answer) => (answer.status === "ok" ? answer.photos : []));
    },
    async done(turn, found, { tripId }) {
      if (found.length > 0 && (await loadTrip(turn, tripId))) turn.save(tripPhotos, found, tripId);
    },
    // Nobody asked for it, and the cards are whole without it.
    failed() {},
  });

  trips.extend({
    saved(turn, { id, plan }) {
      if (upkeep.isWanted()) turn.start(finding, { tripId: id, plan }, { at: turn.now });
    },
    async dayCard(turn, trip, day, card) {
      const sights = sightsOf(trip.plan.days.slice(day - 1, day));
      for (const photo of (await turn.load(tripPhotos, trip.id)) ?? []) {
        const sight = sights.find(({ id }) => id === photo.placeId);
        if (!sight) continue;
        const caption = photoCaption({ ...photo, name: nameIn(sight, turn.language) }, turn.language);
        return { ...card, image: { url: photo.url }, footer: [caption, ...(card.footer ?? [])] };
      }
      return card;
    },
    removed: (turn, tripId) => turn.remove(tripPhotos, tripId),
  });
  return { tasks: [finding] };
}
