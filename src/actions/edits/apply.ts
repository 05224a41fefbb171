import { stated } from "../../fields.ts";
import type { Request } from "../../trip/request.ts";
import { placesOfKind } from "../../world/match-wishes.ts";
import type { Edit, EditOf } from "../edit.ts";
import { placeCalled } from "./candidates.ts";
import { COMMIT_EDITORS } from "./commit.ts";
import { DAY_EDITORS } from "./days.ts";
import type { Draft, EditChoice, Editors } from "./draft.ts";
import { FEWER_EDITORS } from "./fewer.ts";
import { knownPlaces } from "./holding.ts";
import { HOTEL_EDITORS } from "./hotel.ts";
import { JOURNEY_EDITORS } from "./journeys.ts";
import { ORDER_EDITORS } from "./order.ts";
import { STOP_EDITORS } from "./stops.ts";
import { SWAP_DAYS_EDITOR } from "./swap-days.ts";
import { TRIP_EDITORS } from "./trip.ts";

const EDITORS: Editors<Edit["type"]> = {
  ...STOP_EDITORS,
  ...ORDER_EDITORS,
  ...HOTEL_EDITORS,
  ...DAY_EDITORS,
  ...FEWER_EDITORS,
  ...TRIP_EDITORS,
  ...SWAP_DAYS_EDITOR,
  ...JOURNEY_EDITORS,
  ...COMMIT_EDITORS,
};

const apply = <Type extends Edit["type"]>(draft: Draft, type: Type, edit: EditOf<Type>) => EDITORS[type](draft, edit);

/** Days are swapped less the stops that other edits see to, and what is kept is an exception to them all. */
const LAST: Edit["type"][] = ["swapDays", "keep"];

/**
 * The one way to change a request. Nothing changes until every edit is clear: where one needs a choice, each option
 * comes back with all the other edits around it.
 */
export function applyEdits(
  edits: Edit[],
  given: Omit<Draft, "request" | "notes">,
): { request: Request; notes: string[] } | EditChoice {
  const draft: Draft = { ...given, request: { ...given.trip.asked }, notes: [] };
  for (const [at, edit] of [...edits.entries()].sort(([, a], [, b]) => LAST.indexOf(a.type) - LAST.indexOf(b.type))) {
    const choice = apply(draft, edit.type, edit);
    if (!choice) continue;
    const options = choice.options.map((option) => ({ ...option, edits: edits.toSpliced(at, 1, ...option.edits) }));
    return { ...choice, options };
  }
  return { request: stated(draft.request), notes: [...new Set(draft.notes)] };
}

/** The names in some edits that no known place has, and that a geocoder might find. */
export function unknownNames(edits: Edit[], { trip, known, findCity }: Omit<Draft, "request" | "notes">) {
  const places = knownPlaces({ trip, known });
  return edits.flatMap((edit) => {
    const name = "place" in edit && !("at" in edit && edit.at) ? edit.place : undefined;
    const kind = edit.type === "hotel" ? ("stay" as const) : undefined;
    const isKnown = !name || placeCalled(trip, name, places, kind) || placesOfKind(name, places)[0] || findCity(name);
    return isKnown ? [] : [{ name, kind }];
  });
}
