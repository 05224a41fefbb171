import type { ActionOf } from "../../actions/action.ts";
import type { Edit } from "../../actions/edit.ts";
import type { EditChoice } from "../../actions/edits/draft.ts";
import type { Button } from "../../chat/card.ts";
import { textCard } from "../../chat/card.ts";
import { offer } from "../../conversation/offers.ts";
import type { Turn } from "../../conversation/turn.ts";
import type { PlanOrder } from "../../specialists/plan-trip.ts";
import type { Place } from "../../trip/place.ts";
import type { Request } from "../../trip/request.ts";
import type { Trip } from "../../trip/trip.ts";
import type { PlanningContext } from "../plan/context.ts";
import { placesAtHand } from "../trips/places.ts";

/** Edits that can be made knowing only the plan's own places. */
const needsNoPlaces = ({ type }: Edit) =>
  !["add", "drop", "swap", "move", "keep", "hotel", "city", "patch", "wishes"].includes(type);

/** What some edits are applied to. */
export async function groundFor(
  context: PlanningContext,
  turn: Turn,
  trip: Trip,
  edits: Edit[],
  located: Place[] = [],
) {
  const listed = edits.every(needsNoPlaces) ? [] : await placesAtHand(context.sources, trip);
  const findCity = (name: string) => context.gazetteer.find(name);
  return { trip, known: [...listed, ...located], language: turn.language, findCity };
}

/** An assumed start is worked out from today and from pins, so left alone it would move with every change. */
function startToHold({ plan, asked }: Trip, request: Request): string | undefined {
  const { startDate, endDate } = plan.request;
  if (request.startDate || request.endDate || request.month !== asked.month) return undefined;
  const dates = (request.pins ?? []).flatMap((pin) =>
    pin.type === "journey" ? pin.departure.start.slice(0, 10) : ("date" in pin && pin.date) || [],
  );
  return dates.every((date) => date >= startDate && date <= endDate) ? startDate : undefined;
}

export const daysToFill = ({ plan }: Trip, edits: Edit[]): number[] =>
  edits.flatMap((edit) => (edit.type === "fill" && edit.day && plan.days[edit.day - 1] ? edit.day : []));

/** The order that plans a changed request from the trip's present plan. */
export function orderFor(
  trip: Trip,
  request: Request,
  today: string,
  edits: Edit[],
): { order: PlanOrder; heldStart: boolean } {
  const startDate = startToHold(trip, request);
  const fill = daysToFill(trip, edits);
  const order = {
    request: startDate ? { ...request, startDate } : request,
    previous: trip.plan,
    today,
    ...(fill.length > 0 && { fill }),
  };
  return { order, heldStart: startDate !== undefined };
}

/** Shows a choice or a menu. Each button is the Action with that option's edits. */
export function offerEdits(
  turn: Turn,
  action: ActionOf<"edit" | "whatIf">,
  { lines, options }: EditChoice,
  buttons?: Button[],
): Promise<void> {
  const choices = options.map(({ label, edits }) => ({ label, actions: [{ ...action, edits }] }));
  const isOfBooking = action.type === "edit" && action.edits.some((edit) => "booked" in edit && edit.booked);
  const card = { ...textCard(...lines), buttons: buttons && [buttons] };
  return offer(turn, { card, choices, undecided: isOfBooking ? action.edits : undefined });
}
