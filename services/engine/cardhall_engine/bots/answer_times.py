"""How long workers take to answer, so that a forced move can be made to take as long."""

import random
from collections import OrderedDict, defaultdict, deque
from collections.abc import Iterable
from typing import NamedTuple

from cardhall_engine.bots.broker import Priority
from cardhall_engine.bots.tokens import BotToken

_FEWEST_TIMES = 4
_MOST_TIMES = 32
_MOST_UNANSWERED = 4096
# The broker says so when a worker is free. Only fresh answers show that a busy pool is moving.
_SECONDS_KEPT_IF_FREE = 600
_SECONDS_KEPT_IF_BUSY = 1


class TurnKind(NamedTuple):
    """Turns of one kind take about as long as each other. None of this depends on a hand."""

    game: str
    level: str
    priority: Priority
    backlog: int  # 0 with a worker free, and one more for each doubling of the tasks ahead


class _Time(NamedTuple):
    answered_at: float
    seconds: float


class AnswerTimes:
    def __init__(self) -> None:
        self._unanswered: OrderedDict[BotToken, tuple[TurnKind, str, float]] = OrderedDict()
        self._by_phase: defaultdict[TurnKind, dict[str, deque[_Time]]] = defaultdict(dict)
        self._latest = _Time(0, 0)  # at a table where someone waits

    def start(self, token: BotToken, kind: TurnKind, phase: str, now: float) -> None:
        self._unanswered[token] = kind, phase, now
        if len(self._unanswered) > _MOST_UNANSWERED:  # its answer went to another engine
            self._unanswered.popitem(last=False)

    def stop(self, token: BotToken, now: float) -> None:
        if turn := self._unanswered.pop(token, None):
            kind, phase, started = turn
            times = self._by_phase[kind].setdefault(phase, deque(maxlen=_MOST_TIMES))
            times.append(_Time(now, now - started))
            if kind.priority is Priority.WAITING:
                self._latest = times[-1]

    def latest(self, now: float) -> float:
        """Seconds that someone waited for the last answer, or 0 if none has come just now."""
        return self._latest.seconds if self._latest.answered_at > now - _SECONDS_KEPT_IF_BUSY else 0

    def draw(self, kind: TurnKind, phase: str, now: float) -> float | None:
        """Seconds that a worker might take for such a turn, or None if too few have been timed."""
        seconds = self._recent(kind, phase, now)
        return _draw_among(seconds) if seconds else None

    def draw_thinking(self, kind: TurnKind, phase: str, now: float) -> float:
        """Likewise, without what even the quickest answer takes, and 0 if that isn't known."""
        seconds = self._recent(kind, phase, now)
        return _draw_among(seconds) - seconds[0] if seconds else 0

    def _recent(self, kind: TurnKind, phase: str, now: float) -> list[float]:
        by_phase = self._by_phase[kind]
        since = now - (_SECONDS_KEPT_IF_BUSY if kind.backlog else _SECONDS_KEPT_IF_FREE)
        seconds = _answered_since(since, [by_phase.get(phase, ())])
        if len(seconds) < _FEWEST_TIMES:  # some phases hardly ever offer a choice
            seconds = _answered_since(since, by_phase.values())
        return seconds if len(seconds) >= _FEWEST_TIMES else []


def _draw_among(ordered: list[float]) -> float:
    """Between two neighbours, since a viewer could recognise a copy of an earlier time."""
    place = random.randrange(len(ordered) - 1)
    return random.uniform(ordered[place], ordered[place + 1])


def _answered_since(since: float, phases: Iterable[Iterable[_Time]]) -> list[float]:
    return sorted([time.seconds for times in phases for time in times if time.answered_at > since])
