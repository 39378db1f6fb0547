"""What a seat is asked, and what it is told of a move before it makes it."""

from cardhall_games import texts as common
from cardhall_games.cards import Cards, without
from cardhall_games.errors import IllegalMove
from cardhall_games.khanhoo import texts, vocabulary
from cardhall_games.khanhoo.hands import best_arrangement, bumps, ways_out
from cardhall_games.khanhoo.pack import in_order
from cardhall_games.khanhoo.rules import meld_claimed
from cardhall_games.khanhoo.state import BUMPING, Phase, State
from cardhall_games.khanhoo.vocabulary import Reason
from cardhall_games.moves import Choice, Move, Prompt, Seat, take_from
from cardhall_games.picking import Missing
from cardhall_games.texts import spelled

_DRAW = Choice(vocabulary.DRAW, texts.DRAW)
_DISCARD = Choice(vocabulary.DISCARD, texts.DISCARD, 1, 1)
_OUT = Choice(vocabulary.OUT, texts.GO_OUT, 1, 1)
_PASS = Choice(vocabulary.PASS, common.PASS)


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.DISCARD:
        return _out_prompt(state, seat) if ways_out(state.hands[seat]) else _discard_prompt(state)
    if state.phase in BUMPING:
        return _bump_prompt(state, seat)
    card = spelled(state.pile[-1])
    take = Choice(vocabulary.TAKE, texts.TAKE(card=card))
    if state.phase is Phase.DRAW:
        return Prompt(texts.DRAW_OR_TAKE(card=card), (_DRAW, take))
    if state.phase is Phase.TAKE and state.holds_twin(seat):
        show = Choice(vocabulary.SHOW, texts.SHOW(card=card))
        return Prompt(texts.TAKE_OR_SHOW(card=card), (take, show))
    return Prompt(texts.MUST_TAKE(card=card), (take,))


def _discard_prompt(state: State) -> Prompt:
    if state.barred is None:
        return Prompt(texts.DISCARD_ANY, (_DISCARD,))
    return Prompt(texts.DISCARD_OTHER(barred=spelled(state.barred)), (_DISCARD,))


def _out_prompt(state: State, seat: Seat) -> Prompt:
    out_card, best = ways_out(state.hands[seat])[0]
    card, points = spelled(out_card), state.out_points(seat, best.points)
    if len(state.hands[seat]) == 1:
        return Prompt(texts.OUT_WITH_LAST(card=card, points=points), (_OUT,))
    if state.barred is None:
        text = texts.OUT_OR_DISCARD(card=card, points=points)
    else:
        text = texts.OUT_OR_DISCARD_OTHER(card=card, points=points, barred=spelled(state.barred))
    # Discarding is a habit, and here it passes up a way out that may win the match.
    reaches_target = state.totals[seat] + points >= state.options.target
    discard = Choice(vocabulary.DISCARD, texts.DISCARD, 1, 1, grave=reaches_target)
    return Prompt(text, (_OUT, discard))


def _bump_prompt(state: State, seat: Seat) -> Prompt:
    card, least = spelled(state.pile[-1]), state.points_to_match
    can_bump = bumps(state.hands[seat], state.pile[-1], least)
    choices: tuple[Choice, ...] = (_PASS,)
    if can_bump:
        choices = (Choice(vocabulary.BUMP, texts.BUMP(card=card), 2, 2), _PASS)
    if state.phase is Phase.BUMP:
        text = texts.BUMP_OR_PASS if can_bump else texts.CANNOT_BUMP
        return Prompt(text(card=card), choices, sealed=True)
    text = texts.CONTEST if can_bump else texts.CANNOT_CONTEST
    return Prompt(text(card=card, points=least), choices)


def describe(state: State, seat: Seat, move: Move) -> str:
    match move.verb:
        case vocabulary.DRAW:
            return texts.WOULD_DRAW
        case vocabulary.TAKE:
            return texts.TAKE(card=spelled(state.pile[-1]))
        case vocabulary.SHOW:
            return texts.WOULD_SHOW(card=spelled(state.pile[-1]))
        case vocabulary.DISCARD:
            kept = best_arrangement(without(state.hands[seat], move.cards)).points
            points = kept + state.face_up_points(seat)
            return texts.WOULD_DISCARD(card=spelled(move.cards), points=points)
        case vocabulary.OUT:
            way = dict(ways_out(state.hands[seat]))[move.cards[0]]
            return texts.WOULD_GO_OUT(points=state.out_points(seat, way.points))
        case vocabulary.BUMP:
            meld = meld_claimed(state, seat, move.cards)
            shown = spelled(meld.cards)
            return texts.WOULD_BUMP(kind=meld.kind.label, cards=shown, points=meld.points)
        case _:
            return texts.WOULD_PASS(card=spelled(state.pile[-1]))


def missing_from_bump(state: State, seat: Seat, picked: Cards) -> Missing | None:
    """What may be picked next. Raises IllegalMove for a first card that nothing goes with."""
    take_from(state.hands[seat], picked)
    if len(picked) > 1:
        return None
    discard = spelled(state.pile[-1])
    pairs = [pair for pair, _ in bumps(state.hands[seat], state.pile[-1], state.points_to_match)]
    if not picked:
        return Missing(texts.PICK_PAIR(discard=discard), 2, in_order(set(sum(pairs, ()))))
    card = spelled(picked)
    partners = {without(pair, picked)[0] for pair in pairs if picked[0] in pair}
    if not partners:
        raise IllegalMove(Reason.NOT_A_BUMP, texts.NO_PARTNER(card=card, discard=discard))
    return Missing(texts.PICK_THIRD(discard=discard, card=card), 1, in_order(partners))
