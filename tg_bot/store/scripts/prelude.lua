-- Goes before every script. What a script takes is in `request`.
-- Times are in milliseconds; ids are strings.
local prefix, request = ARGV[1], cjson.decode(ARGV[2])

local function call(command, key, ...)
  return redis.call(command, prefix .. key, ...)
end

local function hash(key)
  local flat, fields = call('HGETALL', key), {}
  for i = 1, #flat, 2 do fields[flat[i]] = flat[i + 1] end
  return fields
end

-- Redis drops a table's names from a reply, so they go as name, value, name, value.
local function named(fields)
  local flat = {}
  for name, value in pairs(fields) do
    flat[#flat + 1] = name
    flat[#flat + 1] = value
  end
  return flat
end

local time = redis.call('TIME')
local wall = time[1] * 1000 + math.floor(time[2] / 1000)

-- Pacing and leases go by `steady`: Redis's time plus all that it has ever stepped back.
-- The key `time` holds that sum, and what `steady` was at the last heartbeat.
local stepped_back, last_beat = string.match(call('GET', 'time') or '0 0', '^(%d+) (%d+)$')
local steady = math.max(wall + (stepped_back or 0), tonumber(last_beat) or 0)

-- The deadline clock runs for this long after the last heartbeat, and then stands still.
local CLOCK_RUNS_ON = 2000

local function clock()
  local value, beat = string.match(call('GET', 'clock') or '', '^(%d+) (%d+)$')
  if not value then return wall end
  return value + math.max(0, math.min(steady - beat, CLOCK_RUNS_ON))
end

-- A record's version is the digest of its text.
local function read_record(key)
  local text = call('MGET', key)[1]
  return text and redis.sha1hex(text) or '', text
end

local function receive(entry)
  call('XADD', 'inbox:' .. entry.shard, '*', 'chat', entry.chat, entry.kind, entry.json)
end
