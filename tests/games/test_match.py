from cardhall_games.chance import Chance
from cardhall_games.events import DEAL_STARTED, DEALT
from cardhall_games.match import Match
from cardhall_games.registry import find_game


def test_a_seats_history_is_what_it_saw_of_this_deal():
    game = find_game("ramchi")
    match = Match.start(game, 3, Chance(b"history"), {"deals": 2})
    while game.view(match.state).deal == 1:
        match.play(match.asked[0], game.suggested_move(match.state, match.asked[0]))
    situation = match.situation(1)
    assert (situation.history[0].kind, situation.history[0].amount) == (DEAL_STARTED, 2)
    dealt = [
        (event.seat, sorted(event.cards)) for event in situation.history if event.kind == DEALT
    ]
    assert dealt == [(1, sorted(situation.hand))]
    assert match.situation(1, with_history=False).history == ()
