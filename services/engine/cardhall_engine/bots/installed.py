"""Which bots the workers have. They may run on other hosts, so they list theirs in the broker."""

from collections.abc import Iterable

from cardhall_engine.bots.broker import Broker
from cardhall_engine.reasons import Reason
from cardhall_runtime.bot_tasks import INSTALLED_KEY, LADDER, WITHOUT_HISTORY_KEY, bot_name
from cardhall_runtime.errors import quoted
from cardhall_runtime.logs import log


class InstalledBots:
    def __init__(self, broker: Broker, offered: Iterable[str]) -> None:
        self._broker = broker
        self._offered = set(offered)
        # Each is LEVEL or GAME.LEVEL. It is empty until a worker has listed its own.
        self._names: set[str] = set()
        self._without_history: set[str] = set()

    async def refresh(self) -> None:
        names = await self._broker.listed_bots(INSTALLED_KEY)
        self._without_history = await self._broker.listed_bots(WITHOUT_HISTORY_KEY)
        if not names or names == self._names:
            return
        self._names = names
        if missing := self._offered - {*LADDER, *(name.rpartition(".")[2] for name in names)}:
            log.error("CARDHALL_BOT_LEVELS has bots that no worker has", bots=sorted(missing))

    def has(self, game_id: str, level: str) -> bool:
        """The usual levels always count: a game that lacks one plays the best below it."""
        is_listed = not self._names.isdisjoint([level, f"{game_id}.{level}"])
        return is_listed or level in LADDER or not self._names

    def needs_history(self, game_id: str, level: str) -> bool:
        """True until a worker has said otherwise."""
        return bot_name(game_id, level, self._names) not in self._without_history

    def require(self, game_id: str, levels: Iterable[str]) -> None:
        for level in levels:
            if not self.has(game_id, level):
                raise Reason.UNKNOWN_BOT(
                    "the bot {typed} is not installed for {game} on this server's workers: "
                    "choose another, or tell the operator",
                    typed=quoted(level),
                    game=game_id,
                )
