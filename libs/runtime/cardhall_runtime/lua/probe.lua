#!lua flags=no-writes
-- Answers once Redis has loaded its data and can run our scripts.
return redis.call('EXISTS', KEYS[1])
