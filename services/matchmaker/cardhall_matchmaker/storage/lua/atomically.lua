#!lua flags=allow-oom
-- Runs commands, and gives their replies. But first each guard, which is a command with the reply
-- that it gave before, is run again: if any reply now differs, nothing else runs.
local guards, commands = unpack(cmsgpack.unpack(ARGV[1]))

for _, guard in ipairs(guards) do
  local command, reply = unpack(guard)
  if redis.call(unpack(command)) ~= reply then
    return false
  end
end

local replies = {}
for index, command in ipairs(commands) do
  replies[index] = redis.call(unpack(command))
end
return replies
