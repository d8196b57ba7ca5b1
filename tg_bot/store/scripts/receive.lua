-- Put letters in the inbox.
-- Takes letters:    a list of { shard, chat, kind, json }
--       by_webhook: whether Telegram has posted them
-- Returns nothing.

for _, letter in ipairs(request.letters) do receive(letter) end
if request.by_webhook then call('HSET', 'backlog', 'delivered', steady) end
