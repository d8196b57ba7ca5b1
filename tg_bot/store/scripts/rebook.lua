-- Move a lent post's place in the overall limit, now that it has turned out to be an upload.
-- Takes loan:       its id
--       duration:   the least that an upload takes
--       per_second: the overall limit on calls
-- Returns how long the upload must wait.

-- include allowance

call('ZREM', 'flying', request.loan)
local wait = wait_for_room(request.duration)
call('ZADD', 'flying', steady + wait + request.duration, request.loan)
return wait
