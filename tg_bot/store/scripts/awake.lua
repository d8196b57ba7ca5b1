-- A page of the lobbies in a set, without those that sleep: nobody is in one that has no timer.
-- Takes set:    its key. A lobby is in it as "lobby:<id>".
--       cursor: '0' at first
--       few:    a set no larger than this is taken whole
-- Returns { lobbies, cursor }. The cursor is '0' after the last page.

local is_small = call('SCARD', request.set) <= request.few
local page = call('SSCAN', request.set, request.cursor, 'MATCH', 'lobby:*', 'COUNT', 1000)
local lobbies = {}
for _, key in ipairs(page[2]) do
  local id = string.match(key, ':(.*)')
  if is_small or call('ZSCORE', 'timers', id) then lobbies[#lobbies + 1] = id end
end
return named { lobbies = lobbies, cursor = page[1] }
