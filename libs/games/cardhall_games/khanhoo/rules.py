"""What each move does, and why one is refused."""

from collections.abc import Callable

from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, spell, without
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.events import Event, reshuffled, who
from cardhall_games.game import Step
from cardhall_games.khanhoo import vocabulary
from cardhall_games.khanhoo.deals import end_deal
from cardhall_games.khanhoo.hands import ways_out
from cardhall_games.khanhoo.melds import Meld, bumped_meld, in_points, itemise
from cardhall_games.khanhoo.pack import in_order
from cardhall_games.khanhoo.state import DISCARD_LIMIT, Claim, Phase, State
from cardhall_games.khanhoo.vocabulary import Reason
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.standings import clockwise_after


def asked(state: State) -> frozenset[Seat]:
    if state.phase is Phase.OVER:
        return frozenset()
    return frozenset(state.waiting or (state.turn,))


def answer(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    rule = _RULES.get((state.phase, move.verb))
    if rule is None:
        message = f"you can't {move.verb} now: {_INSTEAD[state.phase]}"
        raise IllegalMove(CommonReason.WRONG_VERB, message)
    return rule(state, seat, move, chance)


# Getting a card


def _draw(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    events = []
    if not state.stock:
        restocks = state.restocks + 1
        stock = chance.shuffle(state.pile[:-1], state.deal, restocks)
        state = replace(state, stock=stock, pile=state.pile[-1:], restocks=restocks)
        events.append(reshuffled(len(stock)))
    card = state.stock[0]
    events += [
        Event(vocabulary.DREW, f"{who(seat)} draws from the stock.", seat),
        Event(vocabulary.DREW_CARD, f"{who(seat)} gets {card}.", seat, (card,), private=True),
    ]
    return Step(_receive(replace(state, stock=state.stock[1:]), card), tuple(events))


def _take(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card = state.pile[-1]
    took = Event(vocabulary.TOOK, f"{who(seat)} takes {card}.", seat, (card,))
    return Step(_receive(replace(state, pile=state.pile[:-1]), card), (took,))


def _receive(state: State, card: Card) -> State:
    hands = state.hands_with(state.turn, in_order((*state.hands[state.turn], card)))
    return replace(state, hands=hands, received=card, phase=Phase.DISCARD)


def _show(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, left = state.pile[-1], state.left_of(seat)
    if not state.holds_twin(seat):
        raise IllegalMove(Reason.NO_TWIN, f"you have no other {card} to show: take the card")
    text = f"{who(seat)} shows the other {card} and passes the card to {who(left)}."
    showed = Event(vocabulary.SHOWED, text, seat, (card,))
    return Step(replace(state, turn=left, phase=Phase.TAKE_PASSED), (showed,))


# Discarding


def _discard(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, after = _put_on_pile(state, move)
    if not after.hands[seat]:
        message = f'{card} is your last card, so you go out: write "out {card}"'
        raise IllegalMove(Reason.MUST_GO_OUT, message)
    if card is state.barred:
        message = f"you just took {card}: discard neither it nor its twin, unless you go out"
        raise IllegalMove(Reason.JUST_TAKEN, message)
    discarded = Event(vocabulary.DISCARDED, f"{who(seat)} discards {card}.", seat, (card,))
    if after.discards == DISCARD_LIMIT:
        return end_deal(after, discarded, None, chance)
    left = state.left_of(seat)
    others = tuple(other for other in range(state.seats) if other not in (seat, left))
    phase = Phase.BUMP if others else Phase.DRAW
    return Step(replace(after, turn=left, waiting=others, phase=phase), (discarded,))


def _out(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, after = _put_on_pile(state, move)
    ways = dict(ways_out(state.hands[seat]))
    if card not in ways:
        advice = f"go out with {next(iter(ways))}" if ways else "discard, and play on"
        message = f"without {card}, your cards don't all form melds: {advice}"
        raise IllegalMove(Reason.CANNOT_GO_OUT, message)
    went_out = Event(
        vocabulary.WENT_OUT, f"{who(seat)} discards {card} and goes out.", seat, (card,)
    )
    return end_deal(after, went_out, ways[card], chance)


def _put_on_pile(state: State, move: Move) -> tuple[Card, State]:
    if len(move.cards) != 1:
        message = f"a discard is one card, not {len(move.cards)}: choose one"
        raise IllegalMove(Reason.WRONG_SIZE, message)
    hands = state.hands_with(state.turn, take_from(state.hands[state.turn], move.cards))
    pile, discards = state.pile + move.cards, state.discards + 1
    return pile[-1], replace(state, hands=hands, pile=pile, discards=discards, received=None)


# Bumping


def meld_claimed(state: State, seat: Seat, pair: Cards) -> Meld:
    """The meld for which a seat may claim the discard with these cards."""
    discard = state.pile[-1]
    if len(pair) != 2:
        message = f"a bump names the two cards of your hand that go with {discard}: name two"
        raise IllegalMove(Reason.WRONG_SIZE, message)
    take_from(state.hands[seat], pair)
    meld = bumped_meld((discard, *pair))
    if meld is None:
        message = (
            f"{discard} with {spell(pair)} is no meld that can be bumped: "
            "make one that is not a sequence, or pass"
        )
        raise IllegalMove(Reason.NOT_A_BUMP, message)
    if meld.points < state.points_to_match:
        message = (
            f"your meld is worth {in_points(meld.points)}: "
            f"make one worth {state.points_to_match} or more, or pass"
        )
        raise IllegalMove(Reason.BUMP_TOO_LOW, message)
    return meld


def _claim(state: State, seat: Seat, move: Move) -> Claim:
    points = meld_claimed(state, seat, move.cards).points
    return Claim(seat, in_order(move.cards), points)


def _answer_sealed(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    claims = {claim.seat: claim for claim in state.claims}
    if move.verb == vocabulary.BUMP:
        claims[seat] = _claim(state, seat, move)
    waiting = tuple(other for other in state.waiting if other != seat)
    if waiting:
        return Step(replace(state, waiting=waiting, claims=tuple(claims.values())), held=True)

    discard = state.pile[-1]
    if not claims:
        phase = Phase.DRAW if state.has_stock else Phase.TAKE
        nobody = Event(vocabulary.NOT_BUMPED, f"Nobody bumps {discard}.", cards=(discard,))
        return Step(replace(state, waiting=(), phase=phase), (nobody,))
    in_turn = (claims[each] for each in clockwise_after(state.turn, state.seats) if each in claims)
    best = max(in_turn, key=lambda claim: claim.points)
    text = f"{who(best.seat)} bumps {discard} for a meld of {in_points(best.points)}."
    claimed = Event(vocabulary.CLAIMED, text, best.seat, (discard,), best.points)
    return Step(replace(state, waiting=(), claims=(best,), phase=Phase.CONTEST), (claimed,))


def _contest(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    return _lay(state, _claim(state, seat, move))


def _yield(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    discard = state.pile[-1]
    yielded = Event(vocabulary.YIELDED, f"{who(seat)} yields {discard}.", seat, (discard,))
    return _lay(state, state.claims[0], yielded)


def _lay(state: State, claim: Claim, *before: Event) -> Step[State]:
    seat, discard = claim.seat, state.pile[-1]
    meld = meld_claimed(state, seat, claim.pair)
    face_up = list(state.face_up)
    face_up[seat] += (meld.cards,)
    after = replace(
        state,
        hands=state.hands_with(seat, without(state.hands[seat], claim.pair)),
        face_up=tuple(face_up),
        pile=state.pile[:-1],
        claims=(),
        turn=seat,
        phase=Phase.DISCARD,
    )
    text = f"{who(seat)} gets {discard} and lays face up: {itemise([meld])}."
    bumped = Event(vocabulary.BUMPED, text, seat, (discard, *claim.pair), meld.points)
    return Step(after, (*before, bumped))


_RULES: dict[tuple[Phase, str], Callable[[State, Seat, Move, Chance], Step[State]]] = {
    (Phase.DRAW, vocabulary.DRAW): _draw,
    (Phase.DRAW, vocabulary.TAKE): _take,
    (Phase.TAKE, vocabulary.TAKE): _take,
    (Phase.TAKE, vocabulary.SHOW): _show,
    (Phase.TAKE_PASSED, vocabulary.TAKE): _take,
    (Phase.DISCARD, vocabulary.DISCARD): _discard,
    (Phase.DISCARD, vocabulary.OUT): _out,
    (Phase.BUMP, vocabulary.BUMP): _answer_sealed,
    (Phase.BUMP, vocabulary.PASS): _answer_sealed,
    (Phase.CONTEST, vocabulary.BUMP): _contest,
    (Phase.CONTEST, vocabulary.PASS): _yield,
}

_INSTEAD = {
    Phase.DRAW: "draw from the stock, or take the discard",
    Phase.TAKE: "take the discard, or show its twin to pass it on",
    Phase.TAKE_PASSED: "take the card that was passed to you",
    Phase.DISCARD: "discard a card, or go out",
    Phase.BUMP: "bump the discard with two cards, or pass",
    Phase.CONTEST: "contest the bump with one of your own, or pass",
}
