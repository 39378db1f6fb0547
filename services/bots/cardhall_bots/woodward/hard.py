"""Plays each move that it might make to the end of the round, in thousands of deals."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import medium
from cardhall_bots.woodward.options import Option, ways_to_begin, ways_to_end
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.shedding import ways_to_lay_down
from cardhall_bots.woodward.stakes import Stakes
from cardhall_bots.woodward.trials import play_out
from cardhall_bots.woodward.worlds import Worlds
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.woodward.contracts import cards_missing
from cardhall_games.woodward.melds import POINTS, WILDS
from cardhall_games.woodward.vocabulary import Phase

# By round. The late ones are short, and decide the match.
_WORLDS = {1: 1000, 2: 1200, 3: 1300, 4: 2500, 5: 3000}
_OPTIONS = 8
_SWAPS = 16
# A busy pool lowers all three, but below this share a search saves little more time.
_LEAST_SHARE = 0.4


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position = Position.of(situation)
    if situation.view.phase == Phase.PLAY:
        return _plain_move(position) or _best(ways_to_end(position, rng), position, rng, effort)
    if situation.view.phase == Phase.DRAW and _is_a_close_call(position):
        return _best(ways_to_begin(position), position, rng, effort)
    return medium.choose(situation, rng, effort)


def _plain_move(position: Position) -> Move | None:
    """An addition, or a lay-down that goes out."""
    if position.is_down:
        return medium.meld_move(position)
    return next((move for move, after in ways_to_lay_down(position) if len(after.stuck) <= 1), None)


def _is_a_close_call(position: Position) -> bool:
    top, contract = position.top, position.contract
    if top in WILDS or position.is_down:
        return False
    missing = cards_missing(position.hand, contract)
    if not missing:
        return True
    if cards_missing(position.hand_with_top, contract) < missing:
        return missing > 1
    has_company = top in position.playable or medium.partners(top, position.hand, contract) >= 1
    return has_company and POINTS[top] == 1


def _best(options: list[Option], position: Position, rng: Random, effort: Effort) -> Move:
    if len(options) == 1:
        return options[0].move
    share = max(_LEAST_SHARE, effort.share)
    options = options[: round(_OPTIONS * share)]
    about = round(_WORLDS[position.situation.view.deal] * share)
    worlds = Worlds(position, about, round(_SWAPS * share), rng)
    stakes = Stakes(position)
    worths = [
        stakes.worth(each) for each in play_out(options, position, worlds, rng, effort.seconds)
    ]
    return options[worths.index(max(worths))].move
