"""Builds the legal move for a bot's decision."""

from collections.abc import Sequence

from cardhall_games.cards import Card
from cardhall_games.end320.betting import Betting
from cardhall_games.end320.vocabulary import ALL_IN, CALL, CHECK, DISCARD, FOLD, RAISE, STAND
from cardhall_games.moves import Move, Seat


def check_or_call(betting: Betting, seat: Seat) -> Move:
    return Move(CALL.name if betting.to_call(seat) else CHECK.name)


def check_or_fold(betting: Betting, seat: Seat) -> Move:
    return Move(FOLD.name if betting.to_call(seat) else CHECK.name)


def raise_by(pots: float, betting: Betting, seat: Seat) -> Move:
    """Raise by about this many pots, as far as anyone could call. Failing that, check or call."""
    totals = betting.raise_totals(seat)
    deepest = max(betting.stakes[other].all_in_total for other in betting.still_in if other != seat)
    if not totals or deepest <= betting.highest:
        return check_or_call(betting, seat)
    wanted = min(betting.highest + pots * (betting.pot + betting.to_call(seat)), deepest)
    if wanted >= totals[-1]:
        return Move(ALL_IN.name)
    return Move(RAISE.name, amount=max(totals[0], round(wanted)))


def discard_or_stand(cards: Sequence[Card]) -> Move:
    return Move.of(DISCARD.name if cards else STAND.name, *cards)
