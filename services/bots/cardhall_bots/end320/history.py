"""The discards and bets of the deal so far, read from its events."""

from msgspec import Struct

from cardhall_bots.end320.drawing import usual_threshold
from cardhall_games.cards import Cards
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules
from cardhall_games.end320.vocabulary import EventKind
from cardhall_games.events import RESHUFFLED
from cardhall_games.moves import Seat
from cardhall_games.situation import Situation


class BettingContext(Struct, frozen=True):
    """The facts, besides the hand, on which the chance of winning depends."""

    draws_left: int  # this round's included
    dealt_in: int
    rivals: int
    drawn: float  # cards that the average rival has drawn from the first stock
    restocked: bool
    raises_faced: int  # in this deal


class BettingAction(Struct, frozen=True):
    """A check, call, raise or fold that a player made."""

    kind: str
    context: BettingContext
    pot_odds: float  # the cost of a call, as a share of the pot after it
    size: float  # of a raise, in pots
    turns_before: int  # the player's discard turns until then


class DealHistory:
    def __init__(self, situation: Situation) -> None:
        self.rules = HouseRules.of(situation.options)
        self.round = 0
        self.restocked = False
        seats = range(situation.seats)
        self.discards: list[list[Cards]] = [[] for _ in seats]
        self.actions: list[list[BettingAction]] = [[] for _ in seats]
        self.still_in: list[Seat] = []  # from the dealer's left
        self.dealt_in = self._pot = 0
        self._bets, self._drawn, self._raises = ([0] * len(seats) for _ in range(3))
        for event in situation.history:
            if event.kind == EventKind.ROUND_STARTED:
                self.round, self._bets = event.amount, [0] * len(seats)
            elif event.kind == RESHUFFLED:
                self.restocked = True
            elif event.seat is not None:
                self._follow(event.kind, event.seat, event.cards, event.amount)

    @property
    def draws_left(self) -> int:
        return max(1, self.rules.rounds - self.round + 1)

    @property
    def threshold(self) -> int:
        return usual_threshold(self.draws_left, restocked=self.restocked, rules=self.rules)

    def context(self, seat: Seat) -> BettingContext:
        rivals = [other for other in self.still_in if other != seat]
        drawn = sum(self._drawn[rival] for rival in rivals) / len(rivals)
        raises = sum(self._raises[rival] for rival in rivals)
        return BettingContext(
            self.draws_left, self.dealt_in, len(rivals), drawn, self.restocked, raises
        )

    def _follow(self, kind: str, seat: Seat, cards: Cards, amount: int) -> None:
        if kind == EventKind.ANTED:
            self.still_in.append(seat)
            self.dealt_in += 1
            self._pot += amount
        elif kind == EventKind.HANDED_BACK:
            self._pot -= amount
        elif kind in (EventKind.DISCARDED, EventKind.STOOD):
            self.discards[seat].append(cards)
            if len(cards) == HAND_SIZE:  # as good as a new deal
                self._drawn[seat] = 0
            elif not self.restocked:
                self._drawn[seat] += len(cards)
        elif kind in (EventKind.CHECKED, EventKind.CALLED, EventKind.RAISED, EventKind.FOLDED):
            self._follow_bet(kind, seat, amount)

    def _follow_bet(self, kind: str, seat: Seat, total: int) -> None:
        highest = max(self._bets)
        to_call = (total if kind == EventKind.CALLED else highest) - self._bets[seat]
        pot = self._pot + to_call
        size = max(0, total - highest) / pot
        context, turns = self.context(seat), len(self.discards[seat])
        self.actions[seat].append(BettingAction(kind, context, to_call / pot, size, turns))
        if kind == EventKind.FOLDED:
            self.still_in.remove(seat)
        else:
            self._pot += total - self._bets[seat]
            self._bets[seat] = total
            if kind == EventKind.RAISED:
                self._raises[seat] += 1
