-- Some keys as of one moment.
-- Takes names: of the keys, or false for all
--       mark:  a key to write and delete, so that `KeyTracker` sees the moment, or false
-- Returns, by position, { name, type, ttl, content } for each. A missing key's type is 'none'.

local READ = {
  string = { 'GET' },
  set = { 'SMEMBERS' },
  hash = { 'HGETALL' },
  zset = { 'ZRANGE', 0, -1, 'WITHSCORES' },
  stream = { 'XRANGE', '-', '+' },
}

local names = request.names
if not names then
  names = redis.call('KEYS', prefix .. '*')
  for i, key in ipairs(names) do names[i] = string.sub(key, #prefix + 1) end
end

local keys = {}
for i, name in ipairs(names) do
  local type = call('TYPE', name).ok
  local read = READ[type]
  keys[i] = { name, type, call('PTTL', name), read and call(read[1], name, unpack(read, 2)) or {} }
end
-- A Redis that refuses writes needs its backup most of all.
if request.mark and pcall(call, 'SET', request.mark, 1) then call('DEL', request.mark) end
return keys
