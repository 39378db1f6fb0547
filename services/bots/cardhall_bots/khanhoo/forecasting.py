"""What a network, trained by self-play, expects from each move."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardhall_bots.khanhoo.learned.features import FEATURES
from cardhall_bots.khanhoo.learned.options import PREFERENCES, Option, options
from cardhall_bots.khanhoo.learned.prospects import NO_CARD
from cardhall_bots.khanhoo.learned.sight import Sight
from cardhall_bots.khanhoo.reading import question_in, sight_in
from cardhall_bots.learning.network import trained
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_games.khanhoo.hands import ways_out
from cardhall_games.khanhoo.pack import FACES, tally
from cardhall_games.khanhoo.state import OUT_BONUS, Phase
from cardhall_games.khanhoo.vocabulary import BUMP, DISCARD, OUT, TAKE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

WEIGHTS = Path(__file__).with_name("weights.npz")


class Forecast(NamedTuple):
    option: Option  # the best that begins with the move
    chance: float  # of winning the match


def forecasts(situation: Situation, *, lists_all: bool) -> dict[Move, Forecast]:
    """The best move first. Unless it `lists_all`, it leaves out discards that waste good melds."""
    rows = np.empty((MOST_OPTIONS, FEATURES), np.float32)
    sight = sight_in(situation)
    listed = options(sight, question_in(situation), lists_all, rows)
    outputs = trained(WEIGHTS)(rows[: len(listed)])
    found: dict[Move, Forecast] = {}
    for place in np.argsort(-(outputs @ PREFERENCES), kind="stable"):
        option = listed[place]
        found.setdefault(_first_move(option, situation), Forecast(option, float(outputs[place, 0])))
    # Such endings are too rare in training for the network to be sure of them.
    for move in [
        move for move in found if move.verb == OUT and _loses_the_match(move, situation, sight)
    ]:
        found[move] = found.pop(move)._replace(chance=0.0)
    return found


def _loses_the_match(out: Move, situation: Situation, sight: Sight) -> bool:
    """Whether a rival's face-up melds are enough to win, if the deal ends now."""
    melds = dict(ways_out(situation.hand))[out.cards[0]]
    own = melds.points + sight.face_up_points + OUT_BONUS
    best = max(rival.face_up_points - rival.lead for rival in sight.rivals)
    return best > own and best >= sight.to_go


def _first_move(option: Option, situation: Situation) -> Move:
    if situation.view.phase == Phase.DISCARD:
        return Move.of(OUT if option.goes_out else DISCARD, FACES[option.discard])
    if option.discard == NO_CARD:
        return next(move for move in situation.moves if move.verb not in (TAKE, BUMP))
    return next(
        move
        for move in situation.moves
        if move.verb in (TAKE, BUMP) and tally(move.cards) == option.pair
    )
