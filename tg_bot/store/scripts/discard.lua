-- End entries that need no work.
-- Takes shard, and ids: of the entries.
-- Returns nothing.

call('XDEL', 'inbox:' .. request.shard, unpack(request.ids))
