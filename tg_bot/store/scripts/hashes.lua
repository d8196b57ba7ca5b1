-- Several hashes, all as of one moment.
-- Takes keys: of the hashes.
-- Returns, for each key in turn, its named fields.

local hashes = {}
for i, key in ipairs(request.keys) do hashes[i] = call('HGETALL', key) end
return hashes
