"""The search for the bet that leaves the best chance of winning the match."""

from collections import Counter
from functools import cache
from math import inf
from random import Random

from msgspec.structs import replace

from cardhall_bots.end320.intents import give_up, raise_by, stay
from cardhall_bots.end320.odds import chances, price
from cardhall_bots.end320.prospects import prospects
from cardhall_bots.end320.reading import calls
from cardhall_bots.end320.story import Story
from cardhall_bots.end320.worlds import Worlds
from cardhall_bots.strategy import Effort
from cardhall_games.end320.betting import Betting, act
from cardhall_games.end320.pots import Pot, pots_of
from cardhall_games.end320.sampling import betting_seen
from cardhall_games.moves import Move, Seat
from cardhall_games.situation import Situation

_WORLDS, _WORLDS_FOR_A_BIG_POT = 70, 200
_EARLY_SIZES, _LAST_SIZES = (0.5, 1.0), (0.5, 1.0, 2.5, inf)  # in pots
# The search ends the betting after one reply. This toll on a raise, as a part of its chips,
# stands for the raises that may come back.
_TOLL = 0.06

Order = tuple[int, ...]  # by seat, how many hands each beats at the showdown


def best_bet(situation: Situation, rng: Random, effort: Effort) -> Move:
    story, seat, betting = Story(situation), situation.seat, betting_seen(situation)
    sizes = _LAST_SIZES if story.draws_left == 1 or story.restocked else _EARLY_SIZES
    moves = [stay(betting, seat), give_up(betting, seat)]
    moves += [raise_by(size, betting, seat) for size in sizes]
    lines = [_Line(move, betting, seat, story) for move in dict.fromkeys(moves)]
    if len(lines) == 1:
        return lines[0].move

    worlds = Worlds(situation, story, rng)
    turns = worlds.turns(story.still_in)
    is_big = betting.pot >= betting.stakes[seat].chips / 2
    for _ in effort.samples(_WORLDS_FOR_A_BIG_POT if is_big else _WORLDS):
        worlds.move_on()
        strengths = worlds.showdown(turns)
        order = tuple(map(sorted(strengths).index, strengths))
        moods = [rng.random() for _ in strengths]
        for line in lines:
            line.meet(worlds, order, moods)
    deals_left = story.rules.deals - situation.view.deal
    return max(lines, key=lambda line: line.worth(deals_left)).move


class _Line:
    """One move, and how the deal ends after it in each world."""

    def __init__(self, move: Move, betting: Betting, seat: Seat, story: Story) -> None:
        self.move, self._seat, self._story = move, seat, story
        self._betting, _ = act(betting, seat, move)
        self._raised = self._betting.highest - betting.highest
        self._to_answer = [
            rival for rival in self._betting.still_in if self._betting.to_call(rival)
        ]
        self._stays = cache(self._sound_player_stays)
        self._endings: Counter[tuple[tuple[Seat, ...], Order]] = Counter()

    def meet(self, worlds: Worlds, order: Order, moods: list[float]) -> None:
        folding = []
        for rival in self._to_answer:
            holding = worlds.holding(rival)
            stays = self._stays(rival, holding.doublers, holding.tens)
            if moods[rival] < (1 - holding.never_folds) * (1 - stays):
                folding.append(rival)
        self._endings[tuple(folding), order] += 1

    def worth(self, deals_left: int) -> float:
        answered = cache(self._answered)
        worth = 0.0
        for (folding, order), times in self._endings.items():
            chips, pots = answered(folding)
            chips = chips[:]
            for pot in pots:
                best = max([order[seat] for seat in pot.contenders])
                winners = [seat for seat in pot.contenders if order[seat] == best]
                for winner in winners:
                    chips[winner] += pot.chips / len(winners)
            worth += times * prospects(chips, self._seat, deals_left, self._story.dealt_in - 1)
        return worth

    def _sound_player_stays(self, rival: Seat, doublers: int, tens: int) -> float:
        stage = self._story.stage(rival)
        stage = replace(stage, raises_faced=stage.raises_faced + (self._raised > 0))
        return calls(chances(doublers, tens, stage), price(self._betting, rival))

    def _answered(self, folding: tuple[Seat, ...]) -> tuple[list[float], list[Pot]]:
        """The chips and the pots, once these have folded and the others called."""
        betting = self._betting
        for rival in self._to_answer:
            total = betting.stakes[rival].bet + betting.to_call(rival)
            betting = betting.fold(rival) if rival in folding else betting.bet_to(rival, total)
        chips: list[float] = [stake.chips for stake in betting.stakes]
        chips[self._seat] -= min(chips[self._seat], _TOLL * self._raised)
        return chips, pots_of(betting.stakes)
