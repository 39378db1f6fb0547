"""Training's copy of the rules, run uncompiled, against the real rules."""

from functools import cache
from random import Random

import numpy as np
import pytest

from cardhall_bots.khanhoo.learned import options, simulation
from cardhall_bots.khanhoo.learned.features import FEATURES
from cardhall_bots.khanhoo.learned.prospects import NO_CARD, copies, prospects
from cardhall_bots.khanhoo.reading import question_in, sight_in
from cardhall_bots.rummy.rows import MOST_OPTIONS
from cardhall_games.cards import spell, without
from cardhall_games.khanhoo import GAME
from cardhall_games.khanhoo.hands import best_arrangement, ways_out
from cardhall_games.khanhoo.pack import FACES, PACK, in_order, tally
from cardhall_games.khanhoo.state import Phase
from cardhall_games.testing import deal
from tests.games.khanhoo import tables

prospects = cache(prospects)


def spelled(hand):
    return spell(card for place, card in enumerate(FACES) for _ in range(copies(hand, place)))


def both_deals(seed):
    table = np.zeros(1, simulation.TABLE).view(np.recarray)[0]
    simulation.deal(table, np.random.default_rng(seed))
    seats = int(table.seats)
    stock = spell(FACES[card] for card in reversed(table.stock[: table.in_stock]))
    hands, totals = map(spelled, table.hands[:seats]), table.totals[:seats].tolist()
    match = deal(
        GAME,
        *hands,
        dealer=seats - 1,
        stock=stock,
        totals=totals,
        options={"target": int(table.target)},
    )
    return table, match


def settle(match, discards):
    """Makes the moves that the copy skips: forced passes, and the discard after a take or bump."""
    while match.state.deal == 1 and match.asked:
        forced = [
            seat for seat in match.asked if [*map(str, GAME.moves(match.state, seat))] == ["pass"]
        ]
        if forced:
            match.play(forced[0], "pass")
        elif match.state.phase is Phase.DISCARD and match.state.turn in discards:
            match.play(match.state.turn, discards[match.state.turn])
            discards.clear()
        else:
            return


def make(match, table, option, discards):
    seat, question, (pair, _, card, goes_out) = int(table.mover), table.question, option
    if card != NO_CARD:
        discards[seat] = f"{'out' if goes_out else 'discard'} {FACES[card]}"
    if question in (options.BUMP, options.CONTEST):
        match.play(seat, f"bump {spelled(pair)}" if pair else "pass")
    elif card == NO_CARD and question == options.DRAW_OR_TAKE:
        match.play(seat, "draw")
        if not table.in_stock:
            order = [FACES.index(each) for each in (match.state.received, *match.state.stock)]
            table.restock_order[: len(order)] = order[::-1]
    elif question != options.DISCARD:
        match.play(seat, "show" if card == NO_CARD else "take")


def sensible_choice(table, count, rng):
    """Mostly the option that leaves the fewest loose cards, so that the deal ends."""

    def loose(choice):
        pair, _, card, goes_out = table.offered[choice].tolist()
        hand = int(table.hands[table.mover]) - pair
        if card == NO_CARD:
            return prospects(hand).fewest_loose[card] - 0.5
        takes = table.question != options.DISCARD and not pair
        return (
            prospects(hand + takes * tally([FACES[table.top % NO_CARD]])).fewest_loose[card]
            - goes_out
        )

    return (
        rng.randrange(count)
        if rng.random() < 0.1
        else min(rng.sample(range(count), count), key=loose)
    )


@pytest.mark.parametrize(("seed", "seats"), [(3, 2), (0, 3), (4, 4)])
def test_a_simulated_deal_shows_each_seat_the_same_and_scores_the_same(seed, seats):
    (table, match), rng, discards = both_deals(seed), Random(seed), {}
    assert table.seats == seats
    rows = np.empty((MOST_OPTIONS, FEATURES), np.float32)
    while not table.is_over:
        sight = simulation.sight_of(table)._replace(is_hasty=False)
        assert sight == sight_in(match.situation(int(table.mover)))
        choice = sensible_choice(table, simulation.offer(table, rows), rng)
        make(match, table, table.offered[choice].tolist(), discards)
        settle(match, discards)
        simulation.play(table, choice)
    assert match.standings.totals == tuple((table.totals + table.scores)[:seats])


@pytest.mark.parametrize("is_hasty", [False, True])
def test_only_a_hasty_player_must_take_a_way_out(is_hasty):
    match = tables.table("7H", "AH 2S 3D JC QC KC 4H 5H 6H 5S 6S 7S 8S 9S 9D")
    match.play(0, "discard 7H")
    situation, rows = match.situation(1), np.empty((MOST_OPTIONS, FEATURES), np.float32)
    sight = sight_in(situation)._replace(is_hasty=is_hasty)
    listed = options.options(sight, question_in(situation), False, rows)
    assert {option.goes_out for option in listed} == {True, is_hasty}


def test_prospects_agree_with_the_solver_on_points_and_ways_out():
    rng, could_go_out = Random(1), 0
    low_cards = [card for card in PACK if card.rank <= 4 or card is FACES[-1]]
    for pack in [PACK, low_cards] * 10:
        hand = in_order(rng.sample(pack, 16))
        found, ways = prospects(tally(hand)), dict(ways_out(hand))
        could_go_out += bool(ways)
        for card in set(hand):
            place = FACES.index(card)
            assert found.points[place] == best_arrangement(without(hand, [card])).points
            assert found.out_points[place] == (ways[card].points if card in ways else -1)
    assert could_go_out
