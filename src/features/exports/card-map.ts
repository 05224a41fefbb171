import { z } from "zod";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { task } from "../../conversation/turn.ts";
import type { Exporter } from "../../render/exporter.ts";
import { documentKind } from "../../store/document.ts";
import { Language } from "../../trip/language.ts";
import { Trip } from "../../trip/trip.ts";
import type { Trips } from "../trips/card.ts";
import { attached, File } from "./file.ts";

/** Without `image` it is being drawn, or could not be. It is kept only for the edits that soon follow a card. */
const cardMaps = documentKind({
  name: "card-map",
  scope: "conversation",
  version: 1,
  schema: z.object({ version: z.int(), language: Language, image: File.optional() }),
  keepSeconds: 3600,
});

/** Puts the map on a trip's card by an edit, so that the card never waits for it. */
export function createCardMap(make: Exporter, trips: Trips): Feature {
  const draw = task({
    name: "card-map",
    input: z.object({ trip: Trip, language: Language }),
    output: File,
    run: async ({ trip, language }, { signal }) => attached(await make("map", trip, language, { signal })),
    async done(turn, image, { trip, language }) {
      const awaited = await turn.load(cardMaps, trip.id);
      if (awaited?.version !== trip.version || awaited.language !== language) return;
      turn.save(cardMaps, { ...awaited, image }, trip.id);
      await trips.redraw(turn, trip.id);
    },
    // Nobody asked for it, and the card is whole without it.
    failed() {},
  });

  trips.extend({
    async card(turn, trip, card) {
      // A terminal can neither show a picture nor edit what it printed.
      if (platformOf(turn.conversation.id) === "terminal") return card;
      const { language } = turn;
      const kept = await turn.load(cardMaps, trip.id);
      if (kept?.version === trip.version && kept.language === language) return { ...card, image: kept.image };
      turn.save(cardMaps, { version: trip.version, language }, trip.id);
      turn.start(draw, { trip, language });
      return card;
    },
    removed: (turn, tripId) => turn.remove(cardMaps, tripId),
  });
  return { tasks: [draw] };
}
