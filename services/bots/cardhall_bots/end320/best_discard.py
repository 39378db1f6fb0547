"""The search for the discard that wins the most showdowns."""

from random import Random

from cardhall_bots.end320.drawing import DOUBLER, EIGHT, TEN, drawing_under, grade
from cardhall_bots.end320.intents import throw
from cardhall_bots.end320.story import Story
from cardhall_bots.end320.worlds import Worlds
from cardhall_bots.strategy import Effort
from cardhall_games.cards import Cards, without
from cardhall_games.end320.choices import discard_of
from cardhall_games.end320.vocabulary import FIVE
from cardhall_games.moves import Move
from cardhall_games.situation import Situation

_WORLDS = 60
_HABIT = 0.015  # of the pot: a lesser gain over the usual draw is likely to be noise
_LEAST_WORTH_KEEPING = 6


def best_discard(situation: Situation, rng: Random, effort: Effort) -> Move:
    story, seat = Story(situation), situation.seat
    after_me = story.still_in[story.still_in.index(seat) + 1 :]
    options = _options(situation.hand, story)
    if story.rules.aces_double_add_on and story.draws_left == 1 and not after_me:
        options += [other for move in options for other in _with_other_add_ons(move, story)]
        options += [move for move in situation.moves if move.verb == FIVE.name]
    shares = dict.fromkeys(options, 0.0)
    if len(shares) == 1:
        return options[0]

    worlds = Worlds(situation, story, rng)
    turns = worlds.turns(after_me)
    for _ in effort.samples(_WORLDS):
        worlds.move_on()
        shares[options[0]] += _HABIT
        for move in shares:
            strengths = worlds.showdown(turns, move.cards, five=move.verb == FIVE.name)
            mine = strengths.pop(seat)
            shares[move] += _share(mine, max(strengths))
    return max(shares, key=shares.__getitem__)


def _share(mine: int, best_rival: int) -> float:
    """Of the pot. A near miss counts for a little, which steadies a small sample."""
    return 1 / (1 + (best_rival / mine) ** 10)


def _options(hand: Cards, story: Story) -> list[Move]:
    """The usual draw first, and then each number of the weakest cards that makes sense."""
    rules, ranked = story.rules, sorted(hand, key=grade)
    usual, _ = drawing_under(rules).part(hand, story.bar)
    options = [throw(usual)]
    fewest = sum(grade(card) < _LEAST_WORTH_KEEPING for card in hand)
    most = sum(grade(card) < (EIGHT if rules.end_hand else DOUBLER) for card in hand)
    for count in range(max(1, fewest), most + 1):
        thrown = ranked[:count]
        # Low black cards can't go together unless a draw card leads them.
        leads = [card for card in ranked[count:] if rules.is_draw_card(card) and grade(card) <= TEN]
        move = discard_of(tuple(thrown), rules) or discard_of((*thrown, *leads[:1]), rules)
        if move and all(set(move.cards) != set(other.cards) for other in options):
            options.append(move)
    if rules.may_stand and not fewest:
        options.append(throw(()))
    return options


def _with_other_add_ons(move: Move, story: Story) -> list[Move]:
    """The same discards, with each card that can come last."""
    others = []
    for last in move.cards[:-1]:
        order = discard_of((*without(move.cards, [last]), last), story.rules)
        if order and order.cards[-1] is last:
            others.append(order)
    return others
