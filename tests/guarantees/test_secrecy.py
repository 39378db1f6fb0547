"""Two matches that differ only in cards a seat cannot know look the same to it, at the wire."""

import asyncio
import re
from dataclasses import replace

import grpc
import pytest
from msgspec import structs

from cardhall.v1.cards_pb2 import Extras, Move
from cardhall_games.events import DEAL_ENDED, CardSet, Event
from cardhall_games.game import Step
from cardhall_games.movements import DECK, Movement
from cardhall_games.registry import find_game
from cardhall_runtime.bot_tasks import QUEUE
from tests.engine.driver import play_out, task_in
from tests.guarantees.dealing import deal
from tests.guarantees.twins import make_twins
from tests.support.playing import SHORT_MATCHES
from tests.support.waiting import eventually

TABLES = [
    ("big-two", 3, {}),
    ("big-two", 6, {"pass_locks_out": True, "deals": 2}),
    ("khanhoo", 2, {"target": 1}),
    ("khanhoo", 3, {}),
    ("khanhoo", 4, {}),
    ("ramchi", 3, {"deals": 1, "four_of_a_kind": False}),
    ("end320", 4, {"deals": 1}),
    ("woodward", 3, {"buy_before_laying_down": True}),
]
CASES = [(*table, False, number) for table in TABLES for number in range(2)]
CASES += [(*table, True, 0) for table in TABLES]

# Read from the protos, so that a new extra is covered at once.
ALL_EXTRAS = Extras(**{field.name: True for field in Extras.DESCRIPTOR.fields})
# Each viewer is served in these two ways: the extras that it asks for, and its language.
STYLES = {"plain": (Extras(), ""), "full": (ALL_EXTRAS, "zh-Hant")}
AIDS = {"legal_moves": True, "suggestion": True}
# A whole deal of these games is long, so the seat tries moves out only so near to its end.
MOVES_PROBED = {"khanhoo": 30, "woodward": 30}
MOVES_STEPPED = 100

# What differs between any two tables: ids, the shuffle's hash, random tags and the time.
INCIDENTAL = re.compile(r'(?<=")[0-9a-f]{16}(?=")|[0-9a-f]{64}|(?<=\d-)[0-9a-f]{8}|_time \{[^}]*\}')


@pytest.mark.parametrize(("game", "players", "options", "whole_deal", "number"), CASES)
async def test_hidden_cards_change_nothing_that_is_sent(
    hall, game, players, options, whole_deal, number
):
    twins = make_twins(find_game(game), players, options, number, whole_deal=whole_deal)
    first, second = await sent_in_both(hall, twins)
    assert first == second
    for viewer in ("seat", "spectator"):
        sent = "".join(first["full", viewer])
        assert "presence {" in sent
        assert (" end {" in sent) == whole_deal


@pytest.mark.parametrize("whole_deal", [False, True])
async def test_a_five_shows_only_the_card_that_it_turns_up(hall, whole_deal):
    game = find_game("end320")
    twins = make_twins(game, 4, {"deals": 1}, 0, whole_deal=whole_deal, rival_verb="five")
    first, second = await sent_in_both(hall, twins)
    assert first == second


@pytest.mark.parametrize("game", SHORT_MATCHES)
async def test_steps_show_a_viewer_only_what_it_saw_at_the_time(hall, game):
    """Steps are played again from the seed, so they can't be had for a twin's stacked deal."""
    players = await hall.table(game, 3, seated=False)
    clients = clients_of(players[1], await hall.newcomer(players[0].table)).values()
    for client in clients:
        await client.watch()
    for player in players:
        await player.sit()
    await play_out(players, most=MOVES_STEPPED)
    await hall.internal("StopTable", table_id=players[0].table.id)

    for client in clients:
        await client.read_to_the_end()
        live = [update for update in client.live if update.HasField("view") and update.events]
        assert len(live) > 1
        for step, seen in zip(await client.steps(), live, strict=True):
            for part in ("events", "view", "private_view", "hand_orders", "asked"):
                assert getattr(step, part) == getattr(seen, part), part


