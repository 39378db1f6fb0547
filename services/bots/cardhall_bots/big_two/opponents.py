"""How the other players are imagined to play in a playout."""

from collections.abc import Sequence

from cardhall_bots.big_two.kernel import Option, Player, Trick, by_size


def eager(options: Sequence[Option]) -> Player:
    """Plays the weakest that beats the table. Leads the largest play that holds its lowest card."""
    sized = by_size(options)
    largest_first = sized[5] + sized[3] + sized[2] + sized[1]

    def play(hand: int, trick: Trick) -> Option | None:
        table = trick.to_beat
        if table is None:
            lowest = hand & -hand
            return next(o for o in largest_first if o[0] & lowest and o[0] & hand == o[0])
        to_beat = table.strength
        for option in sized[len(table.cards)]:
            if option[0] & hand == option[0] and option[1].strength > to_beat:
                return option
        return None

    return play


def careful(options: Sequence[Option], hand: int) -> Player:
    """Sorts its hand into plays and keeps them whole, until someone is about to go out."""
    plan = _sort_hand(options, hand)
    planned = by_size(option for option in options if option[0] in plan)
    singles = by_size(options)[1]
    anything = eager(options)

    def play(hand: int, trick: Trick) -> Option | None:
        table = trick.to_beat
        someone_has_one = trick.held.count(1) > (hand & (hand - 1) == 0)
        if table is None:
            for size in (5, 3, 2) if someone_has_one else (5,):
                for option in planned[size]:
                    if option[0] & hand == option[0]:
                        return option
            if someone_has_one:
                return singles[hand.bit_length() - 1]
            lowest = hand & -hand
            for size in (3, 2):
                for option in planned[size]:
                    if option[0] & lowest and option[0] & hand == option[0]:
                        return option
            return singles[lowest.bit_length() - 1]
        to_beat, size = table.strength, len(table.cards)
        if someone_has_one and size == 1:
            highest = singles[hand.bit_length() - 1]
            return highest if highest[1].strength > to_beat else None
        for option in planned[size]:
            if option[0] & hand == option[0] and option[1].strength > to_beat:
                return option
        return anything(hand, trick) if min(trick.held) <= 4 else None

    return play


def _sort_hand(options: Sequence[Option], hand: int) -> set[int]:
    """The largest plays from the lowest cards. The two highest cards are kept to win leads."""
    kept = {1 << place for place in range(hand.bit_length())[-2:]}
    free, plan = hand - sum(kept), kept
    for bits, _ in sorted(options, key=lambda option: (-option[0].bit_count(), option[0])):
        if bits & free == bits:
            plan.add(bits)
            free ^= bits
    return plan
