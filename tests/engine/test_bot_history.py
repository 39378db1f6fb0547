import pytest

from cardhall.v1.internal_pb2 import BotTask
from cardhall_engine.bots.history import DealHistories
from cardhall_engine.sessions.registry import SessionRegistry
from cardhall_engine.storage.tables import TableStore
from cardhall_engine.table.chat import say
from cardhall_engine.table.take_backs import find_rewind, take_back
from cardhall_engine.table.transaction import TableTransaction
from cardhall_games.registry import game_ids
from cardhall_runtime.leases import now_ms
from cardhall_runtime.store import Store
from tests.engine.stored_tables import change, dealt_table, suggested_move


@pytest.fixture
async def storage(own_redis):
    store = Store(own_redis.url)
    yield TableStore(store, record_days=1)
    await store.close()


async def assert_as_in_the_log(histories, storage, table):
    from_log = DealHistories(storage)
    for seat in range(len(table.seats)):
        assert await histories.seen_by(table, seat) == await from_log.seen_by(table, seat)


@pytest.mark.parametrize("game", game_ids())
async def test_a_history_keeps_up_with_the_log_without_reading_it(storage, game):
    histories = DealHistories(storage)
    sessions = SessionRegistry(storage, histories.follow)
    table = await dealt_table(storage, sessions, game)
    await histories.seen_by(table, 0)
    histories._storage = None
    table = await change(sessions, table, lambda table: say(table, 0, "hello", now_ms()))
    for _ in range(60):
        if not table.has_ended:
            await assert_as_in_the_log(histories, storage, table)
            table = await change(sessions, table, suggested_move)


def rename_a_bot(table):
    tx = TableTransaction(table, now_ms())
    tx.update_seat(1, name="Late")
    return tx.finish()


async def test_it_is_read_again_after_another_engines_move_a_take_back_or_a_new_name(storage):
    histories = DealHistories(storage)
    here = SessionRegistry(storage, histories.follow)
    elsewhere = SessionRegistry(storage, lambda *_: None)
    table = await dealt_table(storage, here, "woodward")
    for sessions in [here, here, elsewhere, here] * 8:
        table = await change(sessions, table, suggested_move)
        await assert_as_in_the_log(histories, storage, table)

    table = await change(here, table, rename_a_bot)
    assert "Late" in str(BotTask.FromString(await histories.seen_by(table, 0)))

    rewind = find_rewind(table, 0, await storage.entries(table, 1, table.sequence))
    await change(here, table, lambda table: take_back(table, 0, rewind, now_ms()))
    await assert_as_in_the_log(histories, storage, await here.current(table.setup.id))
