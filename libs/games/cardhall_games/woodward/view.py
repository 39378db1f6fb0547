"""What the table shows to everyone, and what each seat sees of its own."""

from functools import lru_cache

from cardhall_games.cards import Cards, Rank
from cardhall_games.moves import Seat
from cardhall_games.views import HAND, NEW, TOTAL, Area, Counter, View, Zone
from cardhall_games.woodward import vocabulary
from cardhall_games.woodward.contracts import Contract, cards_missing
from cardhall_games.woodward.greedy import NOTHING_OWED
from cardhall_games.woodward.melds import WILDS, Meld, points, wilds_last
from cardhall_games.woodward.state import LAST_ROUND, TURN_LIMIT, State

_FEW_TURNS = 40


def public_view(state: State) -> View:
    down = {meld.owner for meld in state.melds}
    seats = tuple(
        _seat_area(len(player.hand), player.total, player.cents, seat in down)
        for seat, player in enumerate(state.players)
    )
    return View(state.round, state.dealer, state.phase.value, _middle(state), seats)


@lru_cache(maxsize=2048)
def _seat_area(cards_held: int, total: int, cents: int, is_down: bool) -> Area:
    return Area(
        (Zone(HAND, "Hand", hidden=cards_held),),
        (Counter(TOTAL, "Points", total), Counter(vocabulary.CENTS, "Cents", cents)),
        "laid down" if is_down else "",
    )


def _middle(state: State) -> Area:
    zones = [Zone(vocabulary.STOCK, "Stock", hidden=len(state.stock))] if state.stock else []
    if state.pile:
        zones.append(Zone(vocabulary.PILE, "Discards", state.pile[-1:], hidden=len(state.pile) - 1))
    zones += [_meld_zone(meld, number) for number, meld in enumerate(state.melds, 1)]
    counters = [
        Counter(name, label, cents)
        for name, label, cents in (
            (vocabulary.ROUND_POT, "Round pot", state.round_pot),
            (vocabulary.MAIN_POT, "Main pot", state.main_pot),
        )
        if cents
    ]
    if 0 < TURN_LIMIT - state.turns <= _FEW_TURNS:
        counters.append(Counter(vocabulary.TURNS_LEFT, "Turns left", TURN_LIMIT - state.turns))
    status = f"Round {state.round} of {LAST_ROUND}: {state.contract}; 2s are wild"
    return Area(tuple(zones), tuple(counters), status)


@lru_cache(maxsize=2048)
def _meld_zone(meld: Meld, number: int) -> Zone:
    if meld.is_run:
        pairs = zip(meld.cards, meld.places, strict=True)
        stand_ins = [f"{card}={place}" for card, place in pairs if card is not place]
        name, label = vocabulary.RUN, " ".join(["Run", *stand_ins])
    else:
        name, label = vocabulary.SET, Rank(meld.rank).plural.capitalize()
    return Zone(name, label, meld.cards, seat=meld.owner, target=number)


def private_view(state: State, seat: Seat) -> Area:
    player = state.players[seat]
    return _hand_area(
        player.hand, player.fresh, NOTHING_OWED if state.is_down(seat) else state.contract
    )


@lru_cache(maxsize=4096)
def _hand_area(hand: Cards, fresh: Cards, owed: Contract) -> Area:
    zones = [Zone(HAND, "Your hand", _in_order(hand, owed))]
    if fresh:
        zones.append(Zone(NEW, "New", fresh))
    counters = [Counter(vocabulary.HAND_POINTS, "Points in hand", points(hand))]
    if missing := cards_missing(hand, owed):
        counters.append(Counter(vocabulary.MISSING, "Cards short", missing))
    can_lay = owed != NOTHING_OWED and not missing
    return Area(tuple(zones), tuple(counters), "you hold the contract" if can_lay else "")


def _in_order(hand: Cards, owed: Contract) -> Cards:
    """By suit when only runs are wanted, and otherwise by rank. Wilds come last."""
    if owed.runs and not owed.sets:
        return tuple(sorted(hand, key=lambda card: (card in WILDS, card.suit, card)))
    return wilds_last(hand)
