"""From what a bot means to do, to the move that does it."""

from collections.abc import Sequence

from cardhall_games.cards import Card
from cardhall_games.end320.betting import Betting
from cardhall_games.end320.vocabulary import ALL_IN, CALL, CHECK, DISCARD, FOLD, RAISE, STAND
from cardhall_games.moves import Move, Seat


def stay(betting: Betting, seat: Seat) -> Move:
    return Move(CALL.name if betting.to_call(seat) else CHECK.name)


def give_up(betting: Betting, seat: Seat) -> Move:
    return Move(FOLD.name if betting.to_call(seat) else CHECK.name)


def raise_by(pots: float, betting: Betting, seat: Seat) -> Move:
    """As near to that many times the pot as is allowed and anyone could call. Else stay."""
    totals = betting.raise_totals(seat)
    deepest = max(betting.stakes[other].all_in_total for other in betting.still_in if other != seat)
    if not totals or deepest <= betting.highest:
        return stay(betting, seat)
    wanted = min(betting.highest + pots * (betting.pot + betting.to_call(seat)), deepest)
    if wanted >= totals[-1]:
        return Move(ALL_IN.name)
    return Move(RAISE.name, amount=max(totals[0], round(wanted)))


def throw(cards: Sequence[Card]) -> Move:
    return Move.of(DISCARD.name if cards else STAND.name, *cards)
