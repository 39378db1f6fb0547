"""A whole state that fits all that one seat has seen."""

from collections.abc import Sequence
from random import Random

from cardhall_games.end320 import vocabulary
from cardhall_games.end320.betting import Betting, Stake
from cardhall_games.end320.house_rules import HouseRules
from cardhall_games.end320.state import State
from cardhall_games.end320.tracking import CardTracker
from cardhall_games.end320.vocabulary import EventKind, Phase, Status
from cardhall_games.events import Event
from cardhall_games.situation import Situation
from cardhall_games.views import NEW, TOTAL


def sample(situation: Situation, rng: Random) -> State:
    view, tracker = situation.view, CardTracker(situation, rng)
    seats = range(situation.seats)
    return State(
        rules=HouseRules.of(situation.options),
        deal=view.deal,
        dealer=view.dealer,
        round=sum(event.kind == EventKind.ROUND_STARTED for event in situation.history),
        phase=Phase(view.phase),
        turn=situation.seat,
        betting=betting_seen(situation),
        hands=tuple(map(tracker.hand, seats)),
        drawn=tuple(situation.private.cards(NEW) if s == situation.seat else () for s in seats),
        stock=tuple(guess.card for guess in tracker.stock),
        pile=tuple(tracker.pile),
        restocks=tracker.restocks,
        out_in=tuple(
            area.counter(vocabulary.OUT_IN) if area.status_id == Status.OUT else None
            for area in view.seats
        ),
    )


def betting_seen(situation: Situation) -> Betting:
    """Rebuild the betting, which is all public, by replaying this round's bets from the events."""
    before_bets = []
    for area in situation.view.seats:
        chips, staked, bet = (
            area.counter(name) for name in (TOTAL, vocabulary.STAKED, vocabulary.BET)
        )
        before_bets.append(Stake(chips + bet, staked - bet))
    betting = Betting(tuple(before_bets), int(situation.options["ante"]))
    if situation.view.phase == Phase.BETTING:
        for event in _this_round(situation.history):
            if event.seat is not None and event.kind != EventKind.FOLDED:
                betting = betting.bet_to(event.seat, event.amount)
    for seat, area in enumerate(situation.view.seats):
        if area.status_id in (Status.FOLDED, Status.OUT):
            betting = betting.fold(seat)
    return betting


def _this_round(history: Sequence[Event]) -> Sequence[Event]:
    start = max(at for at, event in enumerate(history) if event.kind == EventKind.ROUND_STARTED)
    return history[start:]
