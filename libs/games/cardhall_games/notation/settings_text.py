"""Reads house rules as `--set` takes them."""

from collections.abc import Iterable

from cardhall_games.errors import BadSetup
from cardhall_games.notation.words import quote


def read_settings(settings: Iterable[str]) -> dict[str, str]:
    """Names and values from texts such as "deals=3". The game checks them."""
    given = {}
    for setting in settings:
        name, equals, value = setting.replace("＝", "=").partition("=")
        if not equals:
            raise BadSetup("BAD_OPTION_VALUE", f"write {quote(setting)} as OPTION=VALUE")
        given[name] = value
    return given
