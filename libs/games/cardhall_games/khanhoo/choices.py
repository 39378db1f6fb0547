"""The moves open to a seat, and the ones made or suggested for it."""

from collections.abc import Iterator

from cardhall_games.cards import Card, Cards, without
from cardhall_games.khanhoo.hands import best_arrangement, best_discards, bumps, ways_out
from cardhall_games.khanhoo.melds import pairs_to_bump
from cardhall_games.khanhoo.pack import JOKER, in_order
from cardhall_games.khanhoo.state import Phase, State
from cardhall_games.khanhoo.vocabulary import BUMP, DISCARD, DRAW, OUT, PASS, SHOW, TAKE
from cardhall_games.moves import Move, Seat


def legal_moves(state: State, seat: Seat) -> Iterator[Move]:
    hand = state.hands[seat]
    match state.phase:
        case Phase.DRAW:
            yield from (Move(DRAW), Move(TAKE))
        case Phase.TAKE | Phase.TAKE_PASSED:
            yield Move(TAKE)
            if state.phase is Phase.TAKE and state.holds_twin(seat):
                yield Move(SHOW)
        case Phase.DISCARD:
            yield from (Move(OUT, ((card,),)) for card, _ in ways_out(hand))
            yield from (Move(DISCARD, ((card,),)) for card in _discardable(state))
        case Phase.BUMP | Phase.CONTEST:
            for pair, _ in bumps(hand, state.pile[-1], state.points_to_match):
                yield Move(BUMP, (pair,))
            yield Move(PASS)


def timeout_move(state: State, seat: Seat) -> Move:
    hand = state.hands[seat]
    match state.phase:
        case Phase.DRAW:
            return Move(DRAW)
        case Phase.TAKE | Phase.TAKE_PASSED:
            return Move(TAKE)
        case Phase.DISCARD if len(hand) == 1:
            return Move.of(OUT, *hand)
        case Phase.DISCARD:
            spare = best_discards(hand, _discardable(state))
            return Move.of(DISCARD, min(spare, key=lambda card: _meld_partners(card, hand)))
        case _:
            return Move(PASS)


def suggested_move(state: State, seat: Seat) -> Move:
    """The move made on a timeout, unless going out or getting the discard is plainly better."""
    hand = state.hands[seat]
    match state.phase:
        case Phase.DISCARD if ways := ways_out(hand):
            return Move.of(OUT, ways[0][0])
        case Phase.DRAW:
            now, then = best_arrangement(hand), best_arrangement(in_order((*hand, state.pile[-1])))
            gains = then.points > now.points and then.loose
            if gains or len(then.loose) <= len(now.loose) or state.pile[-1] is JOKER:
                return Move(TAKE)
        case Phase.BUMP | Phase.CONTEST:
            for pair, meld in bumps(hand, state.pile[-1], state.points_to_match):
                rest = best_arrangement(without(hand, pair))
                if rest.points + meld.points > best_arrangement(hand).points:
                    return Move(BUMP, (pair,))
    return timeout_move(state, seat)


def _discardable(state: State) -> Cards:
    hand, barred = state.hands[state.turn], state.barred
    return tuple(card for card in dict.fromkeys(hand) if card is not barred and len(hand) > 1)


def _meld_partners(card: Card, hand: Cards) -> int:
    """How many of the hand's other loose cards could share a meld with this one."""
    if card is JOKER:
        return len(hand)
    partners = {other for pair, _ in pairs_to_bump(card) for other in pair}
    others = list(best_arrangement(hand).loose)
    if card in others:
        others.remove(card)
    return sum(
        other in partners or (other.suit is card.suit and 0 < abs(other.rank - card.rank) < 3)
        for other in others
    )
