#!lua flags=allow-oom
-- Commits one change to a table, whole: returns 1, or 0 having written nothing.
-- A script that fails keeps its earlier writes, so every check comes first.
local table_key, log, requests, due, bots_due, ended = unpack(KEYS)
local id, engine, now, before, after, stored, entry, request, outcome, wake_at, bots_due_at, result, keep_ms,
  entries_kept = unpack(ARGV)

local version, watchers = unpack(redis.call('HMGET', table_key, 'version', 'watchers'))
if version ~= before then
  return 0
end
if request ~= '' and redis.call('HSETNX', requests, request, outcome) == 0 then
  return 0
end

redis.call('HSET', table_key, 'version', after, 'table', stored)
if entries_kept ~= '' then -- a move is taken back
  redis.call('LTRIM', log, 0, entries_kept - 1)
end
if entry ~= '' then
  redis.call('RPUSH', log, entry)
end

if bots_due_at == '0' then
  redis.call('ZREM', bots_due, id)
elseif bots_due_at ~= '' then -- empty when it is unchanged
  redis.call('ZADD', bots_due, bots_due_at, id)
end

if result == '' then
  redis.call('ZADD', due, wake_at, id)
else
  redis.call('ZREM', due, id)
  redis.call('ZADD', ended, now, result)
  for _, key in ipairs({ table_key, log, requests }) do
    redis.call('PEXPIRE', key, keep_ms)
  end
end

-- Tell the other subscribed engines. The one that commits tells its own viewers.
for channel, ends_at in pairs(watchers and cmsgpack.unpack(watchers) or {}) do
  if channel ~= engine and ends_at > tonumber(now) then
    redis.call('PUBLISH', channel, 'change ' .. id .. ' ' .. before .. ' ' .. #stored .. '\n' .. stored .. entry)
  end
end
return 1
