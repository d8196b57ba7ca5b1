-- The time and some records with their versions, all as of one moment.
local records = {}
for i, key in ipairs(request.keys) do records[i] = { read_record(key) } end
return { clock(), wall, records }
