"""Deals the cards that one seat has not seen, in a way that fits what it has seen."""

from collections.abc import Iterator
from random import Random

from msgspec import convert

from cardhall_games.cards import PACK, Cards, without
from cardhall_games.ramchi.combinations import best_four_of_a_kind, in_order
from cardhall_games.ramchi.state import HAND_SIZE, SEATS, HouseRules, Phase, State
from cardhall_games.ramchi.vocabulary import TAKEN, UPCARD
from cardhall_games.situation import Situation
from cardhall_games.views import TOTAL


def sample_state(situation: Situation, rng: Random) -> State:
    view = situation.view
    taken = [card for area in view.seats for card in area.cards(TAKEN)]
    return State(
        house=convert(situation.options, HouseRules),
        deal=view.deal,
        dealer=view.dealer,
        chips=tuple(area.counter(TOTAL) for area in view.seats),
        phase=Phase(view.phase),
        hands=next(possible_hands(situation, rng)),
        upcard=view.middle.cards(UPCARD)[0],
        taken=taken[0] if taken else None,
    )


def possible_hands(situation: Situation, rng: Random) -> Iterator[tuple[Cards, ...]]:
    """An endless series of random guesses at the three hands."""
    view = situation.view
    known = [area.cards(TAKEN) for area in view.seats]
    known[situation.seat] = situation.hand
    unseen = list(without(PACK, sum(known, view.middle.cards(UPCARD))))
    # Four of a kind would have ended the deal before the arranging.
    no_fours = situation.options["four_of_a_kind"] and view.phase == Phase.ARRANGING
    while True:
        rng.shuffle(unseen)
        hands, start = [], 0
        for seat in range(SEATS):
            end = start + HAND_SIZE - len(known[seat])
            hands.append(in_order((*known[seat], *unseen[start:end])))
            start = end
        if not (no_fours and any(map(best_four_of_a_kind, hands))):
            yield tuple(hands)
