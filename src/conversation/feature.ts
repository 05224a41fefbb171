import type { Button } from "../chat/card.ts";
import type { ActionSpec, CommandSpec } from "../chat/controls.ts";
import type { ChatEvent } from "../chat/event.ts";
import type { Intent, Reading } from "../language/reading.ts";
import type { Trip } from "../trip/trip.ts";
import type { Task, Turn } from "./turn.ts";

type EventOf<Type> = Extract<ChatEvent, { type: Type }>;
type Handled = void | Promise<void>;

export interface Command extends CommandSpec {
  handle(turn: Turn, command: EventOf<"command">): Handled;
}

export interface Action extends ActionSpec {
  /** Arguments come from the client and may be stale or forged: check them, and who pressed. */
  handle(turn: Turn, press: EventOf<"button">): Handled;
}

/** One thing that Caravan does in a chat. A command, a button and a sentence with one meaning share a handler. */
export interface Feature {
  commands?: Command[];
  actions?: Action[];
  tasks?: Task[];
  /** The reading already has what a fragment or an answer left out, from the message before. */
  intents?: Partial<Record<Intent, (turn: Turn, reading: Reading) => Handled>>;
  /** Takers of typed answers, by the name given to `awaitAnswer`. False means that the text was no answer. */
  answers?: Record<string, (turn: Turn, text: string, context: string) => Promise<boolean>>;
  /** Takers of `/start <name>-<rest>`, from a Messenger's private link. */
  links?: Record<string, (turn: Turn, rest: string) => Handled>;
  /** Buttons for the trip's card; those that do not fit go behind "More". */
  tripButtons?(trip: Trip, turn: Turn): Button[];
  /** After a trip was saved, new or changed. */
  tripSaved?(turn: Turn, trip: Trip): Handled;
  tripRemoved?(turn: Turn, tripId: string): Handled;
  membership?(turn: Turn, change: EventOf<"membership">["change"]): Handled;
  /** Runs in each conversation of a user who asked to be forgotten, and returns lines on what must remain. */
  forget?(turn: Turn): Promise<string[]>;
}

/** All the features as one, which is what a turn worker runs. */
export interface ConversationLayer {
  commands: Command[];
  actions: Action[];
  tasks: Task[];
  handle(turn: Turn, event: ChatEvent): Promise<void>;
  forget(turn: Turn): Promise<void>;
}
