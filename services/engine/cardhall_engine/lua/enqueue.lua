#!lua
-- Puts a task in the broker's queue, at the place that gives each player an equal share of the
-- workers (self-clocked fair queueing). Gives that place, counting from 1, or 0 if a worker is free.
-- Gives nil if the task is already there. With an empty message, it only gives the place.
--
-- Workers pop the queue from the right, and know nothing of the other two keys. `order` scores each
-- task by the work that its player will have had once it is done, and the queue is kept in that
-- order. `totals` has each player's highest score.
local queue, order, totals = KEYS[1], KEYS[2], KEYS[3]
local name, message, cost = ARGV[1], ARGV[2], tonumber(ARGV[3])

local length, served = redis.call('LLEN', queue), 0
if length == 0 then
  redis.call('DEL', order, totals)
else
  local behind = redis.call('ZREVRANK', order, name)
  if behind and behind < length then
    return nil
  end
  -- Forget the tasks that workers have taken, but for the last: a newcomer starts from its score.
  redis.call('ZREMRANGEBYRANK', order, 0, -length - 2)
  served = redis.call('ZRANGE', order, 0, 0, 'WITHSCORES')[2] or 0
  redis.call('ZREMRANGEBYSCORE', totals, '-inf', served)
end

-- Of a table's players, the one with the least work queued is charged, so nobody slows the others.
local player, least = '', math.huge
for index = 4, #ARGV do
  local total = tonumber(redis.call('ZSCORE', totals, ARGV[index]) or served)
  if total < least then
    player, least = ARGV[index], total
  end
end
local score = string.format('%d', least + cost)

local place = 1 + math.max(length - redis.call('ZCOUNT', order, '(' .. score, '+inf'), 0)
if length == 0 then
  -- A worker blocks on the queue only while it has a free process. A broker may forbid INFO.
  local clients = redis.pcall('INFO', 'clients')
  if type(clients) == 'string' and clients:find('\nblocked_clients:[1-9]') then
    place = 0
  end
end
if message == '' then
  return place
end

redis.call('ZADD', totals, score, player)
redis.call('ZADD', order, score, name)

local behind = math.min(redis.call('ZREVRANK', order, name), length)
if behind == 0 then
  redis.call('LPUSH', queue, message)
else
  redis.call('LINSERT', queue, 'AFTER', redis.call('LINDEX', queue, behind - 1), message)
end
return place
