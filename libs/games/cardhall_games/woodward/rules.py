"""A turn: drawing, buying, laying down, adding and discarding."""

from msgspec.structs import replace

from cardhall_games.cards import Card, Cards, spell
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.events import Event, reshuffled, who
from cardhall_games.game import Step
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.woodward import vocabulary
from cardhall_games.woodward.contracts import Contract
from cardhall_games.woodward.melds import RUN_SIZE, WILDS, Meld, as_run, as_set
from cardhall_games.woodward.rounds import after, counted, go_out, stall
from cardhall_games.woodward.state import TURN_LIMIT, Player, State
from cardhall_games.woodward.vocabulary import Phase, Reason

_WHAT_IS_ALLOWED = {
    Phase.DRAW: "a turn begins with a card: draw from the stock, or take the discard",
    Phase.BUY: "the discard is for sale: buy it or pass",
    Phase.PLAY: "you have your card for this turn: lay down or add if you can, then discard",
}


def answer(state: State, seat: Seat, move: Move, chance: Chance) -> Step[State]:
    match state.phase, move.verb:
        case Phase.DRAW, vocabulary.DRAW:
            return _draw(state, chance)
        case Phase.DRAW, vocabulary.TAKE:
            return _take(state)
        case Phase.BUY, vocabulary.BUY | vocabulary.PASS:
            return _bid(state, seat, wants_it=move.verb == vocabulary.BUY)
        case Phase.PLAY, vocabulary.LAY:
            return _lay(state, move)
        case Phase.PLAY, vocabulary.ADD:
            return _or_go_out(_add(state, move), seat, chance)
        case Phase.PLAY, vocabulary.DISCARD:
            return _discard(state, move, chance)
    raise IllegalMove(CommonReason.WRONG_VERB, _WHAT_IS_ALLOWED[state.phase])


def _draw(state: State, chance: Chance) -> Step[State]:
    if not state.stock:
        if len(state.pile) == 1:
            return stall(state, f"{who(state.turn)} finds no card left to draw.", chance)
        stock = chance.shuffle(state.pile[:-1], state.round, state.restocks + 1)
        state = replace(state, stock=stock, pile=state.pile[-1:], restocks=state.restocks + 1)
        return after((reshuffled(len(stock)),), _draw(state, chance))
    seat, card, buyers = state.turn, state.stock[0], state.possible_buyers()
    state = replace(
        state,
        players=state.players_with(seat, _given(state.players[seat], card)),
        stock=state.stock[1:],
        phase=Phase.BUY if buyers else Phase.PLAY,
        undecided=buyers,
    )
    events = (
        Event(vocabulary.DREW, f"{who(seat)} draws from the stock.", seat),
        Event(vocabulary.RECEIVED, f"{who(seat)} gets {card}.", seat, (card,), private=True),
    )
    return Step(state, events)


def _take(state: State) -> Step[State]:
    seat, card = state.turn, state.pile[-1]
    players = state.players_with(seat, _given(state.players[seat], card))
    state = replace(state, players=players, pile=state.pile[:-1], phase=Phase.PLAY)
    return Step(state, (Event(vocabulary.TOOK, f"{who(seat)} takes {card}.", seat, (card,)),))


def _bid(state: State, seat: Seat, *, wants_it: bool) -> Step[State]:
    undecided = tuple(other for other in state.undecided if other != seat)
    bidders = tuple(sorted((*state.bidders, seat))) if wants_it else state.bidders
    if undecided:
        return Step(replace(state, undecided=undecided, bidders=bidders), held=True)
    state, card = replace(state, undecided=(), bidders=(), phase=Phase.PLAY), state.pile[-1]
    if not bidders:
        return Step(state, (Event(vocabulary.UNSOLD, f"Nobody buys {card}.", cards=(card,)),))
    return _sell(state, next(each for each in state.possible_buyers() if each in bidders))


def _sell(state: State, buyer: Seat) -> Step[State]:
    card, price, player = state.pile[-1], state.house.buy_price, state.players[buyer]
    player = replace(_given(player, card), cents=player.cents - price)
    state = replace(
        state,
        players=state.players_with(buyer, player),
        pile=state.pile[:-1],
        round_pot=state.round_pot + price,
    )
    text = f"{who(buyer)} buys {card} for {counted(price, 'cent')}."
    return Step(state, (Event(vocabulary.BOUGHT, text, buyer, (card,), price),))


