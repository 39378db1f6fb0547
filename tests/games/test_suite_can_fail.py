"""Each broken game here must be caught by the shared suite, for the right reason."""

import itertools

import pytest
from msgspec.structs import replace

from cardhall_games.cards import Card
from cardhall_games.errors import IllegalMove
from cardhall_games.events import SCORED, Event
from cardhall_games.game import Step
from cardhall_games.movements import DECK, Movement
from cardhall_games.movements import hand_of as hand_of_seat
from cardhall_games.moves import Move
from cardhall_games.registry import find_game
from cardhall_games.testing import Fault, Table, check_declaration, check_table, suite


def broken(game_id, **methods):
    """The game, with each named method wrapped as `wrapper(game, real_answer, *arguments)`."""
    sound = find_game(game_id)

    def wrap(name, wrapper):
        return lambda self, *arguments: wrapper(sound, getattr(sound, name)(*arguments), *arguments)

    changes = {
        name: wrap(name, change) if callable(change) else change for name, change in methods.items()
    }
    return type("Broken", (type(sound),), {"rules_page": sound.rules_page, **changes})()


def hand_of(game, state, seat):
    return game.private_view(state, seat).zones[0].cards


def tell(step, text):
    return replace(step, events=(*step.events, Event("passed", text)))


def loses_a_card(game, cards, state):
    return cards[1:]


def mints_money(game, money, state, minted=itertools.count()):  # noqa: B008
    return money + next(minted)


def lists_an_illegal_move(game, moves, state, seat):
    return iter([*moves, Move.of("play", Card.JOKER)])


def lists_a_move_twice(game, moves, state, seat):
    return iter(list(moves) * 2)


def shows_a_hand(game, view, state):
    return replace(view, middle=replace(view.middle, status=str(hand_of(game, state, 0)[:1])))


def tells_a_card(game, step, state, seat, move, chance):
    return tell(step, f"Next is {hand_of(game, step.state, (seat + 1) % 3)[-1:]}.")


def describes_a_hidden_card(game, text, state, seat, move):
    return f"{text}, beside {hand_of(game, state, (seat + 1) % 3)}"


def minds_card_order(game, step, state, seat, move, chance):
    return tell(step, f"Sorted: {move.cards == tuple(sorted(move.cards))}.")


def remembers_outside_its_state(game, step, seats, options, chance, starts=itertools.count()):  # noqa: B008
    return tell(step, f"Start {next(starts)}.")


def moves_in_silence(game, step, state, seat, move, chance):
    return replace(step, events=())


def invents_an_event(game, step, state, seat, move, chance):
    return replace(step, events=(*step.events, Event("sneezed", "Bless you.")))


def misreports_a_score(game, step, state, seat, move, chance):
    events = [replace(e, amount=99) if e.kind == SCORED and not e.seat else e for e in step.events]
    return replace(step, events=tuple(events))


def forgets_a_movement(game, step, state, seat, move, chance):
    return replace(step, events=tuple(replace(e, movements=e.movements[-1:]) for e in step.events))


def deals_face_up(game, step, seats, options, chance):
    started, *others = step.events
    hands = [Movement(DECK, hand_of_seat(n), hand) for n, hand in enumerate(step.state.hands)]
    return replace(step, events=(replace(started, movements=tuple(hands)), *others))


def forgets_how_a_deal_ended(game, step, state, seat, move, chance):
    return replace(step, events=tuple(replace(e, end_state=None) for e in step.events))


def ends_before_scoring(game, step, state, seat, move, chance):
    unscored = replace(step.state, totals=state.totals)
    events = [replace(e, end_state=unscored) if e.end_state else e for e in step.events]
    return replace(step, events=tuple(events))


def offers_no_cards(game, pickable, state, seat, choice):
    return replace(pickable, cards=())


def sorts_away_a_card(game, orders, state, seat):
    return orders[0], replace(orders[1], groups=orders[1].groups[1:])


def stores_a_list(game, step, state, seat, move, chance):
    return replace(step, state=replace(step.state, hands=list(step.state.hands)))


def offers_nothing(game, prompt, state, seat):
    return replace(prompt, choices=())


def places_everyone_second(game, standings, state):
    return replace(standings, places=(2, 2, 2))


def announces_sealed_answers(game, step, state, seat, move, chance):
    return (
        Step(step.state, (Event("dealt", "Answered.", seat, private=True),)) if step.held else step
    )


def rewards_the_last_to_answer(game, step, state, seat, move, chance):
    return step if step.held else replace(step, events=(*step.events, Event(SCORED, "Last.", seat)))


@pytest.mark.parametrize(
    ("game_id", "method", "flaw", "caught_as"),
    [
        ("big-two", "all_cards", loses_a_card, "cards are conserved"),
        ("ramchi", "all_money", mints_money, "money is conserved"),
        ("big-two", "moves", lists_an_illegal_move, "is accepted"),
        ("big-two", "moves", lists_a_move_twice, "listed twice"),
        ("big-two", "view", shows_a_hand, "hidden from others"),
        ("big-two", "answer", tells_a_card, "hidden from others"),
        ("big-two", "describe", describes_a_hidden_card, "tells nothing hidden"),
        ("big-two", "answer", minds_card_order, "order of cards"),
        ("big-two", "start", remembers_outside_its_state, "replay to the same end"),
        ("big-two", "answer", moves_in_silence, "has a public event"),
        ("big-two", "answer", invents_an_event, "explains every event kind"),
        ("big-two", "answer", misreports_a_score, "add up to the totals"),
        ("big-two", "answer", forgets_a_movement, "gives the next view"),
        ("big-two", "start", deals_face_up, "gives the next view"),
        ("big-two", "answer", forgets_how_a_deal_ended, "as the deal left it"),
        ("big-two", "answer", ends_before_scoring, "totals after it"),
        ("big-two", "pickable", offers_no_cards, "can be picked"),
        ("big-two", "hand_orders", sorts_away_a_card, "the whole hand"),
        ("big-two", "answer", stores_a_list, "storing and loading"),
        ("big-two", "prompt", offers_nothing, "offers the verbs"),
        ("big-two", "standings", places_everyone_second, "places run from 1"),
        ("ramchi", "answer", announces_sealed_answers, "held until all are in"),
        ("ramchi", "answer", rewards_the_last_to_answer, "order of sealed answers"),
    ],
)
def test_a_flaw_is_caught(game_id, method, flaw, caught_as):
    with pytest.raises(Fault, match=caught_as):
        check_table(broken(game_id, **{method: flaw}), Table(3), "suggested")


def test_a_match_that_never_ends_is_caught(monkeypatch):
    def stalls(game, step, state, seat, move, chance):
        return tell(Step(state), "Nothing happens.")

    monkeypatch.setattr(suite, "_MOST_STEPS", 200)
    with pytest.raises(Fault, match="a match ends"):
        check_table(broken("big-two", answer=stalls), Table(3), "timeouts")


def test_a_crash_on_an_odd_move_is_reported_with_its_place():
    class Crashing(type(find_game("big-two"))):
        def answer(self, *arguments):
            try:
                return super().answer(*arguments)
            except IllegalMove:
                raise KeyError("unforeseen") from None

    with pytest.raises(KeyError, match="big-two, 3-players, random play, seed 0"):
        check_table(Crashing(), Table(3), "random")


def test_a_key_that_clients_reserve_is_caught():
    first, *others = find_game("big-two").verbs
    with pytest.raises(Fault, match="clients reserve"):
        check_declaration(broken("big-two", verbs=(replace(first, key="q"), *others)))
