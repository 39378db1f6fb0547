"""Reads house rules as `--set` takes them."""

from collections.abc import Iterable

from cardhall_games.errors import BadSetup
from cardhall_games.notation.words import quote
from cardhall_text.text import Text


def read_settings(settings: Iterable[str]) -> dict[str, str]:
    """Names and values from texts such as "deals=3". The game checks them."""
    given = {}
    for setting in settings:
        name, equals, value = setting.replace("＝", "=").partition("=")
        if not equals:
            message = Text.of("write {typed} as OPTION=VALUE")(typed=quote(setting))
            raise BadSetup("BAD_OPTION_VALUE", message)
        given[name] = value
    return given
