"""Requests for a rematch, on the pages where a player is between matches."""

from collections.abc import Sequence

from textual.worker import Worker

from cardhall.v1.lobbies_pb2 import Lobby
from cardhall_cli.rematches import follow_rematches, who_asks
from cardhall_cli.tui.drawing.lines import Block, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT
from cardhall_cli.tui.navigation import Value
from cardhall_cli.tui.page import BasePage


class RematchNotice(BasePage[Value]):
    """Follows requests only while the page is in front, so that play needs no matchmaker."""

    _requests: Sequence[Lobby] = ()
    _listener: Worker[None] | None = None

    def is_between_matches(self) -> bool:
        return True

    def requested_rematch(self, table_id: str = "") -> Lobby | None:
        """The request for a rematch of this table or, with no table, the newest request."""
        return next((each for each in self._requests if table_id in ("", each.rematch_of)), None)

    def draw_request(self, how_to_join: str, width: int, table_id: str = "") -> Block:
        lobby = self.requested_rematch(table_id)
        return wrapped(text(f"{who_asks(lobby)}: {how_to_join}.", ACCENT), width) if lobby else []

    def on_screen_resume(self) -> None:
        if self.is_between_matches() and not self._listener:
            self._listener = self.run_worker(self._listen)

    def on_screen_suspend(self) -> None:
        if self._listener:
            self._listener.cancel()
        self._listener, self._requests = None, ()

    async def _listen(self) -> None:
        await follow_rematches(self.session.client, self._show_requests)

    def _show_requests(self, requests: Sequence[Lobby]) -> None:
        self._requests = requests
        self.redraw()
