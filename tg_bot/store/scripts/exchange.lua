-- Take back the posts that delivery has finished with, and lend it the next ones.
-- Takes done:       receipts, as `Outbox._for_script` makes them
--       room:       the most posts to lend
--       loan:       what the ids of these loans begin with
--       per_second: the overall limit on calls
-- Returns { lent, clock, wait }, where wait is the time until more may be ready, and lent is a
-- list of { chat, loan, name, stamp, json, repost, record, trail }. The record is the slot's, and
-- the trail is that of the lobby that the slot's name begins with.

-- include outbox

local LOAN = 15000        -- longer than a call may take
local BOARD_YIELDS = 20000 -- a board lets urgent posts pass for this long
local CALL_COUNTS = 4000  -- a call with no answer yet counts against the overall limit this long
local SLOTS_KEPT = 40 * 24 * 3600

-- Limits are counted from a call's answer, which is never earlier than Telegram counts it.
local function count_call(done)
  call('ZADD', 'calls', wall + 1000, done.loan)
  local due = math.max(free_at(done.chat) + done.head_start, wall) + done.interval
  local free = due - done.head_start -- in the past while some of the burst is left
  if done.wait > 0 then free = math.max(free, wall + done.wait) end
  call('SET', 'pace:' .. done.chat, free, 'PX', free + done.head_start - wall + 1)
end

local function lobby_of(name)
  return string.match(name, '^[^:]*')
end

local function keep_trail(done)
  if done.trail == '' then
    call('HDEL', 'trails:' .. done.chat, lobby_of(done.name))
  elseif done.trail then
    call('HSET', 'trails:' .. done.chat, lobby_of(done.name), done.trail)
    call('EXPIRE', 'trails:' .. done.chat, SLOTS_KEPT)
  end
end

local function finish(done)
  local chat = done.chat
  if call('HGET', 'busy', chat) ~= done.loan then return end
  if done.called then count_call(done) else call('ZREM', 'calls', done.loan) end
  call('HDEL', 'busy', chat)
  if done.record then
    call('HSET', 'slots:' .. chat, done.slot, done.record)
    call('EXPIRE', 'slots:' .. chat, SLOTS_KEPT)
  else
    call('HDEL', 'slots:' .. chat, done.slot)
  end
  keep_trail(done)
  if done.settled and read_post(chat, done.name) == done.stamp then
    drop_post(chat, done.name)
  elseif done.reposted and call('HGET', 'posts:' .. chat, done.name .. '!') == done.reposted then
    call('HDEL', 'posts:' .. chat, done.name .. '!')
  end
  if done.follow_up then
    enqueue(done.follow_up)
    -- It goes first, or a waiting post could take up the message that it is about to delete.
    call('ZADD', 'queue:' .. chat, 0, done.follow_up.name)
  end
  if done.report then receive(done.report) end
  if call('EXISTS', 'queue:' .. chat) == 0 and call('HDEL', 'posts:' .. chat, PARTING) == 1 then
    call('DEL', 'slots:' .. chat)
    call('DEL', 'trails:' .. chat)
  end
  unschedule(chat)
  schedule(chat, done.wait > 0 and math.max(wall + done.wait, free_at(chat)) or nil)
end

local function first_in(lane)
  local head = call('ZRANGE', 'ready:' .. lane, 0, 0, 'WITHSCORES')
  return head[1], tonumber(head[2]) or math.huge
end

local function lend(chat, lane, loan)
  local name = call('ZRANGE', 'queue:' .. chat, 0, 0)[1]
  if not name then
    unschedule(chat)
    return
  end
  local stamp, _, json = read_post(chat, name)
  if not stamp then
    drop_post(chat, name)
    return
  end
  call('ZADD', 'ready:' .. lane, wall + LOAN, chat)
  call('ZADD', 'calls', wall + CALL_COUNTS, loan)
  call('HSET', 'busy', chat, loan)
  local repost = call('HGET', 'posts:' .. chat, name .. '!')
  local record = call('HGET', 'slots:' .. chat, (string.gsub(name, '^~', '')))
  return named {
    chat = chat, loan = loan, name = name, stamp = stamp,
    json = json, repost = repost, record = record,
    trail = call('HGET', 'trails:' .. chat, lobby_of(name)),
  }
end

for _, done in ipairs(request.done) do finish(done) end

call('ZREMRANGEBYSCORE', 'calls', '-inf', wall - 1)
local allowed = request.per_second - call('ZCARD', 'calls')
local lent, next_look = {}, math.huge
while #lent < request.room do
  local urgent, urgent_at = first_in('urgent')
  local calm, calm_at = first_in('calm')
  if math.min(urgent_at, calm_at) > wall then
    next_look = math.min(urgent_at, calm_at)
    break
  elseif #lent >= allowed then
    next_look = call('ZRANGE', 'calls', 0, 0, 'WITHSCORES')[2] + 1
    break
  end
  local loan = request.loan .. '/' .. #lent
  if urgent_at <= wall and urgent_at <= calm_at + BOARD_YIELDS then
    lent[#lent + 1] = lend(urgent, 'urgent', loan)
  else
    lent[#lent + 1] = lend(calm, 'calm', loan)
  end
end
return named { lent = lent, clock = clock(), wait = math.min(next_look - wall, LOAN) }
