#!lua flags=allow-oom
-- Gives the player whom a token belongs to, and puts off the token's expiry.
-- The time stays a string: Redis 7.2.0 to 7.2.4 would write a large number with an exponent.
local token, idle_ms = KEYS[1], ARGV[1]

local player = redis.call('GET', token)
-- A write costs an fsync, so it waits until a hundredth of the token's life has passed.
if player and redis.call('PTTL', token) < tonumber(idle_ms) * 0.99 then
  redis.call('PEXPIRE', token, idle_ms)
end
return player
