#!lua flags=no-writes
-- Returns whether a table is live and, if it is not, the table and its whole log.
local table_key, log, due = unpack(KEYS)

if redis.call('ZSCORE', due, ARGV[1]) then
  return { 1, '', {} }
end
return { 0, redis.call('HGET', table_key, 'table') or '', redis.call('LRANGE', log, 0, -1) }
