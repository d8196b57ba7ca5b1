-- Lend out the timers that are due. One that no commit resets comes due again.
local now = clock()
local due = call('ZRANGEBYSCORE', 'timers', '-inf', now, 'LIMIT', 0, request.room)
for _, lobby in ipairs(due) do call('ZADD', 'timers', now + request.loan, lobby) end
return { due, now, call('ZRANGE', 'timers', 0, 0, 'WITHSCORES')[2] }
