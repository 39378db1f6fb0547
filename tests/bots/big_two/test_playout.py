from random import Random

import pytest

from cardhall_bots.big_two import easy
from cardhall_bots.big_two.opponents import careful, eager
from cardhall_bots.big_two.playout import Trick, all_bits, play_out, plays_in
from cardhall_bots.big_two.policy import LinearPolicy
from cardhall_bots.big_two.position import as_move
from cardhall_bots.strategy import Effort
from cardhall_games.big_two import GAME
from cardhall_games.big_two.combinations import identify
from cardhall_games.chance import Chance
from cardhall_games.match import Match


def mirror(match, choose):
    """Play a deal in the playout, and make each of its moves at the real table too."""
    dealt = [match.hand(seat) for seat in range(match.seats)]

    def player(seat):
        def play(hand, trick):
            assert match.asked == [seat]
            assert trick.to_beat == match.state.to_beat
            choice = choose(seat, dealt[seat], hand, trick)
            match.play(seat, as_move(choice))
            return choice

        return play

    players, hands = [player(seat) for seat in range(match.seats)], [*map(all_bits, dealt)]
    rules = {name: match.options[name] for name in ("pass_locks_out", "guard_last_card")}
    trick = Trick([*map(len, dealt)], **rules)
    (first,) = match.asked
    left = play_out(players, hands, trick, first, players[first](hands[first], trick))
    assert match.is_over
    assert left == [len(match.hand(seat)) for seat in range(match.seats)]


@pytest.fixture(
    params=[
        (2, {"guard_last_card": True, "bombs": True, "triples": False}),
        (3, {}),
        (3, {"style": "taiwan", "must_open_with_lowest": False, "guard_last_card": True}),
        (4, {}),
        (4, {"pass_locks_out": True}),
        (4, {"style": "hong_kong", "must_open_with_lowest": False}),
        (5, {"pass_locks_out": True}),
        (6, {"same_kind": True, "bombs": True, "guard_last_card": True}),
        (8, {}),
    ],
    ids=str,
)
def matches(request):
    players, options = request.param
    return [Match.start(GAME, players, Chance(bytes([seed])), options) for seed in range(3)]


def test_the_playout_offers_the_same_moves_and_ends_as_the_rules_do(matches):
    rng = Random(1)

    def at_random(seat, dealt, hand, trick):
        options = LinearPolicy(seat, dealt, (), match.state.house.ranking).moves(hand, trick)
        assert set(map(as_move, options)) == set(GAME.moves(match.state, seat))
        return rng.choice(options)

    for match in matches:
        mirror(match, at_random)


def test_a_careful_opponent_makes_only_legal_moves(matches):
    def carefully(seat, dealt, hand, trick):
        return careful(plays_in(dealt, match.state.house.ranking), all_bits(dealt))(hand, trick)

    for match in matches:
        mirror(match, carefully)


def test_an_eager_opponent_plays_as_easy_does(matches):
    def eagerly(seat, dealt, hand, trick):
        ranking = match.state.house.ranking
        choice = eager(plays_in(dealt, ranking))(hand, trick)
        easys = identify(easy.choose(match.situation(seat), Random(1), Effort()).cards, ranking)
        assert (choice and choice.play.strength) == (easys and easys.strength)
        return choice

    for match in matches:
        mirror(match, eagerly)
