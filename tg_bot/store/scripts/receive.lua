-- Put letters in the inbox.
-- Takes letters: a list of { shard, chat, kind, json }.
-- Returns nothing.

for _, letter in ipairs(request.letters) do receive(letter) end
