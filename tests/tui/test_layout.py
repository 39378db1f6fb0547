"""Whole matches, played in memory and drawn as the client would draw them."""

from itertools import islice

import pytest

from cardhall.v1.cards_pb2 import Area, Choice, Prompt, View, Zone
from cardhall.v1.table_pb2 import Occupant, Table, Update
from cardhall_cli.tui.drawing.cards import with_symbol
from cardhall_cli.tui.drawing.styles import Look
from cardhall_cli.tui.table.areas import AreaRenderer
from cardhall_cli.tui.table.layout import TableRenderer
from cardhall_cli.tui.table.move_builder import MoveBuilder, hand_cards
from cardhall_games.chance import Chance
from cardhall_games.match import Match
from cardhall_games.registry import all_games
from cardhall_text.languages import best_language
from cardhall_wire.games import game_to_wire
from cardhall_wire.moves import move_to_wire
from cardhall_wire.presentation import PLAIN, Presentation
from cardhall_wire.prompts import prompt_to_wire
from cardhall_wire.views import area_to_wire, view_bytes

BODY = 80, 19  # what the title, the prompt and the keys leave of 80x24
TABLES = [(game, seats) for game in all_games() for seats in {game.default_seats, game.seats[-1]}]


def turns_of(game, seats, how):
    """What the first seat is shown, each time that it is asked."""
    match = Match.start(game, seats, Chance(bytes(32)))
    name = "wandering-albatross" if how is PLAIN else "漫遊的信天翁先生們"
    occupants = [Occupant(name=f"{name}-{seat}", seated=True) for seat in range(seats)]
    while match.asked:
        seat, state = match.asked[0], match.state
        move = game.suggested_move(state, seat)
        if seat == 0:
            prompt = prompt_to_wire(game, game.prompt(state, 0), how)
            prompt.suggestion.CopyFrom(move_to_wire(move))
            yield Update(
                table=Table(occupants=occupants),
                seat=0,
                asked=match.asked,
                view=View.FromString(view_bytes(game.view(state), how)),
                private_view=area_to_wire(game.private_view(state, 0), 0, how),
                prompt=prompt,
            )
        match.play(seat, move)


def drawn(update, verbs, size):
    builder = MoveBuilder(verbs)
    builder.set_hand(hand_cards(update.private_view.zones[0].cards))
    builder.set_prompt(update.prompt)
    return TableRenderer(AreaRenderer(update, Look(), 59, [], 0), builder, []).draw(*size)


def clickable(lines, part):
    metas = (segment.style.meta for strip in lines for segment in strip if segment.style)
    return {meta["which"] for meta in metas if meta.get("part") == part}


def assert_all_is_shown(update, lines, size):
    picture = "\n".join(strip.text for strip in lines)
    assert len(lines) == size[1], picture
    assert max(strip.cell_length for strip in lines) <= size[0], picture
    assert clickable(lines, "card") == set(range(len(update.private_view.zones[0].cards))), picture
    assert clickable(lines, "target") == {zone.target for zone in update.view.middle.zones} - {0}
    for zone in (zone for area in update.view.seats for zone in area.zones):
        assert all(with_symbol(card) in picture for card in zone.cards), picture


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=lambda each: getattr(each, "id", each))
def test_every_table_fits_80_by_24_and_fills_a_large_terminal(game, seats):
    verbs = game_to_wire(game).verbs
    for number, update in enumerate(islice(turns_of(game, seats, PLAIN), 0, 400, 3)):
        for size in [BODY, (160, 45)] if number % 8 == 0 else [BODY]:
            assert_all_is_shown(update, drawn(update, verbs, size), size)


@pytest.mark.parametrize(("game", "seats"), TABLES, ids=lambda each: getattr(each, "id", each))
def test_every_table_fits_in_chinese_with_wide_names(game, seats):
    verbs, how = game_to_wire(game).verbs, Presentation(best_language("zh-Hant"))
    for update in islice(turns_of(game, seats, how), 0, 100, 12):
        for size in BODY, (160, 45):
            assert_all_is_shown(update, drawn(update, verbs, size), size)


@pytest.mark.parametrize("held", [0, 1, 17, 25, 26, 40])
def test_a_hand_of_any_size_is_all_on_the_screen(held):
    update = Update(
        table=Table(occupants=[Occupant(name="Ann"), Occupant(name="Bob")]),
        seat=0,
        private_view=Area(zones=[Zone(name="hand", cards=["10H"] * held)]),
        prompt=Prompt(choices=[Choice(verb="pass")]),
    )
    lines = drawn(update, [], BODY)
    assert_all_is_shown(update, lines, BODY)
    assert sum(strip.text.count("10") for strip in lines) == held
