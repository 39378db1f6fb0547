#!lua flags=allow-oom
-- With no time, keeps an ended table until it is archived. With two, says that it has been, and
-- when to forget it and its log. That is final, since a slow replica may ask to keep it afterwards.
local table_key, log = unpack(KEYS)
local forget_ms, forget_log_ms = unpack(ARGV)

if redis.call('EXISTS', table_key) == 0 then
  return
end
if forget_ms ~= '' then
  redis.call('HSET', table_key, 'archived', 1)
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, key == log and forget_log_ms or forget_ms, 'LT')
  end
elseif redis.call('HEXISTS', table_key, 'archived') == 0 then
  for _, key in ipairs(KEYS) do
    redis.call('PERSIST', key)
  end
end
