-- Calls `on_shard`, which `ShardScript` puts before this, with each shard's keys in turn.
-- The last argument is how many keys a shard has. Returns each one's reply, or its error.
local size, replies = tonumber(ARGV[#ARGV]), {}
for first = 1, #KEYS, size do
  local ok, reply = pcall(on_shard, { unpack(KEYS, first, first + size - 1) })
  table.insert(replies, ok and reply or redis.error_reply(reply))
end
return replies
