"""What each move does, and why one is refused."""

from collections.abc import Callable

from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, without
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.events import Event, reshuffled, who
from cardhall_games.game import Step
from cardhall_games.khanhoo import texts, vocabulary
from cardhall_games.khanhoo.deals import end_deal
from cardhall_games.khanhoo.hands import ways_out
from cardhall_games.khanhoo.melds import Meld, bumped_meld
from cardhall_games.khanhoo.pack import in_order
from cardhall_games.khanhoo.state import DISCARD_LIMIT, Claim, Phase, State
from cardhall_games.khanhoo.vocabulary import MELD, PILE, STOCK, Reason
from cardhall_games.movements import Movement, hand_of
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.standings import clockwise_after
from cardhall_games.texts import spelled
from cardhall_games.views import zone_id
from cardhall_text.text import Text


def asked(state: State) -> frozenset[Seat]:
    if state.phase is Phase.OVER:
        return frozenset()
    return frozenset(state.waiting or (state.turn,))


def answer(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    rule = _RULES.get((state.phase, move.verb))
    if rule is None:
        text = texts.NOT_NOW[state.phase](verb=texts.MOVES[move.verb])
        raise IllegalMove(CommonReason.WRONG_VERB, text)
    return rule(state, seat, move, chance)


def _event(kind: str, text: Text, seat: Seat, card: Card, *movements: Movement) -> Event:
    """What a seat did with one card, in everyone's sight."""
    sentence = text(player=who(seat), cards=spelled(card))
    return Event(kind, sentence, seat, (card,), movements=movements)


def _from_pile(state: State, destination: str) -> tuple[Movement, ...]:
    """The top discard leaves, which shows the one beneath it again."""
    top, beneath = state.pile[-1:], state.pile[-2:-1]
    leaves = Movement(PILE, destination, top)
    return (leaves, Movement(PILE, PILE, beneath)) if beneath else (leaves,)


# Getting a card


def _draw(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    events = []
    if not state.stock:
        restocks = state.restocks + 1
        stock = chance.shuffle(state.pile[:-1], state.deal, restocks)
        state = replace(state, stock=stock, pile=state.pile[-1:], restocks=restocks)
        events.append(reshuffled(len(stock), Movement(PILE, STOCK, hidden=len(stock))))
    card, hand = state.stock[0], hand_of(seat)
    face_down = Movement(STOCK, hand, hidden=1)
    drew = Event(vocabulary.DREW, texts.DRAWS(player=who(seat)), seat, movements=(face_down,))
    got = _event(vocabulary.DREW_CARD, texts.GETS, seat, card, Movement(STOCK, hand, (card,)))
    events += [drew, replace(got, private=True)]
    return Step(_receive(replace(state, stock=state.stock[1:]), card), tuple(events))


def _take(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card = state.pile[-1]
    took = _event(vocabulary.TOOK, texts.TAKES, seat, card, *_from_pile(state, hand_of(seat)))
    return Step(_receive(replace(state, pile=state.pile[:-1]), card), (took,))


def _receive(state: State, card: Card) -> State:
    hands = state.hands_with(state.turn, in_order((*state.hands[state.turn], card)))
    return replace(state, hands=hands, received=card, phase=Phase.DISCARD)


def _show(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, left = state.pile[-1], state.left_of(seat)
    if not state.holds_twin(seat):
        raise IllegalMove(Reason.NO_TWIN, texts.NO_TWIN(card=spelled(card)))
    text = texts.SHOWS(player=who(seat), cards=spelled(card), left=who(left))
    showed = Event(vocabulary.SHOWED, text, seat, (card,))
    return Step(replace(state, turn=left, phase=Phase.TAKE_PASSED), (showed,))


# Discarding


def _discard(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, after = _put_on_pile(state, move)
    if not after.hands[seat]:
        raise IllegalMove(Reason.MUST_GO_OUT, texts.MUST_GO_OUT(card=spelled(card)))
    if card is state.barred:
        raise IllegalMove(Reason.JUST_TAKEN, texts.JUST_TAKEN(card=spelled(card)))
    to_pile = Movement(hand_of(seat), PILE, (card,))
    discarded = _event(vocabulary.DISCARDED, texts.DISCARDS, seat, card, to_pile)
    if after.discards == DISCARD_LIMIT:
        return end_deal(after, discarded, None, chance)
    left = state.left_of(seat)
    others = tuple(other for other in range(state.seats) if other not in (seat, left))
    phase = Phase.BUMP if others else Phase.DRAW
    return Step(replace(after, turn=left, waiting=others, phase=phase), (discarded,))


def _out(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    card, after = _put_on_pile(state, move)
    ways = dict(ways_out(state.hands[seat]))
    if not ways:
        raise IllegalMove(Reason.CANNOT_GO_OUT, texts.CANNOT_GO_OUT(card=spelled(card)))
    if card not in ways:
        message = texts.OUT_WITH_ANOTHER(card=spelled(card), other=spelled(next(iter(ways))))
        raise IllegalMove(Reason.CANNOT_GO_OUT, message)
    to_pile = Movement(hand_of(seat), PILE, (card,))
    went_out = _event(vocabulary.WENT_OUT, texts.GOES_OUT, seat, card, to_pile)
    return end_deal(after, went_out, ways[card], chance)


def _put_on_pile(state: State, move: Move) -> tuple[Card, State]:
    if len(move.cards) != 1:
        raise IllegalMove(Reason.WRONG_SIZE, texts.DISCARD_IS_ONE(count=len(move.cards)))
    hands = state.hands_with(state.turn, take_from(state.hands[state.turn], move.cards))
    pile, discards = state.pile + move.cards, state.discards + 1
    return pile[-1], replace(state, hands=hands, pile=pile, discards=discards, received=None)


# Bumping


def meld_claimed(state: State, seat: Seat, pair: Cards) -> Meld:
    """The meld for which a seat may claim the discard with these cards."""
    discard = state.pile[-1]
    if len(pair) != 2:
        raise IllegalMove(Reason.WRONG_SIZE, texts.BUMP_IS_TWO(discard=spelled(discard)))
    take_from(state.hands[seat], pair)
    meld = bumped_meld((discard, *pair))
    if meld is None:
        message = texts.NOT_A_BUMP(discard=spelled(discard), cards=spelled(pair))
        raise IllegalMove(Reason.NOT_A_BUMP, message)
    if meld.points < state.points_to_match:
        message = texts.BUMP_TOO_LOW(points=meld.points, least=state.points_to_match)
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
        nobody = Event(
            vocabulary.NOT_BUMPED, texts.NO_BUMP(cards=spelled(discard)), cards=(discard,)
        )
        return Step(replace(state, waiting=(), phase=phase), (nobody,))
    in_turn = (claims[each] for each in clockwise_after(state.turn, state.seats) if each in claims)
    best = max(in_turn, key=lambda claim: claim.points)
    text = texts.BUMPS(player=who(best.seat), cards=spelled(discard), points=best.points)
    claimed = Event(vocabulary.CLAIMED, text, best.seat, (discard,), best.points)
    return Step(replace(state, waiting=(), claims=(best,), phase=Phase.CONTEST), (claimed,))


def _contest(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    return _lay(state, _claim(state, seat, move))


def _yield(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    yielded = _event(vocabulary.YIELDED, texts.YIELDS, seat, state.pile[-1])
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
    zone = zone_id(MELD, owner=seat, number=len(face_up[seat]))
    bumped = Event(
        vocabulary.BUMPED,
        texts.LAYS(player=who(seat), card=spelled(discard), meld=meld.text),
        seat,
        (discard, *claim.pair),
        meld.points,
        movements=(*_from_pile(state, zone), Movement(hand_of(seat), zone, claim.pair)),
        sets=(meld.card_set,),
    )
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
