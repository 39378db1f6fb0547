#!lua flags=allow-oom
-- Reads a table and subscribes an engine to its changes, together, so that none is missed between.
-- Returns the table, or '' if the engine already has this version, the request's stored result and,
-- to a subscriber, the other engines that are subscribed.
local table_key, requests = KEYS[1], KEYS[2]
local known, request, watcher, now = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local WATCH_MS, RENEW_MS = 180000, 90000

local version, packed = unpack(redis.call('HMGET', table_key, 'version', 'watchers'))
if not version then
  return false
end

local others = {}
if watcher ~= '' then
  local watchers = packed and cmsgpack.unpack(packed) or {}
  local kept = { [watcher] = now + WATCH_MS }
  for channel, ends_at in pairs(watchers) do
    if channel ~= watcher and ends_at > now then
      kept[channel] = ends_at
      table.insert(others, channel)
    end
  end
  if (watchers[watcher] or 0) < now + RENEW_MS then
    redis.call('HSET', table_key, 'watchers', cmsgpack.pack(kept))
  end
end

return {
  version ~= known and redis.call('HGET', table_key, 'table') or '',
  request ~= '' and redis.call('HGET', requests, request) or '',
  unpack(others),
}
