import { randomUUID } from "node:crypto";
import { z } from "zod";
import { Card } from "../chat/card.ts";
import type { Delivery } from "../chat/delivery.ts";
import { Conversation } from "../chat/event.ts";
import { Language } from "../trip/language.ts";
import type { Connection } from "./connection.ts";
import { digest, keys, type Room } from "./keys.ts";
import { DAY_SECONDS, runInRoom } from "./room-script.ts";

const Base = z.object({
  to: z.object({
    conversation: Conversation,
    onlyFor: z.string().optional(),
    replyHandle: z.string().optional(),
    askedBy: z.string().optional(),
  }),
  /** For the apology, should it prove undeliverable. */
  language: Language,
  /** Who pressed, for a `replace`. */
  presser: z.string().optional(),
});
export type Letter = Delivery & z.infer<typeof Base>;
const Letter: z.ZodType<Letter> = z.discriminatedUnion("type", [
  Base.extend({ type: z.literal("post"), card: Card, slot: z.string().optional() }),
  Base.extend({ type: z.literal("update"), card: Card, slot: z.string() }),
  Base.extend({ type: z.literal("progress"), card: Card, slot: z.string() }),
  Base.extend({ type: z.literal("close"), slot: z.string(), card: Card.optional() }),
  Base.extend({ type: z.literal("replace"), card: Card, message: z.string() }),
  Base.extend({ type: z.literal("remove"), message: z.string() }),
  Base.extend({ type: z.literal("dismiss") }),
]);

/** The message of each part of a card, or null where it probably arrived and the platform's reply did not. */
const Messages = z.array(z.string().nullable());
export type Messages = z.infer<typeof Messages>;

/** How far a letter has got. It outlives the worker, so that the next one sends only the rest. */
const Attempt = z.object({
  sent: Messages.default([]),
  failures: z.number().default(0),
  lostReplies: z.number().default(0),
});
export type Attempt = z.infer<typeof Attempt>;

export interface Taken {
  id: string;
  letter: Letter;
  attempt: Attempt;
  /** It has been taken before, perhaps by a worker that died. */
  wasBegun: boolean;
  /** What the letter's slot holds at present. */
  shown: Messages;
  /** Digests of the parts that those messages show, where that is certain. */
  shownParts: string[];
  /** The conversation's present id, if the platform has changed it. */
  address?: string;
}

export interface Showing extends Pick<Taken, "shown" | "shownParts"> {
  /** The message only holds the card's place, so the letter is to be delivered again, as an edit. */
  isReceipt?: boolean;
}

const SLOT_SECONDS = 90 * DAY_SECONDS;

const PROGRESS_MARK = "progress-";

/** The `key` that a Messenger is given for one part of a letter. */
export const sendKey = ({ id, letter }: Taken, part: number): string =>
  (letter.type === "progress" ? PROGRESS_MARK : "") + digest(id, part);
export const isProgressKey = (key: string): boolean => key.startsWith(PROGRESS_MARK);

const slotKey = (room: Room, letter: Letter) =>
  "slot" in letter && letter.slot !== undefined ? keys.slot(room, letter.slot, letter.to.onlyFor) : undefined;

export const packLetters = (room: Room, letters: Letter[]) =>
  letters.map((letter) => ({
    header: { id: randomUUID(), type: letter.type, slot: slotKey(room, letter) },
    body: JSON.stringify(letter),
  }));

/**
 * The outbox lists small headers, and a hash holds the letters. An edit is `paced`: it waits its turn, and posts pass
 * it. A newer edit takes the place of one that is not yet `begun`.
 */
export const APPEND_LETTERS = `
local function withdraw(stored, id)
  redis.call("LREM", outbox, 1, stored)
  redis.call("HDEL", letters, id, id .. ":attempt")
end
local function appendOne(header, body)
  local isEdit = header.type == "update" or header.type == "progress"
  if header.slot then
    if header.type == "progress" and redis.call("EXISTS", header.slot .. ":closed") == 1 then return end
    if header.type == "close" then redis.call("SET", header.slot .. ":closed", "", "EX", 3600) end
    local hasMessage = redis.call("EXISTS", header.slot) == 1
    for _, stored in ipairs(redis.call("LRANGE", outbox, 0, -1)) do
      local earlier = cjson.decode(stored)
      if earlier.slot == header.slot then
        hasMessage = true
        if earlier.begun then
        elseif isEdit and earlier.type == header.type then return redis.call("HSET", letters, earlier.id, body)
        elseif earlier.paced or (earlier.type == "progress" and redis.call("EXISTS", pause) == 1) then
          withdraw(stored, earlier.id)
        end
      end
    end
    if header.type == "close" and not hasMessage and not cjson.decode(body).card then return end
    header.paced = isEdit and hasMessage
  end
  redis.call("RPUSH", outbox, cjson.encode(header))
  redis.call("HSET", letters, header.id, body)
  redis.call("EXPIRE", outbox, WEEK)
  redis.call("EXPIRE", letters, WEEK)
end
local function append(packed)
  for _, letter in ipairs(packed) do appendOne(letter.header, letter.body) end
end`;

const APPEND = `${APPEND_LETTERS}
append(cjson.decode(ARGV[1]))
return redis.call("EXISTS", outbox)`;

