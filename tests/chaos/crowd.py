"""Players who keep tables going through the SDK, and note all that they see."""

import asyncio
import time
from dataclasses import dataclass, field

from cardhall import AsyncClient, Refused
from tests.support.playing import SHORT_MATCHES

THINK_SECONDS = 0.4


@dataclass
class Testimony:
    """What one player saw of one match."""

    player_id: str
    table_id: str
    commitment: str
    seat: int = 0
    randomness: str | None = None
    updates: list = field(default_factory=list)
    receipts: list = field(default_factory=list)
    refusals: list = field(default_factory=list)


class Party:
    """Plays one table after another: two friends with a bot, or one player from the queue."""

    def __init__(self, crowd, game, rated):
        self.crowd, self.game, self.rated = crowd, game, rated
        self.clients = [crowd.connect() for _ in range(1 if rated else 2)]
        self.changes = 0
        self.changed_at = time.monotonic()
        self.longest_wait = 0.0
        self.is_playing = False

    async def run(self):
        ids = [(await client.log_in_as_guest()).id for client in self.clients]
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
        host, friend = self.clients
        settings = SHORT_MATCHES[self.game] | {"players": 3, "bot_pause_ms": 0}
        code = (await host.create_lobby(self.game, **settings)).code
        await friend.join_lobby(code)
        await host.add_bots(code, level="easy")
        return await host.start_lobby(code)

    async def _play(self, client, player_id, place):
        seen = Testimony(player_id, place.table_id, place.commitment)
        self.crowd.testimonies.append(seen)
        async with await client.sit(place, legal_moves=False) as seat:
            async for update in seat.updates():
                if seen.updates and update.sequence != seen.updates[-1].sequence:
                    self._note_change(client, update)
                seen.updates.append(update)
                if prompt := seat.prompt:
                    await self.crowd.think()
                    try:
                        seen.receipts.append(await seat.move(prompt.suggestion))
                    except Refused as refusal:
                        seen.refusals.append(refusal.reason)
            seen.seat, seen.randomness = seat.update.seat, seat.randomness

    def _note_change(self, client, update):
        if client is not self.clients[0]:
            return
        now = time.monotonic()
        if self.is_playing:
            self.longest_wait = max(self.longest_wait, now - self.changed_at)
        self.is_playing = update.HasField("view") or self.is_playing
        self.changed_at = now
        self.changes += 1


class Crowd:
    def __init__(self, rng, matchmakers, engines, tables, rated_games):
        self._rng, self._matchmakers, self._engines = rng, matchmakers, engines
        self.players = {}
        self.testimonies = []
        self.is_closing = False
        games = list(SHORT_MATCHES)
        self.parties = []
        for number in range(tables):
            game = games[number % len(games)]
            is_rated = game in rated_games and number // len(games) % 5 == 1
            self.parties.append(Party(self, game, is_rated))

    def connect(self):
        """Each client prefers other replicas, so that a table's players are spread over them."""
        matchmakers, engines = (
            "ipv4:" + ",".join(self._rng.sample(each, len(each)))
            for each in (self._matchmakers, self._engines)
        )
        own_connection = {"grpc.use_local_subchannel_pool": 1}
        return AsyncClient(
            matchmakers, engine=engines, patience=120, channel_options=own_connection
        )

    async def think(self):
        if not self.is_closing:
            await asyncio.sleep(self._rng.uniform(0, 2 * THINK_SECONDS))

    async def close(self):
        for party in self.parties:
            for client in party.clients:
                await client.close()
