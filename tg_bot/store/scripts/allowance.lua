-- The overall limit on calls, for the scripts that include this file. They take `per_second`
-- and `spread`.
--
-- Telegram counts a call once it has all of it, about as it answers. So each call is a point at the
-- time of its answer, and a new one may begin if no second around its expected answer is full.
-- `calls` holds those that are answered, by the end of their second. `flying` and `uploading` hold
-- the others, by the earliest that their answer can come. An upload's may be `spread` later.

local SECOND = 1000
local OVERDUE_COUNTS = 4000 -- a call that is later than this is taken to be lost

local function forget_old_calls()
  call('ZREMRANGEBYSCORE', 'calls', '-inf', steady - 1)
  call('ZREMRANGEBYSCORE', 'flying', '-inf', steady - OVERDUE_COUNTS)
  call('ZREMRANGEBYSCORE', 'uploading', '-inf', steady - OVERDUE_COUNTS)
end

local function calls_under_way()
  return call('ZCARD', 'flying') + call('ZCARD', 'uploading')
end

local function calls_counted()
  return call('ZCARD', 'calls') + calls_under_way()
end

-- The earliest and the latest times of all calls, each list in order.
local function answer_times()
  local earliest, latest = {}, {}
  for key, spread in pairs { calls = 0, flying = 0, uploading = request.spread } do
    local flat = call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for i = 2, #flat, 2 do
      local time, not_before = tonumber(flat[i]), steady
      if key == 'calls' then time, not_before = time - SECOND, 0 end
      table.insert(earliest, math.max(time, not_before))
      table.insert(latest, math.max(time + spread, not_before))
    end
  end
  table.sort(earliest)
  table.sort(latest)
  return earliest, latest
end

-- The first time from `time` on at which an answer may come, or up to `spread` later.
local function first_room(time, spread)
  local limit = request.per_second
  if calls_counted() < limit then return time end
  local earliest, latest = answer_times()
  for i = 1, #latest - limit + 1 do
    local first, last = latest[i], earliest[i + limit - 1]
    local is_full = last - first <= SECOND
    if is_full and time - first <= SECOND and last - (time + spread) <= SECOND then
      time = first + SECOND + 1
    end
  end
  return time
end
