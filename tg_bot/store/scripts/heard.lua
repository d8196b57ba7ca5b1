-- How far the bot has heard, for the scripts that include this file.

-- Both on the deadline clock: all that Telegram held at the first has been taken in, and the second
-- is the latest that a deadline has asked about. A restored backup sets the clock back under them.
local function heard_and_wanted()
  local now, times = clock(), call('HMGET', 'heard', 'up_to', 'wanted')
  local heard, wanted = tonumber(times[1]) or 0, tonumber(times[2]) or 0
  return heard <= now and heard or 0, wanted <= now and wanted or 0
end
