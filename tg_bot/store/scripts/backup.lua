-- Every lasting key, as of one moment.
-- Takes nothing.
-- Returns a list of { name, type, ttl, writes }: the arguments of the commands that rebuild it.

local function writes_for(name, type)
  local writes = {}
  if type == 'string' then
    writes[1] = { call('GET', name) }
  elseif type == 'set' then
    for i, member in ipairs(call('SMEMBERS', name)) do writes[i] = { member } end
  elseif type == 'hash' then
    local flat = call('HGETALL', name)
    for i = 1, #flat, 2 do writes[#writes + 1] = { flat[i], flat[i + 1] } end
  elseif type == 'zset' then
    local flat = call('ZRANGE', name, 0, -1, 'WITHSCORES')
    for i = 1, #flat, 2 do writes[#writes + 1] = { flat[i + 1], flat[i] } end
  elseif type == 'stream' then
    for i, entry in ipairs(call('XRANGE', name, '-', '+')) do writes[i] = { '*', unpack(entry[2]) } end
  end
  return writes
end

local keys = {}
for i, name in ipairs(lasting_keys()) do
  local type = call('TYPE', name).ok
  local ttl, writes = call('PTTL', name), writes_for(name, type)
  keys[i] = named { name = name, type = type, ttl = ttl, writes = writes }
end
return keys
