"""Plays seeded matches, holding a game to every property on the way."""

from collections import Counter
from collections.abc import Callable
from random import Random

from cardhall_games.cards import Card
from cardhall_games.chance import Chance
from cardhall_games.events import DEAL_STARTED, Event
from cardhall_games.match import Match
from cardhall_games.moves import Move, Seat
from cardhall_games.registry import AnyGame
from cardhall_games.testing import moving, picking, secrecy
from cardhall_games.testing.declaration import check_declaration
from cardhall_games.testing.every_step import Ledger, check_ending
from cardhall_games.testing.faults import require
from cardhall_games.testing.following import Followers, check_deal_ends
from cardhall_games.testing.showing import check_views
from cardhall_games.testing.tables import Table, tables_of

Player = Callable[[Match, Seat, Random], Move]

_MOST_STEPS = 50_000
_STEPS_OF_A_LONG_MATCH = 150
_MOVES_QUOTED = 8


def _at_random(match: Match, seat: Seat, rng: Random) -> Move:
    return rng.choice(list(match.game.moves(match.state, seat)))


def _by_timeouts(match: Match, seat: Seat, rng: Random) -> Move:
    return match.game.timeout_move(match.state, seat)


def _as_suggested(match: Match, seat: Seat, rng: Random) -> Move:
    return match.game.suggested_move(match.state, seat)


def _mostly_as_suggested(match: Match, seat: Seat, rng: Random) -> Move:
    """Reaches both the late parts of a deal and the odd moves there."""
    return (_at_random if rng.random() < 0.25 else _as_suggested)(match, seat, rng)


PLAYERS: dict[str, Player] = {
    "random": _at_random,
    "timeouts": _by_timeouts,
    "suggested": _as_suggested,
    "mixed": _mostly_as_suggested,
}


def check_game(game: AnyGame, *, seed: int = 0) -> None:
    """The whole suite. Raises Fault, or whatever the game itself raised, with a note of where."""
    check_declaration(game, seed=seed)
    for table in tables_of(game):
        for player in PLAYERS:
            check_table(game, table, player, seed=seed)


def check_table(game: AnyGame, table: Table, player: str, *, seed: int = 0) -> None:
    """One match, in which every seat moves as the named one of `PLAYERS` does."""
    name = f"{game.id}, {table}, {player} play, seed {seed}"
    trial = _Trial(game, table, name)
    try:
        trial.run(PLAYERS[player])
    except Exception as error:
        last = [f"{seat} {move}" for seat, move in trial.made[-_MOVES_QUOTED:]]
        error.add_note(f"in {name}, after {len(trial.made)} moves, the last being {last}")
        raise


class _Trial:
    def __init__(self, game: AnyGame, table: Table, name: str) -> None:
        self.game, self.table = game, table
        self.chance, self.rng = Chance(name.encode()), Random(name)
        self.made: list[tuple[Seat, Move]] = []
        self._times_met: Counter[object] = Counter()
        self._known: set[Card] = set()  # cards that this deal's moves and public events have named

    def run(self, player: Player) -> None:
        match = self._start()
        ledger, followers = Ledger(match), Followers(match)
        secrecy.check_hands_stay_hidden(match, match.events, set())
        most = _STEPS_OF_A_LONG_MATCH if self.table.may_be_long else _MOST_STEPS
        while match.asked and len(self.made) < most:
            seat = self.rng.choice(match.asked)
            followers.check(self._make(match, ledger, seat, player(match, seat, self.rng)))
        require(match.is_over or self.table.may_be_long, f"a match ends within {most} moves")
        check_views(match)
        if match.is_over:
            check_ending(match)
        check_deal_ends(self.game, match.events, match.seats)
        self._check_replay(match)

    def _start(self) -> Match:
        return Match.start(self.game, self.table.seats, self.chance, self.table.given)

    def _make(self, match: Match, ledger: Ledger, seat: Seat, move: Move) -> tuple[Event, ...]:
        is_studied = self._is_worth_study(match, seat, move)
        if is_studied:
            self._study(match, seat)
            self._known |= secrecy.cards_shown([self.game.view(match.state).middle])
        self.made.append((seat, move))
        step = match.play(seat, move)
        ledger.check(step)
        self._known.update(move.cards)
        starts_deal = any(event.kind == DEAL_STARTED for event in step.events)
        if is_studied or starts_deal:
            secrecy.check_hands_stay_hidden(match, step.events, self._known)
        if starts_deal:
            self._known = set()
        else:
            self._known |= secrecy.cards_told(each for each in step.events if not each.private)
        return step.events

    def _is_worth_study(self, match: Match, seat: Seat, move: Move) -> bool:
        """The 1st, 4th, 16th... time for each kind of turn, so rare ones are never missed."""
        prompt = self.game.prompt(match.state, seat)
        kind = (move.verb, len(match.asked) > 1, *(choice.verb for choice in prompt.choices))
        self._times_met[kind] += 1
        times = self._times_met[kind]
        return times.bit_count() == 1 and times.bit_length() % 2 == 1

    def _study(self, match: Match, seat: Seat) -> None:
        situation = match.situation(seat)
        check_views(match)
        moving.check_listed_moves(match, situation, self.rng)
        moving.check_arbitrary_moves(match, situation, self.rng)
        picking.check_picking(match, situation, self.rng)
        secrecy.check_sealed_step(match, self.rng)
        secrecy.check_sampled_world(match, situation, self.rng)

    def _check_replay(self, match: Match) -> None:
        again = self._start()
        for seat, move in self.made:
            again.play(seat, str(move))
        is_same = (again.state, again.events) == (match.state, match.events)
        require(is_same, "the seed and the moves replay to the same end")
