-- Judge a report of getWebhookInfo by those before it, which other replicas may have fetched.
-- Takes pending: how many updates wait at Telegram
--       error:   the date of its last failed delivery, or 0. Only a change in it is used, since
--                Telegram's clock need not agree with ours.
--       longest: how long a backlog holds deadlines back after deliveries resume
-- Returns { state, restart }: a `Backlog`, and 1 if the caller is to restart the deliveries.

local SILENT = 3000 -- updates that wait this long are stuck, error or not
local RESTART_EVERY = 10000

local kept = {}
for name, value in pairs(hash('backlog')) do kept[name] = tonumber(value) end
local delivered = kept.delivered or 0

local function keep(name, value)
  if value == kept[name] then return end
  kept[name] = value
  if value then call('HSET', 'backlog', name, value) else call('HDEL', 'backlog', name) end
end

local function while_untroubled()
  local has_failed = request.error ~= 0 and request.error ~= kept.settled_error
  keep('waiting_since', kept.waiting_since or steady)
  -- Other deliveries prove nothing: one may hang on a frozen replica.
  if not has_failed and steady - kept.waiting_since < SILENT then return 'unsure' end
  keep('troubled_since', steady)
  return 'stuck'
end

local function while_troubled()
  if request.pending > (kept.pending or 0) and steady - delivered > SILENT then
    keep('troubled_since', steady) -- deliveries have stopped again
    keep('resumed', nil)
  elseif not kept.resumed and delivered >= kept.troubled_since then
    keep('resumed', delivered)
  end
  -- One update that always fails must not hold every game for the day that Telegram keeps it.
  if kept.resumed and steady - kept.resumed > request.longest then return 'clear' end
  return kept.resumed and steady - delivered < SILENT and 'draining' or 'stuck'
end

local state = 'clear'
if request.pending == 0 then
  keep('settled_error', request.error)
  for _, name in ipairs { 'waiting_since', 'troubled_since', 'resumed' } do keep(name, nil) end
else
  state = kept.troubled_since and while_troubled() or while_untroubled()
end
local is_shrinking = request.pending < (kept.pending or 0)
keep('pending', request.pending)

local restarted = kept.restarted or 0
-- Some deliveries may hang, with no error as yet, while others get through.
local is_held_up = state == 'stuck'
  or state == 'draining'
    and (request.error ~= 0 or restarted < kept.troubled_since or not is_shrinking)
local restart = is_held_up and steady - restarted >= RESTART_EVERY
if restart then keep('restarted', steady) end
return named { state = state, restart = restart and 1 or 0 }
