"""One table's rules in brief: every point on which tables differ."""

from collections.abc import Iterator

from cardhall_games.big_two.state import HouseRules
from cardhall_games.big_two.texts import text
from cardhall_games.texts import SUIT

_DEAL = text(
    "rule.deal",
    "The match has {deals:# deal|# deals}. Each player gets 13 cards, from {packs:# pack|# packs}.",
)
_DEAL_ALL = text(
    "rule.deal_all",
    "The match has {deals:# deal|# deals}. Each player gets 17 cards, and whoever holds the lowest "
    "gets the spare.",
)
_SUITS = text("rule.suits", "From low to high, the suits are {suits:, | and }.")
_OPENING = {
    False: text("rule.opening", "The holder of the lowest card dealt opens, with any play."),
    True: text("rule.opening_with_lowest", "The opening play must hold the lowest card dealt."),
}
_WINNER_LEADS = text(
    "rule.winner_leads",
    "After the first deal, the last deal's winner opens instead, with any play.",
)
_RUNS = {
    "wrap": text(
        "rule.runs.wrap",
        "A run may turn the corner, as in Q K A 2 3, and goes by its highest card.",
    ),
    "in_order": text(
        "rule.runs.in_order",
        "Runs go from 3 4 5 6 7 up to J Q K A 2, then by the last card's suit.",
    ),
    "poker": text(
        "rule.runs.poker", "Runs go from A 2 3 4 5 up to 10 J Q K A, then by the last card's suit."
    ),
    "two_high": text(
        "rule.runs.two_high",
        "The lowest run is A 2 3 4 5, then come 3 4 5 6 7 up to 10 J Q K A, and the highest is "
        "2 3 4 5 6. The last card's suit breaks a tie, but the 2's in 2 3 4 5 6.",
    ),
    "ace_high": text(
        "rule.runs.ace_high",
        "Runs go from 3 4 5 6 7 up to 10 J Q K A, then 2 3 4 5 6, and the highest is A 2 3 4 5. "
        "The last card's suit breaks a tie, but the 2's if there is one.",
    ),
}
_FLUSHES = {
    "by_suit": text("rule.flushes.by_suit", "Flushes go by suit, then by their ranks."),
    "by_rank": text(
        "rule.flushes.by_rank", "Flushes go by their ranks from the highest down, then by suit."
    ),
    "none": text("rule.flushes.none", "A flush is no play, though a running flush is."),
}
_NO_TRIPLES = text("rule.no_triples", "Three of a rank alone is no play.")
_SAME_KIND = text("rule.same_kind", "Five cards beat only five of their own kind.")
_BOMBS = text(
    "rule.bombs",
    "Four of a kind with a fifth card is a bomb, and a running flush is a higher one. In your "
    "turn, a bomb beats a play of any size or kind, except an equal or higher bomb.",
)
_PASSING = {
    False: text("rule.pass_and_rejoin", "If you pass, you may play when the turn comes back."),
    True: text("rule.pass_locks_out", "If you pass, you stay out until the next lead."),
}
_GUARD = text(
    "rule.guard_last_card",
    "While the next player has one card, a single that you play must be your highest card, and you "
    "may not pass on a single that it beats.",
)
_SCORING = {
    False: text("rule.scoring", "Each card left scores a point."),
    True: text(
        "rule.heavy_penalties",
        "Each card left scores a point, doubled for 10 to 12 cards and trebled for 13 or more.",
    ),
}


def rules_in_play(seats: int, house: HouseRules) -> Iterator[str]:
    if house.shares_out_the_pack(seats):
        yield _DEAL_ALL(deals=house.deals)
    else:
        yield _DEAL(deals=house.deals, packs=house.packs)
    yield _SUITS(suits=tuple(SUIT[suit] for suit in house.ranking.suits))
    yield _OPENING[house.must_open_with_lowest]
    if house.winner_leads and house.deals > 1:
        yield _WINNER_LEADS
    yield _RUNS[house.runs]
    yield _FLUSHES[house.flushes]
    if not house.triples:
        yield _NO_TRIPLES
    if house.same_kind:
        yield _SAME_KIND
    if house.bombs:
        yield _BOMBS
    yield _PASSING[house.pass_locks_out]
    if house.guard_last_card:
        yield _GUARD
    yield _SCORING[house.heavy_penalties]
