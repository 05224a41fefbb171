import type { Brief } from "../brief.ts";
import type { Place } from "../place.ts";
import type { Day, Item, Plan } from "../plan.ts";

export interface Fault {
  kind:
    | "calendar"
    | "overlap"
    | "invented"
    | "repeat"
    | "closed"
    | "rushed"
    | "unreachable"
    | "journey"
    | "night"
    | "meal"
    | "cost"
    | "budget"
    | "wish"
    | "pin"
    | "diet"
    | "access";
  /** For engineers. It names no private limit. */
  detail: string;
}

/** An item with its place in the calendar. */
export interface Entry {
  item: Item;
  day: Day;
  /** From 1. */
  dayNumber: number;
  startMs: number;
  endMs: number;
  /** Until it `leaves`. */
  minutes: number;
  /** When the party is done here: the end of the item, or of the part of a visit that follows lunch. */
  leaves: string;
  /** The item's place as the facts have it, so that a plan cannot vouch for itself. */
  place?: Place;
}

export interface Evidence {
  plan: Plan;
  brief: Brief;
  entries: Entry[];
  /** Those that this planning could change: all, unless the trip is under way. */
  open: Entry[];
  /** The city of each place in the facts, by id. */
  cityOf: Map<string, string>;
}

export type Check = (evidence: Evidence) => Iterable<Fault>;

export const localDate = (instant: string): string => instant.slice(0, 10);
export const localTime = (instant: string): string => instant.slice(11, 16);
