"""What a seat may do, and the moves that are made or suggested for it."""

from collections.abc import Iterator
from itertools import islice

from cardhall_games.cards import Cards
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.woodward.contracts import cards_missing, lay_downs
from cardhall_games.woodward.greedy import NOTHING_OWED, costliest_spares, is_useful
from cardhall_games.woodward.melds import POINTS, WILDS, Meld, wilds_last
from cardhall_games.woodward.rounds import counted
from cardhall_games.woodward.rules import addition, read_contract
from cardhall_games.woodward.state import State
from cardhall_games.woodward.vocabulary import ADD, BUY, DISCARD, DRAW, LAY, PASS, TAKE, Phase

_MOST_LAY_DOWNS_LISTED = 40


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
    hand = state.players[seat].hand
    owed = NOTHING_OWED if state.is_down(seat) else state.contract
    if state.phase is Phase.DRAW:
        return Move(TAKE if is_useful(state.pile[-1], hand, owed, state.melds) else DRAW)
    return next(_meld_moves(state, seat), None) or Move.of(
        DISCARD, costliest_spares(hand, owed)[-1]
    )


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.PLAY:
        return _play_prompt(state, seat)
    top = state.pile[-1]
    if state.phase is Phase.BUY:
        offer = f"{top} for {counted(state.house.buy_price, 'cent')}"
        choices = (Choice(BUY, f"buy {offer}"), Choice(PASS, "pass"))
        return Prompt(f"You may buy {offer}, or pass.", choices, sealed=True)
    text = f"Draw from the stock, or take {top}."
    if _is_out_of_cards(state):
        text = f"Take {top}, or draw: the stock is spent, so that ends the round with no winner."
    return Prompt(text, (Choice(DRAW, "draw"), Choice(TAKE, f"take {top}")))


def _play_prompt(state: State, seat: Seat) -> Prompt:
    hand, contract = state.players[seat].hand, state.contract
    discard = Choice(DISCARD, "discard", min_cards=1, max_cards=1)
    if state.is_down(seat):
        targets = tuple(
            number for number, meld in enumerate(state.melds, 1) if meld.takes().intersection(hand)
        )
        if not targets:
            return Prompt("Nothing of yours fits a meld. Discard a card.", (discard,))
        add = Choice(ADD, "add to a meld", min_cards=1, max_cards=1, targets=targets)
        return Prompt("Add a card to a meld, or discard to end your turn.", (add, discard))
    if missing := cards_missing(hand, contract):
        text = f"Discard a card. You are {counted(missing, 'card')} short of {contract}."
        return Prompt(text, (discard,))
    size = sum(contract.sizes)
    lay = Choice(LAY, "lay down", min_cards=size, max_cards=size, group_sizes=contract.sizes)
    return Prompt(f"You can lay down {contract}. Do so, or discard a card.", (lay, discard))


def _is_out_of_cards(state: State) -> bool:
    return not state.stock and len(state.pile) == 1


def describe(state: State, seat: Seat, move: Move) -> str:
    if move.verb == LAY:
        return ", ".join(map(str, read_contract(move.groups, state.contract, seat)))
    if move.verb in (ADD, DISCARD):
        out = ", and go out" if len(state.players[seat].hand) == 1 else ""
        return (f"add {addition(state, move)}" if move.verb == ADD else str(move)) + out
    if move.verb == DRAW:
        return "end the round with no winner" if _is_out_of_cards(state) else "draw from the stock"
    return next(each.label for each in prompt(state, seat).choices if each.verb == move.verb)
