"""The fixed greedy baseline. Other bots are measured against it, so it never changes."""

from random import Random

from cardhall_bots.strategy import Effort
from cardhall_bots.woodward.position import Position
from cardhall_games.moves import Move
from cardhall_games.situation import Situation
from cardhall_games.woodward.greedy import costliest_spares, is_useful
from cardhall_games.woodward.melds import WILDS
from cardhall_games.woodward.vocabulary import ADD, DISCARD, DRAW, LAY, PASS, TAKE, Phase


def choose(situation: Situation, rng: Random, effort: Effort) -> Move:
    if situation.view.phase == Phase.BUY:
        return Move(PASS)
    position = Position.of(situation)
    if situation.view.phase == Phase.DRAW:
        wanted = is_useful(position.top, position.hand, position.owed, position.melds)
        return Move(TAKE if wanted else DRAW)
    if situation.moves[0].verb == LAY:
        return situation.moves[0]  # the rules list first the way that spends the fewest wilds
    if additions := [move for move in situation.moves if move.verb == ADD]:
        naturals = [move for move in additions if move.cards[0] not in WILDS]
        return rng.choice(naturals or additions)
    return Move.of(DISCARD, rng.choice(costliest_spares(position.hand, position.owed)))
