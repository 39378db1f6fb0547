"""How a deal begins, and how it is scored when it ends."""

from msgspec.structs import replace

from cardhall_games.big_two import texts
from cardhall_games.big_two.ranking import Ranking
from cardhall_games.big_two.state import HAND_SIZE, LONG_HAND_SIZE, HouseRules, State
from cardhall_games.big_two.vocabulary import OPENS
from cardhall_games.cards import Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_events, who
from cardhall_games.game import Step
from cardhall_games.moves import Seat
from cardhall_games.standings import clockwise_after


def deal_out(house: HouseRules, seats: int, pile: Cards) -> tuple[tuple[Cards, ...], Cards]:
    """The hands that a shuffled pile gives, and the cards that are left undealt."""
    if not house.shares_out_the_pack(seats):
        return deal_hands(pile, seats, HAND_SIZE)
    hands, spare = deal_hands(pile, seats, LONG_HAND_SIZE)
    lowest = house.ranking.in_order(pile[:-1])[0]
    return tuple(hand + spare if lowest in hand else hand for hand in hands), ()


def begin_deal(
    house: HouseRules,
    deal: int,
    dealer: Seat,
    totals: tuple[int, ...],
    hands: tuple[Cards, ...],
    undealt: Cards,
    last_winner: Seat | None = None,
) -> Step[State]:
    hands = tuple(map(house.ranking.in_order, hands))
    if last_winner is None or house.lowest_card_opens(deal):
        leader, text = opener(hands, dealer, house.ranking), texts.OPENS
    else:
        leader, text = last_winner, texts.WINNER_OPENS
    state = State(
        house=house,
        deal=deal,
        dealer=dealer,
        totals=totals,
        hands=hands,
        undealt=undealt,
        turn=leader,
    )
    opens = Event(OPENS, text(player=who(leader)), leader)
    return Step(state, (*deal_events(deal, dealer, hands), opens))


def opener(hands: tuple[Cards, ...], dealer: Seat, ranking: Ranking) -> Seat:
    """Whoever holds the lowest card dealt. If two do, the first from the dealer's left."""
    return min(clockwise_after(dealer, len(hands)), key=lambda seat: ranking.power[hands[seat][0]])


def end_deal(state: State, last_play: Event, winner: Seat, chance: Chance) -> Step[State]:
    scores = [_score(seat, len(hand), state.house) for seat, hand in enumerate(state.hands)]
    totals = tuple(total + score.amount for total, score in zip(state.totals, scores, strict=True))
    state = replace(state, totals=totals, turn=None, passed=())
    text = texts.WINS(player=who(winner), deal=state.deal)
    ended = Event(DEAL_ENDED, text, winner, amount=state.deal, end_state=state)
    events = (last_play, *scores, ended)
    if state.deal == state.house.deals:
        return Step(state, events)
    house, deal, dealer = state.house, state.deal + 1, (state.dealer + 1) % state.seats
    hands, undealt = deal_out(house, state.seats, chance.shuffle(house.pack, deal))
    fresh = begin_deal(house, deal, dealer, totals, hands, undealt, last_winner=winner)
    return Step(fresh.state, events + fresh.events)


def penalty(left: int, house: HouseRules) -> int:
    """The points for the cards left in a hand."""
    if house.heavy_penalties and left >= 10:
        return left * (3 if left >= HAND_SIZE else 2)
    return left


def _score(seat: Seat, left: int, house: HouseRules) -> Event:
    points = penalty(left, house)
    if not left:
        return Event(SCORED, texts.NONE_LEFT(player=who(seat)), seat)
    text = {1: texts.SOME_LEFT, 2: texts.DOUBLED, 3: texts.TREBLED}[points // left]
    return Event(SCORED, text(player=who(seat), count=left, points=points), seat, amount=points)
