"""Plays one match between the bots of a matchup."""

import hashlib
import math
import time
import traceback
from random import Random

from msgspec import Struct

from cardhall_bots.catalog import choose_move, needs_history, strategy_for
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.options import OptionValue
from cardhall_games.registry import find_game

_MOST_STEPS = 1_000_000


class BotFailed(Exception):
    """A bot crashed, broke the rules, or never let a match end."""


class Matchup(Struct, frozen=True):
    game: str
    options: dict[str, OptionValue]
    bots: tuple[str, ...]
    seed: int
    # With no deadline, a seed repeats however busy the machine is.
    effort: Effort = Effort(seconds=math.inf)


class MoveTimes(Struct, array_like=True):
    """CPU time over the moves where a bot had a choice."""

    moves: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, seconds: float) -> None:
        self.moves += 1
        self.seconds += seconds
        self.longest = max(self.longest, seconds)


class MatchResult(Struct, frozen=True):
    """One match. Its lists are in the order of the matchup's bots."""

    number: int
    places: list[int]
    thinking: list[MoveTimes]
    steps: int
    cpu_seconds: float


def play_match(matchup: Matchup, number: int) -> MatchResult:
    """Each shuffle is played once for every seat, with the bots moved on by one each time."""
    for level in matchup.bots:
        strategy_for(matchup.game, level)  # importing a bot is no part of its thinking
    began = time.process_time()
    seats = len(matchup.bots)
    shuffle, rotation = divmod(number, seats)
    chance = Chance(hashlib.sha256(f"arena:{matchup.seed}:{shuffle}".encode()).digest())
    match = Match.start(find_game(matchup.game), seats, chance, matchup.options)
    rngs = [Random(f"bot:{matchup.seed}:{number}:{bot}") for bot in range(seats)]
    thinking = [MoveTimes() for _ in range(seats)]
    steps = 0
    while match.asked:
        seat = match.asked[0]
        bot = (seat - rotation) % seats
        try:
            _take_turn(match, seat, matchup.bots[bot], rngs[bot], matchup.effort, thinking[bot])
        except BotFailed as failure:
            where = f"match {number} of seed {matchup.seed}, step {steps}"
            raise BotFailed(f"{matchup.bots[bot]} {failure} ({where})") from failure.__cause__
        steps += 1
        if steps > _MOST_STEPS:
            raise BotFailed(f"match {number} has not ended after {_MOST_STEPS} moves")
    places = match.standings.places
    by_bot = [places[(bot + rotation) % seats] for bot in range(seats)]
    return MatchResult(number, by_bot, thinking, steps, time.process_time() - began)


def _take_turn(
    match: Match, seat: int, level: str, rng: Random, effort: Effort, thinking: MoveTimes
) -> None:
    situation = match.situation(seat, with_history=needs_history(match.game.id, level))
    began = time.process_time()
    try:
        move = choose_move(situation, level, rng, effort)
    except Exception as error:
        raise BotFailed(f"crashed with {error!r} at {_place_of(error)}") from error
    if len(situation.moves) > 1:
        thinking.add(time.process_time() - began)
    if not isinstance(move, Move):
        raise BotFailed(f"returned {move!r}, which is not a Move")
    try:
        match.play(seat, move)
    except IllegalMove as error:
        raise BotFailed(f'made the illegal move "{move}": {error}') from error


def _place_of(error: Exception) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    return f"{frame.filename}:{frame.lineno}"
