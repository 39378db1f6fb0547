"""The plays that cards make, and which play beats which."""

from functools import lru_cache

from msgspec import Struct

from cardhall_games.big_two import texts
from cardhall_games.big_two.ranking import Kind, Ranking, Run
from cardhall_games.cards import Cards, Rank
from cardhall_games.texts import RANK, RANK_PLURAL, SUIT

_SETS = {1: Kind.SINGLE, 2: Kind.PAIR, 3: Kind.TRIPLE}


class Play(Struct, frozen=True, cache_hash=True):
    kind: Kind
    cards: Cards  # as a player lays them out
    strength: tuple[int, ...]  # orders the plays that may be played on each other
    power: int  # of the card that counts most
    name: str
    beaten_by: tuple[Kind, ...]  # the kinds that may be played on it, its own first
    is_bomb: bool

    def beats(self, other: "Play") -> bool:
        return self.strength > other.strength and self.kind in other.beaten_by


@lru_cache(maxsize=8192)
def identify(some: Cards, ranking: Ranking) -> Play | None:
    """The play that these cards make, in whatever order they come."""
    some = ranking.in_order(some)
    play = _five_card_play(some, ranking) if len(some) == 5 else _set(some, ranking)
    return play if play and play.kind in ranking.kinds else None


def _set(some: Cards, ranking: Ranking) -> Play | None:
    if len(some) not in _SETS or some[0].rank != some[-1].rank:
        return None
    kind, powers = _SETS[len(some)], _from_the_top(some, ranking)
    words = RANK if kind is Kind.SINGLE else RANK_PLURAL
    name = texts.PLAY_NAME(kind=kind.words, detail=words[some[0].rank])
    return _play(kind, some, powers, powers[0], name, ranking)


def _five_card_play(some: Cards, ranking: Ranking) -> Play | None:
    ranks = frozenset([card.rank for card in some])
    if len(ranks) <= 2:
        return _full_house_or_four(some, some[2].rank, ranking)
    one_suit = all(card.suit == some[0].suit for card in some)
    if run := ranking.runs.get(ranks):
        return _run(Kind.RUNNING_FLUSH if one_suit else Kind.RUN, some, run, ranking)
    return _flush(some, ranking) if one_suit else None


def _run(kind: Kind, some: Cards, run: Run, ranking: Ranking) -> Play:
    of_rank = {card.rank: card for card in some}
    laid_out = tuple([of_rank[rank] for rank in run.ranks])
    power = ranking.power[of_rank[run.decider]]
    if ranking.runs_wrap:
        name = texts.RUN_NAME(kind=kind.words, rank=RANK[run.decider])
    else:
        name = texts.RUN_SPAN(kind=kind.words, first=RANK[run.ranks[0]], last=RANK[run.ranks[-1]])
    return _play(kind, laid_out, (run.level, power), power, name, ranking)


def _flush(some: Cards, ranking: Ranking) -> Play:
    top, ranks = some[-1], [ranking.power[card] // 4 for card in reversed(some)]
    suit = ranking.suits.index(top.suit)
    if ranking.flushes_by_rank:
        order, name = (*ranks, suit), texts.RUN_NAME(kind=Kind.FLUSH.words, rank=RANK[top.rank])
    else:
        order, name = (suit, *ranks), texts.PLAY_NAME(kind=Kind.FLUSH.words, detail=SUIT[top.suit])
    return _play(Kind.FLUSH, some, order, ranking.power[top], name, ranking)


def _full_house_or_four(some: Cards, main_rank: Rank, ranking: Ranking) -> Play:
    # Two packs allow five of a rank: that is four of a kind, with the lowest as the odd card.
    main = tuple([card for card in some if card.rank == main_rank][-4:])
    rest = some[len(main) :] if some[-1].rank != main_rank else some[: -len(main)]
    kind = Kind.FULL_HOUSE if len(main) == 3 else Kind.FOUR_OF_A_KIND
    powers = _from_the_top(main, ranking)
    name = texts.PLAY_NAME(kind=kind.words, detail=RANK_PLURAL[main_rank])
    return _play(kind, main + rest, powers, powers[0], name, ranking)


def _from_the_top(some: Cards, ranking: Ranking) -> tuple[int, ...]:
    return tuple([ranking.power[card] for card in reversed(some)])


def _play(
    kind: Kind, some: Cards, within_kind: tuple[int, ...], power: int, name: str, ranking: Ranking
) -> Play:
    strength = (kind, *within_kind)
    return Play(kind, some, strength, power, name, ranking.beaten_by[kind], kind in ranking.bombs)
