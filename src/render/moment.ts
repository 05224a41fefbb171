import type { Language } from "../trip/language.ts";
import type { Item } from "../trip/plan.ts";
import { isOver } from "../trip/progress.ts";
import type { Itinerary } from "../trip/trip.ts";
import type { Units } from "../wording/format.ts";
import { type Entry, timeline } from "./timeline.ts";

/** Where a day stands at an instant. */
export interface Moment {
  /** What the party is doing, unless it is idle or on its way. */
  current?: Entry;
  next?: Entry;
  /** The transfer that leads to `next`. */
  way?: Entry;
  later: Entry[];
}

const isStop = (item: Item): boolean =>
  item.type !== "transfer" && !(item.type === "free" && !item.purpose) && !(item.type === "meal" && item.onTheWay);

export function momentIn(entries: Entry[], nowMs: number): Moment {
  const left = entries.filter(({ item }) => !isOver(item, nowMs));
  const stops = left.filter(({ item }) => isStop(item));
  const current = stops.find(({ item }) => Date.parse(item.start) <= nowMs);
  const [next, ...later] = stops.filter((entry) => entry !== current);
  const way = next && left.slice(0, left.indexOf(next)).findLast(({ item }) => item.type === "transfer");
  return { current, next, way, later };
}

export const momentOf = (trip: Itinerary, day: number, nowMs: number, language: Language, units?: Units): Moment =>
  momentIn(timeline(trip, day, language, units), nowMs);
