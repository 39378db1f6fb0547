"""The host's controls."""

from collections.abc import Awaitable, Callable
from functools import partial

from cardhall_cli.hosting import has_hints, others_present
from cardhall_cli.seats import offline_seats
from cardhall_cli.tui.pages.menu import Menu, Row, confirm
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.playback import Playback
from cardhall_cli.wording import name_of


class HostMenu(Menu[None]):
    """Its rows stay as they were when it opened, so that none moves under the cursor."""

    def __init__(self, session: Session, playback: Playback) -> None:
        super().__init__(session, "Host's controls")
        self._playback, self._update = playback, playback.newest
        self._client, self._table = session.client, playback.newest.table
        self._rows = [*self._latecomers(), *self._players(), *self._settings()]

    def rows(self) -> list[Row]:
        return self._rows

    def _latecomers(self) -> list[Row]:
        rows = []
        bots = {seat: each for seat, each in enumerate(self._table.occupants) if each.bot_level}
        for asker in self._table.join_requests:
            answer = partial(self._client.answer_join, self._table.id, asker.player_id)
            for seat, bot in bots.items():
                about = f"In place of {name_of(bot)}, with its cards and score."
                rows.append(
                    self._row(f"Let {asker.name} in", about, partial(answer, allow=True, seat=seat))
                )
            rows.append(self._row(f"Turn {asker.name} away", "", partial(answer, allow=False)))
        return rows

    def _players(self) -> list[Row]:
        rows, offline = [], offline_seats(self._playback.seat)
        for seat, name in others_present(self._update).items():
            about = f"{'Offline. ' if seat in offline else ''}A bot plays until they return."
            give = partial(self._client.give_seat_to_bot, self._table.id, seat)
            hand_over = partial(self._client.change_host, self._table.id, seat)
            rows.append(self._row(f"Replace {name}", about, give))
            rows.append(self._row(f"Make {name} the host", "", hand_over))
        return rows

    def _settings(self) -> list[Row]:
        hints, watchers = has_hints(self._table), self._table.settings.watch_by_code
        change = partial(self._client.update_table, self._table.id)
        return [
            self._row(
                f"Turn hints {'off' if hints else 'on'}",
                "For everyone.",
                partial(change, no_hints=hints),
            ),
            self._row(
                "Let no more friends watch" if watchers else "Let friends watch",
                "With the invite code.",
                partial(change, watch_by_code=not watchers),
            ),
            Row("End the match", self._end, "For everyone, where it stands."),
        ]

    def _row(self, label: str, about: str, action: Callable[[], Awaitable[None]]) -> Row:
        async def act() -> None:
            await action()
            self.close()

        return Row(label, act, about)

    async def _end(self) -> None:
        if await confirm(self, "End the match?", "Play on", "End it", "This can't be undone."):
            await self._client.end_match(self._table.id)
            self.close()
