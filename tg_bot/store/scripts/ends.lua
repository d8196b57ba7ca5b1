-- Both ends of the inbox.
-- Takes shards: how many it has.
-- Returns a list of { shard, oldest id, newest id }, for those that hold an entry.

local ends = {}
for shard = 0, request.shards - 1 do
  local oldest = call('XRANGE', 'inbox:' .. shard, '-', '+', 'COUNT', 1)[1]
  if oldest then
    local newest = call('XREVRANGE', 'inbox:' .. shard, '+', '-', 'COUNT', 1)[1]
    ends[#ends + 1] = { shard, oldest[1], newest[1] }
  end
end
return ends