@pytest.mark.parametrize("game", SHORT_MATCHES)
async def test_a_latecomer_sees_what_a_spectator_did_and_then_only_their_seat(hall, game):
    host, friend = await hall.table(game, 2, bots=["easy"])
    await friend.call("SendChat", text="a secret")
    late, spectator = await hall.ask_to_join(host.table), await hall.newcomer(host.table)
    assert await late.events() == await spectator.events()
    assert not (await late.view()).HasField("private_view")
    await host.call("AnswerJoin", player_id=late.id, allow=True)

    client = Client(late, ALL_EXTRAS)
    await client.watch()
    await client.look_back()
    await host.call("EndMatch")
    assert "a secret" not in str(client.received)
    public = [event for event in await late.events() if not event.secret]
    assert public == await spectator.events()
    (first_deal, *_) = (await spectator.call("ListSteps", seat=2, extras=ALL_EXTRAS)).steps
    assert client.live[0].private_view == first_deal.update.private_view
    assert {event.seat for event in client.live[0].events if event.secret} == {2}


async def test_a_card_that_the_seat_can_know_is_noticed(hall):
    twins = make_twins(find_game("end320"), 4, {}, 0, whole_deal=False)
    pile = list(twins.piles[0])
    pile[6], pile[-1] = pile[-1], pile[6]
    twins = replace(twins, moves=[], observer=1, piles=[twins.piles[0], pile])
    assert await who_can_tell(hall, twins) - {("bot", "seat")} == {
        ("plain", "seat"),
        ("full", "seat"),
    }


LEAKS = {
    "movement": lambda state: {"movements": (Movement(DECK, "stock", state.stock),)},
    "set": lambda state: {"sets": (CardSet("Stock", state.stock),)},
    "deal end": lambda state: {"end_state": structs.replace(state, pile=state.stock[:1])},
}


@pytest.mark.parametrize("leak", LEAKS)
async def test_a_leak_in_an_extra_is_noticed(hall, monkeypatch, leak):
    """The first deal is stored by this process, so a game that is patched here leaks into it."""
    game = find_game("khanhoo")
    twins = make_twins(game, 2, {}, 0, whole_deal=False)
    pile = list(twins.piles[0])
    pile[31], pile[-1] = pile[-1], pile[31]  # the top and the bottom of the stock
    twins = replace(twins, moves=[], piles=[twins.piles[0], pile])
    assert not await who_can_tell(hall, twins)

    def leaky_start(*arguments, start=game.start):
        step = start(*arguments)
        leaky = Event(DEAL_ENDED, "Nothing to see.", **LEAKS[leak](step.state))
        return Step(step.state, (*step.events, leaky))

    monkeypatch.setattr(game, "start", leaky_start)
    assert await who_can_tell(hall, twins) - {("bot", "seat")} == {
        ("full", "seat"),
        ("full", "spectator"),
    }


async def who_can_tell(hall, twins):
    first, second = await sent_in_both(hall, twins)
    return {key for key in first if first[key] != second[key]}


async def sent_in_both(hall, twins):
    return [await all_that_is_sent(hall, twins, pile) for pile in twins.piles]


async def all_that_is_sent(hall, twins, pile):
    """By style and viewer."""
    players = await deal(hall, twins.game, twins.seats, twins.options, twins.seed, pile)
    observer, spectator = players[twins.observer], await hall.newcomer(players[0].table)
    clients = clients_of(observer, spectator)
    seated = [clients[style, "seat"] for style in STYLES]
    for client in clients.values():
        await client.watch()

    unprobed = len(twins.moves) - MOVES_PROBED.get(twins.game.id, len(twins.moves))
    for number, (seat, move) in enumerate(twins.moves):
        if seat == twins.observer and number >= unprobed:
            await asyncio.gather(*(client.probe(twins) for client in seated))
        await players[seat].move(str(move))
    if not (await observer.view()).HasField("result"):
        await players[0].call("PauseTable")
        await players[0].call("UpdateTable", no_hints=True)
        await players[0].call("ChangeHost", seat=1)
        await observer.call("ResumeTable")
    for client in clients.values():
        await client.look_back()
    await asyncio.gather(*(client.probe(twins) for client in seated))
    sent = {key: client.received for key, client in clients.items()}
    if (await observer.view()).HasField("prompt"):
        await observer.call("LeaveTable")
        sent["bot", "seat"] = [await eventually(lambda: task_for(hall, observer.table.id))]

    await hall.internal("StopTable", table_id=observer.table.id)
    for client in clients.values():
        await client.read_to_the_end()
    return {key: [INCIDENTAL.sub("", str(each)) for each in seen] for key, seen in sent.items()}


