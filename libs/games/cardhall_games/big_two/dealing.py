"""How a deal begins, and how it is scored when it ends."""

from msgspec.structs import replace

from cardhall_games.big_two.combinations import POWER, in_order
from cardhall_games.big_two.state import HAND_SIZE, HouseRules, State
from cardhall_games.big_two.vocabulary import OPENS
from cardhall_games.cards import Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_started, dealt, who
from cardhall_games.game import Step
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after


def begin_deal(
    house: HouseRules, deal: int, dealer: Seat, totals: tuple[int, ...], pile: Cards
) -> Step[State]:
    blocks, undealt = deal_hands(pile, len(totals), HAND_SIZE)
    hands = tuple(in_order(block) for block in blocks)
    leader = opener(hands, dealer)
    state = State(
        house=house,
        deal=deal,
        dealer=dealer,
        totals=totals,
        hands=hands,
        undealt=undealt,
        turn=leader,
    )
    events = (
        deal_started(deal, dealer),
        *(dealt(seat, hand) for seat, hand in enumerate(hands)),
        Event(OPENS, f"{who(leader)} holds the lowest card dealt, and leads.", leader),
    )
    return Step(state, events)


def opener(hands: tuple[Cards, ...], dealer: Seat) -> Seat:
    """Whoever holds the lowest card dealt. If two do, the first from the dealer's left."""
    return min(clockwise_after(dealer, len(hands)), key=lambda seat: POWER[hands[seat][0]])


def end_deal(state: State, last_play: Event, winner: Seat, chance: Chance) -> Step[State]:
    scores = [_score(seat, len(hand), state.house) for seat, hand in enumerate(state.hands)]
    totals = tuple(total + score.amount for total, score in zip(state.totals, scores, strict=True))
    ended = Event(DEAL_ENDED, f"{who(winner)} wins deal {state.deal}.", winner, amount=state.deal)
    events = (last_play, *scores, ended)
    if state.deal == state.house.deals:
        return Step(replace(state, totals=totals, turn=None, passed=()), events)
    deal, dealer = state.deal + 1, (state.dealer + 1) % state.seats
    fresh = begin_deal(state.house, deal, dealer, totals, chance.shuffle(state.house.pack, deal))
    return Step(fresh.state, events + fresh.events)


def penalty(left: int, house: HouseRules) -> int:
    """The points for the cards left in a hand."""
    if house.heavy_penalties and left >= 10:
        return left * (3 if left == HAND_SIZE else 2)
    return left


def _score(seat: Seat, left: int, house: HouseRules) -> Event:
    points = penalty(left, house)
    if left == 0:
        why = "has no cards left: 0 points"
    elif left == 1:
        why = "has 1 card left: 1 point"
    else:
        weight = {2: ", which count double", 3: ", which count treble"}.get(points // left, "")
        why = f"has {left} cards left{weight}: {points} points"
    return Event(SCORED, f"{who(seat)} {why}.", seat, amount=points)
