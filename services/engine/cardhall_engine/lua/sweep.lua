#!lua flags=allow-oom
-- Leases the tables of one shard whose time has come, and notices outages: a long gap between
-- sweeps means that no engine could reach this shard, and so no player could.
-- Returns those tables, when the last outage ended, the count of tables, and the oldest bot turn.
local due, bots_due, pulse = KEYS[1], KEYS[2], KEYS[3]
-- Times stay strings: Redis 7.2.0 to 7.2.4 may write a large Lua number with an exponent.
local now, lease_ends, most = ARGV[1], ARGV[2], ARGV[3]
local PULSE_MS, OUTAGE_MS = 750, 2000

local tables = redis.call('ZCARD', due)
if tables == 0 then
  return { {}, 0, 0, 0 }
end

local swept_at, outage_ended = unpack(redis.call('HMGET', pulse, 'swept_at', 'outage_ended'))
local gap = tonumber(now) - (tonumber(swept_at) or 0)
outage_ended = gap > OUTAGE_MS and now or outage_ended
if gap > PULSE_MS then
  redis.call('HSET', pulse, 'swept_at', now, 'outage_ended', outage_ended)
end

local ids = redis.call('ZRANGE', due, '-inf', now, 'BYSCORE', 'LIMIT', 0, most)
for _, id in ipairs(ids) do
  redis.call('ZADD', due, lease_ends, id)
end
local oldest_bot_turn = redis.call('ZRANGE', bots_due, 0, 0, 'WITHSCORES')[2]
return { ids, tonumber(outage_ended), tables, tonumber(oldest_bot_turn) or 0 }
