"""Properties that keep hidden cards hidden."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any

from cardhall_games.cards import CARD_BY_TEXT, Card, spell
from cardhall_games.errors import IllegalMove
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.game import Step
from cardhall_games.match import Match, situation_in
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation
from cardhall_games.testing.faults import require
from cardhall_games.testing.moving import arbitrary_moves, attempt
from cardhall_games.views import Area

_CARD_IN_TEXT = re.compile(rf"\b(?:{'|'.join(CARD_BY_TEXT)})\b")


def check_sampled_world(match: Match, situation: Situation, rng: Random) -> None:
    """With the unseen cards dealt anew, the seat can tell no difference."""
    game, seat = match.game, situation.seat
    world = game.sample(situation, rng)
    is_whole = sorted(game.all_cards(world)) == sorted(game.pack(match.options))
    require(is_whole, "a sample holds the whole pack")
    require(seat in game.asked(world), "a sample asks the same seat")
    there = situation_in(game, match.options, world, seat, situation.history)
    for part in ("view", "private", "prompt", "moves"):
        real, sampled = getattr(situation, part), getattr(there, part)
        require(real == sampled, f"a sample gives the seat the same {part}", real, sampled)
    real, sampled = (_touch_aids(match, state, situation) for state in (match.state, world))
    require(real == sampled, "what can be picked tells nothing hidden", real, sampled)
    for move in (rng.choice(situation.moves), *arbitrary_moves(match, situation, rng)):
        real, sampled = (_reply(match, state, seat, move) for state in (match.state, world))
        require(real == sampled, "a reply to a move tells nothing hidden", move, real, sampled)


def _touch_aids(match: Match, state: object, situation: Situation) -> list[object]:
    game, seat = match.game, situation.seat
    aids: list[object] = [game.hand_orders(state, seat)]
    for choice in situation.prompt.choices:
        begun = Move.of(choice.verb, *situation.hand[: min(1, choice.max_cards)])
        aids += [game.pickable(state, seat, choice), game.lists_all_moves(state, seat, choice.verb)]
        try:
            aids.append(game.missing(state, seat, choice, begun))
        except IllegalMove as refusal:
            aids.append((refusal.reason, refusal.message))
    return aids


def _reply(match: Match, state: object, seat: Seat, move: Move) -> tuple[object, ...]:
    outcome = attempt(match, state, seat, move)
    if isinstance(outcome, IllegalMove):
        return outcome.reason, outcome.message
    return match.game.describe(state, seat, move), match.game.is_grave(state, seat, move)


def check_sealed_step(match: Match, rng: Random) -> None:
    game, asked = match.game, match.asked
    if len(asked) == 1:
        return
    is_sealed = all(game.prompt(match.state, seat).sealed for seat in asked)
    require(is_sealed, "a step that asks several seats is sealed")
    answers = [(seat, rng.choice(list(game.moves(match.state, seat)))) for seat in asked]
    rng.shuffle(answers)
    is_same = _answer_all(match, answers) == _answer_all(match, answers[::-1])
    require(is_same, "the order of sealed answers is irrelevant", answers)


def _answer_all(match: Match, answers: Sequence[tuple[Seat, Move]]) -> Step[Any]:
    game, state = match.game, match.state
    *early, (last_seat, last_move) = answers
    for seat, move in early:
        step = game.apply(state, seat, move, match.chance)
        waiting = game.asked(state) - {seat}
        require(step.held, "a sealed answer is held until all are in", move)
        require(game.asked(step.state) == waiting, "a held answer leaves the others asked", move)
        before, after = (_seen_by_others(match, each, seat) for each in (state, step.state))
        require(before == after, "a held answer changes nothing for others", move, before, after)
        state = step.state
    step = game.apply(state, last_seat, last_move, match.chance)
    require(not step.held, "the last sealed answer is not held", last_move)
    return step


def _seen_by_others(match: Match, state: object, seat: Seat) -> list[object]:
    game = match.game
    return [
        game.view(state),
        *(game.private_view(state, other) for other in range(match.seats) if other != seat),
        *(game.prompt(state, other) for other in sorted(game.asked(state) - {seat})),
    ]


def check_hands_stay_hidden(match: Match, events: Sequence[Event], known: set[Card]) -> None:
    """No view or new event names a card in another's hand, but for those `known` to all."""
    if match.is_over:
        return
    kinds = [event.kind for event in events]
    if DEAL_STARTED in kinds:
        events, known = events[len(kinds) - 1 - kinds[::-1].index(DEAL_STARTED) :], set()
    game, view = match.game, match.game.view(match.state)
    copies = Counter(game.pack(match.options))
    hands = [match.hand(seat) for seat in range(match.seats)]
    for viewer in (None, *range(match.seats)):
        held = Counter(card for seat, hand in enumerate(hands) if seat != viewer for card in hand)
        secret = {card for card in held if held[card] == copies[card]} - known
        areas = [view.middle, *view.seats]
        if viewer is not None:
            areas.append(game.private_view(match.state, viewer))
        shown = cards_shown(areas) | cards_told(each for each in events if each.is_seen_by(viewer))
        leaked = sorted(shown & secret)
        require(not leaked, "a hand is hidden from others", f"{spell(leaked)} shown to {viewer}")


def cards_shown(areas: Iterable[Area]) -> set[Card]:
    shown: set[Card] = set()
    for area in areas:
        shown.update(_cards_in(area.status), *(zone.cards for zone in area.zones))
    return shown


def cards_told(events: Iterable[Event]) -> set[Card]:
    told: set[Card] = set()
    for event in events:
        told.update(event.cards, _cards_in(event.text))
        told.update(*(each.cards for each in event.movements), *(each.cards for each in event.sets))
    return told


def _cards_in(text: str) -> list[Card]:
    return [CARD_BY_TEXT[word] for word in _CARD_IN_TEXT.findall(text)]
