"""Commands from other packages, which are imported only when called."""

from importlib.metadata import entry_points
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from cardhall_cli.failures import INTERRUPTED, Failure

SUMMARIES = {
    "rules": "Show a game's rules, offline.",
    "judge": "Name and score a hand, offline.",
    "verify": "Check a match's record, offline.",
    "replay": "Step through a match's record, offline.",
    "arena": "Play bots against each other, offline.",
    "serve": "Run the whole platform in the foreground.",
    "check-settings": "Check a server's settings, and start nothing.",
}


class WithPlugins(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self._unloaded = {
            plugin.name: plugin
            for plugin in entry_points(group="cardhall.commands")
            if plugin.name not in self.commands
        }
        for name in self._unloaded:
            summary = SUMMARIES.get(name, "Added by another package.")
            self.add_command(TyperCommand(name, help=summary))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if plugin := self._unloaded.pop(args[0], None):
            app = plugin.load()
            app.rich_markup_mode = self.rich_markup_mode
            self.add_command(typer.main.get_command(app), plugin.name)
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:  # Typer would exit without a word
            raise Failure("interrupted", INTERRUPTED) from None
