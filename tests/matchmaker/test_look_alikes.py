"""Names that look alike, on a running server and in what the first release stored."""

import asyncio
import json
from pathlib import Path

from cardhall_matchmaker.players.name_index import index_names
from cardhall_matchmaker.reasons import Reason
from cardhall_matchmaker.storage.store import MatchmakerStore
from cardhall_runtime.store import Store
from tests.matchmaker.raw_clients import outcome, refused

# Release 1.0.0 wrote these keys for players of these names, each with the tests' usual password.
RELEASED = json.loads(Path(__file__).with_name("released_names.json").read_text())


def store_released_players(redis):
    redis.mset({key: bytes.fromhex(value) for key, value in RELEASED["strings"].items()})


async def test_of_look_alikes_asked_for_at_once_only_one_is_given(servers):
    names = ["Alice", "AIice", "A1ice", "\u0410lice", "Alice\U00016fe4", "Alice\U0001d159"]
    players = await servers.guests(len(names))
    asked = (outcome(each.UpdateMe(name=name)) for each, name in zip(players, names, strict=True))
    assert (await asyncio.gather(*asked)).count("NAME_TAKEN") == len(names) - 1


async def test_a_name_is_protected_for_as_long_as_it_is_held(servers):
    ann, bob = await servers.guests(2)
    with refused(Reason.NAME_TAKEN, "looks like"):
        await bob.UpdateMe(name=ann.name + "\U0001d159")
    await ann.UpdateMe(name="Alice")
    await ann.UpdateMe(name="AIice")
    with refused(Reason.NAME_TAKEN, "looks like"):
        await bob.UpdateMe(name="Alice")
    await ann.UpdateMe(name="Olga")
    await bob.UpdateMe(name="Alice")
    await ann.DeleteMe()
    await bob.UpdateMe(name="0lga")
    await bob.DeleteMe()
    assert not servers.redis.keys("{hall}:skeleton:*")


async def test_released_names_stay_valid_and_are_protected(serve, own_redis):
    store_released_players(own_redis.client)
    servers = await serve()
    newcomer = await servers.guest()
    for name in ("A1ice", "B0B", "ann"):
        with refused(Reason.NAME_TAKEN, "looks like"):
            await newcomer.UpdateMe(name=name)

    players = {name: await servers.log_in(name) for name in RELEASED["names"]}
    for name, player in players.items():
        assert (await player.UpdateMe(name=name)).player.name == player.name == name

    await players["Alice"].UpdateMe(name="Carol")
    with refused(Reason.NAME_TAKEN, "AIice"):
        await newcomer.UpdateMe(name="A1ice")
    await players["AIice"].DeleteMe(password="correct horse")
    await newcomer.UpdateMe(name="A1ice")


async def test_names_given_by_an_older_matchmaker_join_the_index_later(serve, own_redis):
    servers = await serve()
    newcomer = await servers.guest()
    await newcomer.UpdateMe(name="Carol")
    store_released_players(own_redis.client)
    store = Store(own_redis.url)
    await index_names(MatchmakerStore(store))
    await store.close()
    with refused(Reason.NAME_TAKEN, "looks like"):
        await newcomer.UpdateMe(name="B0B")
