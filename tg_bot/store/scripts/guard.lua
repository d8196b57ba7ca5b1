-- Goes before every script that must not see half of a backup.

if call('EXISTS', 'restoring') == 1 then
  return redis.error_reply(
    'ERR a restore has not finished: wait for it, or run `zombie-bot restore` again')
end
