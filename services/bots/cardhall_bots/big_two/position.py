"""A situation, put in the kernel's terms."""

from cardhall_bots.big_two.judgement import Regular
from cardhall_bots.big_two.kernel import Option, Trick, whole
from cardhall_games.big_two.combinations import identify
from cardhall_games.big_two.sampling import Unseen, cards_held, seats_passed
from cardhall_games.big_two.vocabulary import PASS, PLAY, TABLE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation


class Position:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self.unseen = Unseen(situation)
        self.trick = _trick_in(situation)
        self.me = Regular(situation.seat, situation.hand, self.unseen.cards)

    def best_first(self) -> list[tuple[float, Option | None]]:
        """The legal moves, each with its worth."""
        hand, legal = whole(self._situation.hand), {move.cards for move in self._situation.moves}
        # Two packs can offer one play in several ways.
        options = {o[1].cards if o else (): o for o in self.me.moves(hand, self.trick)}
        judgement = self.me.judge(hand, self.trick)
        weighed = [(judgement.worth(o), o) for cards, o in options.items() if cards in legal]
        return sorted(weighed, key=lambda each: -each[0])


def as_move(option: Option | None) -> Move:
    return Move.of(PLAY, *option[1].cards) if option else Move(PASS)


def _trick_in(situation: Situation) -> Trick:
    table = situation.view.middle.zone(TABLE)
    return Trick(
        held=cards_held(situation.view),
        to_beat=identify(table.cards) if table else None,
        played_by=table.seat if table and table.seat is not None else situation.seat,
        passed=sum(1 << seat for seat in seats_passed(situation.view)),
        pass_locks_out=bool(situation.options["pass_locks_out"]),
    )
