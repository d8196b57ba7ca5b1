-- One replica's heartbeat.
-- Takes replica: its id
--       intake:  'polling' or 'webhook'
--       hearing: whether updates are getting through to it
--       trouble: why it is unwell, or false
--       leaving: whether this is its last beat
--       cut_off: whether its subscription has broken since its last beat
--       lease:   how long a silent replica counts as alive
--       shards:  how many the inbox has
-- Returns shards:  those that are now its own
--         polls:   1 if it is the one to poll
--         awaited: 1 if a deadline waits for Telegram to be asked
--         step:    how far Redis's clock has stepped back since the last heartbeat

-- include outbox
-- include heard

local me = request.replica

-- Each replica subscribes to a channel of its own, so a killed one is missed at once.
local function is_connected(replica)
  local reply = redis.pcall('PUBSUB', 'NUMSUB', prefix .. 'alive:' .. replica)
  return (reply[2] or 0) > 0
end

local i_am_connected = is_connected(me)

local function keep_time()
  call('SET', 'time', string.format('%d %d', steady - wall, steady))
  return steady - wall - (stepped_back or 0)
end

local function report_in()
  if request.trouble then
    call('HSET', 'trouble', me, request.trouble)
  else
    call('HDEL', 'trouble', me)
  end
  if request.leaving then
    call('HDEL', 'replicas', me)
  else
    local state = string.format('%d %s %s', steady, tostring(i_am_connected), request.intake)
    call('HSET', 'replicas', me, state)
  end
end

local function bridge_gap()
  local TO_SHOW_UP = 2000
  for replica, state in pairs(hash('replicas')) do
    local beat = string.format('%d', steady - request.lease + TO_SHOW_UP)
    call('HSET', 'replicas', replica, (string.gsub(state, '^%d+', beat)))
  end
  for chat in pairs(hash('busy')) do
    unschedule(chat)
    schedule(chat, steady + LOAN)
  end
end

-- A restart of Redis ends every subscription, which must not look like a kill of the others.
local function forget_who_was_connected()
  for replica, state in pairs(hash('replicas')) do
    call('HSET', 'replicas', replica, (string.gsub(state, ' true ', ' false ')))
  end
end

-- Telegram waits a minute for a frozen replica, so backlog.lua is to restart its deliveries.
local function suspect_hanging_deliveries()
  call('HSET', 'backlog', 'troubled_since', steady)
  call('HDEL', 'backlog', 'resumed', 'restarted')
end

-- Returns those that are left.
local function drop_dead_replicas()
  local replicas = { alive = {}, count = 0, serve_webhook = false }
  for replica, state in pairs(hash('replicas')) do
    local beat, was_connected, intake = string.match(state, '^(%d+) (%a+) (%a+)$')
    local hung_up = i_am_connected and was_connected == 'true' and not is_connected(replica)
    if not beat or steady - beat > request.lease or hung_up then
      call('HDEL', 'replicas', replica)
      call('HDEL', 'trouble', replica)
      if intake == 'webhook' and not hung_up then suspect_hanging_deliveries() end
    else
      replicas.alive[replica], replicas.count = true, replicas.count + 1
      replicas.serve_webhook = replicas.serve_webhook or intake == 'webhook'
    end
  end
  return replicas
end

local function take_back_loans_of_the_dead(replicas)
  for chat, loan in pairs(hash('busy')) do
    if not replicas.alive[string.match(loan, '^[^/]*')] then take_back(chat) end
  end
end

-- Returns the shards that are now mine, and whether I poll.
local function hold_fair_share_of_leases(replicas)
  local leases = hash('leases')
  local function hold(lease, wanted)
    local holder = leases[lease]
    if holder == me and not wanted then
      call('HDEL', 'leases', lease)
    elseif holder ~= me and wanted and not replicas.alive[holder or ''] then
      call('HSET', 'leases', lease, me)
      return true
    end
    return wanted and holder == me
  end

  local share = request.leaving and 0 or math.ceil(request.shards / replicas.count)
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
  return mine, hold('poll', not replicas.serve_webhook and not request.leaving)
end

-- An outage moves every deadline, so each countdown on screen is out by that much. Where this is
-- a noticeable part of the time left, the lobby's timer is called early, and that redraws it.
local function wake_countdowns(outage, now)
  local NOTICED_WITHIN, APART = 60 * outage, 100
  local soon = call('ZRANGEBYSCORE', 'timers', '-inf', now + NOTICED_WITHIN, 'WITHSCORES')
  for place = 1, #soon / 2 do
    local lobby, due = soon[2 * place - 1], tonumber(soon[2 * place])
    call('ZADD', 'timers', math.min(due, now + place * APART), lobby)
  end
end

-- Deadlines run only while somebody can hear the players.
local function wind_clock(polls)
  if request.hearing and (polls or request.intake == 'webhook') then
    local now, beat = clock(), string.match(call('GET', 'clock') or '', ' (%d+)$')
    local outage = steady - (beat or steady) - CLOCK_RUNS_ON
    if outage > CLOCK_RUNS_ON then wake_countdowns(outage, now) end
    call('SET', 'clock', string.format('%d %d', now, steady))
  end
end

local step = keep_time()
if is_after_a_gap then bridge_gap() end
if request.cut_off then forget_who_was_connected() end
report_in()
local replicas = drop_dead_replicas()
take_back_loans_of_the_dead(replicas)
local shards, polls = hold_fair_share_of_leases(replicas)
wind_clock(polls)
local heard, wanted = heard_and_wanted()
return named {
  shards = shards, polls = polls and 1 or 0, awaited = wanted > heard and 1 or 0, step = step,
}
