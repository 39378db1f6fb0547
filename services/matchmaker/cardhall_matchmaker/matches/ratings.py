"""OpenSkill ratings, and how a match's ending changes them."""

import math
from collections.abc import Mapping, Sequence
from importlib.resources import files

import msgspec
from openskill.models import BradleyTerryFull

from cardhall.v1.players_pb2 import Rating
from cardhall.v1.table_pb2 import Table, TableStatus

# OpenSkill's default model, Plackett-Luce, can give third place more than a shared first.
_MODEL = BradleyTerryFull()
_FIRST_RATING = 1000
_POINTS_PER_MU = 20


class Skill(msgspec.Struct, frozen=True):
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    matches: int = 0

    @property
    def rating(self) -> int:
        """A cautious estimate of skill, on a scale where a newcomer has 1000."""
        return max(0, round(_FIRST_RATING + _POINTS_PER_MU * (self.mu - 3 * self.sigma)))

    def to_message(self, game: str) -> Rating:
        return Rating(
            game=game, rating=self.rating, mu=self.mu, sigma=self.sigma, matches=self.matches
        )


_BOT_SIGMA = 2.0
# By game and level. scripts/rate_bots.py measures them against `medium`, which is average.
_MEASURED = msgspec.json.decode(
    files(__package__).joinpath("bot_ratings.json").read_bytes(), type=dict[str, dict[str, Skill]]
)


def bot_skill(game: str, level: str) -> Skill:
    """A bot that has not been measured counts as average."""
    return Skill(_MEASURED.get(game, {}).get(level, Skill()).mu, _BOT_SIGMA)


def mu_that_beats_average(chance: float) -> float:
    """The `mu` at which a bot finishes above an average one with this chance."""
    spread = math.sqrt(2 * (_BOT_SIGMA**2 + _MODEL.tau**2 + _MODEL.beta**2))
    return _MODEL.mu + spread * math.log(chance / (1 - chance))


def skills_after(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = _MODEL.rate([[_MODEL.rating(s.mu, s.sigma)] for s in skills], ranks=list(places))
    return [
        Skill(after.mu, after.sigma, before.matches + 1)
        for before, [after] in zip(skills, teams, strict=True)
    ]


def rate_table(
    table: Table, places: Sequence[int], skills: Mapping[int, Skill]
) -> dict[int, Skill]:
    """Players' new skills from their old ones, both by seat. Unrated players are left out."""
    abandoned = table.status == TableStatus.TABLE_STATUS_ABANDONED
    if not (table.rated and places) or table.status == TableStatus.TABLE_STATUS_STOPPED:
        return {}
    last = len(places) + 1
    before, ranks = {}, []
    for seat, occupant in enumerate(table.occupants):
        if not occupant.player_id:
            before[seat] = bot_skill(table.settings.game, occupant.bot_level)
            ranks.append(places[seat])
        elif occupant.seated or occupant.left:
            before[seat] = skills.get(seat, Skill())
            ranks.append(last if occupant.left or occupant.away or abandoned else places[seat])
    if len(ranks) < 2 or min(ranks) == last:
        return {}
    after = zip(before, skills_after(list(before.values()), ranks), strict=True)
    return {seat: skill for seat, skill in after if seat in skills}
