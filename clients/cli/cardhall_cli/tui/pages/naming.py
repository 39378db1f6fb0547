"""Choosing a name."""

from functools import partial
from typing import Any

from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.menu import Row


def ask_for_name(page: BasePage[Any]) -> None:
    async def rename(name: str) -> None:
        page.session.account.save_player(await page.session.client.update_me(name=name))
        page.tell(f"You are now {page.session.account.player.name}.")

    page.input.ask("Your new name:", rename)


def name_offer(page: BasePage[Any]) -> list[Row]:
    """A row for a player who still has a made-up name, and otherwise none."""
    player = page.session.account.player
    about = f"The others see you as {player.name}."
    return [Row("Choose a name", partial(ask_for_name, page), about)] if player.made_up_name else []
