#!lua flags=allow-oom
-- Gives the player whom a token belongs to, and puts off the token's expiry.
local token, idle_ms = KEYS[1], tonumber(ARGV[1])

local player = redis.call('GET', token)
-- A write costs an fsync, so it waits until a hundredth of the token's life has passed.
if player and redis.call('PTTL', token) < idle_ms * 0.99 then
  redis.call('PEXPIRE', token, idle_ms)
end
return player
