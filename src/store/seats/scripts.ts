const DAY_MS = 86_400_000;

/**
 * What every script on an inventory can use. All the keys it names share the hash tag of the one that is declared.
 * An order is a hold or a booking. Offers stay JSON text throughout, since Lua's JSON would change them.
 * Each script begins by dropping whatever has expired, so no timer is needed.
 */
export const PRELUDE = `
local shelf, now = KEYS[1], tonumber(ARGV[1])
local offers, seats, taken = shelf .. "offers", shelf .. "seats", shelf .. "taken"
local index, starts = shelf .. "index", shelf .. "starts"
local orders, due, serial = shelf .. "orders", shelf .. "due", shelf .. "serial"
local DAY = ${DAY_MS}

local function ordersOf(owner) return shelf .. "owner:" .. owner end
local function read(token)
  local json = redis.call("HGET", orders, token)
  return json and cjson.decode(json)
end
local function write(order, keepUntil)
  redis.call("HSET", orders, order.token, cjson.encode(order))
  if keepUntil then redis.call("ZADD", due, keepUntil, order.token) end
end
local function owned(owner)
  local found = {}
  for at, token in ipairs(redis.call("SMEMBERS", ordersOf(owner))) do found[at] = read(token) end
  return found
end
local function startOf(id) return tonumber(redis.call("ZSCORE", starts, id)) or 0 end
local function isLive(order) return order.state ~= "cancelled" and startOf(order.stock) > now end
local function left(id)
  return math.max(0, (tonumber(redis.call("HGET", seats, id)) or 0) - (tonumber(redis.call("HGET", taken, id)) or 0))
end
local function giveBack(order)
  if redis.call("HINCRBY", taken, order.stock, -order.people) <= 0 then redis.call("HDEL", taken, order.stock) end
end
local function erase(order)
  if order.state == "held" then giveBack(order) end
  redis.call("HDEL", orders, order.token)
  redis.call("ZREM", due, order.token)
  redis.call("SREM", ordersOf(order.owner), order.token)
end
local function withdraw(id)
  redis.call("HDEL", offers, id)
  redis.call("HDEL", seats, id)
  redis.call("ZREM", index, id)
end
-- With the offer as it is listed now, since the operator may have moved or withdrawn it.
local function shown(order)
  order.listed = redis.call("HGET", offers, order.stock) or nil
  order.withdrawn = not order.listed and isLive(order)
  return cjson.encode(order)
end

for _, token in ipairs(redis.call("ZRANGEBYSCORE", due, "-inf", now)) do
  local order = read(token)
  -- The operator may have put its date back since.
  if order.state == "booked" and isLive(order) then write(order, startOf(order.stock) + DAY) else erase(order) end
end
for _, id in ipairs(redis.call("ZRANGEBYSCORE", starts, "-inf", now - DAY)) do
  withdraw(id)
  redis.call("HDEL", taken, id)
  redis.call("ZREM", starts, id)
end
`;

/** The count of seats taken outlives a withdrawal, so a row that comes back cannot be sold twice. */
export const STOCK = `
if ARGV[2] == "replace" then redis.call("UNLINK", offers, seats, index) end
for at = 3, #ARGV, 4 do
  local id = ARGV[at]
  redis.call("HSET", offers, id, ARGV[at + 1])
  redis.call("HSET", seats, id, ARGV[at + 2])
  redis.call("ZADD", starts, ARGV[at + 3], id)
  redis.call("ZADD", index, 0, id)
end
local short = {}
for _, id in ipairs(redis.call("HKEYS", taken)) do
  local over = tonumber(redis.call("HGET", taken, id)) > (tonumber(redis.call("HGET", seats, id)) or 0)
  if over and startOf(id) > now then table.insert(short, id) end
end
return short
`;

export const FIND = `
local found = {}
for at, id in ipairs(redis.call("ZRANGEBYLEX", index, "[" .. ARGV[2], "(" .. ARGV[3], "LIMIT", 0, 2000)) do
  found[at] = { redis.call("HGET", offers, id), left(id) }
end
return found
`;

