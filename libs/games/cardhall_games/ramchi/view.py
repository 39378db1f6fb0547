"""What the table shows, and what a player is asked."""

from cardhall_games.moves import Choice, Prompt, Seat
from cardhall_games.ramchi.arrangements import MOST_COMBINATIONS, Arrangement
from cardhall_games.ramchi.state import SEATS, SWAP_CARD, Phase, State
from cardhall_games.ramchi.vocabulary import ARRANGE, COMBINATION, DEALS, PASS, SWAP, TAKEN, UPCARD
from cardhall_games.views import HAND, NEW, TOTAL, Area, Counter, View, Zone

# Any 17 cards can make five combinations, though not every first choice leads there.
_ARRANGE = Prompt(
    "Make up to 5 threes. Best first, they win 1, 2, 3, 4, 5 from each.",
    (Choice(ARRANGE, "arrange", 3, 3 * MOST_COMBINATIONS, group_sizes=(3,) * MOST_COMBINATIONS),),
    sealed=True,
)
_ONLY_PASS = Prompt(
    f"Only the holder of {SWAP_CARD} may swap: pass.", (Choice(PASS, "pass"),), sealed=True
)


def public_view(state: State) -> View:
    middle = Area(
        (Zone(UPCARD, "Face up", (state.upcard,)),),
        (Counter(DEALS, "Deals in the match", state.house.deals),),
    )
    seats = tuple(_seat_area(state, seat) for seat in range(SEATS))
    return View(state.deal, state.dealer, state.phase.value, middle, seats)


def private_view(state: State, seat: Seat) -> Area:
    zones = (Zone(HAND, "Hand", state.hands[seat]), *_taken(state, seat, NEW, "New"))
    answer = state.answers[seat]
    if answer is None:
        return Area(zones)
    return Area(zones + _combinations(answer.arrangement), status="waiting for the others")


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.ARRANGING:
        return _ARRANGE
    if SWAP_CARD not in state.hands[seat]:
        return _ONLY_PASS
    choices = (Choice(SWAP, f"swap for {state.upcard}"), Choice(PASS, f"keep {SWAP_CARD}"))
    text = f"Swap your {SWAP_CARD} for the face-up {state.upcard}, or pass to keep it."
    return Prompt(text, choices, sealed=True)


def _seat_area(state: State, seat: Seat) -> Area:
    zones = (
        Zone(HAND, "Hand", hidden=len(state.hands[seat])),
        *_taken(state, seat, TAKEN, "Took"),
        *_combinations(state.shown[seat]),
    )
    return Area(zones, (Counter(TOTAL, "Chips", state.chips[seat]),))


def _taken(state: State, seat: Seat, name: str, label: str) -> tuple[Zone, ...]:
    if state.taken is not None and state.taken in state.hands[seat]:
        return (Zone(name, label, (state.taken,)),)
    return ()


def _combinations(arrangement: Arrangement) -> tuple[Zone, ...]:
    return tuple(Zone(COMBINATION, f"Round {n}", three) for n, three in enumerate(arrangement, 1))
