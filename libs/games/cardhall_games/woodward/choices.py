"""What a seat may do, and the moves that are made or suggested for it."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from cardhall_games import texts as common
from cardhall_games.cards import Card, Cards
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.texts import spelled
from cardhall_games.woodward import texts
from cardhall_games.woodward.contracts import Contract, cards_missing, lay_downs
from cardhall_games.woodward.greedy import costliest_spares, is_useful
from cardhall_games.woodward.melds import POINTS, WILDS, Meld, wilds_last
from cardhall_games.woodward.rules import place_of_wild, read_contract
from cardhall_games.woodward.state import State
from cardhall_games.woodward.vocabulary import ADD, BUY, DISCARD, DRAW, LAY, PASS, TAKE, Phase

_MOST_LAY_DOWNS_LISTED = 40
_DISCARD = Choice(DISCARD, texts.DISCARD, min_cards=1, max_cards=1)


def moves(state: State, seat: Seat) -> Iterator[Move]:
    if state.phase is Phase.DRAW:
        yield from (Move(DRAW), Move(TAKE))
    elif state.phase is Phase.BUY:
        yield from (Move(PASS), Move(BUY))
    else:
        yield from _meld_moves(state, seat)
        yield from (Move.of(DISCARD, card) for card in dict.fromkeys(state.players[seat].hand))


def _meld_moves(state: State, seat: Seat) -> Iterator[Move]:
    hand = state.players[seat].hand
    if state.is_down(seat):
        return _additions(hand, state.melds)
    ways = islice(lay_downs(hand, state.contract), _MOST_LAY_DOWNS_LISTED)
    return (Move(LAY, way) for way in ways)


def _additions(hand: Cards, melds: tuple[Meld, ...]) -> Iterator[Move]:
    """Wilds come last, since one may take the place that a natural card would fill."""
    takes = [meld.takes() for meld in melds]
    for card in wilds_last(set(hand)):
        for number, meld in enumerate(melds, 1):
            if card in takes[number - 1]:
                for end in meld.open_ends() if meld.is_run and card in WILDS else ("",):
                    yield Move(ADD, ((card,),), target=number, modifier=end)


def timeout_move(state: State, seat: Seat) -> Move:
    if state.phase is Phase.PLAY:
        hand = state.players[seat].hand
        return Move.of(DISCARD, max(hand, key=lambda card: (POINTS[card], card)))
    return Move(DRAW if state.phase is Phase.DRAW else PASS)


def suggested_move(state: State, seat: Seat) -> Move:
    if state.phase is Phase.BUY:
        return Move(PASS)
    hand, owed = state.players[seat].hand, state.owed(seat)
    if state.phase is Phase.DRAW:
        return Move(TAKE if is_useful(state.pile[-1], hand, owed, state.melds) else DRAW)
    return next(_meld_moves(state, seat), None) or Move.of(
        DISCARD, costliest_spares(hand, owed)[-1]
    )


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.PLAY:
        return _play_prompt(state, seat)
    if state.phase is Phase.BUY:
        return _buy_prompt(state.pile[-1], state.house.buy_price)
    return _draw_prompt(state.pile[-1], _is_out_of_cards(state))


@lru_cache(maxsize=1024)
def _buy_prompt(top: Card, price: int) -> Prompt:
    buy = Choice(BUY, texts.BUY(card=spelled(top), cents=price), price=price)
    text = texts.MAY_BUY(card=spelled(top), cents=price)
    return Prompt(text, (buy, Choice(PASS, common.PASS)), sealed=True)


@lru_cache(maxsize=128)
def _draw_prompt(top: Card, ends_round: bool) -> Prompt:
    text = texts.TAKE_OR_END if ends_round else texts.DRAW_OR_TAKE
    draw = Choice(DRAW, texts.DRAW, grave=ends_round)
    return Prompt(text(card=spelled(top)), (draw, Choice(TAKE, texts.TAKE(card=spelled(top)))))


def _play_prompt(state: State, seat: Seat) -> Prompt:
    hand = state.players[seat].hand
    if not state.is_down(seat):
        return _contract_prompt(state.contract, cards_missing(hand, state.contract))
    targets = tuple(
        number for number, meld in enumerate(state.melds, 1) if meld.takes().intersection(hand)
    )
    if not targets:
        return Prompt(texts.NOTHING_FITS, (_DISCARD,))
    add = Choice(ADD, texts.ADD, min_cards=1, max_cards=1, targets=targets)
    return Prompt(texts.MAY_ADD, (add, _DISCARD))


@lru_cache(maxsize=64)
def _contract_prompt(contract: Contract, missing: int) -> Prompt:
    if missing:
        return Prompt(texts.SHORT(count=missing, contract=contract.name), (_DISCARD,))
    size = sum(contract.sizes)
    labels = (texts.SET,) * contract.sets + (texts.RUN,) * contract.runs
    lay = Choice(LAY, texts.LAY, size, size, group_sizes=contract.sizes, group_labels=labels)
    return Prompt(texts.MAY_LAY(contract=contract.name), (lay, _DISCARD))


def _is_out_of_cards(state: State) -> bool:
    return not state.stock and len(state.pile) == 1


def describe(state: State, seat: Seat, move: Move) -> str:
    if move.verb == LAY:
        melds = read_contract(move.groups, state.contract, seat)
        return texts.LAYING(melds=tuple(meld.name for meld in melds))
    if move.verb in (ADD, DISCARD):
        words = _describe_playing(state, move)
        return texts.GOING_OUT(move=words) if len(state.players[seat].hand) == 1 else words
    if move.verb == DRAW:
        return texts.ENDING if _is_out_of_cards(state) else texts.DRAWING
    return next(each.label for each in prompt(state, seat).choices if each.verb == move.verb)


def _describe_playing(state: State, move: Move) -> str:
    card = spelled(move.cards)
    if move.verb == DISCARD:
        return texts.DISCARDING(card=card)
    if (place := place_of_wild(state, move)) is None:
        return texts.ADDING(card=card, number=move.target)
    return texts.ADDING_AS(card=card, number=move.target, place=spelled(place))
