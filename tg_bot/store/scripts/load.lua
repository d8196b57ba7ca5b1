-- The time and some records with their versions, all as of one moment.
-- Takes keys: of the records.
-- Returns, by position, { clock, wall, records }, with { version, text } for each key in turn.
-- A missing record has an empty version and no text.

local records = {}
for i, key in ipairs(request.keys) do records[i] = { read_record(key) } end
return { clock(), wall, records }
