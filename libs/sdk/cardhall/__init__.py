"""The Python client for Cardhall.

    with cardhall.Client("localhost:50051") as client:
        client.log_in_as_guest()
        with client.sit(client.play_bots("big-two")) as seat:
            for prompt in seat.prompts():
                seat.move(prompt.suggestion)

`AsyncClient` is the same for asyncio. What they return are the messages in `cardhall.v1`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from cardhall._blocking import Client, Seat
    from cardhall._client import AsyncClient
    from cardhall._errors import (
        BadRequest,
        CardhallError,
        ClearTextWarning,
        LimitReached,
        NotFound,
        PermissionDenied,
        Refused,
        StalePrompt,
        Unauthenticated,
        Unavailable,
    )
    from cardhall._options import changed_options, option_values, with_option
    from cardhall._seat import AsyncSeat
else:

    def __getattr__(name: str) -> object:
        """Load gRPC only when it is needed, so that importing this package takes no time."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES.get(name, '_errors')}"), name)

    def __dir__() -> list[str]:
        return __all__


_HOMES = {
    "AsyncClient": "_client",
    "AsyncSeat": "_seat",
    "Client": "_blocking",
    "Seat": "_blocking",
    "changed_options": "_options",
    "option_values": "_options",
    "with_option": "_options",
}

__all__ = [
    "AsyncClient",
    "AsyncSeat",
    "BadRequest",
    "CardhallError",
    "ClearTextWarning",
    "Client",
    "LimitReached",
    "NotFound",
    "PermissionDenied",
    "Refused",
    "Seat",
    "StalePrompt",
    "Unauthenticated",
    "Unavailable",
    "changed_options",
    "option_values",
    "with_option",
]
