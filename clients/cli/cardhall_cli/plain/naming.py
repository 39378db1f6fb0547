"""Offering a player who has a made-up name the chance to choose one."""

from cardhall_cli import console
from cardhall_cli.plain.session import PlainSession


def offer_name(session: PlainSession) -> None:
    player = session.account.player
    if player.made_up_name and session.is_interactive:
        console.tell(f"The others see you as {player.name}. To change that, type: name NAME")


async def rename(session: PlainSession, name: str) -> None:
    session.account.save_player(await session.client.update_me(name=name))
    console.tell(f"You are now {session.account.player.name}.")
