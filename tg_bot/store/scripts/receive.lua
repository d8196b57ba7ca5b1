-- Put entries in the inbox.
-- Takes entries:    a list of { shard, chat, kind, json }
--       by_webhook: whether Telegram has posted them
-- Returns nothing.

for _, entry in ipairs(request.entries) do receive(entry) end
if request.by_webhook then call('HSET', 'backlog', 'delivered', steady) end
