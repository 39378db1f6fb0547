from math import inf
from random import Random

import pytest

from cardhall_bots.catalog import choose_move
from cardhall_bots.end320.certain_win import wins_by_folding
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.end320 import GAME
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.match import Match
from cardhall_games.testing import play
from tests.games.end320.tables import RANKED, table


def is_certain(match, seat):
    situation = match.situation(seat)
    return wins_by_folding(situation, betting_seen(situation))


@pytest.mark.parametrize(
    ("totals", "deals", "expected"),
    [
        ([216, 184], 3, True),
        ([215, 185], 3, False),  # folding would only tie
        ([251, 149], 10, True),
        ([250, 150], 10, False),
        ([311, 150, 139], 2, True),
        ([310, 150, 140], 2, False),  # one rival may take all of the other's chips
        ([306, 150, 144], 1, True),
        ([260, 170, 170], 1, False),
    ],
)
def test_a_win_is_certain_when_the_lead_outlasts_the_antes(totals, deals, expected):
    assert is_certain(table(*RANKED[: len(totals)], totals=totals, deals=deals), 0) == expected


def test_in_the_last_deal_a_rival_who_has_folded_can_add_nothing_to_another():
    match = table(*RANKED[:3], totals=[170, 260, 170], deals=1)
    play(match, "0 fold")
    assert is_certain(match, 1)


def test_chips_that_are_in_the_pot_count_as_lost():
    match = table(*RANKED[:2], totals=[230, 170], deals=3)
    assert is_certain(match, 0)
    play(match, "0 bet 15", "1 allin")
    assert not is_certain(match, 0)


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_hard_wins_every_match_that_was_ever_certain(seats):
    effort, certain_matches = Effort(share=0.02, seconds=inf), 0
    for seed in range(25):
        rng, was_certain = Random(seed), False
        options = {"deals": 4, "rounds": 1, "chips": 40, "ante": rng.randint(1, 7)}
        match = Match.start(GAME, seats, Chance(bytes([seed])), options)
        while match.asked:
            seat = match.asked[0]
            was_certain = was_certain or (seat == 0 and is_certain(match, 0))
            level = rng.choice(["random", "allin", "pot-call"]) if seat else "hard"
            match.play(seat, choose_move(match.situation(seat), level, rng, effort))
        if was_certain:
            certain_matches += 1
            assert [place == 1 for place in match.standings.places] == [1, *[0] * (seats - 1)]
    assert certain_matches
