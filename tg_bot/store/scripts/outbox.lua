-- The outbox's functions, for the scripts that include this file.
-- A message is { chat, name, lane, json, repost, parting, cancels, if_shown }, as
-- `Outgoing.for_script` makes it.

-- A field beside a chat's messages, with a name that no message has.
local FORGET_CHAT = '!'

local LOAN = 30000 -- longer than a call may take

-- Nobody has beaten for a while, or Redis's clock has stepped forward. It cannot tell which, so
-- loans and leases get a little longer to prove that they are alive.
local is_after_a_gap = last_beat ~= '0' and steady - (last_beat or steady) > 5000

-- A message's place in the queue is its stamp, or that plus one of these, so that others pass.
local PUBLIC, FAILING, BULK = 2 ^ 47, 2 ^ 48, 2 ^ 49

-- A waiting message is stored as "<stamp> <lane> <json>".
local function read_message(chat, name)
  return string.match(call('HGET', 'posts:' .. chat, name) or '', '^(%d+) (%a+) (.*)$')
end

local function drop_message(chat, name)
  call('ZREM', 'queue:' .. chat, name)
  call('HDEL', 'posts:' .. chat, name, name .. '!')
end

local function unschedule(chat)
  for _, lane in ipairs { 'ready:urgent', 'ready:calm', 'ready:public', 'ready:bulk' } do
    local since = call('ZSCORE', lane, chat)
    if since then
      call('ZREM', lane, chat)
      return tonumber(since)
    end
  end
end

local function free_at(chat)
  return tonumber(call('GET', 'pace:' .. chat)) or 0
end

-- Put a chat in line for delivery. It is calm only while a board is all that it waits for.
local function schedule(chat, at)
  local waiting = call('ZRANGE', 'queue:' .. chat, 0, 1, 'WITHSCORES')
  if #waiting == 0 then return end
  local _, lane = read_message(chat, waiting[1])
  local is_alone = #waiting == 2 or tonumber(waiting[4]) >= BULK
  if lane == 'calm' and not is_alone then lane = 'urgent' end
  call('ZADD', 'ready:' .. (lane or 'urgent'), at or math.max(steady, free_at(chat)), chat)
end

-- End a chat's loan that will never be handed back.
local function take_back(chat)
  call('HDEL', 'busy', chat)
  unschedule(chat)
  schedule(chat)
end

-- At a group's pace, this many and the boards of seven games and a final take under a minute.
local AHEAD_OF_A_BOARD = 4
local SEARCHED = 64 -- places of a queue

local function is_groups_board(name)
  return string.find(name, '^[^~:]*:board:') ~= nil
end

-- The back of the queue. A group's board passes all but a few messages, and never another board.
local function new_place(chat, name, stamp)
  local queue = 'queue:' .. chat
  if not is_groups_board(name) or call('ZSCORE', queue, '~' .. name) then return stamp end
  local ahead = call('ZRANGEBYSCORE', queue, '-inf', stamp, 'WITHSCORES', 'LIMIT', 0, SEARCHED)
  local others = 0
  for i = 1, #ahead, 2 do
    if not is_groups_board(ahead[i]) then others = others + 1 end
    if others > AHEAD_OF_A_BOARD then return (ahead[i - 1] + ahead[i + 1]) / 2 end
  end
  return stamp
end

local function take_place(message, stamp)
  local queue = 'queue:' .. message.chat
  local place = tonumber(call('ZSCORE', queue, message.name))
  if message.lane == 'bulk' then
    if not place then call('ZADD', queue, BULK + stamp, message.name) end
  elseif not place or place >= FAILING then
    if message.lane == 'public' then stamp = PUBLIC + stamp end
    call('ZADD', queue, new_place(message.chat, message.name, stamp), message.name)
    -- A removal that came after it would delete its message.
    local removal = tonumber(call('ZSCORE', queue, '~' .. message.name))
    if removal and removal >= FAILING then call('ZADD', queue, stamp - 0.5, '~' .. message.name) end
  end
end

-- A message replaces the waiting one of the same name and keeps its place in the queue.
local function enqueue(message)
  local chat, stamp = message.chat, call('INCR', 'stamp')
  if message.cancels then drop_message(chat, message.cancels) end
  take_place(message, stamp)
  local stored = string.format('%d %s %s', stamp, message.lane, message.json)
  call('HSET', 'posts:' .. chat, message.name, stored)
  -- Kept apart, so that the wish for a new message outlives the message's replacement.
  if message.repost then call('HSET', 'posts:' .. chat, message.name .. '!', stamp) end
  if message.parting then call('HSET', 'posts:' .. chat, FORGET_CHAT, 1) end
  local at = unschedule(chat)
  -- Only the chat's pace and a call under way hold it back, and not a failing message's pause.
  if at and at > steady and call('HEXISTS', 'busy', chat) == 0 then at = nil end
  schedule(chat, at)
end
