#!lua flags=allow-oom
-- Commits an optimistic transaction. Each guard is a read, with the reply that it gave earlier.
-- If any reply has changed, this returns false. Otherwise it returns the commands' replies.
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
