import type { Card } from "../../chat/card.ts";
import { cardText } from "../../chat/lines.ts";
import { noteSaid } from "../../conversation/dialogue.ts";
import type { Turn } from "../../conversation/turn.ts";
import { changeLines } from "../../render/cards/change-lines.ts";
import type { Trip } from "../../trip/trip.ts";
import { tripWords } from "../../wording/trips.ts";
import type { Trips } from "../trips/card.ts";
import { canUndo } from "../trips/earlier-versions.ts";
import { keepTrip } from "../trips/store.ts";

interface Succession {
  before: Trip;
  after: Trip;
  title: "changed" | "undone";
}

/** Saves a trip's next version and shows what moved. A group keeps one live card; a DM gets it anew, within sight. */
export async function succeed(trips: Trips, turn: Turn, { before, after, title }: Succession): Promise<Trip> {
  const trip = { ...after, version: before.version + 1, owner: before.owner };
  const { id, version } = trip;
  const { isGroup } = turn.conversation;
  await trips.save(turn, trip);
  // Someone has put work into it.
  await keepTrip(turn, id);
  await (isGroup ? trips.redraw(turn, id) : trips.show(turn, trip));

  const words = tripWords[turn.language];
  const buttons = [
    ...((await canUndo(turn, id)) ? [{ label: words.undo, action: "undo", args: [id, String(version)] }] : []),
    ...(isGroup ? [{ label: words.showTrip, action: "trip", args: [id] }] : []),
  ];
  const note: Card = {
    title: words[title],
    sections: [{ lines: changeLines(before.plan, trip.plan, turn.language, trip.cities) }],
    buttons: buttons.length > 0 ? [buttons] : undefined,
  };
  turn.post(note);
  await noteSaid(turn, "assistant", cardText(note));
  return trip;
}
