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
    trick = Trick([13] * match.seats, pass_locks_out=match.options["pass_locks_out"])
    (first,) = match.asked
    left = play_out(players, hands, trick, first, players[first](hands[first], trick))
    assert match.is_over
    assert tuple(left) == match.standings.totals


@pytest.fixture(params=[(3, False), (4, False), (4, True), (5, True), (8, False)], ids=str)
def matches(request):
    players, locks = request.param
    options = {"pass_locks_out": locks}
    return [Match.start(GAME, players, Chance(bytes([seed])), options) for seed in range(3)]


def test_the_playout_offers_the_same_moves_and_ends_as_the_rules_do(matches):
    rng = Random(1)

    def at_random(seat, dealt, hand, trick):
        options = LinearPolicy(seat, dealt, ()).moves(hand, trick)
        assert set(map(as_move, options)) == set(GAME.moves(match.state, seat))
        return rng.choice(options)

    for match in matches:
        mirror(match, at_random)


def test_a_careful_opponent_makes_only_legal_moves(matches):
    def carefully(seat, dealt, hand, trick):
        return careful(plays_in(dealt), all_bits(dealt))(hand, trick)

    for match in matches:
        mirror(match, carefully)


def test_an_eager_opponent_plays_as_easy_does(matches):
    def eagerly(seat, dealt, hand, trick):
        choice = eager(plays_in(dealt))(hand, trick)
        easys = identify(easy.choose(match.situation(seat), Random(1), Effort()).cards)
        assert (choice and choice.play.strength) == (easys and easys.strength)
        return choice

    for match in matches:
        mirror(match, eagerly)
