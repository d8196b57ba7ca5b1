-- How much is going on.
-- Takes shards: how many the inbox has.
-- Returns the counts { games, letters, urgent_chats, calm_chats, due_timers, replicas }.

local letters = 0
for shard = 0, request.shards - 1 do letters = letters + call('XLEN', 'inbox:' .. shard) end
return named {
  games = call('SCARD', 'playing'),
  letters = letters,
  urgent_chats = call('ZCARD', 'ready:urgent'),
  calm_chats = call('ZCARD', 'ready:calm') + call('ZCARD', 'ready:bulk'),
  due_timers = call('ZCOUNT', 'timers', '-inf', clock()),
  replicas = call('HLEN', 'replicas'),
}
