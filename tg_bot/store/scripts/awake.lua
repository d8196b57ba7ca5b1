-- A page of the lobbies in a set, without those that sleep: nobody is in one that has no timer.
-- Takes set:    its key. A lobby is in it as "lobby:<id>".
--       few:    a set no larger than this is taken whole
--       cursor: as the last page returned it, or false for the first
-- Returns { lobbies, cursor }. The cursor is absent after the last page.

local PAGE = 500
local size, lobbies = call('SCARD', request.set), {}

-- Whichever is smaller is walked, the set or the timers.
local walked, cursor = string.match(request.cursor or '', '(%a+) (%d+)')
if not walked then
  walked, cursor = size > math.max(request.few, call('ZCARD', 'timers')) and 'timers' or 'set', 0
end

local page
if walked == 'timers' then
  page = call('ZSCAN', 'timers', cursor, 'COUNT', PAGE)
  for i = 1, #page[2], 2 do
    local id = page[2][i]
    if call('SISMEMBER', request.set, 'lobby:' .. id) == 1 then lobbies[#lobbies + 1] = id end
  end
else
  page = call('SSCAN', request.set, cursor, 'MATCH', 'lobby:*', 'COUNT', PAGE)
  for _, key in ipairs(page[2]) do
    local id = string.match(key, ':(.*)')
    if size <= request.few or call('ZSCORE', 'timers', id) then lobbies[#lobbies + 1] = id end
  end
end
return named { lobbies = lobbies, cursor = page[1] ~= '0' and walked .. ' ' .. page[1] or nil }
