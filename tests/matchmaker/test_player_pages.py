"""A player's page: their own, and as others see it."""

import pytest

from cardhall.v1.table_pb2 import TABLE_STATUS_STOPPED
from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.archiving import archived, finish, made_up_match, put_in_archive
from tests.matchmaker.raw_clients import refused


@pytest.fixture
async def servers(serve, database_url):
    return await serve(database_url=database_url)


def results(page):
    return [(g.game, g.matches, g.wins, g.mean_place, g.mean_total) for g in page.games]


def records(page):
    return [(o.name or o.bot_level, o.wins, o.losses, o.ties) for o in page.opponents]


async def test_a_page_sums_the_matches_that_its_viewer_may_see(servers, database):
    ann, bob, cy = await servers.guests(3)
    played = [
        made_up_match([ann, bob, "hard", "hard"], [1, 2, 3, 4], 1),
        made_up_match([bob, ann], [1, 1], 2),
        made_up_match([ann, bob, cy], [3, 1, 2], 3, listed=False),
        made_up_match([ann, bob], [2, 1], 4, game="khanhoo", listed=False),
        made_up_match([ann, cy], [1, 2], 5, status=TABLE_STATUS_STOPPED),
        made_up_match([ann, cy], [2, 1], 6, game="ramchi", listed=False, never_came=1),
    ]
    await put_in_archive(database, *played)
    await bob.UpdateMe(name="Bob")

    own = await ann.GetPlayerPage()
    assert (own.player.id, own.public_only) == (ann.id, False)
    assert results(own) == [
        ("big-two", 3, 2, pytest.approx(5 / 3), pytest.approx(50 / 3)),
        ("khanhoo", 1, 0, 2, 20),
        ("ramchi", 1, 0, 2, 20),
    ]
    assert results(await cy.GetPlayerPage()) == [("big-two", 1, 0, 2, 20)]
    opponents = [("Bob", 1, 2, 1), ("hard", 2, 0, 0), (cy.name, 0, 1, 0)]
    first = await ann.ListOpponents(page_size=2)
    second = await ann.ListOpponents(page_size=2, page_token=first.next_page_token)
    assert records(first) + records(second) == opponents and not second.next_page_token
    assert records(await ann.ListOpponents(game="Khanhoo")) == [("Bob", 0, 1, 0)]

    seen = await bob.GetPlayerPage(player=ann.name)
    assert seen.public_only and results(seen) == [("big-two", 2, 2, 1, 10)]
    assert sorted(records(await bob.ListOpponents(player_id=ann.id))) == [
        ("Bob", 1, 0, 1),
        ("hard", 2, 0, 0),
    ]
    public = [played[at].table_id for at in (4, 1, 0)]
    assert await bob.table_ids("HISTORY", player_id=ann.id) == public
    assert len(await ann.table_ids("HISTORY", player_id=ann.id)) == 6

    with refused(AnyCall.BAD_PAGE_TOKEN):
        await bob.ListOpponents(page_token=first.next_page_token)
    with refused(AnyCall.BAD_REQUEST, "history"):
        await bob.table_ids(player_id=ann.id)
    await servers.admin.BanPlayer(player=cy.id)
    for nobody in ("nobody", "'; --\0", cy.id):
        with refused(Reason.NO_SUCH_PLAYER):
            await ann.GetPlayerPage(player=nobody)
        with refused(Reason.NO_SUCH_PLAYER):
            await ann.table_ids("HISTORY", player_id=nobody)


async def test_a_rating_is_shown_over_time(servers, database):
    ann, bob = await servers.guests(2)
    await put_in_archive(
        database,
        *(made_up_match([ann, bob], [1, 2], n, game="khanhoo", rating=n) for n in range(1, 601)),
    )
    table = await servers.seat_together([ann, bob], "big-two")
    match = await finish(table, ann, bob)
    await archived(servers.redis)

    long, short = (await ann.GetPlayerPage()).games
    assert [point.rating for point in long.rating_history] == [*range(3, 601, 3)]
    [point], change = short.rating_history, match.rating_changes[match.seat]
    assert (point.rating, point.time, point.table_id) == (change.after, match.end_time, table.id)
    assert short.rating.rating == change.after
