"""Woodward's rules for playouts, bit-sliced so that thousands of deals are played at once.

A fact such as "this player holds 5H" is one long integer, a `Mask`, whose bit n says whether it is
true in deal n. One `&` or `|` then does its work in every deal, and an `if` becomes a mask:

    if holds_5h and not is_down:    holds_5h & ~is_down, written and_not(holds_5h, is_down)
    top = new if takes else top     top = select(takes, new, top)

Read masks.py, hands.py, melds.py, plans.py and playout.py in that order. To change a rule, write it
for one deal and translate it as above. tests/bots/woodward/test_bitsliced.py replays each turn
under the real rules. docs/bots.md gives the speed and the strength that this buys.
"""
