#!lua flags=no-writes
return redis.call('LRANGE', KEYS[1], ARGV[1], ARGV[2])
