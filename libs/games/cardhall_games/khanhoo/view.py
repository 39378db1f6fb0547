"""What the table shows, what a seat alone sees, and what it is asked."""

from cardhall_games.cards import Card, without
from cardhall_games.khanhoo import vocabulary
from cardhall_games.khanhoo.hands import best_arrangement, bumps, ways_out
from cardhall_games.khanhoo.melds import Meld, in_points
from cardhall_games.khanhoo.rules import meld_claimed
from cardhall_games.khanhoo.state import DISCARD_LIMIT, OUT_BONUS, Phase, State
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.views import HAND, NEW, TOTAL, Area, Counter, View, Zone

_BUMPING = (Phase.BUMP, Phase.CONTEST)


def public_view(state: State) -> View:
    zones = []
    if state.stock:
        zones.append(Zone(vocabulary.STOCK, "Stock", hidden=len(state.stock)))
    if state.pile:
        discarder = state.right_of(state.turn) if state.phase in _BUMPING else None
        zones.append(
            Zone(vocabulary.PILE, "Discard", state.pile[-1:], len(state.pile) - 1, discarder)
        )
    counters = (
        Counter(vocabulary.TARGET, "Target", state.options.target),
        Counter(vocabulary.DISCARDS_LEFT, "Discards left", DISCARD_LIMIT - state.discards),
    )
    seats = tuple([_seat_area(state, seat) for seat in range(state.seats)])
    return View(state.deal, state.dealer, state.phase.value, Area(tuple(zones), counters), seats)


def _seat_area(state: State, seat: Seat) -> Area:
    zones = [Zone(HAND, "Hand", hidden=len(state.hands[seat]))]
    zones += [_meld_zone(vocabulary.MELD, meld) for meld in state.melds_of(seat)]
    counters = [Counter(TOTAL, "Points", state.totals[seat])]
    if state.phase is Phase.CONTEST and state.claims[0].seat == seat:
        counters.append(Counter(vocabulary.CLAIM, "Bumps for", state.points_to_match))
    status = "plays next" if state.phase in _BUMPING and seat == state.turn else ""
    return Area(tuple(zones), tuple(counters), status)


def _meld_zone(name: str, meld: Meld) -> Zone:
    return Zone(name, f"{meld.kind.label.capitalize()} ({meld.points})", meld.cards)


def private_view(state: State, seat: Seat) -> Area:
    hand = state.hands[seat]
    zones = [Zone(HAND, "Hand", hand)]
    if state.phase is Phase.OVER:
        return Area(tuple(zones))
    discarding = state.phase is Phase.DISCARD and seat == state.turn
    if discarding and state.received is not None:
        zones.append(Zone(NEW, "New", (state.received,)))
    if discarding and (ways := ways_out(hand)):
        card, arrangement = ways[0]
        status = f"you can go out with {card}"
    else:
        arrangement, status = best_arrangement(hand), ""
    zones += [_meld_zone(vocabulary.BEST_MELD, meld) for meld in arrangement.melds]
    points = Counter(vocabulary.POINTS, "In melds", arrangement.points + state.face_up_points(seat))
    return Area(tuple(zones), (points,), status)


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.DISCARD:
        return _discard_prompt(state, seat)
    if state.phase in _BUMPING:
        return _bump_prompt(state, seat)
    card = state.pile[-1]
    take = Choice(vocabulary.TAKE, f"take {card}")
    if state.phase is Phase.DRAW:
        return Prompt(
            f"Draw from the stock, or take {card}.", (Choice(vocabulary.DRAW, "draw"), take)
        )
    if state.phase is Phase.TAKE and state.holds_twin(seat):
        text = f"Take {card}, or show your own {card} to pass it to your left."
        return Prompt(text, (take, Choice(vocabulary.SHOW, f"show {card}")))
    return Prompt(f"You must take {card}.", (take,))


def _discard_prompt(state: State, seat: Seat) -> Prompt:
    hand = state.hands[seat]
    discard, out = (
        Choice(vocabulary.DISCARD, "discard", 1, 1),
        Choice(vocabulary.OUT, "go out", 1, 1),
    )
    but = "" if state.barred is None else f" other than {state.barred}"
    ways = ways_out(hand)
    if not ways:
        return Prompt(f"Discard a card{but}.", (discard,))
    card = ways[0][0]
    offer = f"Go out with {card} for {in_points(_points_out(state, seat, card))}"
    if len(hand) == 1:
        return Prompt(f"{offer}: it is your last card.", (out,))
    return Prompt(f"{offer}, or discard a card{but} and play on.", (out, discard))


def _points_out(state: State, seat: Seat, card: Card) -> int:
    return dict(ways_out(state.hands[seat]))[card].points + state.face_up_points(seat) + OUT_BONUS


def _bump_prompt(state: State, seat: Seat) -> Prompt:
    card, least = state.pile[-1], state.points_to_match
    options = bumps(state.hands[seat], card, least)
    choices: tuple[Choice, ...] = (Choice(vocabulary.PASS, "pass"),)
    if options:
        choices = (Choice(vocabulary.BUMP, f"bump {card}", 2, 2), *choices)
    if state.phase is Phase.BUMP:
        how = f"Bump {card} with two cards that make a meld with it, or pass."
        return Prompt(how if options else f"You can't bump {card}: pass.", choices, sealed=True)
    how = "bump it for as much or more, or pass" if options else "you can't match that, so pass"
    return Prompt(f"{card} is bumped for {in_points(least)}: {how}.", choices)


def describe(state: State, seat: Seat, move: Move) -> str:
    match move.verb:
        case vocabulary.DRAW:
            return "draw from the stock"
        case vocabulary.TAKE:
            return f"take {state.pile[-1]}"
        case vocabulary.SHOW:
            return f"show your {state.pile[-1]} and pass the other on"
        case vocabulary.DISCARD:
            kept = best_arrangement(without(state.hands[seat], move.cards)).points
            points = in_points(kept + state.face_up_points(seat))
            return f"discard {move.cards[0]}, keeping {points} in melds"
        case vocabulary.OUT:
            return f"go out for {in_points(_points_out(state, seat, move.cards[0]))}"
        case vocabulary.BUMP:
            meld = meld_claimed(state, seat, move.cards)
            return f"{meld}, {in_points(meld.points)}"
        case _:
            return f"let {state.pile[-1]} go"
