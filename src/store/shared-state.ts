import type { Cache, Limiter } from "../sources/shared-state.ts";
import type { Connection } from "./connection.ts";
import { keys } from "./keys.ts";

const LARGEST_ENTRY = 2_000_000;

export function createRedisCache(redis: Connection): Cache {
  return {
    get: async (key) => (await redis.get(keys.cache(key))) ?? undefined,
    async set(key, value, keepSeconds) {
      if (keepSeconds <= 0 || value.length > LARGEST_ENTRY) return;
      await redis.set(keys.cache(key), value, "PX", Math.ceil(keepSeconds * 1000));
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
