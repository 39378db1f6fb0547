#!lua flags=allow-oom
-- Leases the members of a sorted set whose time has come. Unless it is removed or rescheduled,
-- a member falls due again when its lease ends.
local due = KEYS[1]
local now, lease_ends, most = ARGV[1], ARGV[2], ARGV[3]

local members = redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
for _, member in ipairs(members) do
  redis.call('ZADD', due, lease_ends, member)
end
return members
