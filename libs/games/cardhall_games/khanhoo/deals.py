"""How a deal begins, and how it is scored."""

from msgspec.structs import replace

from cardhall_games.cards import Cards
from cardhall_games.chance import Chance, deal_hands
from cardhall_games.errors import BadSetup
from cardhall_games.events import DEAL_ENDED, SCORED, CardSet, Event, deal_events, who
from cardhall_games.game import Layout, Step
from cardhall_games.khanhoo import texts
from cardhall_games.khanhoo.hands import Arrangement, best_arrangement
from cardhall_games.khanhoo.pack import PACK, in_order
from cardhall_games.khanhoo.state import (
    DISCARD_LIMIT,
    HAND_SIZE,
    OUT_BONUS,
    HouseRules,
    Phase,
    State,
)
from cardhall_games.khanhoo.vocabulary import GOING_OUT, STOCK
from cardhall_games.movements import DECK, Movement
from cardhall_games.moves import Seat

_BONUS = CardSet(texts.GOING_OUT, (), OUT_BONUS, GOING_OUT)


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
    to_stock = [Movement(DECK, STOCK, hidden=len(stock))] if stock else []
    return Step(state, deal_events(deal, dealer, state.hands, *to_stock))


def end_deal(
    state: State, last_discard: Event, way_out: Arrangement | None, chance: Chance
) -> Step[State]:
    """Score every hand, then deal again or end the match. `way_out` is set if a seat went out."""
    scores = [
        _score(state, seat, way_out if seat == state.turn else None) for seat in range(state.seats)
    ]
    totals = tuple(total + score.amount for total, score in zip(state.totals, scores, strict=True))
    end = replace(state, totals=totals, phase=Phase.OVER)
    if way_out:
        seat, text = state.turn, texts.WENT_OUT(deal=state.deal, player=who(state.turn))
    else:
        seat, text = None, texts.NOBODY_OUT(deal=state.deal, count=DISCARD_LIMIT)
    ended = Event(DEAL_ENDED, text, seat, amount=state.deal, end_state=end)
    events = (last_discard, *scores, ended)

    lead = max(totals)
    if lead >= state.options.target and totals.count(lead) == 1:
        return Step(end, events)
    following = shuffled_deal(
        state.options, state.deal + 1, state.left_of(state.dealer), totals, chance
    )
    return Step(following.state, events + following.events)


def _score(state: State, seat: Seat, way_out: Arrangement | None) -> Event:
    """Only the melds are shown: loose cards cost nothing, so nobody needs to see them."""
    melds = state.melds_of(seat) + (way_out or best_arrangement(state.hands[seat])).melds
    scored = tuple(meld.card_set for meld in melds) + ((_BONUS,) if way_out else ())
    points = sum(each.points for each in scored)
    player, items = who(seat), tuple(meld.text for meld in melds)
    if way_out:
        text = texts.SCORES_OUT(player=player, points=points, melds=items, bonus=OUT_BONUS)
    elif melds:
        text = texts.SCORES(player=player, points=points, melds=items)
    else:
        text = texts.SCORES_NOTHING(player=player)
    shown = tuple(card for meld in melds for card in meld.cards)
    return Event(SCORED, text, seat, shown, points, sets=scored)
