"""Players who keep tables going, by gRPC and as browsers do, and note all that they see."""

import asyncio
import itertools
import time
from dataclasses import dataclass, field

from cardhall import AsyncClient, Refused
from tests.chaos.browser_client import BrowserClient
from tests.chaos.club import play_a_night, start_a_night
from tests.support.playing import SHORT_MATCHES

THINK_SECONDS = 0.2
TURNS_BEFORE_THE_END = 8

_CONNECTION = {"patience": 120, "channel_options": {"grpc.use_local_subchannel_pool": 1}}


@dataclass
class Testimony:
    """What one player saw of one match."""

    player_id: str
    table_id: str
    commitment: str
    in_browser: bool
    seat: int = 0
    randomness: str | None = None
    updates: list = field(default_factory=list)
    receipts: list = field(default_factory=list)
    refusals: list = field(default_factory=list)
    actions: list = field(default_factory=list)  # the event kind of each acknowledged one


class Party:
    """Plays one table after another: two friends with a bot, or one player from the queue."""

    people = 2

    def __init__(self, crowd, game, rated):
        self.crowd, self.game, self.rated = crowd, game, rated
        self.clients = [crowd.connect() for _ in range(1 if rated else self.people)]
        self.changes = 0
        self.changed_at = time.monotonic()
        self.longest_wait = 0.0
        self.is_playing = False

    async def run(self):
        self.ids = ids = [(await client.log_in_as_guest()).id for client in self.clients]
        self.crowd.players |= dict(zip(ids, self.clients, strict=True))
        while not self.crowd.is_closing:
            place = await (self._queue() if self.rated else self._host())
            await asyncio.gather(
                *(
                    self._play(client, each, place)
                    for client, each in zip(self.clients, ids, strict=True)
                )
            )
            self.is_playing = False

    async def _queue(self):
        return await self.clients[0].queue(self.game, bots_after_seconds=1, no_pauses=True)

    async def _host(self):
        host, friend, *_ = self.clients
        settings = SHORT_MATCHES[self.game] | {"players": 3, "bot_pause_ms": 0}
        self.code = code = (await host.create_lobby(self.game, **settings)).code
        await friend.join_lobby(code)
        await host.add_bots(code, level="easy")
        return await host.start_lobby(code)

    async def _play(self, client, player_id, place):
        seen = Testimony(player_id, place.table_id, place.commitment, type(client) is BrowserClient)
        self.crowd.testimonies.append(seen)
        async with await client.sit(place, legal_moves=False) as seat:
            async for update in seat.updates():
                if seen.updates and update.sequence != seen.updates[-1].sequence:
                    self._note_change(client, update)
                seen.updates.append(update)
                if prompt := seat.prompt:
                    await self.crowd.think()
                    try:
                        await self._take_turn(client, seat, prompt, seen)
                    except Refused as refusal:
                        seen.refusals.append(refusal.reason)
            seen.seat, seen.randomness = seat.update.seat, seat.randomness

    async def _take_turn(self, client, seat, prompt, seen):
        seen.receipts.append(await seat.move(prompt.suggestion))

    def _note_change(self, client, update):
        if client is not self.clients[0]:
            return
        now = time.monotonic()
        if self.is_playing:
            self.longest_wait = max(self.longest_wait, now - self.changed_at)
        self.is_playing = update.HasField("view") or self.is_playing
        self.changed_at = now
        self.changes += 1


class HostedParty(Party):
    """Its host lets in a late-comer, uses each other control, and then ends the match."""

    people = 3

    async def _host(self):
        self._admitted = asyncio.Event()
        return await super()._host()

    async def _play(self, client, player_id, place):
        if client is self.clients[2]:
            await self._admitted.wait()
        await super()._play(client, player_id, place)

    async def _take_turn(self, client, seat, prompt, seen):
        host, friend, late = self.clients
        table_id = seat.table_id
        if client is host and not seen.actions:
            await host.pause_table(table_id)
            await late.join_lobby(self.code, ask_for_seat=True)
            await host.answer_join(table_id, self.ids[2], allow=True)
            await host.give_seat_to_bot(table_id, 2)
            await host.update_table(table_id, no_hints=True)
            await host.change_host(table_id, 1)
            await friend.resume_table(table_id)
            seen.actions += ["paused", "join_asked", "took_over", "away", "settings_changed"]
            seen.actions += ["host_changed", "resumed"]
            self._admitted.set()
        elif client is host and len(seen.receipts) == TURNS_BEFORE_THE_END:
            await friend.end_match(table_id)
        else:
            await super()._take_turn(client, seat, prompt, seen)


class Learner(Party):
    """Plays bots alone, and takes back every fifth move."""

    people = 1

    async def _host(self):
        settings = SHORT_MATCHES[self.game] | {"bot_pause_ms": 0}
        return await self.clients[0].play_bots(self.game, level="easy", **settings)

    async def _take_turn(self, client, seat, prompt, seen):
        await super()._take_turn(client, seat, prompt, seen)
        if len(seen.receipts) % 5 == 0:
            await client.take_back_move(seat.table_id)
            seen.actions.append("took_back")


class Club(Party):
    """Five who play one tournament after another, at a table of three and a table of two."""

    people = 5

    async def run(self):
        ids = {client: (await client.log_in_as_guest()).id for client in self.clients}
        self.crowd.players |= {player_id: client for client, player_id in ids.items()}
        self.codes = []

        async def play(client, reservation):
            if client is self.clients[0] and self.crowd.is_closing:
                await client.end_tournament(self.codes[-1])
            await self._play(client, ids[client], reservation)
            if client is self.clients[0]:
                self.is_playing = False

        while not self.crowd.is_closing:
            self.codes.append(await start_a_night(self.clients))
            await asyncio.gather(*(play_a_night(it, self.codes[-1], play) for it in self.clients))


class Crowd:
    def __init__(self, rng, relays, tables, rated_games):
        self._rng, self._relays = rng, relays
        self._ways_in = itertools.cycle((self._to_replicas, self._as_browser, self._to_gateway))
        self.players = {}
        self.testimonies = []
        self.is_closing = False
        games = list(SHORT_MATCHES)
        self.parties = []
        for number in range(tables):
            game = games[number % len(games)]
            is_rated = game in rated_games and number // len(games) % 5 == 1
            is_hosted = game == "woodward" and number % 2 == 0  # its host is sure to get a turn
            kind = HostedParty if is_hosted else Learner if number % 7 == 1 else Party
            self.parties.append((Party if is_rated else kind)(self, game, is_rated))
        self.club = Club(self, "big-two", rated=False) if tables > 1 else None
        self.parties += filter(None, [self.club])

    def connect(self):
        return next(self._ways_in)()

    async def think(self):
        if not self.is_closing:
            await asyncio.sleep(self._rng.uniform(0, 2 * THINK_SECONDS))

    async def close(self):
        for party in self.parties:
            for client in party.clients:
                await client.close()

    def _to_replicas(self):
        """Each client prefers other replicas, so that a table's players are spread over them."""
        matchmakers, engines = (
            "ipv4:" + ",".join(relay.address for relay in self._rng.sample(each, len(each)))
            for each in (self._relays.matchmakers, self._relays.engines)
        )
        return AsyncClient(matchmakers, engine=engines, **_CONNECTION)

    def _to_gateway(self):
        return AsyncClient(self._relays.gateway.address, **_CONNECTION)

    def _as_browser(self):
        return BrowserClient(self._relays.gateway.address, **_CONNECTION)
