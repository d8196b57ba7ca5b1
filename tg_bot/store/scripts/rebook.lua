-- Move a lent message's place in the overall limit, now that it has turned out to be an upload.
-- Takes loan:       its id
--       duration:   the least that an upload takes
--       spread:     how much longer it may take
--       per_second: the overall limit on calls
-- Returns how long the upload must wait.

-- include allowance

-- Uploads in a clump would leave the second before them and the second after them half empty.
local APART, CLOSER_AFTER = 1.5, 1000

local soonest = steady + request.duration
local last = tonumber(call('ZRANGE', 'uploading', -1, -1, 'WITHSCORES')[2]) or 0
local apart = (last - soonest < CLOSER_AFTER and APART or 1) * SECOND / request.per_second
call('ZREM', 'flying', request.loan)
local time = first_room(math.max(soonest, last + math.floor(apart)), request.spread)
call('ZADD', 'uploading', time, request.loan)
return time - soonest
