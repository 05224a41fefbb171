import type { Action } from "../actions/action.ts";
import type { OpenQuestion } from "../actions/question.ts";
import type { Place } from "../trip/place.ts";
import type { Trip } from "../trip/trip.ts";
import type { NotedEntry } from "./payment/entries.ts";
import type { PaymentContext } from "./payment/read.ts";
import type { ReadingContext } from "./read.ts";
/** All that a message is read against. */
export interface Situation extends ReadingContext {
  trip?: Trip;
  /** The day of `trip` that it is, from 0, while that is being travelled. */
  dayUnderWay?: number;
  /** The places of the trip's cities. */
  places: Place[];
  /** The request or look-up that a fragment may continue. */
  /** The saved event that was last talked of, with the names of its venues. */
  event?: { id: string; occasion: string; venues: string[] };
  subject?: Action;
  /** The last change or question about this trip. `undo` takes it back, if it changed the trip or is about to. */
  last?: { action: Action; undo?: Action };
  question?: OpenQuestion;
  /** Set in a group chat. */
  group?: "none" | "deciding" | "planned";
  /** Set where a group could note a payment. */
  payers?: PaymentContext;
  entries?: NotedEntry[];
}

/** What a message asks for, and what it may ask for: each option is for a button, the likeliest first. */
export interface Heard {
  actions: Action[];
  options: Action[][];
  /** The last place that it names, which "it" may mean next. */
  place?: Place;
}
