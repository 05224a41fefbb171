import { type Card, textCard } from "../../src/chat/card.ts";
import type { MessageRef } from "../../src/chat/event.ts";
import { DeliveryError, type DeliveryFault, type Messenger, type Recipient } from "../../src/chat/messenger.ts";
import { digest } from "../../src/store/keys.ts";
import { type Messages, type Showing, sendKey, type Taken } from "../../src/store/outbox.ts";
import { runtimeWording } from "../../src/wording/runtime.ts";

/** A send whose reply was lost is repeated this often. Where a platform cannot drop a duplicate, that bounds them. */
const REPEATS_AFTER_LOST_REPLY = 1;

/** Anything but a DeliveryError is a mistake in rendering, which another try would only repeat. */
export const faultOf = (error: unknown): DeliveryFault =>
  error instanceof DeliveryError ? error.fault : { kind: "invalid" };

function unlessMissing(error: unknown): undefined {
  if (faultOf(error).kind !== "missing") throw error;
}

/**
 * Makes one letter's calls to the platform, and returns the messages that show its card. `record` stores
 * `taken.attempt`, so that after a fault or a crash the finished parts are not sent again.
 */
export async function deliver(messenger: Messenger, taken: Taken, record: () => Promise<unknown>): Promise<Showing> {
  const { letter, attempt, shown, address } = taken;
  const { conversation } = letter.to;
  const to = { ...letter.to, conversation: { ...conversation, id: address ?? conversation.id } };

  async function send(recipient: Recipient, part: Card, index: number): Promise<MessageRef | null> {
    try {
      return await messenger.send(recipient, part, sendKey(taken, index));
    } catch (error) {
      if (faultOf(error).kind !== "unsure") throw error;
      if (attempt.lostReplies >= REPEATS_AFTER_LOST_REPLY) return null;
      attempt.lostReplies += 1;
      await record();
      return send(recipient, part, index);
    }
  }

  async function place(part: Card, index: number, message?: MessageRef | null): Promise<MessageRef | null> {
    const edited = message ? await messenger.edit(to, message, part).catch(unlessMissing) : undefined;
    if (edited !== undefined) return edited;
    // Progress is not worth a second message.
    if (letter.type === "progress" && message !== undefined) return null;
    // The pressed message may have been a private one, so what stands in for it is private too.
    const standsIn = letter.type === "replace" && conversation.isGroup && message;
    return send(standsIn ? { ...to, onlyFor: letter.presser } : to, part, index);
  }

  async function show(parts: Card[], before: Messages): Promise<Showing> {
    const shownParts = parts.map((part) => digest(JSON.stringify(part)));
    for (const [index, part] of parts.entries()) {
      if (index < attempt.sent.length) continue;
      // An edit that changes nothing would still upload its picture, and count against the chat's rate limit.
      const isSame = letter.type === "update" && shownParts[index] === taken.shownParts[index];
      attempt.sent.push((isSame && before[index]) || (await place(part, index, before[index])));
      attempt.lostReplies = 0;
      if (index + 1 < Math.max(parts.length, before.length)) await record();
    }
    for (const spare of before.slice(parts.length)) if (spare) await messenger.remove(to, spare).catch(unlessMissing);
    return { shown: attempt.sent, shownParts };
  }

  switch (letter.type) {
    case "post":
      return show(messenger.split(letter.card), []);
    case "update":
      return show(messenger.split(letter.card), shown);
    case "progress":
      // Only a message whose id is stored may say that work is going on. Until then it says what stays true.
      if (shown.length === 0 && messenger.mayLoseMessages)
        return { ...(await show([textCard(runtimeWording[letter.language].receipt)], [])), isReceipt: true };
      return show(messenger.split(letter.card).slice(0, 1), shown);
    case "close":
      return show(letter.card ? messenger.split(letter.card) : [], shown);
    case "replace":
      return show(messenger.split(letter.card), [letter.message]);
    case "remove":
      return show([], [letter.message]);
    case "dismiss":
      await messenger.dismiss?.(to);
      return show([], []);
  }
}
