-- Take back the messages that delivery has finished with, and lend it the next ones.
-- Takes done:       receipts, as `Outbox._for_script` makes them
--       room:       the most messages to lend
--       replica:    who borrows
--       number:     of this exchange
--       answered:   the number of the last one whose answer the replica got
--       per_second: the overall limit on calls
--       duration:   the least that a call takes
--       spread:     how far the times of uploads differ
-- Returns { lent, clock, wait }, where wait is the time until more may be ready, and lent is a
-- list of { chat, loan, name, stamp, json, repost, record, trail }. The record is the slot's, and
-- the trail is that of the lobby that the slot's name begins with.

-- include outbox
-- include allowance

local BOARD_YIELDS = 20000 -- a board lets urgent messages pass for this long
-- Public tables and bulk messages stop at this share of the overall limit, so that any other
-- game's turn finds room.
local YIELDING_SHARE, YIELDING_AT_ONCE = 2 / 3, 32
local PUBLIC_ONE_IN = 15   -- calls go to public tables all the same, so that those never stand still
local SLOTS_KEPT = 40 * 24 * 3600

-- Limits are counted from a call's answer, which is never earlier than Telegram counts it.
local function count_call(done)
  local answered = steady - done.ago
  call('ZADD', 'calls', answered + SECOND, done.loan)
  local due = math.max(free_at(done.chat) + done.head_start, answered) + done.interval
  local free = due - done.head_start -- in the past while some of the burst is left
  if done.wait > 0 and not done.gives_way then free = math.max(free, steady + done.wait) end
  call('SET', 'pace:' .. done.chat, free, 'PX', math.max(free + done.head_start - steady, 0) + 1)
end

-- Sends a failing message to the back of its queue. Returns whether a sound one is now in front.
local function give_way(done)
  local queue = 'queue:' .. done.chat
  local stamp, lane = read_message(done.chat, done.name)
  if stamp == done.stamp then
    call('ZADD', queue, (lane == 'bulk' and BULK or FAILING) + call('INCR', 'stamp'), done.name)
  end
  return (tonumber(call('ZRANGE', queue, 0, 0, 'WITHSCORES')[2]) or 0) < FAILING
end

-- A calm message that came during the call queues anew, or a busy board would keep the front.
local function requeue_successor(done)
  local stamp, lane = read_message(done.chat, done.name)
  if lane ~= 'calm' then return end
  call('ZADD', 'queue:' .. done.chat, new_place(done.chat, done.name, stamp), done.name)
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
  if call('ZREM', 'flying', done.loan) == 0 then call('ZREM', 'uploading', done.loan) end
  if done.called then count_call(done) end
  call('HDEL', 'busy', chat)
  if done.record then
    call('HSET', 'slots:' .. chat, done.slot, done.record)
    call('EXPIRE', 'slots:' .. chat, SLOTS_KEPT)
  else
    call('HDEL', 'slots:' .. chat, done.slot)
  end
  keep_trail(done)
  if done.settled and read_message(chat, done.name) == done.stamp then
    drop_message(chat, done.name)
  elseif done.reposted and call('HGET', 'posts:' .. chat, done.name .. '!') == done.reposted then
    call('HDEL', 'posts:' .. chat, done.name .. '!')
  end
  if done.settled then requeue_successor(done) end
  if done.follow_up then
    enqueue(done.follow_up)
    -- It goes first, or a waiting one could take up the message that it is about to delete.
    local front = ({ public = PUBLIC, bulk = BULK })[done.follow_up.lane] or 0
    call('ZADD', 'queue:' .. chat, front, done.follow_up.name)
  end
  if done.report then receive(done.report) end
  if call('EXISTS', 'queue:' .. chat) == 0 and call('HDEL', 'posts:' .. chat, FORGET_CHAT) == 1 then
    call('DEL', 'slots:' .. chat)
    call('DEL', 'trails:' .. chat)
  end
  local pauses = done.wait > 0 and not (done.gives_way and give_way(done))
  unschedule(chat)
  schedule(chat, pauses and math.max(steady + done.wait, free_at(chat)) or nil)
