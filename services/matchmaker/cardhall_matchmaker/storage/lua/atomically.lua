#!lua flags=allow-oom
-- Runs one command on each key, and gives their replies. The first few commands are guards, each
-- followed by the reply that it gave before: if one now differs, nothing else runs.
local guards, taken = tonumber(ARGV[1]), 1

local function take(count)
  taken = taken + count
  return unpack(ARGV, taken - count + 1, taken)
end

local function run(key)
  local name, count = take(2)
  return redis.call(name, key, take(tonumber(count)))
end

for index = 1, guards do
  if tostring(run(KEYS[index]) or '') ~= take(1) then
    return false
  end
end

local replies = {}
for index = guards + 1, #KEYS do
  replies[index - guards] = run(KEYS[index])
end
return replies
