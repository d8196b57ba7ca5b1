-- Note how far the bot has heard, or needs to have.
-- Takes heard, wanted: times on the deadline clock, or 0.
-- Returns { clock, heard }.

-- include heard

local heard, wanted = heard_and_wanted()
if request.heard > heard or request.wanted > wanted then
  heard, wanted = math.max(heard, request.heard), math.max(wanted, request.wanted)
  call('HSET', 'heard', 'up_to', heard, 'wanted', wanted)
end
return named { clock = clock(), heard = heard }
