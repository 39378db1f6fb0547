"""Prompts and their choices."""

from cardhall.v1 import cards_pb2 as pb
from cardhall_games.moves import Choice, Prompt, Seat
from cardhall_games.registry import AnyGame
from cardhall_wire.cards import cards_to_wire
from cardhall_wire.presentation import PLAIN, Presentation


def prompt_to_wire(game: AnyGame, prompt: Prompt, how: Presentation = PLAIN) -> pb.Prompt:
    """All but the id and the step, which are the table's to give."""
    return pb.Prompt(
        text=how.say(prompt.text),
        choices=[_choice_to_wire(game, choice, how) for choice in prompt.choices],
        sealed=prompt.sealed,
        phrase=how.phrase(prompt.text),
    )


def prompt_with_picking(game: AnyGame, state: object, seat: Seat, how: Presentation) -> pb.Prompt:
    prompt = game.prompt(state, seat)
    message = prompt_to_wire(game, prompt, how)
    for sent, choice in zip(message.choices, prompt.choices, strict=True):
        pickable = game.pickable(state, seat, choice)
        sent.cards.extend(cards_to_wire(pickable.cards))
        sent.modifiers.extend(pickable.modifiers)
        sent.moves_complete = game.lists_all_moves(state, seat, choice.verb)
    message.legal_moves_complete = all(sent.moves_complete for sent in message.choices)
    return message


def _choice_to_wire(game: AnyGame, choice: Choice, how: Presentation) -> pb.Choice:
    message = pb.Choice(
        verb=choice.verb,
        label=how.say(choice.label),
        min_cards=choice.min_cards,
        max_cards=choice.max_cards,
        min_amount=choice.min_amount,
        max_amount=choice.max_amount,
        group_sizes=choice.group_sizes,
        targets=choice.targets,
        declines=game.verb(choice.verb).declines,
        phrase=how.phrase(choice.label),
    )
    if how.details:
        message.up_to, message.price, message.grave = choice.up_to, choice.price, choice.grave
        message.group_labels.extend(map(how.say, choice.group_labels))
    return message


def prompt_from_wire(message: pb.Prompt) -> Prompt:
    choices = [
        Choice(
            choice.verb,
            choice.label,
            choice.min_cards,
            choice.max_cards,
            choice.min_amount,
            choice.max_amount,
            tuple(choice.group_sizes),
            tuple(choice.targets),
            choice.up_to,
            tuple(choice.group_labels),
            choice.price,
            choice.grave,
        )
        for choice in message.choices
    ]
    return Prompt(message.text, tuple(choices), message.sealed)
