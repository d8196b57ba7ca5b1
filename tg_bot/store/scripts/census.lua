-- How much is going on.
-- Takes shards: how many the inbox has.
-- Returns the counts { games, entries, urgent_chats, calm_chats, due_timers, replicas }.

local entries = 0
for shard = 0, request.shards - 1 do entries = entries + call('XLEN', 'inbox:' .. shard) end
return named {
  games = call('SCARD', 'playing'),
  entries = entries,
  urgent_chats = call('ZCARD', 'ready:urgent'),
  calm_chats = call('ZCARD', 'ready:calm') + call('ZCARD', 'ready:bulk'),
  due_timers = call('ZCOUNT', 'timers', '-inf', clock()),
  replicas = call('HLEN', 'replicas'),
}
