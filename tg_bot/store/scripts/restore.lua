-- Replace every lasting key with those of a backup.
-- Takes keys:      a list of { name, type, ttl, writes }, as backup.lua returns it
--       overwrite: whether the data that is there may be lost
-- Returns 1, or 0 if it has changed nothing because there is such data.

local WRITE = { string = 'SET', hash = 'HSET', set = 'SADD', zset = 'ZADD', stream = 'XADD' }
-- A bot that has merely been started has written these, and nothing in them can be lost.
local TRIFLES = { clock = true, file = true, stamp = true, profile = true }

local existing = lasting_keys()
if not request.overwrite then
  for _, name in ipairs(existing) do
    if not TRIFLES[string.match(name, '^[^:]*')] then return 0 end
  end
end

for _, name in ipairs(existing) do call('DEL', name) end
call('DEL', 'busy')
for _, key in ipairs(request.keys) do
  for _, write in ipairs(key.writes) do call(WRITE[key.type], key.name, unpack(write)) end
  if key.ttl >= 0 then call('PEXPIRE', key.name, key.ttl) end
end
return 1
