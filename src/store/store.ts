import { setTimeout as sleep } from "node:timers/promises";
import { createBelongings } from "./belongings.ts";
import type { Connection } from "./connection.ts";
import { createDocuments } from "./documents.ts";
import { createInbox, type Entry } from "./inbox.ts";
import { type Room, roomOf } from "./keys.ts";
import { createMoves } from "./moves.ts";
import { createOutbox, type Letter } from "./outbox.ts";
import { createPurge } from "./private/purge.ts";
import { createQueues } from "./queues.ts";
import { createRedisCache, createRedisLimiter } from "./shared-state.ts";
import { createSignals } from "./signals.ts";
import { createStreams } from "./streams.ts";
import { createTaskRecords } from "./task-records.ts";

export function createStore(redis: Connection) {
  const signals = createSignals(redis);
  const queues = createQueues(redis);
  const inbox = createInbox(redis);
  const outbox = createOutbox(redis);
  const moves = createMoves(redis);
  return {
    redis,
    signals,
    queues,
    inbox,
    outbox,
    documents: createDocuments(redis),
    belongings: createBelongings(redis),
    tasks: createTaskRecords(redis),
    moves,
    purge: createPurge(redis),
    streams: createStreams(redis, signals),
    cache: createRedisCache(redis),
    limiter: createRedisLimiter(redis),

    /** Puts an entry in an inbox and calls a worker, now or `after` something. False if the inbox is full. */
    async submit(room: Room, entry: Entry, after?: Promise<void>): Promise<boolean> {
      await queues.watch("turns", room);
      const isStored = await inbox.push(room, entry);
      // The room is watched, so a bell that fails or never rings is made up for.
      if (after) after.then(() => queues.ring("turns", room)).catch(() => {});
      else await queues.ring("turns", room);
      return isStored;
    },
    /** Puts letters in an outbox, outside any turn, and calls a worker. */
    async dispatch(room: Room, letters: Letter[]): Promise<void> {
      await queues.watch("delivery", room);
      if (await outbox.append(room, letters)) await queues.ring("delivery", room);
    },
    /** Resolves once nothing in a conversation is waiting, running or unsent. Timers do not count. */
    async settled(conversationId: string, signal?: AbortSignal): Promise<void> {
      const room = roomOf(await moves.firstId(conversationId));
      while (!signal?.aborted && !(await inbox.isSettled(room))) await sleep(15);
    },
    async close(): Promise<void> {
      signals.close();
      await queues.close();
    },
  };
}

export type Store = ReturnType<typeof createStore>;