def _lay(state: State, move: Move) -> Step[State]:
    """Lay down the contract. This never goes out: a hand that has drawn is larger than any."""
    seat = state.turn
    if state.is_down(seat):
        message = "you have laid down this round: add to the melds on the table, or discard"
        raise IllegalMove(Reason.ALREADY_DOWN, message)
    player = _parted_from(state.players[seat], move.cards)
    melds = read_contract(move.groups, state.contract, seat)
    events = tuple(
        Event(
            vocabulary.LAID,
            f"{who(seat)} lays down meld {number}, {meld}: {spell(meld.cards)}.",
            seat,
            meld.cards,
            target=number,
        )
        for number, meld in enumerate(melds, len(state.melds) + 1)
    )
    players = state.players_with(seat, player)
    return Step(replace(state, players=players, melds=state.melds + melds), events)


def read_contract(groups: tuple[Cards, ...], contract: Contract, owner: Seat) -> tuple[Meld, ...]:
    if tuple(sorted(map(len, groups))) != contract.sizes:
        sizes = " / ".join(f"{size} cards" for size in contract.sizes)
        message = f"the contract is {contract}: lay exactly {sizes}, and add any others afterwards"
        raise IllegalMove(Reason.WRONG_CONTRACT, message)
    return tuple((as_run if len(group) == RUN_SIZE else as_set)(group, owner) for group in groups)


def _add(state: State, move: Move) -> Step[State]:
    seat, number = state.turn, move.target
    if not state.is_down(seat):
        message = f"lay down your contract, {state.contract}, before you add to a meld"
        raise IllegalMove(Reason.NOT_DOWN, message)
    card = _only_card(move)
    player = _parted_from(state.players[seat], (card,))
    if number > len(state.melds):
        message = f"there is no meld {number}: choose one from 1 to {len(state.melds)}"
        raise IllegalMove(Reason.NO_SUCH_MELD, message)
    meld = state.melds[number - 1].plus(card, move.modifier)
    text = f"{who(seat)} adds {addition(state, move)}."
    melds = (*state.melds[: number - 1], meld, *state.melds[number:])
    state = replace(state, players=state.players_with(seat, player), melds=melds)
    return Step(state, (Event(vocabulary.ADDED, text, seat, (card,), target=number),))


def addition(state: State, move: Move) -> str:
    """A legal `add` in words, with what a wild on a run stands for."""
    card, meld = move.cards[0], state.melds[move.target - 1]
    if meld.is_run and card in WILDS:
        place = meld.open_ends()[meld.end_for(card, move.modifier)]
        return f"{card} to meld {move.target}, as {place}"
    return f"{card} to meld {move.target}"


def _discard(state: State, move: Move, chance: Chance) -> Step[State]:
    seat, card = state.turn, _only_card(move)
    player = state.players[seat]
    player = replace(player, hand=take_from(player.hand, (card,)), fresh=())
    state = replace(
        state,
        players=state.players_with(seat, player),
        pile=(*state.pile, card),
        turn=(seat + 1) % state.seats,
        turns=state.turns + 1,
        phase=Phase.DRAW,
    )
    events = (Event(vocabulary.DISCARDED, f"{who(seat)} discards {card}.", seat, (card,)),)
    if player.hand and state.turns == TURN_LIMIT:
        return after(events, stall(state, f"Nobody has gone out in {TURN_LIMIT} turns.", chance))
    return _or_go_out(Step(state, events), seat, chance)


def _or_go_out(step: Step[State], seat: Seat, chance: Chance) -> Step[State]:
    if step.state.players[seat].hand:
        return step
    return after(step.events, go_out(step.state, seat, chance))


def _only_card(move: Move) -> Card:
    if len(move.cards) > 1:
        message = f"{move.verb} one card at a time, not {len(move.cards)}"
        raise IllegalMove(Reason.ONE_CARD_ONLY, message)
    return move.cards[0]


def _given(player: Player, card: Card) -> Player:
    return replace(player, hand=tuple(sorted((*player.hand, card))), fresh=(*player.fresh, card))


def _parted_from(player: Player, some: Cards) -> Player:
    fresh = list(player.fresh)
    for card in some:
        if card in fresh:
            fresh.remove(card)
    return replace(player, hand=take_from(player.hand, some), fresh=tuple(fresh))
