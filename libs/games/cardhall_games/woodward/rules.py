"""A turn: drawing, buying, laying down, adding and discarding."""

from msgspec.structs import replace

from cardhall_games.cards import Card, Cards
from cardhall_games.chance import Chance
from cardhall_games.errors import CommonReason, IllegalMove
from cardhall_games.events import reshuffled, who
from cardhall_games.game import Step
from cardhall_games.movements import Movement
from cardhall_games.moves import Move, Seat, take_from
from cardhall_games.woodward import texts, turn_events, vocabulary
from cardhall_games.woodward.contracts import Contract
from cardhall_games.woodward.melds import WILDS, Meld, as_meld
from cardhall_games.woodward.rounds import after, go_out, stall
from cardhall_games.woodward.state import TURN_LIMIT, Player, State
from cardhall_games.woodward.vocabulary import PILE, STOCK, Phase, Reason

_WHAT_IS_ALLOWED = {
    Phase.DRAW: texts.MUST_DRAW,
    Phase.BUY: texts.MUST_BID,
    Phase.PLAY: texts.MUST_PLAY,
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
            return stall(state, texts.OUT_OF_CARDS(player=who(state.turn)), chance)
        stock = chance.shuffle(state.pile[:-1], state.round, state.restocks + 1)
        state = replace(state, stock=stock, pile=state.pile[-1:], restocks=state.restocks + 1)
        event = reshuffled(len(stock), Movement(PILE, STOCK, hidden=len(stock)))
        return after((event,), _draw(state, chance))
    seat, card, buyers = state.turn, state.stock[0], state.possible_buyers()
    state = replace(
        state,
        players=state.players_with(seat, _given(state.players[seat], card)),
        stock=state.stock[1:],
        phase=Phase.BUY if buyers else Phase.PLAY,
        undecided=buyers,
    )
    return Step(state, turn_events.drew(seat, card))


def _take(state: State) -> Step[State]:
    seat, pile = state.turn, state.pile
    players = state.players_with(seat, _given(state.players[seat], pile[-1]))
    state = replace(state, players=players, pile=pile[:-1], phase=Phase.PLAY)
    return Step(state, (turn_events.took(seat, pile),))


def _bid(state: State, seat: Seat, *, wants_it: bool) -> Step[State]:
    undecided = tuple(other for other in state.undecided if other != seat)
    bidders = tuple(sorted((*state.bidders, seat))) if wants_it else state.bidders
    if undecided:
        return Step(replace(state, undecided=undecided, bidders=bidders), held=True)
    state, card = replace(state, undecided=(), bidders=(), phase=Phase.PLAY), state.pile[-1]
    if not bidders:
        return Step(state, (turn_events.unsold(card),))
    return _sell(state, next(each for each in state.possible_buyers() if each in bidders))


def _sell(state: State, buyer: Seat) -> Step[State]:
    pile, price, player = state.pile, state.house.buy_price, state.players[buyer]
    player = replace(_given(player, pile[-1]), cents=player.cents - price)
    state = replace(
        state,
        players=state.players_with(buyer, player),
        pile=pile[:-1],
        round_pot=state.round_pot + price,
    )
    return Step(state, (turn_events.bought(buyer, pile, price),))


def _lay(state: State, move: Move) -> Step[State]:
    """Lay down the contract. This never goes out: a hand that has drawn is larger than any."""
    seat = state.turn
    if state.is_down(seat):
        raise IllegalMove(Reason.ALREADY_DOWN, texts.ALREADY_DOWN)
    player = _parted_from(state.players[seat], move.cards)
    melds = read_contract(move.groups, state.contract, seat)
    events = tuple(
        turn_events.laid(meld, number) for number, meld in enumerate(melds, len(state.melds) + 1)
    )
    players = state.players_with(seat, player)
    return Step(replace(state, players=players, melds=state.melds + melds), events)


def read_contract(groups: tuple[Cards, ...], contract: Contract, owner: Seat) -> tuple[Meld, ...]:
    if tuple(sorted(map(len, groups))) != contract.sizes:
        sizes = tuple(texts.MELD_SIZE(count=size) for size in contract.sizes)
        message = texts.WRONG_CONTRACT(contract=contract.name, sizes=sizes)
        raise IllegalMove(Reason.WRONG_CONTRACT, message)
    return tuple(as_meld(group, owner) for group in groups)


def _add(state: State, move: Move) -> Step[State]:
    seat, number = state.turn, move.target
    if not state.is_down(seat):
        raise IllegalMove(Reason.NOT_DOWN, texts.NOT_DOWN(contract=state.contract.name))
    card = _only_card(move)
    player = _parted_from(state.players[seat], (card,))
    if number > len(state.melds):
        message = texts.NO_SUCH_MELD(number=number, count=len(state.melds))
        raise IllegalMove(Reason.NO_SUCH_MELD, message)
    meld = state.melds[number - 1].plus(card, move.modifier)
    event = turn_events.added(seat, card, place_of_wild(state, move), meld, number)
    melds = (*state.melds[: number - 1], meld, *state.melds[number:])
    state = replace(state, players=state.players_with(seat, player), melds=melds)
    return Step(state, (event,))


def place_of_wild(state: State, move: Move) -> Card | None:
    """For a legal `add` of a wild to a run, the card that it will stand for."""
    card, meld = move.cards[0], state.melds[move.target - 1]
    if meld.is_run and card in WILDS:
        return meld.open_ends()[meld.end_for(card, move.modifier)]
    return None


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
    events = (turn_events.discarded(seat, card),)
    if player.hand and state.turns == TURN_LIMIT:
        return after(events, stall(state, texts.OUT_OF_TURNS(turns=TURN_LIMIT), chance))
    return _or_go_out(Step(state, events), seat, chance)


def _or_go_out(step: Step[State], seat: Seat, chance: Chance) -> Step[State]:
    if step.state.players[seat].hand:
        return step
    return after(step.events, go_out(step.state, seat, chance))


def _only_card(move: Move) -> Card:
    if len(move.cards) > 1:
        message = texts.ONE_CARD_ONLY[move.verb](count=len(move.cards))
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
