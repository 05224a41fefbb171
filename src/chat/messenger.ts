import type { Card } from "./card.ts";
import type { ChatFile, Conversation, MessageRef } from "./event.ts";

export interface Recipient {
  conversation: Conversation;
  /** A user who alone may see this. A Messenger that cannot reach them alone never posts it to the group. */
  onlyFor?: string;
  /** From the event being answered. It may have expired. */
  replyHandle?: string;
  /** Whom a public message answers, so that a chat which Caravan keeps can erase it with them. */
  askedBy?: string;
}

/** Needs no gateway connection, so any worker can use it. It makes one attempt: the outbox does the retrying. */
export interface Messenger {
  /** The least time between progress edits in one conversation. */
  readonly progressIntervalMs: number;
  /** A lost reply or a crash can leave a message whose id is never learnt, and which nothing can then remove. */
  readonly mayLoseMessages?: boolean;
  /** Cuts a card into parts that each fit one message. `send` and `edit` take only such parts. */
  split(card: Card): Card[];
  /** `key` is the same on every attempt at one part, for platforms that can drop a duplicate. */
  send(to: Recipient, part: Card, key: string): Promise<MessageRef>;
  edit(to: Recipient, message: MessageRef, part: Card): Promise<MessageRef>;
  remove(to: Recipient, message: MessageRef): Promise<void>;
  /** Ends the "thinking" state of an event that got no answer of its own. */
  dismiss?(to: Recipient): Promise<void>;
  /** For platforms whose events do not say. */
  isAdmin?(conversation: Conversation, user: string): Promise<boolean>;
  /** A link that opens a DM and sends `/start <payload>`; the payload is up to 64 URL-safe characters. */
  privateLink?(payload: string): Promise<string>;
  /** The DM in which a user gets what is for them alone, on a platform that has no other way. */
  privateChat?(user: string): Conversation | undefined;
  /** A file that this platform sent. Short of a cancellation, it fails with a `FileTooLargeError` or a `DeliveryError`. */
  download?(file: ChatFile, signal: AbortSignal): Promise<Uint8Array>;
}

export const MAX_FILE_BYTES = 10_000_000;

export class FileTooLargeError extends Error {
  constructor() {
    super(`A file may hold ${MAX_FILE_BYTES / 1e6} MB at most`);
  }
}

export type DeliveryFault =
  /** Rate limited: nothing may go to this conversation sooner. */
  | { kind: "wait"; ms: number }
  /** Worth another try: it did not arrive, or the platform drops the repeat. */
  | { kind: "passing" }
  /** The reply was lost, so another try may post it twice. */
  | { kind: "unsure" }
  /** The message to edit is gone. */
  | { kind: "missing" }
  | { kind: "moved"; to: string }
  /** Blocked, removed or without permission. */
  | { kind: "unreachable" }
  /** The platform refuses this content. */
  | { kind: "invalid" };

/** Its message holds no token, and it keeps no cause that might. */
export class DeliveryError extends Error {
  readonly fault: DeliveryFault;

  constructor(fault: DeliveryFault, message: string) {
    super(message);
    this.fault = fault;
  }
}
