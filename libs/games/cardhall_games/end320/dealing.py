"""The start of a deal: antes, hands and the first add-on card."""

from collections.abc import Sequence

from cardhall_games.cards import Card, Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.end320 import texts
from cardhall_games.end320.betting import Betting, Stake
from cardhall_games.end320.end_hand import in_order
from cardhall_games.end320.house_rules import HAND_SIZE, MOST_CHIPS, SEATS, HouseRules
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import PILE, POT, STOCK, EventKind, Phase
from cardhall_games.errors import BadSetup
from cardhall_games.events import Event, deal_events, who
from cardhall_games.game import Layout, Step
from cardhall_games.movements import DECK, Movement, Payment
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after
from cardhall_games.texts import spelled

_MOST_IN_PLAY = MOST_CHIPS * SEATS[-1]


def deal_first(rules: HouseRules, seats: int, chance: Chance) -> Step[State]:
    cards = chance.shuffle(rules.pack, 1)
    return _deal(rules, 1, chance.first_dealer(seats), [rules.chips] * seats, [None] * seats, cards)


def deal_next(state: State, chance: Chance) -> Step[State]:
    """The deal passes to the next player on the left who has chips."""
    chips, deal = state.chips, state.deal + 1
    dealer = next(seat for seat in clockwise_after(state.dealer, state.seats) if chips[seat])
    cards = chance.shuffle(state.rules.pack, deal)
    return _deal(state.rules, deal, dealer, chips, state.out_in, cards)


def deal_as_laid_out(layout: Layout) -> Step[State]:
    rules = HouseRules.of(layout.options)
    chips = (rules.chips,) * len(layout.hands) if layout.totals is None else layout.totals
    if problem := _layout_problem(layout, chips):
        raise BadSetup("BAD_LAYOUT", problem)
    if layout.upcard is None:
        rest = (layout.stock[-1], *layout.stock[:-1])
    else:
        rest = (layout.upcard, *layout.stock)
    cards = (*(card for hand in layout.hands for card in hand), *rest)
    return _deal(rules, 1, layout.dealer, chips, [None if held else 0 for held in chips], cards)


def _layout_problem(layout: Layout, chips: Sequence[int]) -> str:
    if layout.round != 1:
        return "a deal of EnD320 starts at round 1: leave out round"
    if len(chips) != len(layout.hands) or not all(0 <= held <= _MOST_IN_PLAY for held in chips):
        return f"totals must give each seat from 0 to {_MOST_IN_PLAY} chips"
    if sum(held > 0 for held in chips) < SEATS[0]:
        return f"at least {SEATS[0]} players must have chips"
    if layout.dealer not in range(len(chips)) or not chips[layout.dealer]:
        return "the dealer must be a seat that has chips"
    for seat, (hand, held) in enumerate(zip(layout.hands, chips, strict=True)):
        if held and len(hand) != HAND_SIZE:
            return f"seat {seat} must be dealt {HAND_SIZE} cards, not {len(hand)}"
        if hand and not held:
            return f"seat {seat} has no chips, so it is dealt no cards"
    return ""


def _deal(
    rules: HouseRules,
    deal: int,
    dealer: Seat,
    chips: Sequence[int],
    out_in: Sequence[int | None],
    cards: Cards,
) -> Step[State]:
    betting = Betting.after_antes(chips, rules.ante)
    playing = betting.still_in
    blocks, rest = deal_hands(cards, len(playing), HAND_SIZE)
    hands = dict(zip(playing, map(in_order, blocks), strict=True))
    state = State(
        rules=rules,
        deal=deal,
        dealer=dealer,
        round=0,
        phase=Phase.BETTING,
        turn=dealer,
        betting=betting,
        hands=tuple(hands.get(seat, ()) for seat in range(len(chips))),
        drawn=((),) * len(chips),
        stock=rest[1:],
        pile=rest[:1],
        restocks=0,
        out_in=tuple(out_in),
    )
    events = (
        *deal_events(deal, dealer, state.hands, Movement(DECK, STOCK, hidden=len(rest))),
        *(_anted(seat, betting.stakes[seat]) for seat in state.in_turn),
        turned(state.add_on),
    )
    return Step(state, events)


def _anted(seat: Seat, stake: Stake) -> Event:
    text = (texts.ANTES if stake.chips else texts.ANTES_ALL)(player=who(seat), chips=stake.staked)
    payments = (Payment(seat, POT, stake.staked),)
    return Event(EventKind.ANTED, text, seat, amount=stake.staked, payments=payments)


def turned(card: Card) -> Event:
    text, movement = texts.TURNED(cards=spelled(card)), Movement(STOCK, PILE, (card,))
    return Event(EventKind.TURNED, text, cards=(card,), movements=(movement,))
