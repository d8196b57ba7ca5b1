-- The outbox's functions, for the scripts that include this file.
-- A post is { chat, name, lane, json, repost, parting, cancels }, as `Post.for_script` makes it.

-- A field beside a chat's posts, with a name that no post has.
local PARTING = '!'

-- A waiting post is stored as "<stamp> <lane> <json>".
local function read_post(chat, name)
  return string.match(call('HGET', 'posts:' .. chat, name) or '', '^(%d+) (%a+) (.*)$')
end

local function drop_post(chat, name)
  call('ZREM', 'queue:' .. chat, name)
  call('HDEL', 'posts:' .. chat, name, name .. '!')
end

local function unschedule(chat)
  local since = call('ZSCORE', 'ready:urgent', chat) or call('ZSCORE', 'ready:calm', chat)
  if since then
    call('ZREM', 'ready:urgent', chat)
    call('ZREM', 'ready:calm', chat)
  end
  return since
end

local function free_at(chat)
  return tonumber(call('GET', 'pace:' .. chat)) or 0
end

-- Put a chat in line for delivery. It is calm only while a board is all that it waits for.
local function schedule(chat, at)
  local waiting = call('ZRANGE', 'queue:' .. chat, 0, 1)
  if #waiting == 0 then return end
  local _, lane = read_post(chat, waiting[1])
  lane = #waiting == 1 and lane == 'calm' and 'calm' or 'urgent'
  call('ZADD', 'ready:' .. lane, at or math.max(wall, free_at(chat)), chat)
end

-- A post replaces the waiting one of the same name and keeps its place in the queue.
local function enqueue(post)
  local chat, stamp = post.chat, call('INCR', 'stamp')
  if post.cancels then drop_post(chat, post.cancels) end
  call('ZADD', 'queue:' .. chat, 'NX', stamp, post.name)
  call('HSET', 'posts:' .. chat, post.name, string.format('%d %s %s', stamp, post.lane, post.json))
  -- Kept apart, so that the wish for a new message outlives the post's replacement.
  if post.repost then call('HSET', 'posts:' .. chat, post.name .. '!', stamp) end
  if post.parting then call('HSET', 'posts:' .. chat, PARTING, 1) end
  schedule(chat, unschedule(chat))
end
