"""Random betting, made move for move here and in pokerkit's no-limit hold'em.

Hold'em's four streets stand for four rounds, and both games get hands that rank alike.
They differ by design in these ways:

- pokerkit gives all of a pot's odd chips to one winner. Here they go one each.
- Some versions of pokerkit lower the least raise to what an opponent could call.
- pokerkit refuses a raise that nobody could call. Here it is allowed, and handed back.
- pokerkit asks the last player with chips to check, once the others have folded.
- pokerkit hands back at once an ante that nobody could match. Here it waits for the showdown.
- pokerkit measures a full raise by an opening all-in below the least bet. Here that is short.
"""

from collections import Counter
from random import Random

import pytest
from pokerkit import Automation, Mode, NoLimitTexasHoldem

from cardhall_games.end320 import GAME
from cardhall_games.end320.pots import pots_of
from cardhall_games.testing import play, refusal
from tests.games.end320.tables import chips, stand_round, table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pokerkit")

SEQUENCES = 250
# By strength, then by seat, so that any of the seats may tie.
HANDS = [
    [" ".join(rank + suit for rank in ranks.split()) for suit in "SHDC"]
    for ranks in ("2 3 4 5 6 7", "2 3 4 5 6 K", "2 3 4 5 6 A")
]
HOLE_CARDS = [[f"{high}{suit}4{suit}" for suit in "shdc"] for high in "QKA"]
BOARD = ["2s3h7d", "9c", "Js"]
AUTOMATIONS = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)


def contested(pots):
    return [(size, contenders) for size, contenders in pots if len(contenders) > 1]


class Twins:
    def __init__(self, rng):
        self.rng = rng
        self.ante = rng.choice([1, 5, 5, 12])
        seats = rng.choice([2, 3, 4, 4, 4])
        stacks = [rng.randint(1, rng.choice([20, 50, 50, 300])) for _ in range(seats)]
        strengths = [rng.randrange(3) for _ in stacks]
        hands = [HANDS[strength][seat] for seat, strength in enumerate(strengths)]
        options = {"ante": self.ante, "rounds": 4, "deals": 1, "may_stand": True}
        self.ours = table(*hands, totals=stacks, upcard="JK", **options)
        self.theirs = NoLimitTexasHoldem.create_state(
            AUTOMATIONS, True, self.ante, 0, self.ante, stacks, seats, mode=Mode.CASH_GAME
        )
        for seat, strength in enumerate(strengths):
            self.theirs.deal_hole(HOLE_CARDS[strength][seat], seat)
        self.board = iter(BOARD)
        self.met = Counter()

    def play_out(self):
        pots = []
        while self.ours.asked:
            if self.ours.state.phase == "betting":
                self.compare_choices()
                self.make_a_move()
                continue
            self.excuse_the_last_player_with_chips()
            assert self.theirs.actor_index is None
            pots = pots_of(self.ours.state.betting.stakes)
            self.compare_pots(pots)
            stand_round(self.ours)
            if street := next(self.board, None):
                self.theirs.burn_card("??")
                self.theirs.deal_board(street)
        self.compare_winnings(pots)

    def excuse_the_last_player_with_chips(self):
        theirs = self.theirs
        with_chips = [i for i in theirs.player_indices if theirs.statuses[i] and theirs.stacks[i]]
        if with_chips == [theirs.actor_index]:
            assert theirs.check_or_call().amount == 0

    def compare_choices(self):
        seat, theirs = self.ours.asked[0], self.theirs
        assert (seat, chips(self.ours)[seat]) == (theirs.actor_index, theirs.stacks[seat])
        assert self.ours.state.betting.to_call(seat) == theirs.checking_or_calling_amount
        offer = {each.verb: each for each in GAME.prompt(self.ours.state, seat).choices}
        deepest = max(
            theirs.bets[rival] + theirs.stacks[rival]
            for rival in theirs.player_indices
            if rival != seat and theirs.statuses[rival]
        )
        self.raises = range(0)
        if deepest <= max(theirs.bets):
            assert not theirs.can_complete_bet_or_raise_to()
        elif "raise" in offer:
            self.raises = range(offer["raise"].min_amount, offer["raise"].max_amount + 1)
            least = theirs.min_completion_betting_or_raising_to_amount
            assert least in (self.raises[0], min(self.raises[0], deepest))
            assert theirs.max_completion_betting_or_raising_to_amount == self.raises[-1]
            refusal(self.ours, f"{seat} raise {self.raises[-1] + 1}")
        elif theirs.completion_betting_or_raising_amount >= self.ante:
            assert not theirs.can_complete_bet_or_raise_to()
            refusal(self.ours, f"{seat} raise {theirs.bets[seat] + theirs.stacks[seat]}")
            self.met["not reopened"] += "allin" not in offer

    def make_a_move(self):
        seat, luck = self.ours.asked[0], self.rng.random()
        if luck < 0.1:
            self.theirs.fold()
            play(self.ours, f"{seat} fold")
        elif luck < 0.55 and self.raises:
            total = self.rng.choice([self.raises[0], self.rng.choice(self.raises[:25])])
            self.theirs.complete_bet_or_raise_to(total)
            play(self.ours, f"{seat} raise {total}")
        else:
            paid = self.theirs.check_or_call().amount
            play(self.ours, f"{seat} {'call' if paid else 'check'}")

    def compare_pots(self, pots):
        if self.theirs.status:
            ours = [(pot.chips, pot.contenders) for pot in pots]
            theirs = [(pot.amount, pot.player_indices) for pot in self.theirs.pots]
            assert contested(ours) == contested(theirs)
            self.met["side pots"] += len(contested(ours)) > 1

    def compare_winnings(self, pots):
        assert not self.theirs.status
        shares = [event for event in self.ours.events if event.kind == "won_pot"]
        odd_chips = 0
        for number, pot in enumerate(pots, 1):
            winners = sum(event.target == number for event in shares)
            odd_chips += max(0, pot.chips % max(1, winners) - 1)
            self.met["split pots"] += winners > 1
        for mine, theirs in zip(chips(self.ours), self.theirs.stacks, strict=True):
            assert abs(mine - theirs) <= odd_chips


def test_betting_and_side_pots_agree_with_pokerkit():
    met = Counter()
    for seed in range(SEQUENCES):
        twins = Twins(Random(seed))
        twins.play_out()
        met += twins.met
    assert min(met[corner] for corner in ("not reopened", "side pots", "split pots")) >= 10, met
