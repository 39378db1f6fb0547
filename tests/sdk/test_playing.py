import asyncio
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from grpc import StatusCode

import cardhall
from cardhall.v1.cards_pb2 import Extras, Move
from cardhall.v1.table_pb2 import Reservation
from tests.support.stand_in import stand_in

EXAMPLE = Path(__file__).parents[2] / "examples" / "bot.py"


def small_table(client):
    return client.play_bots("big-two", players=3, level="easy")


def test_the_blocking_client_plays_a_match_with_its_own_randomness(client):
    with client.sit(small_table(client)) as seat:
        receipts = [seat.move(prompt.suggestion) for prompt in seat.prompts()]
    record, mine = client.record(seat.table_id), seat.update.seat
    assert seat.result == record.result
    assert record.randomness[mine] == seat.randomness and len(seat.randomness) == 32
    own_moves = [move for move in record.moves if move.startswith(f"{mine} ")]
    assert len(own_moves) == len(receipts) > 0


def test_the_example_bot_queues_and_plays_as_a_bot(platform, client):
    command = [sys.executable, EXAMPLE, "big-two", platform.address]
    table_id = subprocess.check_output(command, text=True).split()[-1]
    record = client.record(table_id)
    assert record.rated and record.result.places
    assert [each.bot for each in record.occupants if each.player_id] == [True]


def test_a_refused_move_has_its_reason_and_leaves_the_prompt_open(client):
    with client.sit(small_table(client)) as seat:
        prompt = next(seat.prompts())
        hand = seat.update.private_view.zones[0].cards
        missing = next(
            rank + suit for rank in "34567" for suit in "DCHS" if rank + suit not in hand
        )
        with pytest.raises(cardhall.BadRequest, match="zz"):
            seat.move("zz")
        with pytest.raises(cardhall.Refused) as refused:
            seat.move(missing)
        assert refused.value.reason == "CARD_NOT_HELD"
        assert seat.prompt == prompt
        seat.move(prompt.suggestion)
        assert seat.prompt is None


def test_a_slow_answer_is_never_taken_for_a_later_prompt(client):
    with client.sit(small_table(client)) as seat:
        prompt = next(seat.prompts())
        client.submit_move(seat.table_id, None, prompt_id=prompt.id)
        with pytest.raises(cardhall.StalePrompt):
            seat.move(prompt.suggestion)


def test_a_prompt_is_offered_once_however_often_it_is_sent(client):
    with client.sit(small_table(client)) as seat:
        first = next(seat.prompts())
        client.chat(seat.table_id, "thinking")
        again = next(each for each in seat.updates() if "thinking" in str(each.events))
        assert again.prompt.id == first.id
        client.chat(seat.table_id, "still thinking")
        seat.move(first.suggestion)
        assert next(seat.prompts()).id != first.id


def test_a_table_must_keep_the_commitment_it_was_made_with(client):
    place = small_table(client)
    with pytest.raises(cardhall.Refused, match="commitment"):
        client.sit(Reservation(table_id=place.table_id, commitment="0" * 64))
    assert not client.view(place.table_id).table.occupants[place.seat].seated


def test_going_back_to_a_seat_claims_no_randomness(client):
    place = small_table(client)
    client.sit(place).close()
    with client.sit(place.table_id) as seat:
        assert seat.randomness is None
        assert next(seat.prompts()).legal_moves


def test_a_call_with_another_token_needs_no_thread(client):
    place, threads = small_table(client), threading.active_count()
    stranger = client.with_token("")
    stranger.log_in_as_guest()
    assert not stranger.view(place.table_id).HasField("seat")
    assert client.view(place.table_id).HasField("seat")
    assert threading.active_count() <= threads
    with pytest.raises(cardhall.PermissionDenied):
        stranger.sit(place.table_id)


async def test_friends_meet_in_a_lobby_and_a_third_watches(guest):
    host, friend, spectator = await guest(), await guest(), await guest()
    options = {"may_stand": True, "deals": 1}
    lobby = await host.create_lobby("EnD320", players=2, options=options, start_when_full=True)
    assert lobby.settings.options["may_stand"] == "true"
    await friend.join_lobby(lobby.code)

    async def play(client):
        async with await client.sit(await client.wait_for_table(lobby.code)) as seat:
            async for prompt in seat.prompts():
                await seat.move(prompt.suggestion)
            return seat.result

    async def watch():
        place = await host.wait_for_table(lobby.code)
        updates = [update async for update in spectator.watch(place.table_id)]
        assert not any(update.HasField("private_view") for update in updates)
        return updates[-1].result

    first, second, seen = await asyncio.gather(play(host), play(friend), watch())
    assert first == second == seen and len(seen.places) == 2


async def test_one_task_may_move_while_another_reads(guest):
    client = await guest()
    async with await client.sit(await small_table(client)) as seat, asyncio.TaskGroup() as tasks:
        moves = [tasks.create_task(seat.move(each.suggestion)) async for each in seat.prompts()]
    record = await client.record(seat.table_id)
    assert len(moves) == sum(move.startswith(f"{seat.update.seat} ") for move in record.moves)


def test_extras_are_sent_only_when_asked_for(client):
    extras, place = Extras(details=True, picking=True), client.play_bots("end320", players=2)
    with client.sit(place, extras=extras) as seat:
        prompt = next(seat.prompts())
        assert seat.update.hand_orders and any(choice.grave for choice in prompt.choices)
        table = seat.table_id
        assert next(client.watch(table, extras=extras)).hand_orders
        assert client.view(table, extras=extras).hand_orders and not client.view(table).hand_orders
        assert client.preview(table, "allin", extras=extras).grave
        assert client.preview(table, Move(verb="raise"), partial=True).missing.amount
        assert any(event.payments for event in client.events(table, extras=extras))
        assert not any(event.payments for event in client.events(table))


def test_a_language_is_asked_for_on_calls_and_streams():
    def refuse_with_language(_, context):
        language = dict(context.invocation_metadata()).get("accept-language", "none")
        context.abort(StatusCode.NOT_FOUND, language)

    with stand_in(GetGame=refuse_with_language, Watch=refuse_with_language) as address:
        with cardhall.Client(address, language="zh-Hant") as client:
            with pytest.raises(cardhall.NotFound, match="zh-Hant"):
                client.game("g")
            with pytest.raises(cardhall.NotFound, match="zh-Hant"):
                next(client.watch("t"))
        with cardhall.Client(address) as client, pytest.raises(cardhall.NotFound, match="none"):
            client.game("g")
    with pytest.raises(ValueError, match="not a language tag"):
        cardhall.Client(language="中文")


def test_the_servers_bots_are_listed(client):
    offer = client.bot_levels("big-two")
    assert {"easy", offer.default_level} <= {level.name for level in offer.levels}


def test_a_finished_match_is_stepped_through_from_any_view(client):
    place = client.play_bots("ramchi", options={"deals": 1}, level="easy", bot_pause_ms=0)
    with client.sit(place) as seat:
        for prompt in seat.prompts():
            seat.move(prompt.suggestion)
    table = place.table_id
    assert list(client.steps(table))[-1].update.result == seat.result
    assert next(client.steps(table, seat=0)).update.private_view.zones
    assert not next(client.steps(table)).update.private_view.zones
    opened = next(client.steps(table, open_hands=True)).update.view
    assert all(any(zone.cards for zone in area.zones) for area in opened.seats)
