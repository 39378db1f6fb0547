"""The events that tell how a deal was won, and what was paid."""

from collections.abc import Sequence

from cardhall_games.cards import Cards
from cardhall_games.events import SCORED, CardSet, Event, who
from cardhall_games.movements import ASIDE, Movement, Payment, hand_of
from cardhall_games.moves import Seat
from cardhall_games.ramchi import texts
from cardhall_games.ramchi.combinations import Combination
from cardhall_games.ramchi.showing import Round
from cardhall_games.ramchi.state import HAND_SIZE
from cardhall_games.ramchi.vocabulary import COMBINATION, FOUR_OF_A_KIND, SHOWED, WON_ROUND
from cardhall_games.texts import RANK_PLURAL, spelled
from cardhall_games.views import zone_id

Chips = tuple[int, ...]  # by seat


def showed(seat: Seat, made: Combination, number: int) -> Event:
    name = made.name
    text = texts.SHOWS(player=who(seat), cards=spelled(made.cards), name=name)
    laid = Movement(hand_of(seat), zone_id(COMBINATION, owner=seat, number=number), made.cards)
    shown = CardSet(name, made.cards, combination=made.kind.id)
    return Event(SHOWED, text, seat, made.cards, target=number, movements=(laid,), sets=(shown,))


def won_round(round_: Round, before: Chips, after: Chips) -> Event:
    winner, number = round_.winner, round_.number
    won, best = after[winner] - before[winner], round_.shown[winner]
    is_tied = sum(made.strength == best.strength for made in round_.shown.values()) > 1
    wins = texts.WINS_TIED_ROUND if is_tied else texts.WINS_ROUND
    text, payments = wins(player=who(winner), round=number, chips=won), _paid(winner, before, after)
    return Event(WON_ROUND, text, winner, best.cards, won, number, payments=payments)


def scored(seat: Seat, made: Sequence[Combination], takings: dict[int, int], change: int) -> Event:
    """`takings` has the chips that the seat took in each round that it won, by round."""
    player, result, numbers = who(seat), _result(change), tuple(takings)
    if not numbers:
        text = texts.WON_NONE(player=player, result=result)
    elif len(numbers) == 1:
        text = texts.WON_ONE(player=player, round=numbers[0], result=result)
    else:
        text = texts.WON_SEVERAL(player=player, rounds=numbers, result=result)
    shown = tuple(card for each in made for card in each.cards)
    winners = tuple(
        CardSet(each.name, each.cards, takings[number], each.kind.id)
        for number, each in enumerate(made, 1)
        if number in takings
    )
    thrown = Movement(hand_of(seat), ASIDE, hidden=HAND_SIZE - len(shown))
    return Event(SCORED, text, seat, shown, change, movements=(thrown,), sets=winners)


def won_outright(winner: Seat, four: Cards, before: Chips, after: Chips) -> list[Event]:
    """The four of a kind, then each seat's score."""
    name, won = texts.FOUR(ranks=RANK_PLURAL[four[0].rank]), after[winner] - before[winner]
    sets, payments = (CardSet(name, four, won, FOUR_OF_A_KIND),), _paid(winner, before, after)
    text = texts.WINS_OUTRIGHT(player=who(winner), cards=spelled(four))
    events = [Event(FOUR_OF_A_KIND, text, winner, four, won, payments=payments, sets=sets)]
    for seat, (had, has) in enumerate(zip(before, after, strict=True)):
        if seat == winner:
            text = texts.HOLDS_FOUR(player=who(seat), name=name, result=_result(won))
            events.append(Event(SCORED, text, seat, four, won, sets=sets))
        else:
            text = texts.PAYS_FOR_FOUR(player=who(seat), name=name, result=_result(has - had))
            events.append(Event(SCORED, text, seat, amount=has - had))
    return events


def _paid(winner: Seat, before: Chips, after: Chips) -> tuple[Payment, ...]:
    return tuple(
        Payment(seat, winner, had - has)
        for seat, (had, has) in enumerate(zip(before, after, strict=True))
        if has < had
    )


def _result(change: int) -> str:
    if not change:
        return texts.EVEN
    return (texts.UP if change > 0 else texts.DOWN)(chips=abs(change))
