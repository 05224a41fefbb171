import type { Button, Card } from "../chat/card.ts";
import type { ActionSpec, CommandSpec } from "../chat/controls.ts";
import type { ChatEvent } from "../chat/event.ts";
import type { Specialist } from "../specialists/contract.ts";
import type { PlanOrder } from "../specialists/plan-trip.ts";
import type { Conflict } from "../trip/brief.ts";
import type { Plan } from "../trip/plan.ts";
import type { Request } from "../trip/request.ts";
import type { Trip } from "../trip/trip.ts";
import type { Intent, Reading } from "../understand/reading.ts";
import type { Task, Turn } from "./turn.ts";

type EventOf<Type> = Extract<ChatEvent, { type: Type }>;
type Handled = void | Promise<void>;

export interface Command extends CommandSpec {
  /** Whole sentences that mean the bare command, matched in lower case without punctuation or "please". */
  spoken?: RegExp;
  handle(turn: Turn, command: EventOf<"command">): Handled;
}

export interface Action extends ActionSpec {
  /** Arguments come from the client and may be stale or forged: check them, and who pressed. */
  handle(turn: Turn, press: EventOf<"button">): Handled;
}

export type SharedLocation = NonNullable<EventOf<"message">["location"]>;

export interface Message {
  text: string;
  reading: Reading;
  /** In the user's own zone. */
  today: string;
}

/** One thing that Caravan does in a chat. A command, a button and a sentence with one meaning share a handler. */
export interface Feature {
  commands?: Command[];
  actions?: Action[];
  tasks?: Task[];
  /** The reading already has what a fragment or an answer left out, and the handler's own intent comes first in it. */
  intents?: Partial<Record<Intent, (turn: Turn, reading: Reading) => Handled>>;
  /** Takers of typed answers, by the name given to `awaitAnswer`. False means no answer; true keeps it out of history. */
  answers?: Record<string, (turn: Turn, text: string, context: string) => Promise<boolean>>;
  /** Takers of a chosen value, by the name given to `offer`. The value never left the server. */
  choices?: Record<string, (turn: Turn, value: string) => Handled>;
  /** Takers of `/start <name>-<rest>`, from a Messenger's private link. */
  links?: Record<string, (turn: Turn, rest: string) => Handled>;

  /** First refusal on any message that is not an awaited answer. */
  overhear?(turn: Turn, message: Message): Promise<boolean>;
  /** Takes a message before it is read as a fragment or a request. The trip's `asked` has the changes still under way. */
  claim?(turn: Turn, message: Message, trip: Trip): Promise<boolean>;
  /** As `claim`, for a location that was shared. */
  locate?(turn: Turn, location: SharedLocation, trip: Trip): Promise<boolean>;
  /** Whoever can read what the rules left unread, if anyone can at present. It runs as a task. */
  reader?(): Specialist<Message, Reading> | undefined;
  /** Last refusal on a message that nothing else took, such as an open question. */
  companion?(turn: Turn, message: Message, trip: Trip | undefined): Promise<boolean>;

  /** Adds members' wishes and private limits to an order. `trip` is absent for a new one. */
  shapeOrder?(turn: Turn, order: PlanOrder, trip: Trip | undefined): Promise<PlanOrder>;
  /** Private limits that the plan just saved does not keep. Each is for its owner's ears alone. */
  unkeptLimits?(turn: Turn, conflicts: Conflict[], trip: Trip): Handled;
  /** Whether a plan breaks a private limit that the trip's present plan keeps. */
  breaksLimit?(turn: Turn, trip: Trip, plan: Plan, cause: "change" | "undo"): Promise<boolean>;
  /** Whether the user leads this group's trip. Without it, the trip's owner and the chat's admins do. */
  organises?(turn: Turn, trip: Trip): Promise<boolean>;
  /** Takes a change from someone who does not lead the trip, in place of making it. */
  propose?(turn: Turn, trip: Trip, request: Request): Handled;

  /** First refusal on a bare `/trip`, whether or not there is a current trip. */
  showsTrip?(turn: Turn): Promise<boolean>;
  /** Buttons that come first under the welcome. */
  welcomeButtons?(turn: Turn): Button[];
  /** Buttons for the trip's card; those that do not fit go behind "More". */
  tripButtons?(trip: Trip, turn: Turn): Button[];
  /** Buttons for one day's card; days count from 1. */
  dayButtons?(trip: Trip, day: number, turn: Turn): Button[];
  /** The trip with facts that are newer than its plan, as its cards are to show it. */
  freshen?(turn: Turn, trip: Trip): Promise<Trip>;
  /** Adds sections or a picture each time the trip's card is drawn. Store what arrives late, then `redraw`. */
  tripCard?(turn: Turn, trip: Trip, card: Card): Promise<Card>;
  /** Adds to a day's card, from what is stored; days count from 1. */
  dayCard?(turn: Turn, trip: Trip, day: number, card: Card): Promise<Card>;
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
