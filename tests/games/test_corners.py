"""Corners of the rule book that take too many moves to write out in vectors/corners.jsonl."""

from cardhall_games.cards import PACK, spell
from cardhall_games.scenario import Scenario

KHANHOO_HANDS = [
    "KC QC JC AH AS AD 6H 6S 6D AS 2S 3S 4S 5S 6S 9D",
    "8H 8S 8D 8H 8S 8D JC 7D 7D 3H 4H 5H 6H 7H 9S",
]
WOODWARD_HANDS = ["5H 5S 5D 9S 9C 9D 3D 4D 5D 6D", "KS QH JD AC 10S 2H 3C 4S 6D 7C"]


def handed_to_and_fro(card, turns):
    return [f"{turn % 2} {move}" for turn in turns for move in ("take", f"discard {card}")]


def answer(**scenario):
    played = Scenario(**scenario).run().answer()
    assert played["refused"] == []
    return played


def woodward_after_400_turns(round_number):
    moves = handed_to_and_fro("QC", range(400))
    return answer(
        game="woodward", hands=WOODWARD_HANDS, upcard="QC", round=round_number, moves=moves
    )


def test_the_200th_discard_ends_a_khanhoo_deal_with_no_bonus():
    moves = ["0 discard 9D", *handed_to_and_fro("9D", range(1, 200))]
    played = answer(game="khanhoo", hands=KHANHOO_HANDS, options={"target": 15}, moves=moves)
    assert (played["asked"], played["totals"]) == ([], [8, 15])


def test_after_400_turns_nobody_is_paid_and_the_next_ante_is():
    played = woodward_after_400_turns(1)
    assert (played["asked"], played["totals"], played["cents"]) == ([1], [10, 15], [-35, -35])


def test_a_pot_that_nobody_wins_in_round_5_joins_the_main_pot():
    played = woodward_after_400_turns(5)
    assert (played["asked"], played["totals"], played["cents"]) == ([], [10, 15], [30, -30])


def test_a_woodward_stock_is_made_anew_from_the_discards():
    match = Scenario(game="woodward", hands=WOODWARD_HANDS, upcard="QC").deal()
    for turn in range(100):  # the stock holds 83 cards
        seat = turn % 2
        match.play(seat, "draw")
        match.play(seat, f"discard {match.hand(seat)[0]}")
    assert match.standings.totals == (0, 0)
    assert [len(match.hand(seat)) for seat in (0, 1)] == [10, 10]


def blocks(some, size, seats):
    return [spell(some[seat * size : (seat + 1) * size]) for seat in range(seats)]


def test_a_woodward_round_has_no_winner_once_every_card_is_bought():
    options = {"buy_before_laying_down": True}
    match = Scenario(game="woodward", hands=blocks(PACK * 2, 10, 8), options=options).deal()
    for turn in range(23):  # the whole stock
        seat = turn % 8
        match.play(seat, "draw")
        for buyer in match.asked:
            match.play(buyer, "buy")
        match.play(seat, f"discard {match.hand(seat)[0]}")
    before = match.standings
    match.play(7, "draw")
    assert not any(before.totals)
    assert all(match.standings.totals)
    assert match.standings.extras["cents"] == tuple(held - 5 for held in before.extras["cents"])


def test_an_end320_stock_is_made_anew_in_the_middle_of_a_draw():
    match = Scenario(game="end320", hands=blocks(PACK, 6, 4)).deal()
    for _ in range(2):  # 48 cards, from a stock of 29
        for seat in range(4):
            match.play(seat, "check")
        for seat in range(4):
            red_first = sorted(match.hand(seat), key=lambda card: card.text[-1] not in "DH")
            match.play(seat, f"discard {spell(red_first)}")
            assert len(match.hand(seat)) == 6
            assert red_first[-1] not in match.hand(seat)