def clients_of(observer, spectator):
    return {
        (style, name): Client(replace(viewer, language=language), extras)
        for style, (extras, language) in STYLES.items()
        for name, viewer in (("seat", observer), ("spectator", spectator))
    }


class Client:
    """Asks for everything that one viewer can be sent, and keeps it."""

    def __init__(self, player, extras):
        self.received = []
        self._player = player
        self._extras = extras
        self._streams = []  # each with the updates that it has brought

    async def watch(self, cursor=""):
        stream, updates = self._player.watch(cursor=cursor, extras=self._extras, **AIDS), []
        self._streams.append((stream, updates))
        while not (updates and updates[-1].HasField("table")):  # it is catching up
            await self._read(stream, updates)

    async def _read(self, stream, updates):
        message = await stream.message()
        if not message.HasField("heartbeat"):
            self.received.append(message)
        if message.HasField("update"):
            updates.append(message.update)

    async def look_back(self):
        """The table and its events, a stream that catches up, and one that starts afresh."""
        self.received.append(await self._call("GetView", extras=self._extras, **AIDS))
        self.received += await self._list("ListEvents", "events")
        await self.watch(self.live[0].cursor)
        await self.watch()

    async def read_to_the_end(self):
        for stream, updates in self._streams:
            while not updates[-1].HasField("result"):
                await self._read(stream, updates)

    async def steps(self):
        seat = self.live[0].seat if self.live[0].HasField("seat") else None
        return [step.update for step in await self._list("ListSteps", "steps", seat=seat)]

    @property
    def live(self):
        """The updates of its first stream."""
        return self._streams[0][1]

    async def _list(self, method, items, **fields):
        listed, token = [], ""
        while True:
            page = await self._player.call(method, page_token=token, extras=self._extras, **fields)
            listed += getattr(page, items)
            if not (token := page.next_page_token):
                return listed

    async def probe(self, twins):
        """Tries moves that name a card which lies elsewhere in the other deal, and half moves."""
        moved = next(one for one, other in zip(*twins.piles, strict=True) if one != other)
        moves = [
            Move(text=f"{verb.name} {moved}" if verb.max_groups == 1 else verb.example)
            for verb in twins.game.verbs
        ]
        previews = await asyncio.gather(*map(self._preview, moves))
        self.received += [await self._call("ListLegalMoves"), *previews]
        if self._extras.picking:
            update = (await self._call("GetView", extras=self._extras)).update
            halves = [
                Move(verb=choice.verb, groups=[{"cards": picked}])
                for choice in update.prompt.choices
                if choice.max_cards
                for picked in ([], choice.cards[:1], [str(moved)])
            ]
            halves += [Move(verb=choice.verb) for choice in update.prompt.choices]
            self.received += await asyncio.gather(*(self._preview(each, True) for each in halves))
        refused = [move for move, said in zip(moves, previews, strict=True) if type(said) is tuple]
        self.received += [await self._call("SubmitMove", move=move) for move in refused[:1]]

    async def _preview(self, move, partial=False):
        return await self._call("PreviewMove", move=move, partial=partial, extras=self._extras)

    async def _call(self, method, **fields):
        """The response, or all of the refusal."""
        try:
            return await self._player.call(method, **fields)
        except grpc.aio.AioRpcError as error:
            return error.code(), error.details(), tuple(error.trailing_metadata())


def task_for(hall, table_id):
    while message := hall.deployment.broker.client.rpop(QUEUE):
        if (task := task_in(message)).update.table.id == table_id:
            assert task.history
            task.token, task.resent = "", False
            return task
    return None
