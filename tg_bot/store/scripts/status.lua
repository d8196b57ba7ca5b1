-- How much is going on.
-- Takes shards: how many the inbox has
--       lease:  how long a silent replica counts as alive
-- Returns the counts { games, entries, urgent_chats, calm_chats, due_timers, replicas }, the
-- { troubles } that live replicas report, and the { server_time }.

local entries, troubles = 0, {}
for replica, trouble in pairs(hash('trouble')) do
  local beat = string.match(call('HGET', 'replicas', replica) or '0', '^%d+')
  if steady - beat <= request.lease then troubles[#troubles + 1] = trouble end
end
for shard = 0, request.shards - 1 do entries = entries + call('XLEN', 'inbox:' .. shard) end
return named {
  games = call('SCARD', 'playing'),
  entries = entries,
  urgent_chats = call('ZCARD', 'ready:urgent'),
  calm_chats = call('ZCARD', 'ready:calm') + call('ZCARD', 'ready:public')
    + call('ZCARD', 'ready:bulk'),
  due_timers = call('ZCOUNT', 'timers', '-inf', clock()),
  replicas = call('HLEN', 'replicas'),
  troubles = troubles,
  server_time = wall,
}
