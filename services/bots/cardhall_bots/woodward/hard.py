"""Monte Carlo search: plays each candidate to the end of the round, in thousands of deals."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward import medium
from cardhall_bots.woodward.candidates import Candidate, draw_candidates, play_candidates
from cardhall_bots.woodward.match_equity import MatchEquity
from cardhall_bots.woodward.melding import ways_to_lay_down
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.sampling import DealSampler
from cardhall_bots.woodward.search import play_out
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.woodward.contracts import cards_missing
from cardhall_games.woodward.melds import POINTS, WILDS
from cardhall_games.woodward.vocabulary import Phase

# By round. The late rounds get more, since they are short and decide the match.
_DEALS = {1: 1000, 2: 1200, 3: 1300, 4: 2500, 5: 3000}
_CANDIDATES = 8
_SWAPS = 16
# A busy pool lowers all three, but below this share a search saves little more time.
_LEAST_SHARE = 0.4


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    position = Position.of(situation)
    if situation.view.phase == Phase.PLAY:
        obvious = _obvious_move(position)
        return obvious or _best(play_candidates(position, rng), position, rng, effort)
    if situation.view.phase == Phase.DRAW and _is_a_close_call(position):
        return _best(draw_candidates(position), position, rng, effort)
    return medium.choose(situation, rng, effort)


def _obvious_move(position: Position) -> Move | None:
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
    has_partner = top in position.playable or medium.partners(top, position.hand, contract) >= 1
    return has_partner and POINTS[top] == 1


def _best(candidates: list[Candidate], position: Position, rng: Random, effort: Effort) -> Move:
    if len(candidates) == 1:
        return candidates[0].move
    share = max(_LEAST_SHARE, effort.share)
    candidates = candidates[: round(_CANDIDATES * share)]
    about = round(_DEALS[position.situation.view.deal] * share)
    deals = DealSampler(position, about, round(_SWAPS * share), rng)
    equity = MatchEquity(position)
    points = play_out(candidates, deals, rng, effort.seconds)
    values = [equity.value(each) for each in points]
    return candidates[values.index(max(values))].move
