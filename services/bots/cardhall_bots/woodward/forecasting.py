"""What a network, trained by self-play, expects from each move."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from cardhall_bots.learning.network import trained
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_bots.woodward.learned.features import FEATURES
from cardhall_bots.woodward.learned.hands import NO_CARD
from cardhall_bots.woodward.learned.options import PREFERENCES, Option, goes_out, options
from cardhall_bots.woodward.learned.sight import Sight
from cardhall_bots.woodward.melding import after_melding, meld_all, ways_to_lay_down
from cardhall_bots.woodward.position import Position
from cardhall_bots.woodward.reading import board_of, hand_of
from cardhall_games.cards import Card
from cardhall_games.moves import Move
from cardhall_games.woodward.melds import WILDS
from cardhall_games.woodward.vocabulary import DISCARD, DRAW, TAKE, Phase

WEIGHTS = Path(__file__).with_name("weights.npz")

_MOST_LAY_DOWNS = 4
_ALWAYS = sum(PREFERENCES)  # added to the score of going out, so that nothing beats it


class Forecast(NamedTuple):
    option: Option  # the best end to the turn
    chance: float  # of winning the match
    score: float  # what the moves are ranked by


def forecasts(position: Position, sight: Sight) -> dict[Move, Forecast]:
    """For drawing and taking, or for each discard and a few ways to meld. The best comes first."""
    if position.situation.view.phase == Phase.DRAW:
        draw, *takes = each_option(sight, position.top)
        found = {Move(DRAW): draw, Move(TAKE): _best(takes or [draw])}
    else:
        melds = _ways_to_meld(position)
        found = {move: forecast_melding(position, sight, move) for move in melds}
        by_kind = {
            _kind(Card(each.option.discard), position): each
            for each in each_option(sight, NO_CARD)
            if not each.option.melds
        }
        found |= {Move.of(DISCARD, card): by_kind[_kind(card, position)] for card in position.hand}
    return dict(sorted(found.items(), key=lambda item: -item[1].score))


def forecast_melding(position: Position, sight: Sight, move: Move) -> Forecast:
    hand, melds = after_melding(position, move)
    after = sight._replace(hand=hand_of(hand), is_down=True, board=board_of(melds))
    return _best(each_option(after, NO_CARD))


def each_option(sight: Sight, top: int) -> list[Forecast]:
    rows = np.empty((MOST_OPTIONS, FEATURES), np.float32)
    listed = options(sight, int(top), rows)
    outputs = trained(WEIGHTS)(rows[: len(listed)])
    scores = outputs @ PREFERENCES + [_ALWAYS * goes_out(option) for option in listed]
    return list(map(Forecast, listed, outputs[:, 0].tolist(), scores.tolist()))


def _best(some: list[Forecast]) -> Forecast:
    return max(some, key=lambda forecast: forecast.score)


def _ways_to_meld(position: Position) -> list[Move]:
    """The next addition, or the best lay-downs that end differently."""
    if position.is_down:
        return list(meld_all(position.hand, position.melds).additions[:1])
    distinct: dict[object, Move] = {}
    for move, melding in ways_to_lay_down(position):
        distinct.setdefault((melding.stuck, board_of(melding.melds)), move)
    return list(distinct.values())[:_MOST_LAY_DOWNS]


def _kind(card: Card, position: Position) -> tuple[int, int]:
    """A suit matters only to a natural card, in a round with runs."""
    return card.rank, card.suit if position.contract.runs and card not in WILDS else 0
