"""A text's key and arguments, as the API sends them."""

from cardhall.v1 import text_pb2 as pb
from cardhall_text.text import Argument, CardList, Player, Text


def phrase_of(text: str) -> pb.Phrase | None:
    """None for plain words."""
    if not isinstance(text, Text):
        return None
    arguments = [_argument(name, value) for name, value in sorted(text.arguments.items())]
    return pb.Phrase(key=text.key, arguments=arguments)


def flatten(phrase: pb.Phrase) -> dict[str, str]:
    """The arguments as strings, by name, and the key, if there is one, as `phrase_key`."""
    key = {"phrase_key": phrase.key} if phrase.key else {}
    return {argument.name: _as_string(argument) for argument in phrase.arguments} | key


def _as_string(argument: pb.Argument) -> str:
    match argument.WhichOneof("value"):
        case "phrase":
            return argument.phrase.key
        case "list":
            return ", ".join(map(_as_string, argument.list.items))
        case kind:
            return str(getattr(argument, kind or "text"))


def _argument(name: str, value: Argument) -> pb.Argument:
    match value:
        case Player():
            return pb.Argument(name=name, seat=value.seat)
        case CardList():
            return pb.Argument(name=name, cards=value)
        case Text():
            return pb.Argument(name=name, phrase=phrase_of(value))
        case str():
            return pb.Argument(name=name, text=value)
        case int():
            return pb.Argument(name=name, number=value)
        case tuple():
            items = [_argument("", item) for item in value]
            return pb.Argument(name=name, list=pb.ArgumentList(items=items))
