import type { Request } from "../trip/request.ts";
import type { Trip } from "../trip/trip.ts";
import type { Intent, Reading } from "../understand/reading.ts";
import type { Message } from "./feature.ts";
import type { Turn } from "./turn.ts";

/** The city and the dates that a question is about. */
export interface Subject {
  /** Its English name. */
  city: string;
  /** Both included. Absent when nothing says when. */
  startDate?: string;
  endDate?: string;
  month?: number;
  /** The current trip, when the question is about it. */
  trip?: Trip;
}

/**
 * What the conversation layer does for a feature. The rest needs only a turn: trips/store.ts, `awaitAnswer` and
 * `recentMessages` in dialogue.ts, `offer` in offers.ts, `ask` in questions.ts, and personal/{settings,memory}.ts.
 */
export interface Talk {
  /** Reads by rule, with today's date in the user's zone. */
  read(turn: Turn, text: string): Promise<Message>;
  /**
   * Takes a command's text as a sentence with that intent, so that `/weather Oslo` reaches `intents.weather`.
   * Its typed `options` win over the text.
   */
  hear(turn: Turn, text: string, intent: Intent, options?: Partial<Reading>): Promise<void>;
  /** From the reading, else the last topic, else the current trip. Undefined means that the user has been asked. */
  subjectOf(turn: Turn, reading: Reading): Promise<Subject | undefined>;
  /** The English name of the user's home city, from their settings or memory. A group is never told it. */
  homeCity(turn: Turn): Promise<string | undefined>;

  /** Plans a new trip, in place of any that the user is waiting for. */
  startPlan(turn: Turn, request: Request): Promise<void>;
  /**
   * The one way to change a trip. What differs between `trip.asked` and `request` waits its turn and is applied to
   * the trip as it then stands. `approved` is for a proposal that was accepted; `unread` is said back.
   */
  replan(turn: Turn, trip: Trip, request: Request, options?: { approved?: boolean; unread?: string[] }): Promise<void>;
  /** Whether the user may change, undo and delete the trip outright. */
  organises(turn: Turn, trip: Trip): Promise<boolean>;

  /** Posts the trip's card as a new message, which becomes the live one. */
  showTrip(turn: Turn, trip: Trip): Promise<void>;
  /** Replies with one day's card; days count from 1. */
  showDay(turn: Turn, trip: Trip, day: number): Promise<void>;
  /** Draws the live card again in place, from the stored trip and every feature's `tripCard`. */
  redraw(turn: Turn, tripId: string): Promise<void>;
}
