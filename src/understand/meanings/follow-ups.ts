import type { Action } from "../../actions/action.ts";
import { without } from "../../fields.ts";
import { correctionOf } from "../corrections.ts";
import { alternativesOf, modesNamed, monthsNamed } from "./alternatives.ts";
import { daysLeftBy } from "./exceptions.ts";
import { mendsOf } from "./mending.ts";
import { supposed } from "./trip.ts";
import type { Builder, Utterance } from "./utterance.ts";
import { ofTrip } from "./utterance.ts";

/** The last change or question, about the day or the place that is named now. */
function repeated(utterance: Utterance): Action | undefined {
  const { trip, last } = utterance.situation;
  if (!trip || !last) return undefined;
  const { action } = last;
  const [day, place] = [utterance.days.at(-1), utterance.places[0]?.places[0]];
  if (action.type === "show") return day ? { ...action, day } : undefined;
  if (action.type === "ask")
    return day || place
      ? without({
          ...action,
          place: place?.id ?? (action.about === "hours" ? action.place : undefined),
          day,
          now: undefined,
        })
      : undefined;
  if (!("edits" in action) || daysLeftBy(utterance)) return undefined;
  const edits = [...mendsOf(action.edits, utterance, trip).values()];
  return edits.length > 0 ? { type: action.type, trip: trip.id, edits } : undefined;
}

/** With nothing before it to mend, a correction mends the trip. */
function ofTheTrip(utterance: Utterance): ReturnType<Builder> {
  const { places, days, situation, guess } = utterance;
  // Straight after a change, a day of the trip is seldom its new start.
  if (days[0] && situation.last?.action.type === "edit") guess(undefined);
  return places[0] ? undefined : ofTrip(supposed)(utterance);
}

export const FOLLOW_UP_MEANINGS: Record<string, Builder> = {
  again: repeated,
  correction: (utterance) => correctionOf(utterance) ?? repeated(utterance) ?? ofTheTrip(utterance),
  undo: ({ situation: { trip } }) => ({ type: "undo", trip: trip?.id }),
  cancel: () => ({ type: "cancel" }),
  "what-if"(utterance) {
    const { trip } = utterance.situation;
    const either = trip && alternativesOf(utterance, trip);
    if (either) return { type: "whatIf", trip: trip.id, edits: [], either };
    const supposing =
      ofTrip(supposed)(utterance) ?? ofTrip((said) => monthsNamed(said)[0] ?? modesNamed(said)[0])(utterance);
    return supposing && "edits" in supposing
      ? { type: "whatIf", trip: supposing.trip, edits: supposing.edits }
      : undefined;
  },
};
