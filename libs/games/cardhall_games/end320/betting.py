"""No-limit betting: whose chips are where, who must act, and what they may do."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from cardhall_games.end320 import texts
from cardhall_games.end320.vocabulary import ALL_IN, CALL, CHECK, FOLD, POT, EventKind, Reason
from cardhall_games.errors import IllegalMove
from cardhall_games.events import Event, who
from cardhall_games.movements import Payment
from cardhall_games.moves import Move, Seat


class Stake(Struct, frozen=True, array_like=True):
    chips: int  # not yet put in
    staked: int = 0  # put in during this deal, including `bet`
    bet: int = 0  # in this round
    is_in: bool = True  # dealt in, and not folded
    acted: bool = False  # in this round

    @property
    def all_in_total(self) -> int:
        return self.bet + self.chips


class Betting(Struct, frozen=True):
    stakes: tuple[Stake, ...]
    least_raise: int

    @staticmethod
    def after_antes(chips: Iterable[int], ante: int) -> "Betting":
        stakes = (Stake(max(0, held - ante), min(held, ante), is_in=held > 0) for held in chips)
        return Betting(tuple(stakes), ante)

    @property
    def pot(self) -> int:
        return sum([stake.staked for stake in self.stakes])

    @property
    def highest(self) -> int:
        return max([stake.bet for stake in self.stakes])

    @property
    def still_in(self) -> list[Seat]:
        return [seat for seat, stake in enumerate(self.stakes) if stake.is_in]

    def to_call(self, seat: Seat) -> int:
        stake = self.stakes[seat]
        return min(self.highest - stake.bet, stake.chips)

    def must_act(self, seat: Seat) -> bool:
        stake = self.stakes[seat]
        if not (stake.is_in and stake.chips):
            return False
        with_chips = sum(other.is_in and other.chips > 0 for other in self.stakes)
        return stake.bet < self.highest or (not stake.acted and with_chips > 1)

    def is_open_to(self, seat: Seat) -> bool:
        """A seat that has acted may raise again only if the bet has since risen by a full raise."""
        stake = self.stakes[seat]
        return not stake.acted or self.highest - stake.bet >= self.least_raise

    def raise_totals(self, seat: Seat) -> range:
        """Every total to which the seat may bet or raise."""
        most, highest = self.stakes[seat].all_in_total, self.highest
        if most <= highest or not self.is_open_to(seat):
            return range(0)
        return range(min(highest + self.least_raise, most), most + 1)

    def may_go_all_in(self, seat: Seat) -> bool:
        return self.stakes[seat].all_in_total <= self.highest or self.is_open_to(seat)

    def bet_to(self, seat: Seat, total: int) -> "Betting":
        stake = self.stakes[seat]
        paid = total - stake.bet
        stakes = self._with(seat, Stake(stake.chips - paid, stake.staked + paid, total, acted=True))
        return Betting(stakes, max(self.least_raise, total - self.highest))

    def fold(self, seat: Seat) -> "Betting":
        return replace(self, stakes=self._with(seat, replace(self.stakes[seat], is_in=False)))

    def _with(self, seat: Seat, stake: Stake) -> tuple[Stake, ...]:
        return (*self.stakes[:seat], stake, *self.stakes[seat + 1 :])


def act(betting: Betting, seat: Seat, move: Move) -> tuple[Betting, Event]:
    """Make one betting move, or raise IllegalMove."""
    if move.verb == FOLD.name:
        return betting.fold(seat), Event(EventKind.FOLDED, texts.FOLDS(player=who(seat)), seat)
    total = total_after(betting, seat, move)
    return betting.bet_to(seat, total), _announce(betting, seat, total)


def total_after(betting: Betting, seat: Seat, move: Move) -> int:
    """The seat's bet in this round, once it has made any betting move but a fold."""
    stake, to_call = betting.stakes[seat], betting.to_call(seat)
    if move.verb == CHECK.name:
        if to_call:
            raise IllegalMove(Reason.BET_TO_CALL, texts.BET_TO_CALL(chips=to_call))
        return stake.bet
    if move.verb == CALL.name:
        if not to_call:
            raise IllegalMove(Reason.NOTHING_TO_CALL, texts.NOTHING_TO_CALL)
        return stake.bet + to_call
    if move.verb == ALL_IN.name and stake.chips == to_call:
        return stake.all_in_total
    return _raise(betting, seat, stake.all_in_total if move.verb == ALL_IN.name else move.amount)


def _raise(betting: Betting, seat: Seat, total: int) -> int:
    allowed, to_call = betting.raise_totals(seat), betting.to_call(seat)
    if total in allowed:
        return total
    if betting.stakes[seat].chips == to_call:
        raise IllegalMove(Reason.NOT_ENOUGH_CHIPS, texts.CANNOT_RAISE(chips=to_call))
    if not allowed:
        raise IllegalMove(Reason.BETTING_NOT_REOPENED, texts.NOT_REOPENED(chips=to_call))
    choice = (texts.RAISE if to_call else texts.OPEN)(amounts=span(allowed))
    if total < allowed.start:
        raise IllegalMove(Reason.RAISE_TOO_SMALL, texts.TOO_LITTLE(choice=choice))
    raise IllegalMove(Reason.NOT_ENOUGH_CHIPS, texts.TOO_MUCH(choice=choice))


def span(totals: range) -> str | int:
    return texts.SPAN(least=totals[0], most=totals[-1]) if len(totals) > 1 else totals[0]


def _announce(betting: Betting, seat: Seat, total: int) -> Event:
    stake, highest = betting.stakes[seat], betting.highest
    paid = total - stake.bet
    if not paid:
        return Event(EventKind.CHECKED, texts.CHECKS(player=who(seat)), seat)
    is_all_in = paid == stake.chips
    if total <= highest:
        kind, chips, text = EventKind.CALLED, paid, texts.CALLS_ALL if is_all_in else texts.CALLS
    elif highest:
        kind, chips, text = EventKind.RAISED, total, texts.RAISES_ALL if is_all_in else texts.RAISES
    else:
        kind, chips, text = EventKind.RAISED, total, texts.BETS_ALL if is_all_in else texts.BETS
    payments = (Payment(seat, POT, paid),)
    return Event(kind, text(player=who(seat), chips=chips), seat, amount=total, payments=payments)


def close_round(betting: Betting, ante: int) -> tuple[Betting, tuple[Event, ...]]:
    """Hand back what nobody called, and make ready for the next round of betting."""
    called = sorted(stake.bet for stake in betting.stakes)[-2]
    stakes, events = [], []
    for seat, stake in enumerate(betting.stakes):
        back = max(0, stake.bet - called)
        stakes.append(Stake(stake.chips + back, stake.staked - back, is_in=stake.is_in))
        if back:
            text = texts.TAKES_BACK(player=who(seat), chips=back)
            payments = (Payment(POT, seat, back),)
            events.append(Event(EventKind.HANDED_BACK, text, seat, amount=back, payments=payments))
    return Betting(tuple(stakes), ante), tuple(events)
