import type { Cache, Limiter } from "../sources/shared-state.ts";
import type { Connection } from "./connection.ts";
import { CACHE_SHARDS, keys } from "./keys.ts";

const LARGEST_ENTRY_BYTES = 2_000_000;
const CACHE_BYTES = 256_000_000;

/** Redis must never evict jobs or trips, so each shard of the cache keeps its own size, and drops its oldest entries. */
const STORE = `
local entry, ages, sizes = KEYS[1], KEYS[2], KEYS[3]
local size, now = #ARGV[1] + 300, redis.call("TIME")
redis.call("SET", entry, ARGV[1], "PX", ARGV[2])
redis.call("ZADD", ages, now[1] + now[2] / 1e6, entry)
local total = redis.call("HINCRBY", sizes, "total", size - (redis.call("HGET", sizes, entry) or 0))
redis.call("HSET", sizes, entry, size)
while total > tonumber(ARGV[3]) do
  local oldest = redis.call("ZPOPMIN", ages)[1]
  total = redis.call("HINCRBY", sizes, "total", -redis.call("HGET", sizes, oldest))
  redis.call("HDEL", sizes, oldest)
  redis.call("DEL", oldest)
end
if redis.call("PTTL", ages) < tonumber(ARGV[2]) then
  local expiry = now[1] + math.ceil(ARGV[2] / 1000) + 1
  redis.call("EXPIREAT", ages, expiry)
  redis.call("EXPIREAT", sizes, expiry)
end`;

export function createRedisCache(redis: Connection, maxBytes = CACHE_BYTES): Cache {
  return {
    get: async (key) => (await redis.get(keys.cache(key).entry)) ?? undefined,
    async set(key, value, keepSeconds) {
      if (keepSeconds <= 0 || Buffer.byteLength(value) > LARGEST_ENTRY_BYTES) return;
      const { entry, ages, sizes } = keys.cache(key);
      await redis.eval(STORE, 3, entry, ages, sizes, value, Math.ceil(keepSeconds * 1000), maxBytes / CACHE_SHARDS);
    },
  };
}

/** A refusal spends nothing, so asking again and again does not put off the refill. */
const SPEND = `
local points, allowance, window = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local left = redis.call("PTTL", KEYS[1])
if tonumber(redis.call("GET", KEYS[1]) or 0) + points > allowance then return left > 0 and left or window end
redis.call("INCRBYFLOAT", KEYS[1], points)
if left < 0 then redis.call("PEXPIRE", KEYS[1], window) end
return 0`;

export function createRedisLimiter(redis: Connection): Limiter {
  return {
    spend: async (key, points, allowance, windowSeconds) =>
      Number(await redis.eval(SPEND, 1, keys.limit(key), points, allowance, Math.ceil(windowSeconds * 1000))),
  };
}
