"""Keeps an unfinished matchup's results, so that the same command carries on from them."""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

import msgspec
from platformdirs import user_cache_path

from cardhall_bots.arena.matchup import MatchResult, Matchup
from cardhall_bots.catalog import strategy_for
from cardhall_games.registry import find_game

_FORMAT = 1


class Checkpoint:
    """A line a match, in a file named for the matchup and for the code that plays it.

    It only saves time: where it can't be read or written, the matches are played again.
    """

    def __init__(self, matchup: Matchup) -> None:
        home = os.environ.get("CARDHALL_HOME")
        folder = Path(home).expanduser() if home else user_cache_path("cardhall")
        self._path = folder / "arena" / f"{matchup.game}-{_fingerprint(matchup)}.jsonl"
        self.is_kept = True

    def read(self) -> dict[int, MatchResult]:
        results = {}
        with suppress(OSError):
            for line in self._path.read_bytes().splitlines():
                with suppress(msgspec.DecodeError):  # a line cut off by a kill
                    result = msgspec.json.decode(line, type=MatchResult)
                    results[result.number] = result
        return results

    def add(self, result: MatchResult) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode(result))
        except OSError:
            self.is_kept = False

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink()


def _fingerprint(matchup: Matchup) -> str:
    """A hash of the matchup and of the source that plays it, so an edited bot starts afresh."""
    digest = hashlib.sha256(msgspec.json.encode([_FORMAT, matchup], order="sorted"))
    players = [find_game(matchup.game), *(strategy_for(matchup.game, bot) for bot in matchup.bots)]
    files = [getattr(sys.modules.get(player.__module__), "__file__", None) for player in players]
    for folder in sorted({Path(file).parent for file in files if file}):
        for source in sorted(folder.rglob("*.py")):
            with suppress(OSError):
                digest.update(source.read_bytes())
    return digest.hexdigest()[:24]
