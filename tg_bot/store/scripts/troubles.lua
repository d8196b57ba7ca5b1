-- What the running replicas have said is wrong with them.
-- Takes lease: how long a silent replica counts as alive.
-- Returns a list of sentences.

local troubles, flat = {}, call('HGETALL', 'trouble')
for i = 1, #flat, 2 do
  local beat = string.match(call('HGET', 'replicas', flat[i]) or '0', '^%d+')
  if steady - beat <= request.lease then troubles[#troubles + 1] = flat[i + 1] end
end
return troubles
