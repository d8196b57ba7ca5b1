-- Lend out the timers that are due. One that no commit resets comes due again.
-- Takes room: the most to lend
--       loan: for how long
-- Returns { lobbies, clock, next_at }. The last is absent when there are no timers.

local now = clock()
local due = call('ZRANGEBYSCORE', 'timers', '-inf', now, 'LIMIT', 0, request.room)
for _, timer in ipairs(due) do call('ZADD', 'timers', now + request.loan, timer) end
local next_at = call('ZRANGE', 'timers', 0, 0, 'WITHSCORES')[2]
return named { lobbies = due, clock = now, next_at = next_at }
