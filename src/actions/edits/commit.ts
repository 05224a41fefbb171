import type { Pin } from "../../trip/request.ts";
import { daysBetween } from "../../trip/time.ts";
import { loosen } from "./days.ts";
import { datesOf, type Editors } from "./draft.ts";
import { release } from "./holding.ts";

/** A trip has one way in, one way out, one ride to each city and one hotel in it. */
function slotOf(pin: Pin): string {
  if (pin.type === "journey") return `journey ${pin.departure.toCity}`;
  if (pin.type === "stop") return `stop ${pin.name}`;
  return pin.type === "hotel" ? `hotel ${pin.city}` : pin.type;
}

export const COMMIT_EDITORS: Editors<"commit"> = {
  commit(draft, { pin }) {
    const { request } = draft;
    const isRival = (other: Pin) =>
      slotOf(other) === slotOf(pin) || (pin.type === "hotel" && other.type === "hotel" && !other.city);
    if ("name" in pin) release(draft, pin);
    request.pins = [...(request.pins ?? []).filter((other) => !isRival(other)), pin];
    if (pin.type === "journey") request.cityDays = undefined;
    else if (pin.type === "hotel") request.include &&= request.include.filter(({ kind }) => kind !== "stay");
    else if (pin.type !== "stop" && pin.date)
      loosen(draft, daysBetween(datesOf(draft).startDate, pin.date) + 1, () => true);
    return undefined;
  },
};
