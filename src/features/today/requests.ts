import { without } from "../../fields.ts";
import type { Place } from "../../trip/place.ts";
import { itemsOf, type Plan } from "../../trip/plan.ts";
import type { Outing, Report } from "../../trip/progress.ts";
import type { Pin, Request, Wish } from "../../trip/request.ts";

// What a report does to a trip's request.

const meets = (place: Place, wish: Wish) =>
  place.kind === wish.kind && ("name" in wish ? place.name === wish.name : place.tags.includes(wish.tag));
const holds = (place: Place, pin: Pin) => pin.type === "stop" && pin.name === place.name;
const isFirm = (pin: Pin) => pin.type !== "stop" || Boolean(pin.booked || pin.time);

export const isWished = (place: Place, { include = [], pins = [] }: Request): boolean =>
  include.some((wish) => "name" in wish && meets(place, wish)) || pins.some((pin) => holds(place, pin));

/** The request for the rest of a day, in which no wish binds a stop that is left. `day` counts from 0. */
export function loosened(asked: Request, left: Outing[], { news }: Report, day: number, time: string): Request {
  const places = left.flatMap(({ place }) => place ?? []);
  const indoors = news.includes("rain") ? [{ day: day + 1, indoors: { from: time, to: "23:59" } }] : [];
  const dayRules = [...(asked.dayRules ?? []), ...indoors];
  return without({
    ...asked,
    include: asked.include?.filter((wish) => !places.some((place) => meets(place, wish))),
    pins: asked.pins?.filter((pin) => isFirm(pin) || !places.some((place) => holds(place, pin))),
    dayRules: dayRules.length > 0 ? dayRules : undefined,
  });
}

/** The wishes that the new plan still meets, and a stop that was skipped or done kept from coming back. */
export function keptWishes(
  asked: Request,
  plan: Plan,
  gone: Place | undefined,
): Pick<Request, "include" | "pins" | "exclude"> {
  const places = itemsOf(plan.days, "visit", "meal", "stay").flatMap(({ place }) => place ?? []);
  const isOut = gone && !places.some(({ id }) => id === gone.id);
  const barred: Wish[] = isOut ? [{ kind: gone.kind === "food" ? "food" : "sight", name: gone.name }] : [];
  return {
    include: asked.include?.filter((wish) => places.some((place) => meets(place, wish))),
    pins: asked.pins?.filter((pin) => isFirm(pin) || places.some((place) => holds(place, pin))),
    exclude: isOut ? [...(asked.exclude ?? []), ...barred] : asked.exclude,
  };
}
