"""Converts a `Situation` to the bit sets that the policy and the playouts use."""

from msgspec import convert

from cardhall_bots.big_two.playout import HeldPlay, Trick, all_bits
from cardhall_bots.big_two.policy import LinearPolicy
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.sampling import Unseen, cards_held, seats_passed
from cardhall_games.big_two.state import HouseRules
from cardhall_games.big_two.vocabulary import PASS, PLAY, TABLE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


class Position:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.unseen = Unseen(situation)
        self.trick = _trick_in(situation)
        self.policy = LinearPolicy(
            situation.seat, situation.hand, self.unseen.cards, self.unseen.ranking
        )

    def best_first(self) -> list[tuple[float, HeldPlay | None]]:
        """The legal moves, each with its value."""
        hand, legal = all_bits(self._situation.hand), {move.cards for move in self._situation.moves}
        # Two packs can offer one play in several ways.
        options = {o.play.cards if o else (): o for o in self.policy.moves(hand, self.trick)}
        evaluator = self.policy.evaluator(hand, self.trick)
        scored = [(evaluator.value(o), o) for cards, o in options.items() if cards in legal]
        return sorted(scored, key=lambda each: -each[0])


def as_move(option: HeldPlay | None) -> Move:
    return Move.of(PLAY, *option.play.cards) if option else Move(PASS)


def _trick_in(situation: Situation) -> Trick:
    table, held = situation.view.middle.zone(TABLE), cards_held(situation.view)
    house = convert(situation.options, HouseRules)
    return Trick(
        held=held,
        to_beat=identify(table.cards, house.ranking) if table else None,
        played_by=table.seat if table and table.seat is not None else situation.seat,
        passed=sum(1 << seat for seat in seats_passed(situation.view)),
        pass_locks_out=house.pass_locks_out,
        guard_last_card=house.guard_last_card,
        must_guard=house.guard_last_card and held[(situation.seat + 1) % len(held)] == 1,
    )
