-- End letters that need no work.
-- Takes shard, and ids: of the letters.
-- Returns nothing.

call('XDEL', 'inbox:' .. request.shard, unpack(request.ids))
