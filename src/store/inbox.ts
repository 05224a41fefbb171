import { z } from "zod";
import { Card } from "../chat/card.ts";
import { ChatEvent, Conversation, User } from "../chat/event.ts";
import { compressed } from "./compression.ts";
import type { Connection } from "./connection.ts";
import { Write } from "./documents.ts";
import { digest, type Room } from "./keys.ts";
import { APPEND_LETTERS, type Letter, packLetters } from "./outbox.ts";
import { DAY_SECONDS, runInRoom } from "./room-script.ts";
import { TaskOrder } from "./task-records.ts";

const Entry = z.discriminatedUnion("type", [
  /** An oversize event is stored without what was typed, only to be refused in its turn. */
  z.object({ type: z.literal("event"), id: z.string(), event: ChatEvent, isOversize: z.boolean().optional() }),
  z.object({ type: z.literal("result"), id: z.string() }),
  z.object({ type: z.literal("forget"), id: z.string(), conversation: Conversation, user: User }),
]);
export type Entry = z.infer<typeof Entry>;

/** What a turn does outside its conversation's slot. It is committed with the turn, and carried out afterwards. */
const Effect = z.discriminatedUnion("type", [
  z.object({ type: z.literal("write"), write: Write, userId: z.string() }),
  z.object({ type: z.literal("start"), order: TaskOrder, progress: Card.optional() }),
  z.object({ type: z.literal("finish"), taskId: z.string() }),
  z.object({ type: z.literal("wake"), taskId: z.string() }),
  z.object({ type: z.literal("cancel"), taskId: z.string() }),
  z.object({ type: z.literal("forget"), user: User }),
  z.object({ type: z.literal("purge") }),
]);
export type Effect = z.infer<typeof Effect>;

const Staged = z.object({ turnId: z.string(), effects: z.array(Effect) });
export type Staged = z.infer<typeof Staged>;

export interface Commit extends Staged {
  /** Erases all that the conversation has stored, before the rest is applied. */
  wipe?: boolean;
  writes: Write[];
  letters: Letter[];
}

/** How often an entry has been begun, this time included, and how often it has thrown. */
export interface Tries {
  starts: number;
  failures: number;
}

/** `stored` is handed back to `commit`, `fail` or `clearStaged`, which act only if it is still there. */
export type Next = { stored: string } & ({ staged: Staged } | { entry: Entry | undefined; tries: Tries });

const MAX_WAITING = 200;
const REMEMBERED_EVENTS = 2000;

const PUSH = `
if redis.call("ZSCORE", seen, ARGV[1]) then return 1 end
if ARGV[3] == "capped" and redis.call("LLEN", inbox) + redis.call("LLEN", outbox) >= ${MAX_WAITING} then return 0 end
local now = redis.call("TIME")
redis.call("ZADD", seen, now[1] + now[2] / 1e6, ARGV[1])
redis.call("ZREMRANGEBYRANK", seen, 0, -${REMEMBERED_EVENTS + 1})
redis.call("EXPIRE", seen, ${2 * DAY_SECONDS})
redis.call("RPUSH", inbox, ARGV[2])
redis.call("EXPIRE", inbox, WEEK)
return 1`;

/** A start is counted before it is made, so that one which kills its worker counts too. */
const NEXT = `
local unfinished = redis.call("GET", staged)
if unfinished then return {unfinished, 0, 0} end
local head = redis.call("LINDEX", inbox, 0)
if not head then return nil end
local starts = redis.call("HINCRBY", tries, "starts", 1)
redis.call("EXPIRE", tries, WEEK)
return {head, starts, tonumber(redis.call("HGET", tries, "failures") or 0)}`;

const FAIL = `if redis.call("LINDEX", inbox, 0) == ARGV[1] then redis.call("HINCRBY", tries, "failures", 1) end`;

/** The fence: of all the workers that ever handle one entry, only the first to get here changes anything. */
const COMMIT = `${APPEND_LETTERS}
if redis.call("LINDEX", inbox, 0) ~= ARGV[1] then return 0 end
local change = cjson.decode(ARGV[2])
redis.call("LPOP", inbox)
redis.call("DEL", tries)
if change.wipe then
  for _, key in ipairs(redis.call("ZRANGE", contents, 0, -1)) do redis.call("DEL", key) end
  redis.call("DEL", contents)
end
for at, write in ipairs(change.writes) do
  local value = ARGV[2 + at]
  if value ~= "" then keep(write.key, value, write.keepSeconds) else discard(write.key) end
end
append(change.letters)
if change.staged then redis.call("SET", staged, change.staged, "EX", WEEK) end
return 1`;

const CLEAR_STAGED = `
if redis.call("GET", staged) == ARGV[1] then redis.call("DEL", staged) end
return redis.call("EXISTS", outbox)`;
const HAS_WORK = `return redis.call("EXISTS", inbox, staged)`;
const IS_SETTLED = `return redis.call("EXISTS", inbox, staged, outbox, room .. "working")`;

export function createInbox(redis: Connection) {
  return {
    /** False if the conversation has too much waiting. A repeat is dropped, and counts as stored. */
    async push(room: Room, entry: Entry): Promise<boolean> {
      const cap = entry.type === "event" ? "capped" : "";
      return (await runInRoom(redis, room, PUSH, digest(entry.type, entry.id), JSON.stringify(entry), cap)) === 1;
    },
    /** The effects of the last turn, if any are left; otherwise the oldest entry, undefined if it cannot be read. */
    async next(room: Room): Promise<Next | undefined> {
      const reply = await runInRoom(redis, room, NEXT);
      if (!reply) return undefined;
      const [stored, starts, failures] = z.tuple([z.string(), z.number(), z.number()]).parse(reply);
      const value: unknown = JSON.parse(stored);
      return starts === 0
        ? { stored, staged: Staged.parse(value) }
        : { stored, entry: Entry.safeParse(value).data, tries: { starts, failures } };
    },
    fail: (room: Room, stored: string) => runInRoom(redis, room, FAIL, stored),
    async commit(room: Room, stored: string, { turnId, effects, wipe, writes, letters }: Commit): Promise<void> {
      const staged = effects.length > 0 ? JSON.stringify({ turnId, effects }) : undefined;
      const targets = writes.map(({ key, keepSeconds }) => ({ key, keepSeconds }));
      const values = await Promise.all(writes.map((write) => compressed(write.stored ?? "", !write.keepSeconds)));
      const change = { wipe, writes: targets, staged, letters: packLetters(room, letters) };
      await runInRoom(redis, room, COMMIT, stored, JSON.stringify(change), ...values);
    },
    /** Tells whether letters are waiting. */
    clearStaged: async (room: Room, stored: string) => (await runInRoom(redis, room, CLEAR_STAGED, stored)) !== 0,
    hasWork: async (room: Room) => (await runInRoom(redis, room, HAS_WORK)) !== 0,
    isSettled: async (room: Room) => (await runInRoom(redis, room, IS_SETTLED)) === 0,
  };
}