/** Replies with the next letter, the milliseconds until there is one, or nothing. */
const TAKE = `
if ARGV[2] == "claim" then redis.call("SET", courier, ARGV[1], "EX", 3600)
elseif redis.call("GET", courier) ~= ARGV[1] then return nil end
local headers = redis.call("LRANGE", outbox, 0, -1)
if #headers == 0 then redis.call("DEL", courier) return nil end
if redis.call("PTTL", pause) > 0 then return redis.call("PTTL", pause) end
local position
for index, stored in ipairs(headers) do
  if not cjson.decode(stored).paced then position = index break end
end
local wait = math.huge
for index, stored in ipairs(headers) do
  if position then break end
  wait = math.min(wait, redis.call("PTTL", pace .. cjson.decode(stored).type))
  if wait <= 0 then position = index end
end
if not position then return wait end
local header = cjson.decode(headers[position])
local again = header.begun and 1 or 0
header.begun, header.paced, header.takes = true, false, (header.takes or 0) + 1
redis.call("LSET", outbox, position - 1, cjson.encode(header))
-- Until a letter is finished, its messages may show either card. A pressed message may be any slot's.
local shownParts = header.slot and redis.call("HGET", parts, header.slot) or "[]"
if header.type == "replace" then redis.call("DEL", parts) elseif header.slot then redis.call("HDEL", parts, header.slot) end
return {
  header.id, redis.call("HGET", letters, header.id), redis.call("HGET", letters, header.id .. ":attempt") or "{}",
  header.slot and redis.call("GET", header.slot) or "[]", redis.call("GET", room .. "address") or "", shownParts, again,
}`;
const TakeReply = z.union([
  z.null(),
  z.number(),
  z.tuple([z.string(), z.string(), z.string(), z.string(), z.string(), z.string(), z.number()]),
]);

const RECORD_ATTEMPT = `
if redis.call("HEXISTS", letters, ARGV[1]) == 1 then redis.call("HSET", letters, ARGV[1] .. ":attempt", ARGV[2]) end`;

/** Which edits must wait after a letter. Progress never holds back an update. */
const HOLDS_BACK: Partial<Record<Letter["type"], string[]>> = {
  update: ["update", "progress"],
  progress: ["progress"],
};

/** The first courier to finish a letter decides which messages show it. A later one is told which those are. */
const FINISH = `${APPEND_LETTERS}
local done = cjson.decode(ARGV[1])
local finished = room .. "finished:" .. done.id
for _, stored in ipairs(redis.call("LRANGE", outbox, 0, -1)) do
  local header = cjson.decode(stored)
  if header.id == done.id then
    if done.shown and (header.takes or 0) > 1 then redis.call("SET", finished, done.shown, "EX", 3600) end
    if done.nextId then
      header.id, header.takes = done.nextId, 0
      redis.call("LINSERT", outbox, "BEFORE", stored, cjson.encode(header))
      redis.call("HSET", letters, header.id, redis.call("HGET", letters, done.id))
    end
    withdraw(stored, done.id)
    if not done.slotKey then
    elseif header.type == "close" then discard(done.slotKey)
    -- It is not among the contents, since a card must still be removed after they are erased.
    elseif header.type == "progress" then redis.call("SET", done.slotKey, done.shown, "EX", ${SLOT_SECONDS})
    else
      keep(done.slotKey, done.shown, ${SLOT_SECONDS})
      redis.call("HSET", parts, done.slotKey, done.parts)
      if redis.call("TTL", parts) < 0 then redis.call("EXPIRE", parts, 3600) end
    end
    for _, held in ipairs(done.holdsBack or {}) do redis.call("SET", pace .. held, "", "PX", done.paceMs) end
    return
  end
end
return redis.call("GET", finished)`;

export function createOutbox(redis: Connection) {
  return {
    /** False if the outbox is empty all the same, as after closing a slot that never showed anything. */
    async append(room: Room, letters: Letter[]): Promise<boolean> {
      const packed = JSON.stringify(packLetters(room, letters));
      return (await runInRoom(redis, room, APPEND, packed)) !== 0;
    },
    /** The courier that claimed last is the only one served, so a worker that was given up for dead stops sending. */
    async take(room: Room, courier: string, claim: boolean): Promise<Taken | { waitMs: number } | undefined> {
      const reply = TakeReply.parse(await runInRoom(redis, room, TAKE, courier, claim ? "claim" : ""));
      if (reply === null) return undefined;
      if (typeof reply === "number") return { waitMs: reply };
      const [id, letter, attempt, slot, address, shownParts, again] = reply;
      return {
        id,
        letter: Letter.parse(JSON.parse(letter)),
        attempt: Attempt.parse(JSON.parse(attempt)),
        shown: Messages.parse(JSON.parse(slot)),
        shownParts: z.array(z.string()).parse(JSON.parse(shownParts)),
        address: address || undefined,
        wasBegun: again === 1,
      };
    },
    recordAttempt: (room: Room, id: string, attempt: Attempt) =>
      runInRoom(redis, room, RECORD_ATTEMPT, id, JSON.stringify(attempt)),
    /** The letter was delivered. Returns the messages that count, which are another courier's if that one was first. */
    async finish(room: Room, { id, letter }: Taken, showing: Showing, paceMs: number): Promise<Messages> {
      const done = {
        id,
        nextId: showing.isReceipt ? randomUUID() : undefined,
        slotKey: slotKey(room, letter),
        shown: JSON.stringify(showing.shown),
        parts: JSON.stringify(showing.shownParts),
        holdsBack: HOLDS_BACK[letter.type],
        paceMs: Math.max(1, Math.ceil(paceMs)),
      };
      const first = await runInRoom(redis, room, FINISH, JSON.stringify(done));
      return typeof first === "string" ? Messages.parse(JSON.parse(first)) : showing.shown;
    },
    drop: (room: Room, id: string) => runInRoom(redis, room, FINISH, JSON.stringify({ id })),
    pause: (room: Room, ms: number) =>
      runInRoom(redis, room, `redis.call("SET", pause, "", "PX", ARGV[1])`, Math.max(1, Math.ceil(ms))),
    hasWork: async (room: Room) => (await runInRoom(redis, room, `return redis.call("EXISTS", outbox)`)) !== 0,
  };
}
