from types import SimpleNamespace

import pytest

from cardhall_runtime.authenticator import Authenticator
from cardhall_runtime.calls import Call
from cardhall_runtime.errors import Refusal
from cardhall_runtime.limits import RateLimiter
from cardhall_runtime.settings import ServerSettings
from cardhall_runtime.tokens import new_token, token_hash


def gate_on(store, **settings):
    return Authenticator(
        store, ServerSettings(redis_url="redis://x", internal_secret="s" * 16, **settings)
    )


def call_from(peer="ipv4:127.0.0.1:5", *headers):
    return Call(SimpleNamespace(peer=lambda: peer, invocation_metadata=lambda: headers))


async def test_redis_holds_only_a_tokens_hash_and_it_expires(store):
    token, auth = new_token(), gate_on(store)
    await auth.tokens.grant(token_hash(token), "ann")
    assert await auth.player(call_from("", ("authorization", f"bearer {token}"))) == "ann"
    (key,) = await store.redis.keys()
    assert token.encode() not in key + await store.redis.get(key)
    assert await store.redis.ttl(key) > 0


async def test_using_a_token_puts_off_its_expiry(store):
    tokens = gate_on(store).tokens
    await tokens.grant("hash", "ann")
    (key,) = await store.redis.keys()
    await store.redis.expire(key, 1000)
    await tokens.owner("hash")
    assert await store.redis.ttl(key) > 1000


@pytest.mark.parametrize(
    ("behind_gateway", "peer", "forwarded", "address"),
    [
        (False, "ipv4:192.0.2.1:5", ["203.0.113.9"], "192.0.2.1"),
        (True, "ipv4:192.0.2.1:5", ["198.51.100.1", "203.0.113.9"], "203.0.113.9"),
        (True, "ipv4:192.0.2.1:5", [], "192.0.2.1"),
        (False, "ipv6:%5B2001:db8::1:2%5D:5", [], "2001:db8::/64"),
        (True, "unix:/socket", ["::ffff:203.0.113.9"], "203.0.113.9"),
        (False, "unix:/socket", [], "local"),
    ],
)
async def test_only_a_gateway_may_name_the_callers_address(
    store, behind_gateway, peer, forwarded, address
):
    call = call_from(peer, *(("x-forwarded-for", each) for each in forwarded))
    assert gate_on(store, behind_gateway=behind_gateway).anonymous(call) == address


def test_a_caller_past_its_rate_is_told_when_to_retry_and_others_are_not():
    rates = RateLimiter(per_second=0.001)
    rates.spend("ann")
    with pytest.raises(Refusal) as caught:
        rates.spend("ann")
    assert 900 < caught.value.retry_after <= 1000
    rates.spend("bob")
