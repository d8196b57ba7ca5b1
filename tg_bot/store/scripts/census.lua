local letters = 0
for shard = 0, request.shards - 1 do letters = letters + call('XLEN', 'inbox:' .. shard) end
return {
  call('SCARD', 'playing'),
  letters,
  call('ZCARD', 'ready:urgent'),
  call('ZCARD', 'ready:calm'),
  call('ZCOUNT', 'timers', '-inf', clock()),
  call('HLEN', 'replicas'),
}
