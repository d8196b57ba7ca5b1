-- One step of a restore. From the first to the last, guard.lua keeps the bot off the data.
-- Takes id:     of this restore
--       first:  whether it begins here, taking over from any other
--       writes: commands, each a list of words
-- Returns nothing.

if not request.first and call('GET', 'restoring') ~= request.id then
  return redis.error_reply('ERR another restore has taken over')
end

for _, write in ipairs(request.writes) do call(unpack(write)) end
-- After the deletions, with which even a full Redis lets a script begin.
if request.first then call('SET', 'restoring', request.id) end
