import { isDeepStrictEqual } from "node:util";
import type { Action } from "../../actions/action.ts";
import { Edit } from "../../actions/edit.ts";
import { without } from "../../fields.ts";
import type { Trip } from "../../trip/trip.ts";
import { inAfternoon } from "../rules/times.ts";
import { currencyIn } from "../values.ts";
import { alternativesOf, modesNamed, monthsNamed } from "./alternatives.ts";
import { budgetOf } from "./money.ts";
import { headCountOf } from "./party.ts";
import { newDatesOf, supposed, TRIP_EDITS } from "./trip.ts";
import type { Builder, Utterance } from "./utterance.ts";
import { ofTrip, wishing } from "./utterance.ts";

/** The last edit, with the values that an utterance gives in place of its own. */
function mended(edit: Edit, utterance: Utterance, trip: Trip): Edit | undefined {
  const { places, days, times, counts, sums, covered, lengths, part } = utterance;
  const old = "stop" in edit ? edit.stop : undefined;
  const place = places
    .map((one) => one.places[0])
    .find((one) => one?.id !== old && one?.name !== ("place" in edit && edit.place));
  const isNot = /\bnot\b[^,]*$/.test(covered) && !/^\W*(?:no,? )?not\b/.test(covered);
  const meant = <Value>(values: Value[]) => (isNot ? values[0] : values.at(-1));
  const [day, time, count] = [meant(days), meant(times), meant(counts)];

  if (edit.type === "wishes") {
    const { budget, adults, startDate, month, origin } = edit.wishes;
    if (budget) {
      const said = budgetOf(
        sums[0] ? utterance : { ...utterance, sums: [{ start: 0, end: 0, amount: budget.amount, currencies: [] }] },
      );
      const next = said?.type === "wishes" ? said.wishes.budget : undefined;
      const keepsRate = next?.per === "trip" && !/total|all|together|总|一共/.test(covered);
      return (
        next &&
        wishing({
          budget: without({
            ...next,
            per: keepsRate ? budget.per : next.per,
            currency: currencyIn(covered) ?? budget.currency,
          }),
        })
      );
    }
    return adults
      ? headCountOf(utterance)
      : startDate || month
        ? newDatesOf(utterance, trip)
        : origin
          ? (TRIP_EDITS.origin?.(utterance, trip) as Edit)
          : undefined;
  }
  if (edit.type === "party") return headCountOf(utterance);
  if (edit.type === "shift")
    return edit.byDays && lengths[0]
      ? { ...edit, byDays: Math.sign(edit.byDays) * lengths[0].count }
      : newDatesOf(utterance, trip);
  if (edit.type === "length") {
    const number = meant(lengths)?.count ?? count;
    return number
      ? edit.byDays
        ? { ...edit, byDays: Math.sign(edit.byDays) * number }
        : { ...edit, days: number }
      : undefined;
  }
  if (edit.type === "city") {
    const city = meant(utterance.cities)?.name;
    return city ? { ...edit, [edit.add ? "add" : "drop"]: city } : undefined;
  }
  const isLate = "time" in edit && (edit.time ?? "") >= "13:00";
  const hour = time
    ? inAfternoon(time, isLate ? 11 : 4)
    : "time" in edit && count && count < 24
      ? `${String(isLate && count < 12 ? count + 12 : count).padStart(2, "0")}:00`
      : undefined;
  const target =
    place && (old && (edit.type !== "swap" || places[0]?.isPlanned) ? { stop: place.id } : { place: place.name });
  const next = Edit.safeParse(
    without({ ...edit, ...target, ...without({ day, time: hour, part: hour ? undefined : part }) }),
  ).data;
  return isDeepStrictEqual(next, edit) ? undefined : next;
}

/** What an edit is about. A second edit about the same thing replaces the first. */
const aimOf = (edit: Edit) =>
  "byDays" in edit || "byMinutes" in edit || (edit.type === "party" && !edit.total) || edit.type === "city"
    ? undefined
    : JSON.stringify(
        "stop" in edit
          ? [edit.stop, "place" in edit && edit.place]
          : "place" in edit
            ? edit.place
            : "day" in edit && edit.day,
      );

function repeated(utterance: Utterance, corrects: boolean): Action[] | Action | undefined {
  const { trip, last } = utterance.situation;
  if (!trip || !last) return undefined;
  const { action, undo } = last;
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
  if (!("edits" in action)) return undefined;
  for (const edit of action.edits.toReversed()) {
    const next = mended(edit, utterance, trip);
    if (!next) continue;
    const isReplaced = aimOf(edit) !== undefined && (aimOf(edit) === aimOf(next) || edit.type !== next.type);
    if (!corrects || (undo && isReplaced)) return { type: action.type, trip: trip.id, edits: [next] };
    const whole = { type: action.type, trip: trip.id, edits: action.edits.map((one) => (one === edit ? next : one)) };
    return undo ? [undo, whole] : whole;
  }
  return undefined;
}

export const FOLLOW_UP_MEANINGS: Record<string, Builder> = {
  again: (utterance) => repeated(utterance, false),
  // With nothing before it to mend, it mends the trip.
  correction: (utterance) =>
    repeated(utterance, true) ?? (utterance.places[0] ? undefined : ofTrip(supposed)(utterance)),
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
