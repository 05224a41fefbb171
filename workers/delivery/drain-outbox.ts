import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { textCard } from "../../src/chat/card.ts";
import { platformOf } from "../../src/chat/event.ts";
import type { DeliveryFault, Messenger } from "../../src/chat/messenger.ts";
import type { Room } from "../../src/store/keys.ts";
import type { Letter, Showing, Taken } from "../../src/store/outbox.ts";
import { runtimeWording } from "../../src/wording/runtime.ts";
import type { WorkerContext } from "../context.ts";
import { deliver, faultOf } from "./deliver.ts";

/** With the pauses below, a letter outlasts an outage of about an hour. */
const MOST_FAILURES = 70;
const pauseAfter = (failures: number) => Math.min(100 * 2 ** failures, 60_000);
/** Few, since the answer waits behind it. */
const MOST_FAILURES_OF_PROGRESS_EDIT = 3;
const LETTERS_AT_A_TIME = 20;
/** The sweep comes round for longer waits. */
const LONGEST_ALARM_MS = 10_000;

async function giveUp({ store }: WorkerContext, room: Room, { id, letter }: Taken, apologise: boolean): Promise<void> {
  const { to, language } = letter;
  const card = textCard(runtimeWording[language].undeliverable);
  const isAwaited = (letter.type === "post" || letter.type === "replace") && !isDeepStrictEqual(letter.card, card);
  if (apologise && isAwaited) await store.outbox.append(room, [{ type: "post", to, language, card }]);
  await store.outbox.drop(room, id);
}

/** Whether a progress card is worth another try. Most are not, since a newer one follows. */
function isProgressOwed({ shown, wasBegun, attempt }: Taken, fault: DeliveryFault): boolean {
  // It may have arrived, and only its id can remove it.
  if (shown.length === 0) return fault.kind !== "wait" || wasBegun || attempt.lostReplies > 0;
  // It was begun with a receipt, which has no Cancel button.
  return wasBegun && attempt.failures < MOST_FAILURES_OF_PROGRESS_EDIT;
}

/** Leaves the letter in the outbox for another try, or takes it out. */
async function recover(context: WorkerContext, room: Room, taken: Taken, fault: DeliveryFault): Promise<void> {
  const { outbox, moves } = context.store;
  const { id, letter, attempt } = taken;
  if (fault.kind === "unreachable") return giveUp(context, room, taken, false);
  if (fault.kind === "invalid" || fault.kind === "missing") return giveUp(context, room, taken, true);
  if (fault.kind === "wait") await outbox.pause(room, fault.ms);
  if (fault.kind === "moved") await moves.record(letter.to.conversation.id, fault.to);
  else if (letter.type === "progress" && !isProgressOwed(taken, fault)) return giveUp(context, room, taken, false);
  if (fault.kind === "wait") return;
  attempt.failures += 1;
  if (attempt.failures >= MOST_FAILURES) return giveUp(context, room, taken, true);
  await outbox.recordAttempt(room, id, attempt);
  if (fault.kind !== "moved") await outbox.pause(room, pauseAfter(attempt.failures));
}

/** A worker that was given up for dead may have delivered the letter too. The later to finish removes its copies. */
async function finish({ store }: WorkerContext, room: Room, taken: Taken, showing: Showing, paceMs: number) {
  const kept = await store.outbox.finish(room, taken, showing, paceMs);
  const { to, language } = taken.letter;
  const earlier = "message" in taken.letter ? [taken.letter.message] : taken.shown;
  const removals = showing.shown.flatMap((message, part): Letter[] => {
    const isCopy = message && kept[part] && kept[part] !== message && !earlier.includes(message);
    return isCopy ? [{ type: "remove", to, language, message }] : [];
  });
  if (removals.length > 0) await store.dispatch(room, removals);
}

/** Makes the function that sends what is due in a conversation's outbox. It never waits in a worker's place. */
export function createCourier(context: WorkerContext, messenger: Messenger, stopping: AbortSignal) {
  const { store, log, metrics } = context;
  const alarms = new Map<Room, NodeJS.Timeout>();

  function ringIn(room: Room, ms: number): void {
    clearTimeout(alarms.get(room));
    const ring = () => {
      alarms.delete(room);
      if (!stopping.aborted) store.queues.ring("delivery", room).catch((err) => log.warn({ err }, "A bell failed"));
    };
    alarms.set(room, setTimeout(ring, ms).unref());
  }

  async function attempt(room: Room, taken: Taken): Promise<void> {
    const platform = platformOf(room);
    const record = () => store.outbox.recordAttempt(room, taken.id, taken.attempt);
    const result = await deliver(messenger, taken, record).then(
      (shown) => ({ shown }),
      (err: unknown) => ({ err, fault: faultOf(err) }),
    );
    metrics.deliveries.inc({ platform, result: "shown" in result ? "sent" : result.fault.kind });
    if ("shown" in result) return finish(context, room, taken, result.shown, messenger.progressIntervalMs);
    const { err, fault } = result;
    log[fault.kind === "invalid" ? "error" : "warn"]({ err, room, fault: fault.kind }, "A card was not delivered");
    await recover(context, room, taken, fault);
  }

  return async function drainOutbox(room: Room): Promise<void> {
    const courier = randomUUID();
    for (let count = 0; count < LETTERS_AT_A_TIME && !stopping.aborted; count++) {
      const next = await store.outbox.take(room, courier, count === 0);
      if (!next) return;
      if ("waitMs" in next) {
        if (next.waitMs < LONGEST_ALARM_MS) ringIn(room, next.waitMs + 1);
        return store.queues.watch("delivery", room);
      }
      await attempt(room, next);
    }
    await store.queues.ring("delivery", room);
  };
}
