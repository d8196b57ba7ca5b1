-- One replica's heartbeat: wind the clock, take over from the dead, and hold a fair share of leases.
local me = request.replica

local function hash(key)
  local flat, fields = call('HGETALL', key), {}
  for i = 1, #flat, 2 do fields[flat[i]] = flat[i + 1] end
  return fields
end

-- Each replica subscribes to a channel of its own, so a killed one is missed at once.
local function is_connected(replica)
  local reply = redis.pcall('PUBSUB', 'NUMSUB', prefix .. 'alive:' .. replica)
  return (reply[2] or 0) > 0
end

local i_am_connected = is_connected(me)
if request.leaving then
  call('HDEL', 'replicas', me)
else
  call('HSET', 'replicas', me, string.format('%d %s %s', wall, tostring(i_am_connected), request.intake))
end

local alive, count, webhook_is_served = {}, 0, false
for replica, state in pairs(hash('replicas')) do
  local beat, was_connected, intake = string.match(state, '^(%d+) (%a+) (%a+)$')
  local hung_up = i_am_connected and was_connected == 'true' and not is_connected(replica)
  if not beat or wall - beat > request.lease or hung_up then
    call('HDEL', 'replicas', replica)
  else
    alive[replica], count = true, count + 1
    webhook_is_served = webhook_is_served or intake == 'webhook'
  end
end

for chat, loan in pairs(hash('busy')) do
  if not alive[string.match(loan, '^[^/]*')] then
    call('HDEL', 'busy', chat)
    unschedule(chat)
    schedule(chat)
  end
end

local leases = hash('leases')
local function hold(lease, wanted)
  local holder = leases[lease]
  if holder == me and not wanted then
    call('HDEL', 'leases', lease)
  elseif holder ~= me and wanted and not alive[holder or ''] then
    call('HSET', 'leases', lease, me)
    return true
  end
  return wanted and holder == me
end

local share = request.leaving and 0 or math.ceil(request.shards / count)
local mine, kept = {}, 0
for shard = 0, request.shards - 1 do
  if leases[tostring(shard)] == me then kept = kept + 1 end
end
local spare = share - kept
for shard = 0, request.shards - 1 do
  local held = leases[tostring(shard)] == me
  if hold(tostring(shard), held and #mine < share or not held and spare > 0) then
    table.insert(mine, shard)
    if not held then spare = spare - 1 end
  end
end
-- While replicas of both kinds run, as in a switch-over, the webhook wins.
local polls = hold('poll', not webhook_is_served and not request.leaving)

-- Deadlines run only while somebody can hear the players.
if request.hearing and (polls or request.intake == 'webhook') then
  call('SET', 'clock', string.format('%d %d', clock(), wall))
end
return { mine, polls and 1 or 0 }