export const PEEK = `return redis.call("HGET", orders, ARGV[2])`;

export const HOLD = `
local order, mostSeats, mostHolds = cjson.decode(ARGV[2]), tonumber(ARGV[3]), tonumber(ARGV[4])
local earlier = read(order.token)
if earlier then return { "ok", cjson.encode(earlier) } end
order.offer = redis.call("HGET", offers, order.stock)
if not order.offer then return { "unlisted" } end
if startOf(order.stock) <= now then return { "departed" } end
local holds, ownSeats = 1, order.people
for _, own in ipairs(owned(order.owner)) do
  if own.state == "held" then holds = holds + 1 end
  if isLive(own) then ownSeats = ownSeats + own.people end
end
if mostSeats > 0 and ownSeats > mostSeats then return { "too-many-seats" } end
if mostHolds > 0 and holds > mostHolds then return { "too-many-holds" } end
if left(order.stock) < order.people then return { "sold-out" } end
redis.call("HINCRBY", taken, order.stock, order.people)
redis.call("SADD", ordersOf(order.owner), order.token)
write(order, order.expiresMs)
return { "ok", cjson.encode(order) }
`;

export const CONFIRM = `
local order, owner, call = read(ARGV[2]), ARGV[3], ARGV[4]
if not order or order.owner ~= owner then return { "no-hold" } end
if order.state ~= "held" then
  -- Written again, so that waiting for the disk also covers a first attempt that crashed.
  write(order)
  return { order.call == call and order.state == "booked" and "ok" or "used", shown(order) }
end
local isOversold = tonumber(redis.call("HGET", taken, order.stock) or 0) > tonumber(redis.call("HGET", seats, order.stock) or 0)
local refusal = (startOf(order.stock) <= now and "departed")
  or (redis.call("HGET", offers, order.stock) ~= order.offer and "changed")
  or (isOversold and "sold-out")
if refusal then
  erase(order)
  return { refusal }
end
order.state, order.call, order.bookedMs = "booked", call, now
order.reference = string.format("%s-%03d", ARGV[5], redis.call("INCR", serial))
write(order, startOf(order.stock) + 90 * DAY)
return { "ok", shown(order) }
`;

export const RELEASE = `
local order = read(ARGV[2])
if not order or order.owner ~= ARGV[3] then return { "no-hold" } end
if order.state ~= "held" then return { "used", shown(order) } end
erase(order)
return { "ok", cjson.encode(order) }
`;

/** Only the latest cancellations are kept, so booking and cancelling in a loop cannot fill Redis. */
export const CANCEL = `
local found, cancelled = nil, {}
for _, order in ipairs(owned(ARGV[2])) do
  if order.reference == ARGV[3] then found = order elseif order.state == "cancelled" then table.insert(cancelled, order) end
end
if not found then return { "no-booking" } end
if found.state == "booked" then
  if not isLive(found) then return { "departed" } end
  giveBack(found)
  found.state = "cancelled"
  table.sort(cancelled, function(a, b) return a.bookedMs > b.bookedMs end)
  for at = 20, #cancelled do erase(cancelled[at]) end
end
write(found, now + (found.forgotten and 0.01 or 30) * DAY)
return { "ok", shown(found) }
`;

/** With "forget", all but coming bookings are erased, and those go a day after they begin. */
export const LIST = `
local found = {}
for _, order in ipairs(owned(ARGV[2])) do
  local isComing = order.state == "booked" and isLive(order)
  if ARGV[3] == "forget" then
    order.forgotten = true
    if isComing then write(order, startOf(order.stock) + DAY) else erase(order) end
  end
  if isComing then table.insert(found, shown(order)) end
end
return found
`;

export const EXPORT = `
local found = {}
for _, json in ipairs(redis.call("HVALS", orders)) do
  local order = cjson.decode(json)
  if order.state ~= "held" then table.insert(found, shown(order)) end
end
return found
`;
