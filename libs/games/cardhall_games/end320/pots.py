"""The main pot and the side pots."""

from collections.abc import Sequence

from msgspec import Struct

from cardhall_games.end320.betting import Stake
from cardhall_games.moves import Seat


class Pot(Struct, frozen=True):
    chips: int
    contenders: tuple[Seat, ...]


def pots_of(stakes: Sequence[Stake]) -> list[Pot]:
    """The main pot first. A player who is all in wins from each only what they put in."""
    all_in_at = {stake.staked for stake in stakes if stake.is_in and not stake.chips}
    pots, below = [], 0
    for level in sorted(all_in_at | {max(stake.staked for stake in stakes)}):
        up_to_level = sum(min(stake.staked, level) for stake in stakes)
        contenders = tuple(
            seat
            for seat, stake in enumerate(stakes)
            if stake.is_in and stake.staked + stake.chips >= level
        )
        pots.append(Pot(up_to_level - below, contenders))
        below = up_to_level
    return pots
