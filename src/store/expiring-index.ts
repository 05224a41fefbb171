/**
 * Lua for a sorted set that lists things until they expire, and itself expires with the last of them.
 * `seconds` is nil for something that is kept for good.
 */
export const ENLIST = `
local function enlist(index, member, seconds)
  local now = tonumber(redis.call("TIME")[1])
  local listed = redis.call("ZSCORE", index, member)
  if not seconds then redis.call("ZADD", index, "inf", member)
  elseif listed ~= "inf" and tonumber(listed or 0) <= now + seconds then
    redis.call("ZADD", index, now + seconds + 1, member)
  end
  redis.call("ZREMRANGEBYSCORE", index, "-inf", now - 1)
  local last = redis.call("ZRANGE", index, -1, -1, "WITHSCORES")[2]
  if last == "inf" then redis.call("PERSIST", index) else redis.call("EXPIREAT", index, last) end
end`;
