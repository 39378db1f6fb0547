"""What is stored about a player."""

import msgspec

from cardhall.v1.players_pb2 import Player
from cardhall.v1.table_pb2 import Occupant
from cardhall_matchmaker.matches.ratings import Skill
from cardhall_matchmaker.players.names import is_made_up
from cardhall_matchmaker.storage.retries import Deduplicated
from cardhall_matchmaker.storage.store import Collection, Transaction
from cardhall_runtime.token_streams import token_revoked


class Participant(msgspec.Struct, frozen=True, omit_defaults=True):
    """Who will have a seat: a player, a bot, or nobody yet."""

    player_id: str = ""
    name: str = ""
    bot: bool = False
    bot_level: str = ""

    @property
    def occupant(self) -> Occupant:
        return Occupant(**msgspec.structs.asdict(self))


def bot_participant(level: str) -> Participant:
    return Participant(bot=True, bot_level=level)


class Account(Deduplicated):
    id: str
    name: str
    created_ms: int
    bot: bool = False
    banned: bool = False
    password_hash: str = ""
    tokens: list[str] = msgspec.field(default_factory=list)  # hashes, oldest first
    skills: dict[str, Skill] = msgspec.field(default_factory=dict)  # by game

    @property
    def player(self) -> Player:
        player = Player(id=self.id, name=self.name, guest=not self.password_hash, bot=self.bot)
        player.made_up_name = is_made_up(self.name)
        player.create_time.FromMilliseconds(self.created_ms)
        return player

    @property
    def participant(self) -> Participant:
        return Participant(self.id, self.name, self.bot)


ACCOUNTS = Collection("player", Account)


async def active_account(tx: Transaction, player_id: str) -> Account:
    """A caller's account. Their token may still work for a moment after a ban or a deletion."""
    account = await tx.get(ACCOUNTS, player_id)
    if not account or account.banned:
        raise token_revoked()
    return account
