import type { Card } from "./card.ts";
import type { MessageRef } from "./event.ts";
import type { Recipient } from "./messenger.ts";

/** One entry of a conversation's outbox. A slot names a message, so that it can be changed later. */
export type Delivery = { to: Recipient } & (
  | { type: "post"; card: Card; slot?: string }
  /** Posts if the slot is new. Paced, and only the newest waiting card for a slot is sent, but that one is never lost. */
  | { type: "update"; card: Card; slot: string }
  /** As `update`, but dropped when the slot is closed or the platform is pressed, and never in a post's way. */
  | { type: "progress"; card: Card; slot: string }
  /** Ends a progress slot: its message becomes `card`, or is removed. */
  | { type: "close"; slot: string; card?: Card }
  /** Changes the message whose button was pressed. */
  | { type: "replace"; card: Card; message: MessageRef }
  /** Removes a copy that a second worker sent. */
  | { type: "remove"; message: MessageRef }
  | { type: "dismiss" }
);
