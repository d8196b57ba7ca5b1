-- The overall limit on calls, for the scripts that include this file. They take `per_second`.
--
-- Telegram counts a call once it has all of it, about as it answers. So each call is a point at the
-- time of its answer, and a new one may begin if no second around its expected answer is full.
-- `calls` holds those that are answered, by the end of their second, and `flying` the others, by
-- the earliest that their answer can come.

local SECOND = 1000
local OVERDUE_COUNTS = 4000 -- a call that is later than this is taken to be lost

local function forget_old_calls()
  call('ZREMRANGEBYSCORE', 'calls', '-inf', steady - 1)
  call('ZREMRANGEBYSCORE', 'flying', '-inf', steady - OVERDUE_COUNTS)
end

local function calls_counted()
  return call('ZCARD', 'calls') + call('ZCARD', 'flying')
end

local function points_in_order()
  local points = {}
  local answered = call('ZRANGE', 'calls', 0, -1, 'WITHSCORES')
  for i = 2, #answered, 2 do points[#points + 1] = answered[i] - SECOND end
  local flying = call('ZRANGE', 'flying', 0, -1, 'WITHSCORES')
  for i = 2, #flying, 2 do points[#points + 1] = math.max(tonumber(flying[i]), steady) end
  table.sort(points)
  return points
end

-- How long a call must wait whose answer takes at least `duration`.
local function wait_for_room(duration)
  local limit, point = request.per_second, steady + duration
  if calls_counted() < limit then return 0 end
  local points = points_in_order()
  for i = 1, #points - limit + 1 do
    local first, last = points[i], points[i + limit - 1]
    if math.max(last, point) - math.min(first, point) <= SECOND then point = first + SECOND + 1 end
  end
  return point - steady - duration
end
