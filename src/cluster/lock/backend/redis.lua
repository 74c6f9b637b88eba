-- Every change to a lock after its first SET NX PX. `Backend` describes the operations.
--
-- `waiters` is a sorted set of owners, each scored by when its patience ends. Both keys expire,
-- so an idle Redis ends up empty.

local lock, waiters = KEYS[1], KEYS[2]
local operation, owner, wake_prefix, lease, patience = unpack(ARGV)

local function now()
  local time = redis.call('TIME')
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function wait_in_line()
  redis.call('ZADD', waiters, now() + patience, owner)
  if redis.call('PTTL', waiters) < tonumber(patience) then
    redis.call('PEXPIRE', waiters, patience)
  end
end

-- Keeps the free lock for the oldest live waiter, wakes it, and returns it.
local function hand_on()
  if redis.call('EXISTS', waiters) == 0 then return nil end
  local time, oldest = now(), nil
  redis.call('ZREMRANGEBYSCORE', waiters, '-inf', time)
  for _, waiter in ipairs(redis.call('ZRANGE', waiters, 0, -1)) do
    if not oldest or waiter < oldest then oldest = waiter end
  end
  if not oldest then return nil end
  redis.call('SET', lock, oldest, 'PX', redis.call('ZSCORE', waiters, oldest) - time)
  redis.call('ZREM', waiters, oldest)
  if oldest ~= owner then
    -- A user that may not publish still hands over: the waiter polls.
    redis.pcall('PUBLISH', wake_prefix .. string.match(oldest, '%S*$'), oldest)
  end
  return oldest
end

local holder = redis.call('GET', lock)

if operation == 'release' then
  if holder ~= owner then
    redis.call('ZREM', waiters, owner)
    return 0
  end
  redis.call('DEL', lock)
  hand_on()
  return 1

elseif operation == 'claim' then
  if holder ~= owner then
    wait_in_line()
    if holder or hand_on() ~= owner then return 0 end
  end
  return redis.call('PEXPIRE', lock, lease)

elseif operation == 'renew' then
  if holder == owner then return redis.call('PEXPIRE', lock, lease) end
  if holder then return 0 end
  redis.call('SET', lock, owner, 'PX', lease)
  return 2

elseif operation == 'step_back' then
  if holder ~= owner then return 0 end
  redis.call('DEL', lock)
  wait_in_line()
  hand_on()
  return 1

elseif operation == 'probe' then
  -- A real write, which a full or read-only server refuses where it would answer PING.
  redis.call('SET', lock, owner)
  return redis.call('DEL', lock)
end
