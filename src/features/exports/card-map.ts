import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { Attachment } from "../../chat/card.ts";
import { platformOf } from "../../chat/event.ts";
import type { Feature } from "../../conversation/feature.ts";
import { readOnly } from "../../conversation/read-only.ts";
import { type Turn, task } from "../../conversation/turn.ts";
import type { Exporter } from "../../render/exporter.ts";
import { documentKind } from "../../store/document.ts";
import type { Documents } from "../../store/documents.ts";
import { Language } from "../../trip/language.ts";
import { Trip } from "../../trip/trip.ts";
import type { Trips } from "../trips/card.ts";
import { loadTrip } from "../trips/store.ts";
import { attached, File } from "./file.ts";

/** `image` is set once the card has its map, which for an hour stays on it through every edit. */
const cardMaps = documentKind({
  name: "card-map",
  scope: "conversation",
  version: 1,
  schema: z.object({ version: z.int(), language: Language, image: File.pick({ name: true }).optional() }),
  keepSeconds: 3600,
});

/** A map is ten times the size of its trip, so Redis holds none. The latest few are kept for the edits that soon follow. */
const AT_HAND = { maxSize: 2_000_000, ttl: 300_000, ttlAutopurge: true };

const Wanted = z.object({ trip: Trip.pick({ id: true, version: true }), language: Language });
const nameOf = (turn: Turn, { trip, language }: z.infer<typeof Wanted>) =>
  [turn.conversation.id, trip.id, trip.version, language].join();

/** Puts the map on a trip's card by an edit, so that the card never waits for it. */
export function createCardMap(make: Exporter, trips: Trips, documents: Pick<Documents, "read">): Feature {
  const atHand = new LRUCache<string, Attachment>({ ...AT_HAND, sizeCalculation: ({ base64 }) => base64.length });

  const draw = task({
    name: "card-map",
    input: Wanted,
    output: File.optional(),
    async run({ trip: { id, version }, language }, { conversation, signal }) {
      const trip = await loadTrip(readOnly(documents, conversation.id), id);
      return trip?.version === version ? attached(await make("map", trip, language, { signal })) : undefined;
    },
    async done(turn, image, { trip, language }) {
      const awaited = await turn.load(cardMaps, trip.id);
      if (!image || awaited?.version !== trip.version || awaited.language !== language) return;
      atHand.set(nameOf(turn, { trip, language }), image);
      turn.save(cardMaps, { ...awaited, image: { name: image.name } }, trip.id);
      await trips.redraw(turn, trip.id);
    },
    // Nobody asked for it, and the card is whole without it.
    failed() {},
  });

  /** Within the turn, since the map would otherwise leave the card and come back. Its tiles are cached by now. */
  async function drawnAgain(turn: Turn, trip: Trip): Promise<Attachment | undefined> {
    const image = await make("map", trip, turn.language).then(attached, () => undefined);
    atHand.set(nameOf(turn, { trip, language: turn.language }), image);
    return image;
  }

  trips.extend({
    async card(turn, trip, card) {
      // A terminal can neither show a picture nor edit what it printed.
      if (platformOf(turn.conversation.id) === "terminal") return card;
      const { language } = turn;
      const wanted = { trip: { id: trip.id, version: trip.version }, language };
      const kept = await turn.load(cardMaps, trip.id);
      if (kept?.version === trip.version && kept.language === language)
        return { ...card, image: kept.image && (atHand.get(nameOf(turn, wanted)) ?? (await drawnAgain(turn, trip))) };
      turn.save(cardMaps, { version: trip.version, language }, trip.id);
      turn.start(draw, wanted);
      return card;
    },
    removed: (turn, tripId) => turn.remove(cardMaps, tripId),
  });
  return { tasks: [draw] };
}
