"""The moves open to a seat: listed, offered in a prompt, named, or made for it."""

from collections.abc import Iterator
from itertools import combinations

from cardhall_games.cards import Card, Cards, Rank, without
from cardhall_games.end320 import texts
from cardhall_games.end320.betting import Betting, span, total_after
from cardhall_games.end320.end_hand import best_end_hand, face_value
from cardhall_games.end320.house_rules import HAND_SIZE, HouseRules, plays_as_five
from cardhall_games.end320.state import State
from cardhall_games.end320.vocabulary import (
    ALL_IN,
    CALL,
    CHECK,
    DISCARD,
    FIVE,
    FOLD,
    RAISE,
    STAND,
    Phase,
)
from cardhall_games.moves import Choice, Move, Prompt, Seat
from cardhall_games.texts import spelled

_LEAST_WORTH_KEEPING = 8
_POINTS_WORTH_ANY_CALL = 100


def moves(state: State, seat: Seat) -> Iterator[Move]:
    """The moves listed: only a few sizes of raise, and one order of each set of discards."""
    if state.phase is Phase.BETTING:
        return _bets(state.betting, seat)
    return discard_moves(state.hands[seat], state.rules)


def _bets(betting: Betting, seat: Seat) -> Iterator[Move]:
    to_call, totals = betting.to_call(seat), betting.raise_totals(seat)
    yield Move(CALL.name if to_call else CHECK.name)
    pot = betting.pot + to_call
    for total in sorted({totals.start, betting.highest + pot // 2, betting.highest + pot}):
        if total in totals:
            yield Move(RAISE.name, amount=total)
    if betting.may_go_all_in(seat):
        yield Move(ALL_IN.name)
    yield Move(FOLD.name)


def discard_moves(hand: Cards, rules: HouseRules) -> Iterator[Move]:
    weakest_first = hand[::-1]
    for count in range(1, HAND_SIZE + 1):
        for thrown in dict.fromkeys(combinations(weakest_first, count)):
            if move := discard_of(thrown, rules):
                yield move
    for card in dict.fromkeys(filter(plays_as_five, weakest_first)):
        yield Move.of(FIVE.name, card)
    if rules.may_stand:
        yield Move(STAND.name)


def discard_of(thrown: Cards, rules: HouseRules) -> Move | None:
    """The move that discards these cards, draw card first. None if it lacks a draw card."""
    if len(thrown) == 1:
        return Move.of(DISCARD.name, *thrown)
    first = next(filter(rules.is_draw_card, thrown), None)
    return None if first is None else Move.of(DISCARD.name, first, *without(thrown, [first]))


def prompt(state: State, seat: Seat) -> Prompt:
    if state.phase is Phase.BETTING:
        return _betting_prompt(state.betting, seat)
    return _discard_prompt(state.hands[seat], state.rules)


def _betting_prompt(betting: Betting, seat: Seat) -> Prompt:
    chips, to_call = betting.stakes[seat].chips, betting.to_call(seat)
    totals = betting.raise_totals(seat)
    if to_call:
        label = texts.CALL(chips=to_call)
        choices = [Choice(CALL.name, label, price=to_call, grave=to_call == chips)]
    else:
        choices = [Choice(CHECK.name, texts.CHECK)]
    if totals:
        label = (texts.RAISE if to_call else texts.OPEN)(amounts=span(totals))
        least, most = totals[0], totals[-1]
        choices.append(
            Choice(RAISE.name, label, min_amount=least, max_amount=most, grave=least == most)
        )
    if betting.may_go_all_in(seat):
        choices.append(Choice(ALL_IN.name, texts.ALL_IN(chips=chips), price=chips, grave=True))
    choices.append(Choice(FOLD.name, texts.FOLD, grave=not to_call))
    return Prompt(_betting_question(betting.pot, to_call, totals), tuple(choices))


def _betting_question(pot: int, to_call: int, totals: range) -> str:
    if not to_call:
        return texts.CHECK_OR_BET(pot=pot, amounts=span(totals))
    if totals:
        return texts.CALL_OR_RAISE(pot=pot, chips=to_call, amounts=span(totals))
    return texts.CALL_OR_FOLD(pot=pot, chips=to_call)


def _discard_prompt(hand: Cards, rules: HouseRules) -> Prompt:
    if any(map(rules.is_draw_card, hand)):
        text, most = texts.DISCARD_SOME[rules.draw_cards], HAND_SIZE
    else:
        text, most = texts.DISCARD_ONE, 1
    choices = [Choice(DISCARD.name, texts.DISCARD, 1, most)]
    if any(map(plays_as_five, hand)):
        choices.append(Choice(FIVE.name, texts.FIVE, 1, 1))
    if rules.may_stand:
        choices.append(Choice(STAND.name, texts.STAND))
    return Prompt(text, tuple(choices))


def is_grave(state: State, seat: Seat, move: Move) -> bool:
    """Putting in every chip, by whichever verb, or folding when a check is free."""
    if state.phase is not Phase.BETTING:
        return False
    if move.verb == FOLD.name:
        return not state.betting.to_call(seat)
    return total_after(state.betting, seat, move) == state.betting.stakes[seat].all_in_total


def describe(state: State, seat: Seat, move: Move) -> str:
    if state.phase is Phase.BETTING:
        return _describe_bet(state.betting, seat, move)
    if move.verb == STAND.name:
        return texts.WOULD_STAND
    points = best_end_hand(without(state.hands[seat], move.cards), state.rules).points
    if move.verb == FIVE.name:
        return texts.WOULD_PLAY_FIVE(points=points)
    return texts.WOULD_DISCARD(points=points, count=len(move.cards), card=spelled(move.cards[-1]))


def _describe_bet(betting: Betting, seat: Seat, move: Move) -> str:
    stake = betting.stakes[seat]
    if move.verb == FOLD.name:
        return texts.WOULD_FOLD(chips=stake.staked)
    paid = total_after(betting, seat, move) - stake.bet
    if paid == stake.chips:
        return texts.WOULD_GO_ALL_IN(chips=paid)
    return texts.WOULD_PAY(chips=paid, left=stake.chips - paid) if paid else texts.WOULD_CHECK


def timeout_move(state: State, seat: Seat) -> Move:
    if state.phase is Phase.BETTING:
        return Move(FOLD.name if state.betting.to_call(seat) else CHECK.name)
    return Move.of(DISCARD.name, cheapest_cards(state.hands[seat], state.rules)[-1])


def cheapest_cards(hand: Cards, rules: HouseRules) -> list[Card]:
    """The cards whose loss leaves the most points, in the hand's order."""
    left = {card: best_end_hand(without(hand, [card]), rules).points for card in hand}
    most = max(left.values())
    return [card for card, points in left.items() if points == most]


def suggested_move(state: State, seat: Seat) -> Move:
    """Stay in unless a weak hand faces a big bet, and draw to aces, jokers and high cards."""
    if state.phase is Phase.BETTING:
        to_call = state.betting.to_call(seat)
        is_cheap = 3 * to_call <= state.betting.pot
        if to_call and (is_cheap or state.end_hand(seat).points >= _POINTS_WORTH_ANY_CALL):
            return Move(CALL.name)
        return timeout_move(state, seat)
    low = tuple(card for card in state.hands[seat][::-1] if _is_low(card))
    if not low and state.rules.may_stand:
        return Move(STAND.name)
    return discard_of(low, state.rules) or timeout_move(state, seat)


def _is_low(card: Card) -> bool:
    return card.rank not in (Rank.ACE, Rank.JOKER) and face_value(card) < _LEAST_WORTH_KEEPING
