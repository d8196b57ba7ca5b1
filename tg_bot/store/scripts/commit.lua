-- All that one update or timer changes, or nothing.
-- Takes versions: by key, of the records that were read
--       sizes:    by key, of the sets that must not have grown
--       guessed_clock: what the work took the deadline clock for without asking, or false
--       puts:     { key, seconds } of each record to write. Their texts are ARGV[3] and on
--       writes:   other commands, each a list of words
--       messages: for the outbox
--       entry:   { shard, id } of the entry that this ends, or false
--       mark:     { id, seconds } by which to know a repeat of its update, or false
--       tombstone: { key, shards, seconds } to note how far each inbox reaches now, or false
-- Returns 'done', 'race' if a record has changed or the guess is wrong, or 'repeat' if the entry
-- was already handled.

-- include outbox

local GUESS_MAY_LEAD, GUESS_MAY_LAG = 10, 500

-- Redis refuses a script at its first write or not at all, so every check comes before that.
local entry = request.entry
if entry then
  local inbox = 'inbox:' .. entry.shard
  if #call('XRANGE', inbox, entry.id, entry.id) == 0 then return 'repeat' end
  if request.mark and call('EXISTS', 'seen:' .. request.mark.id) == 1 then
    call('XDEL', inbox, entry.id)
    return 'repeat'
  end
end

local lag = request.guessed_clock and clock() - request.guessed_clock or 0
if lag < -GUESS_MAY_LEAD or lag > GUESS_MAY_LAG then return 'race' end
for key, version in pairs(request.versions) do
  if read_record(key) ~= version then return 'race' end
end
for key, size in pairs(request.sizes) do
  if call('SCARD', key) > size then return 'race' end
end

local function has_or_awaits_message(message)
  local slot = message.cancels or message.name
  return call('HEXISTS', 'slots:' .. message.chat, slot) == 1
    or call('HEXISTS', 'posts:' .. message.chat, slot) == 1
end

for number, put in ipairs(request.puts) do
  call('SET', put.key, ARGV[2 + number], unpack(put.seconds and { 'EX', put.seconds } or {}))
end
for _, write in ipairs(request.writes) do
  if write[1] == 'PUBLISH' then
    redis.pcall('PUBLISH', prefix .. write[2], write[3]) -- an ACL must not leave half a commit
  else
    call(unpack(write))
  end
end
for _, message in ipairs(request.messages) do
  if not message.if_shown or has_or_awaits_message(message) then enqueue(message) end
end
if request.mark then call('SET', 'seen:' .. request.mark.id, 1, 'EX', request.mark.seconds) end
if entry then call('XDEL', 'inbox:' .. entry.shard, entry.id) end

local tombstone = request.tombstone
for shard = 0, tombstone and tombstone.shards - 1 or -1 do
  local last = call('XREVRANGE', 'inbox:' .. shard, '+', '-', 'COUNT', 1)[1]
  if last then
    call('HSET', tombstone.key, shard, last[1])
    call('EXPIRE', tombstone.key, tombstone.seconds)
  end
end
return 'done'
