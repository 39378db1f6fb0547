import asyncio

from cardhall_matchmaker.reasons import Reason
from cardhall_runtime.errors import AnyCall
from tests.matchmaker.raw_clients import BIG_TWO, outcome, refused


async def test_a_match_against_bots_is_made_once_and_goes_into_history_unrated(servers):
    ann, bob = await servers.guests(2)
    asked = {"request_id": "1", "settings": BIG_TWO | {"players": 3}, "bot_level": "easy"}
    first, second = await asyncio.gather(ann.PlayBots(**asked), ann.PlayBots(**asked))
    table_id = first.reservation.table_id
    assert first == second != await bob.PlayBots(**asked)
    assert await ann.table_ids() == [table_id]
    assert await ann.table_ids("PUBLIC") == []
    assert not (await bob.GetMatch(table_id=table_id)).match.HasField("seat")

    await ann.play_out((await ann.GetMatch(table_id=table_id)).match.table)
    match = await ann.wait_for_result(table_id)
    assert (match.HasField("seat"), len(match.result.places)) == (True, 3)
    assert not match.rating_changes
    assert await ann.PlayBots(**asked) == first
    assert (await ann.table_ids(), await ann.table_ids("HISTORY")) == ([], [table_id])


async def turn_of(player):
    [match] = (await player.ListMatches(filter="MATCH_FILTER_UNFINISHED", turns=True)).matches
    return match.turn


async def test_a_list_says_whose_turn_it_is(servers):
    players = await servers.guests(3)
    table = await servers.seat_together(players, "big-two")
    await players[0].sit(table)
    assert [(await turn_of(each)).yours for each in players] == [False, True, True]

    for player in players[1:]:
        await player.sit(table)
    views = [(await each.GetView(table_id=table.id)).update for each in players]
    turns = [await turn_of(each) for each in players]
    assert [turn.yours for turn in turns] == [view.HasField("prompt") for view in views]
    assert [turn.asked for turn in turns] == [view.asked for view in views]
    assert sum(turn.yours for turn in turns) == 1


async def test_a_list_does_not_show_who_has_given_a_sealed_answer(servers):
    ann, bob, cy = players = await servers.guests(3)
    settings = {"game": "ramchi", "options": {"four_of_a_kind": "false"}}
    code = await ann.host(settings, start_when_full=True)
    await bob.JoinLobby(code=code)
    table = (await cy.GetMatch(table_id=(await cy.JoinLobby(code=code)).lobby.table_id)).match.table
    for player in players:
        await player.sit(table)
    before = await turn_of(bob)
    assert (before.asked, before.yours) == ([0, 1, 2], True)

    await ann.SubmitMove(table_id=table.id, out_of_time=True)
    assert not (await turn_of(ann)).yours
    assert await turn_of(bob) == before


async def test_pages_neither_repeat_nor_skip_while_the_list_grows(servers):
    ann = await servers.guest()

    async def play(game):
        return (await ann.PlayBots(settings={"game": game})).reservation.table_id

    made = [await play(game) for game in ["big-two", "ramchi"] * 4]
    seen, token = [], ""
    for _ in range(2):
        page = await ann.ListMatches(
            filter="MATCH_FILTER_UNFINISHED", game="Ramchi", page_size=2, page_token=token
        )
        seen, token = seen + [each.table.id for each in page.matches], page.next_page_token
        await play("ramchi")
    assert (sorted(seen), token) == (sorted(made[1::2]), "")


async def test_bad_input_is_named(servers):
    ann, bob = await servers.guests(2)
    for _ in range(2):
        await ann.PlayBots(settings=BIG_TWO)
    token = (await ann.ListMatches(filter="MATCH_FILTER_UNFINISHED", page_size=1)).next_page_token
    for caller, which, bad in [
        (ann, "UNFINISHED", "nonsense"),
        (ann, "UNFINISHED", token[:-1]),
        (ann, "HISTORY", token),
        (bob, "UNFINISHED", token),
    ]:
        with refused(AnyCall.BAD_PAGE_TOKEN):
            await caller.table_ids(which, page_token=bad)
    with refused(AnyCall.BAD_REQUEST, "filter"):
        await ann.ListMatches()
    with refused(AnyCall.BAD_REQUEST, "name a game"):
        await ann.ListLeaders()
    with refused(Reason.NO_SUCH_MATCH):
        await ann.GetMatch(table_id="nosuchtable")
    assert await outcome(ann.ListLeaders(game="snap")) == "UNKNOWN_GAME"


async def test_a_result_that_arrives_again_is_not_rated_again(servers):
    ann, bob = await servers.guests(2)
    table = await servers.seat_together([ann, bob])
    for places in ([1, 2], [2, 1]):
        servers.report_ended(table, places)
        await servers.wait_for_all_results()
    assert (await ann.GetMe()).ratings[0].matches == 1
    assert (await ann.wait_for_result(table.id)).result.places == [1, 2]


async def test_matches_that_end_together_all_count_for_a_player_in_each(servers):
    ann, bob = await servers.guests(2)
    for table in [await servers.seat_together([ann, bob]) for _ in range(3)]:
        servers.report_ended(table, [1, 2])
    await servers.wait_for_all_results()
    assert [each.rating.matches for each in (await ann.ListLeaders(game="end320")).leaders] == [
        3,
        3,
    ]
