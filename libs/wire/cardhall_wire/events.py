"""Events. The caller has already left out those that the viewer may not see."""

from collections.abc import Sequence

from msgspec import convert

from cardhall.v1 import cards_pb2 as pb
from cardhall_games.events import CardSet, Event
from cardhall_games.movements import Movement, Payment
from cardhall_games.moves import Seat
from cardhall_games.registry import AnyGame
from cardhall_text.text import Text
from cardhall_wire.cards import cards_from_wire, cards_to_wire
from cardhall_wire.presentation import PLAIN, Presentation
from cardhall_wire.views import area_to_wire, shown_view, view_bytes


def event_to_wire(
    event: Event,
    names: Sequence[str],
    how: Presentation = PLAIN,
    viewer: Seat | None = None,
    game: AnyGame | None = None,
) -> pb.Event:
    """`game` is needed only to show the end of a deal."""
    if isinstance(event.text, Text):
        text = how.language.say(event.text, names, viewer if how.you else None)
    else:
        text = event.sentence(names)
    message = pb.Event(
        kind=event.kind,
        text=text,
        seat=event.seat,
        cards=cards_to_wire(event.cards),
        amount=event.amount,
        target=event.target,
        secret=event.private,
        phrase=how.phrase(event.text),
    )
    if how.movements:
        viewers = range(len(names)) if how.open_hands else [viewer]
        seen = [each for each in event.movements if all(map(each.is_seen_by, viewers))]
        message.movements.extend(map(_movement_to_wire, seen))
    if how.details:
        message.payments.extend(map(_payment_to_wire, event.payments))
        message.sets.extend(_set_to_wire(each, how) for each in event.sets)
        if game and event.end_state is not None:
            message.end.CopyFrom(_deal_end(game, event.end_state, viewer, how))
    return message


def _movement_to_wire(movement: Movement) -> pb.Movement:
    return pb.Movement(
        source=movement.source,
        destination=movement.destination,
        cards=cards_to_wire(movement.cards),
        hidden=movement.hidden,
    )


def _payment_to_wire(payment: Payment) -> pb.Payment:
    message = pb.Payment(amount=payment.amount)
    if isinstance(payment.payer, str):
        message.from_pot = payment.payer
    else:
        message.from_seat = payment.payer
    if isinstance(payment.payee, str):
        message.to_pot = payment.payee
    else:
        message.to_seat = payment.payee
    return message


def _set_to_wire(card_set: CardSet, how: Presentation) -> pb.CardSet:
    return pb.CardSet(
        label=how.say(card_set.label),
        cards=cards_to_wire(card_set.cards),
        points=card_set.points,
        combination=card_set.combination,
        stands_for=cards_to_wire(card_set.stands_for),
        phrase=how.phrase(card_set.label),
    )


def _deal_end(game: AnyGame, state: object, viewer: Seat | None, how: Presentation) -> pb.DealEnd:
    state = convert(state, game.state_type)  # a log gives it as plain data
    end = pb.DealEnd(
        view=pb.View.FromString(view_bytes(shown_view(game, state, how), how, game.id))
    )
    if viewer is not None:
        end.private_view.CopyFrom(area_to_wire(game.private_view(state, viewer), viewer, how))
    return end


def event_from_wire(message: pb.Event) -> Event:
    """An event as a bot's history has it: with details, and without movements."""
    return Event(
        message.kind,
        literally(message.text),
        message.seat if message.HasField("seat") else None,
        cards_from_wire(message.cards),
        message.amount,
        message.target,
        message.secret,
        payments=tuple([_payment_from_wire(each) for each in message.payments]),
        sets=tuple([_set_from_wire(each) for each in message.sets]),
    )


def _payment_from_wire(sent: pb.Payment) -> Payment:
    return Payment(sent.from_pot or sent.from_seat, sent.to_pot or sent.to_seat, sent.amount)


def _set_from_wire(sent: pb.CardSet) -> CardSet:
    cards, stands_for = cards_from_wire(sent.cards), cards_from_wire(sent.stands_for)
    return CardSet(sent.label, cards, sent.points, sent.combination, stands_for)


def literally(text: str) -> str:
    """An event's text in which nothing stands for a player's name."""
    return text.replace("{", "{{").replace("}", "}}")
