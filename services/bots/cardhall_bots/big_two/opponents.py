"""The two styles in which opponents play in a playout."""

from collections.abc import Sequence

from cardhall_bots.big_two.playout import HeldPlay, Policy, Trick, by_size, with_bombs
from cardhall_games.big_two.combinations import Play

_NEARLY_OUT = 4  # cards


def eager(options: Sequence[HeldPlay]) -> Policy:
    """Plays as `easy` does: whenever it can, and as low as it can."""
    sized = by_size(options)
    answers, several = with_bombs(sized), sized[5] + sized[3] + sized[2]
    largest_first = several + sized[1]

    def play(hand: int, trick: Trick) -> HeldPlay | None:
        if trick.must_guard:
            return guard(hand, trick.to_beat)
        if table := trick.to_beat:
            return _first_beating(answers[len(table.cards)], hand, table)
        return _first_held(largest_first, hand, using=hand & -hand)

    def guard(hand: int, table: Play | None) -> HeldPlay | None:
        highest = sized[1][hand.bit_length() - 1]
        if table:
            return _first_beating([highest, *sized[2], *sized[3], *sized[5]], hand, table)
        lead = _first_held(several, hand, using=hand & -hand)
        return lead or _first_held(several, hand, using=hand) or highest

    return play


def careful(options: Sequence[HeldPlay], hand: int) -> Policy:
    """Splits its hand into plays and keeps them whole, until someone is nearly out.

    It always guards against a last card, whether or not the house rules say so.
    """
    sized, planned = by_size(options), by_size(_split(options, hand))
    answers, fives, sets = with_bombs(sized), planned[5], planned[3] + planned[2]

    def play(hand: int, trick: Trick) -> HeldPlay | None:
        table, lowest, highest = trick.to_beat, hand & -hand, sized[1][hand.bit_length() - 1]
        rival_has_one = trick.held.count(1) > (1 if hand == lowest else 0)
        if table is None:
            if rival_has_one:
                return _first_held(fives + sets, hand, using=hand) or highest
            lead = _first_held(fives, hand, using=hand) or _first_held(sets, hand, using=lowest)
            return lead or sized[1][lowest.bit_length() - 1]
        size = len(table.cards)
        if rival_has_one and size == 1:
            return _first_beating([highest], hand, table)
        answer = _first_beating(planned[size], hand, table)
        if not answer and min(trick.held) <= _NEARLY_OUT:
            return _first_beating(answers[size], hand, table)
        return answer

    return play


def _first_held(options: Sequence[HeldPlay], hand: int, using: int) -> HeldPlay | None:
    """The first play that is still in the hand and includes one of the cards in `using`."""
    return next((o for o in options if o.bits & using and o.bits & hand == o.bits), None)


def _first_beating(options: Sequence[HeldPlay], hand: int, table: Play) -> HeldPlay | None:
    for option in options:
        if option.bits & hand == option.bits and option.play.beats(table):
            return option
    return None


def _split(options: Sequence[HeldPlay], hand: int) -> list[HeldPlay]:
    """Take the largest plays, lowest first. The two highest cards stay single, to win leads."""
    chosen = {1 << place for place in range(hand.bit_length())[-2:]}
    free = hand - sum(chosen)
    for bits in sorted((option.bits for option in options), key=lambda b: (-b.bit_count(), b)):
        if bits & free == bits:
            chosen.add(bits)
            free ^= bits
    return [option for option in options if option.bits in chosen]
