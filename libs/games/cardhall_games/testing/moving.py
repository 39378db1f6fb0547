"""Properties of the moves that a seat may make, and of those that it may not."""

from random import Random
from typing import Any

from msgspec.structs import replace

from cardhall_games.cards import Card
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.game import Step
from cardhall_games.match import Match
from cardhall_games.moves import Move, Prompt, Seat
from cardhall_games.notation import read_move
from cardhall_games.situation import Situation
from cardhall_games.testing.faults import require, require_explained

_MOST_MOVES = 2000
_ARBITRARY_MOVES = 12
_MOVES_STUDIED = 4


def attempt(match: Match, state: object, seat: Seat, move: Move) -> Step[Any] | IllegalMove:
    try:
        return match.game.apply(state, seat, move, match.chance)
    except IllegalMove as refusal:
        return refusal


def check_listed_moves(match: Match, situation: Situation, rng: Random) -> None:
    game, state, seat, moves = match.game, match.state, situation.seat, situation.moves
    require(0 < len(moves) <= _MOST_MOVES, f"a seat has 1 to {_MOST_MOVES} moves", len(moves))
    require(len(set(moves)) == len(moves), "no move is listed twice")
    require(tuple(game.moves(state, seat)) == moves, "moves are listed the same way each time")
    offered = [choice.verb for choice in situation.prompt.choices]
    listed = sorted({move.verb for move in moves})
    require(sorted(offered) == listed, "a prompt offers the verbs that have moves", offered, listed)
    require(situation.prompt.text, "a prompt has a sentence")
    standbys = (game.timeout_move(state, seat), game.suggested_move(state, seat))
    bounds = [
        Move(choice.verb, amount=amount)
        for choice in situation.prompt.choices
        if game.verb(choice.verb).takes_amount and not game.verb(choice.verb).max_groups
        for amount in (choice.min_amount, choice.max_amount)
    ]
    for move in (*moves, *standbys, *bounds):
        _require_accepted(match, seat, move)
        _require_offered(situation.prompt, move)
    for move in (*rng.sample(moves, min(len(moves), _MOVES_STUDIED)), *standbys):
        require(read_move(game, str(move)) == move, "a move's text reads back the same", move)
        require(game.describe(state, seat, move), "a legal move can be described", move)
        _require_accepted(match, seat, game.among_people(move))
        _check_order_is_irrelevant(match, seat, move, rng)


def check_arbitrary_moves(match: Match, situation: Situation, rng: Random) -> None:
    """Each is accepted or refused: anything else that is raised fails the suite."""
    reasons = {*CommonReason, *match.game.glossary.reasons}
    for move in arbitrary_moves(match, situation, rng):
        outcome = attempt(match, match.state, situation.seat, move)
        if isinstance(outcome, IllegalMove):
            require_explained([outcome.reason], reasons, "reason")
            require(outcome.message, "a refusal has a sentence", move)
            continue
        _require_offered(situation.prompt, move)
        _check_order_is_irrelevant(match, situation.seat, move, rng)
        left = sorted(match.game.all_cards(outcome.state))
        require(left == sorted(match.game.pack(match.options)), "cards are conserved", move)


def arbitrary_moves(match: Match, situation: Situation, rng: Random) -> list[Move]:
    """Well-formed moves of every verb, and near misses of legal ones."""
    likely = [*situation.hand * 6, *rng.sample(list(Card), 6)]

    def some_cards(size: int) -> tuple[Card, ...]:
        if size <= len(situation.hand) and rng.random() < 0.7:
            return tuple(rng.sample(situation.hand, size))
        return tuple(rng.choices(likely, k=size))

    moves = []
    for verb in (*match.game.verbs, *rng.choices(match.game.verbs, k=_ARBITRARY_MOVES // 2)):
        groups = rng.randint(1, verb.max_groups) if verb.max_groups else 0
        moves.append(
            Move(
                verb.name,
                tuple(some_cards(rng.choice((1, 1, 2, 3, 3, 4, 5, 20))) for _ in range(groups)),
                amount=rng.choice((1, 2, 7, 25, 180, 2**31 - 1)) if verb.takes_amount else 0,
                target=rng.choice((1, 2, 3, 99)) if verb.takes_target else 0,
                modifier=rng.choice(("", *verb.modifiers)),
            )
        )
    for legal in rng.choices(situation.moves, k=_ARBITRARY_MOVES // 2):
        if legal.groups:
            first, *others = legal.groups
            changed = rng.choice((first[1:], first + first[:1], first[1:] + some_cards(1)))
            moves.append(replace(legal, groups=(changed, *others)))
        elif legal.amount:
            moves.append(replace(legal, amount=legal.amount + rng.choice((-1, 1))))
    return moves


def _require_accepted(match: Match, seat: Seat, move: Move) -> None:
    outcome = attempt(match, match.state, seat, move)
    if isinstance(outcome, IllegalMove):
        require(False, "each move that is listed or offered is accepted", move, outcome)


def _require_offered(prompt: Prompt, move: Move) -> None:
    is_offered = any(
        choice.verb == move.verb
        and choice.min_cards <= len(move.cards) <= choice.max_cards
        and (not move.amount or choice.min_amount <= move.amount <= choice.max_amount)
        and (not move.target or move.target in choice.targets)
        for choice in prompt.choices
    )
    require(is_offered, "a legal move is within the prompt's bounds", move, prompt)


def _check_order_is_irrelevant(match: Match, seat: Seat, move: Move, rng: Random) -> None:
    if match.game.verb(move.verb).ordered or len(move.cards) < 2:
        return
    groups = [tuple(rng.sample(group, len(group))) for group in move.groups]
    mixed = replace(move, groups=tuple(reversed(groups)))
    is_same = attempt(match, match.state, seat, mixed) == attempt(match, match.state, seat, move)
    require(is_same, "the order of cards in a move is irrelevant", move, mixed)
