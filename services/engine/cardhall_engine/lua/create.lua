#!lua
-- Stores a new table, or gives back the one that has its id.
-- It has no allow-oom flag, so a full Redis turns away new tables and nothing else.
local table_key, log, due = KEYS[1], KEYS[2], KEYS[3]
local id, version, stored, entry, wake_at = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]

local existing = redis.call('HGET', table_key, 'table')
if existing then
  return existing
end
redis.call('HSET', table_key, 'version', version, 'table', stored)
redis.call('RPUSH', log, entry)
redis.call('ZADD', due, wake_at, id)
return false
