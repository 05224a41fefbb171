import type { Connection } from "./connection.ts";
import { keys, roomOf } from "./keys.ts";

/** When a platform gives a conversation a new id, its data stays under the first one, and only the address changes. */
export function createMoves(redis: Connection) {
  const firstId = async (id: string) => (await redis.get(keys.alias(roomOf(id)))) ?? id;
  return {
    firstId,
    address: async (id: string) => (await redis.get(keys.address(roomOf(id)))) ?? id,
    async record(from: string, to: string): Promise<void> {
      const first = await firstId(from);
      await redis.set(keys.alias(roomOf(to)), first);
      await redis.set(keys.address(roomOf(first)), to);
    },
  };
}
