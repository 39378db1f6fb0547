"""How a deal begins, and how it is scored."""

from msgspec.structs import replace

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_ENDED, SCORED, Event, deal_started, dealt, who
from cardhall_games.game import Layout, Step
from cardhall_games.khanhoo.hands import Arrangement, best_arrangement
from cardhall_games.khanhoo.melds import in_points, itemise
from cardhall_games.khanhoo.pack import PACK, in_order
from cardhall_games.khanhoo.state import (
    DISCARD_LIMIT,
    HAND_SIZE,
    OUT_BONUS,
    HouseRules,
    Phase,
    State,
)
from cardhall_games.moves import Seat


def shuffled_deal(
    options: HouseRules, deal: int, dealer: Seat, totals: tuple[int, ...], chance: Chance
) -> Step[State]:
    blocks, rest = deal_hands(chance.shuffle(PACK, deal), len(totals), HAND_SIZE)
    hands = list(blocks)
    hands[(dealer + 1) % len(hands)] += rest[:1]
    return _begin(options, deal, dealer, totals, tuple(hands), rest[1:])


def made_up_deal(options: HouseRules, layout: Layout) -> Step[State]:
    if problem := _layout_problem(layout):
        raise BadSetup("BAD_LAYOUT", problem)
    totals = layout.totals or (0,) * len(layout.hands)
    return _begin(options, 1, layout.dealer, totals, layout.hands, layout.stock)


def _layout_problem(layout: Layout) -> str:
    seats = len(layout.hands)
    if not 0 <= layout.dealer < seats:
        return f"the dealer must be a seat from 0 to {seats - 1}, not {layout.dealer}"
    first = (layout.dealer + 1) % seats
    for seat, hand in enumerate(layout.hands):
        size = HAND_SIZE + 1 if seat == first else HAND_SIZE
        if len(hand) != size:
            return (
                f"seat {seat} must hold {size} cards, not {len(hand)}: "
                f"each is dealt {HAND_SIZE}, and the dealer's left one more"
            )
    if layout.upcard is not None:
        return "Khanhoo turns no card up: leave out the upcard"
    if layout.round != 1:
        return "Khanhoo has no rounds: leave out the round"
    if layout.totals is not None and (len(layout.totals) != seats or min(layout.totals) < 0):
        return f"totals must give each of the {seats} seats 0 points or more"
    return ""


def _begin(
    options: HouseRules,
    deal: int,
    dealer: Seat,
    totals: tuple[int, ...],
    hands: tuple[Cards, ...],
    stock: Cards,
) -> Step[State]:
    state = State(
        options=options,
        deal=deal,
        dealer=dealer,
        totals=totals,
        phase=Phase.DISCARD,
        turn=(dealer + 1) % len(hands),
        hands=tuple(map(in_order, hands)),
        face_up=((),) * len(hands),
        stock=stock,
    )
    each_hand = (dealt(seat, hand) for seat, hand in enumerate(state.hands))
    return Step(state, (deal_started(deal, dealer), *each_hand))


def end_deal(
    state: State, last_discard: Event, way_out: Arrangement | None, chance: Chance
) -> Step[State]:
    """Score every hand, then deal again or end the match. `way_out` is set if a seat went out."""
    scores = [
        _score(state, seat, way_out if seat == state.turn else None) for seat in range(state.seats)
    ]
    totals = tuple(total + score.amount for total, score in zip(state.totals, scores, strict=True))
    if way_out:
        ending = Event(
            DEAL_ENDED, f"Deal {state.deal} ends: {who(state.turn)} went out.", state.turn
        )
    else:
        text = f"Deal {state.deal} ends: nobody went out in {DISCARD_LIMIT} discards."
        ending = Event(DEAL_ENDED, text)
    events = (last_discard, *scores, replace(ending, amount=state.deal))

    lead = max(totals)
    if lead >= state.options.target and totals.count(lead) == 1:
        return Step(replace(state, totals=totals, phase=Phase.OVER), events)
    following = shuffled_deal(
        state.options, state.deal + 1, state.left_of(state.dealer), totals, chance
    )
    return Step(following.state, events + following.events)


def _score(state: State, seat: Seat, way_out: Arrangement | None) -> Event:
    """Only the melds are shown: loose cards cost nothing, so nobody needs to see them."""
    melds = state.melds_of(seat) + (way_out or best_arrangement(state.hands[seat])).melds
    points, reasons = sum(meld.points for meld in melds), itemise(melds)
    if way_out:
        points += OUT_BONUS
        reasons += f", going out ({OUT_BONUS})"
    text = f"{who(seat)} scores {in_points(points)}: {reasons}."
    return Event(SCORED, text, seat, tuple(card for meld in melds for card in meld.cards), points)
