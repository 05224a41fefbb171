import { z } from "zod";
import { Card } from "../chat/card.ts";
import type { Messenger, Recipient } from "../chat/messenger.ts";
import type { Connection } from "./connection.ts";
import { keys, roomOf } from "./keys.ts";
import { isProgressKey } from "./outbox.ts";
import { DAY_SECONDS, runInRoom } from "./room-script.ts";
import type { Signals } from "./signals.ts";

const Base = z.object({
  /** Whoever shows a stream must hide this from everyone else. */
  onlyFor: z.string().optional(),
  replyHandle: z.string().optional(),
});
const Change = z.discriminatedUnion("type", [
  /** A `send` may come twice, and an `edit` may be all that is left of a message: both set the message's card. */
  Base.extend({ type: z.enum(["send", "edit"]), message: z.string(), card: Card }),
  Base.extend({ type: z.literal("remove"), message: z.string() }),
  Base.extend({ type: z.literal("dismiss") }),
]);
type Change = z.infer<typeof Change>;

export type StreamEntry = Change & {
  /** Where to go on from. */
  position: string;
  /** The message shows progress, and will be removed. */
  isProgress: boolean;
};

const KEPT_ENTRIES = 300;
const KEPT_BYTES = 8_000_000;
const KEEP_SECONDS = 30 * DAY_SECONDS;
const PROGRESS_INTERVAL_MS = 100;
/** How soon a follower notices an entry whose signal was lost. */
const RECHECK_MS = 3000;

/** Maps and files make some entries large, so their sizes are listed beside the stream, newest first. */
const APPEND = `
local stream, sizes = ARGV[1], room .. "stream-sizes"
redis.call("LPUSH", sizes, #ARGV[2])
local kept, bytes = 0, 0
for _, size in ipairs(redis.call("LRANGE", sizes, 0, ${KEPT_ENTRIES - 1})) do
  if bytes >= ${KEPT_BYTES} then break end
  kept, bytes = kept + 1, bytes + size
end
redis.call("LTRIM", sizes, 0, kept - 1)
redis.call("XADD", stream, "MAXLEN", kept, "*", "change", ARGV[2])
for _, key in ipairs({stream, sizes}) do
  redis.call("EXPIRE", key, ${KEEP_SECONDS})
  enlist(contents, key, ${KEEP_SECONDS})
end`;

/** The messages of conversations that have no platform to keep them: the terminal and the web. */
export function createStreams(redis: Connection, signals: Signals) {
  async function append({ conversation, onlyFor, replyHandle }: Recipient, change: Change): Promise<void> {
    const room = roomOf(conversation.id);
    await runInRoom(redis, room, APPEND, keys.stream(room), JSON.stringify({ ...change, onlyFor, replyHandle }));
    await signals.send(room);
  }

  /** All that is kept, or only what came after a position. */
  async function read(conversationId: string, after?: string): Promise<StreamEntry[]> {
    const entries = await redis.xrange(keys.stream(roomOf(conversationId)), after ?? "-", "+");
    return entries
      .filter(([position]) => position !== after)
      .map(([position, [, stored = ""]]) => {
        const change = Change.parse(JSON.parse(stored));
        return { ...change, position, isProgress: "message" in change && isProgressKey(change.message) };
      });
  }

  /** As `read`, and then each new entry until the signal aborts. */
  async function* follow(conversationId: string, signal: AbortSignal, after?: string): AsyncGenerator<StreamEntry> {
    let wake = () => {};
    const nudge = () => wake();
    const stopListening = await signals.listen(roomOf(conversationId), nudge);
    const recheck = setInterval(nudge, RECHECK_MS);
    signal.addEventListener("abort", nudge);
    try {
      let position = after;
      while (!signal.aborted) {
        const woken = new Promise<void>((resolve) => {
          wake = resolve;
        });
        for (const entry of await read(conversationId, position)) {
          position = entry.position;
          yield entry;
        }
        await woken;
      }
    } finally {
      clearInterval(recheck);
      signal.removeEventListener("abort", nudge);
      stopListening();
    }
  }

  const messenger: Messenger = {
    progressIntervalMs: PROGRESS_INTERVAL_MS,
    split: (card) => [card],
    send: (to, card, key) => append(to, { type: "send", message: key, card }).then(() => key),
    edit: (to, message, card) => append(to, { type: "edit", message, card }).then(() => message),
    remove: (to, message) => append(to, { type: "remove", message }),
    dismiss: (to) => append(to, { type: "dismiss" }),
  };

  /** For a reader with no memory of its own: the position up to which it has shown a conversation. */
  const bookmarks = {
    get: async (conversationId: string) => (await redis.get(keys.bookmark(roomOf(conversationId)))) ?? undefined,
    set: (conversationId: string, position: string) =>
      redis.set(keys.bookmark(roomOf(conversationId)), position, "EX", 2 * KEEP_SECONDS),
  };

  return { messenger, read, follow, bookmarks };
}

export type Streams = ReturnType<typeof createStreams>;
