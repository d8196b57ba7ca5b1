-- Look for a chat's entry in one page of the inbox.
-- Takes chat, shard, and start: the id at which the page begins.
-- Returns { found, next }: 1 if there is one, and where the next page begins if there is more.

local PAGE = 500

local entries = call('XRANGE', 'inbox:' .. request.shard, request.start, '+', 'COUNT', PAGE + 1)
for _, entry in ipairs(entries) do
  if entry[2][2] == request.chat then return named { found = 1 } end
end
return named { found = 0, next = entries[PAGE + 1] and entries[PAGE + 1][1] }
