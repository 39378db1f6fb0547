"""The choice of someone whose invite code is for a match that has begun."""

import cardhall
from cardhall_cli import console
from cardhall_cli.failures import Failure
from cardhall_cli.lobbies import BEGUN
from cardhall_cli.plain.keyboard import QUIT_WORDS, Quit
from cardhall_cli.plain.naming import offer_name, rename
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.requests import Join, Watch


async def ask_or_watch(session: PlainSession, code: str) -> Join | Watch:
    if not session.is_interactive:
        raise Failure("the match has begun; to ask the host for a bot's seat, add --ask-for-seat")
    console.tell(BEGUN)
    offer_name(session)
    while True:
        console.tell("Type ask to ask the host for it, watch, or quit.")
        line = await session.keyboard.take()
        if line.word in QUIT_WORDS:
            raise Quit
        if line.word == "ask":
            return Join(code, ask_for_seat=True)
        try:
            if line.word == "watch":
                return Watch(await session.client.find_table(code))
            if line.word == "name":
                await rename(session, line.rest)
        except (cardhall.BadRequest, cardhall.Refused, cardhall.PermissionDenied) as error:
            console.tell(f"Not done: {error}.")
