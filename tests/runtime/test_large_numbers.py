"""Redis 7.2.0 to 7.2.4 give a Lua number an exponent from about 10**8, and all do from 10**17."""

import pytest

from cardhall_matchmaker.storage.store import MatchmakerStore, matchmaker_key
from cardhall_runtime.tokens import Tokens

LARGE = [3_153_600_000_000, 10**17]


@pytest.mark.parametrize("idle_ms", LARGE)
async def test_a_token_is_renewed_for_any_time(store, idle_ms):
    tokens = Tokens(store, idle_days=1)
    await tokens.grant("hash", "ada")
    tokens.idle_ms = idle_ms
    assert await tokens.owner("hash") == "ada"
    (key,) = await store.redis.keys("*:token:hash")
    assert await store.redis.pttl(key) > idle_ms * 0.99


@pytest.mark.parametrize("number", LARGE)
async def test_the_matchmakers_commands_keep_every_digit(store, number):
    key = matchmaker_key("number")
    _, stored = await MatchmakerStore(store).run(("SET", key, number, "PX", number), ("GET", key))
    assert stored == b"%d" % number
