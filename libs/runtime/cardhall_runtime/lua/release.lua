#!lua flags=allow-oom
-- Removes a member whose work is done.
return redis.call('ZREM', KEYS[1], ARGV[1])