end

-- The replica never learnt of these, so their chats would wait until the loans run out.
local function take_back_unanswered_loans()
  for chat, loan in pairs(hash('busy')) do
    local replica, number = string.match(loan, '^(.*)/(%d+)/%d+$')
    number = replica == request.replica and tonumber(number)
    if number and request.answered < number and number < request.number then take_back(chat) end
  end
end

local function first_in(lane)
  local head = call('ZRANGE', 'ready:' .. lane, 0, 0, 'WITHSCORES')
  return head[1], tonumber(head[2]) or math.huge
end

local function lend(chat, lane, loan)
  if is_after_a_gap and call('HEXISTS', 'busy', chat) == 1 then
    call('ZADD', 'ready:' .. lane, steady + LOAN, chat)
    return
  end
  local name = call('ZRANGE', 'queue:' .. chat, 0, 0)[1]
  if not name then
    call('ZREM', 'ready:' .. lane, chat)
    return
  end
  local stamp, _, json = read_message(chat, name)
  if not stamp then
    drop_message(chat, name)
    return
  end
  call('ZADD', 'ready:' .. lane, steady + LOAN, chat)
  call('ZADD', 'flying', steady + request.duration, loan)
  call('HSET', 'busy', chat, loan)
  local repost = call('HGET', 'posts:' .. chat, name .. '!')
  local record = call('HGET', 'slots:' .. chat, (string.gsub(name, '^~', '')))
  return named {
    chat = chat, loan = loan, name = name, stamp = stamp,
    json = json, repost = repost, record = record,
    trail = call('HGET', 'trails:' .. chat, lobby_of(name)),
  }
end

local function has_room_to_spare()
  return calls_counted() < request.per_second * YIELDING_SHARE
    and calls_under_way() < YIELDING_AT_ONCE
end

-- Returns the chat to serve now and its lane, or nil and when to look again.
local function next_in_line()
  local urgent, urgent_at = first_in('urgent')
  local calm, calm_at = first_in('calm')
  local public, public_at = first_in('public')
  if public then public_at = math.max(public_at, free_at('public')) end
  if public_at <= steady then return public, 'public' end
  if urgent_at <= steady and urgent_at <= calm_at + BOARD_YIELDS then return urgent, 'urgent' end
  if calm_at <= steady then return calm, 'calm' end
  local next_at = math.min(urgent_at, calm_at, public_at)
  for _, lane in ipairs { 'public', 'bulk' } do
    local chat, at = first_in(lane)
    if at <= steady then
      if has_room_to_spare() then return chat, lane end
      local oldest = call('ZRANGE', 'calls', 0, 0, 'WITHSCORES')[2]
      at = oldest and oldest + 1 or steady + SECOND
    end
    next_at = math.min(next_at, at)
  end
  return nil, next_at
end

for _, done in ipairs(request.done) do finish(done) end
if request.number > request.answered + 1 then take_back_unanswered_loans() end

forget_old_calls()
local lent, wait, soonest = {}, LOAN, steady + request.duration
while #lent < request.room do
  local chat, lane_or_time = next_in_line()
  local pause = chat and first_room(soonest, 0) - soonest or lane_or_time - steady
  if pause > 0 then
    wait = math.min(pause, LOAN)
    break
  end
  local loan = string.format('%s/%d/%d', request.replica, request.number, #lent)
  lent[#lent + 1] = lend(chat, lane_or_time, loan)
  if lane_or_time == 'public' then
    local rest = math.ceil(SECOND * PUBLIC_ONE_IN / request.per_second)
    call('SET', 'pace:public', steady + rest, 'PX', rest)
  end
end
return named { lent = lent, clock = clock(), wait = wait }
