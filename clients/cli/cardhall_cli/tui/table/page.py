"""The table, for a player or a spectator."""

import asyncio
from collections.abc import Sequence
from functools import partial

from textual.strip import Strip

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.games_pb2 import Game
from cardhall.v1.table_pb2 import Update
from cardhall_cli.hosting import can_pause, can_take_back, host_name, is_host
from cardhall_cli.seats import awaited_seats, offline_seats, other_people, own_seat
from cardhall_cli.text import applicable, as_sentence
from cardhall_cli.tui.drawing.blocks import flowed
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import BLANK, Block, line, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, ALARM, FAINT, MARKED, STRONG
from cardhall_cli.tui.keys import Action, Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.menu import ChoiceMenu, confirm
from cardhall_cli.tui.pages.rules import table_rules_key
from cardhall_cli.tui.pages.settings import SettingsPage
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.areas import AreaRenderer
from cardhall_cli.tui.table.endings import DealEndPage
from cardhall_cli.tui.table.host_menu import HostMenu
from cardhall_cli.tui.table.key_guard import KeyGuard
from cardhall_cli.tui.table.layout import TableRenderer
from cardhall_cli.tui.table.log import LogPage
from cardhall_cli.tui.table.move_controls import MoveControls
from cardhall_cli.tui.table.playback import Playback
from cardhall_cli.tui.table.sorting import preferred_order


class TablePage(BasePage[Update]):
    """Closes with the last update, or with None if the player goes back to the menu."""

    def __init__(self, session: Session, game: Game, playback: Playback) -> None:
        super().__init__(session, game.name)
        self.playback, self._game = playback, game
        self.controls = MoveControls(self, game, playback)
        self.guard = KeyGuard()
        # By terminal size and deal. If the layout could grow again, the table would keep jumping.
        self._first_layouts: dict[tuple[int, ...], int] = {}
        self._is_redraw_queued = False
        self._redrawn = asyncio.Event()
        self._last_prompt_id = ""

    async def while_open(self) -> None:
        self.set_interval(1, self._tick)
        self.close(await self.playback.run(self._queue_redraw, self._show_scores))

    def redraw(self) -> None:
        self._redrawn.set()
        self.controls.sync()
        super().redraw()
        prompt = self.controls.prompt
        self.guard.show(prompt.id if prompt and self.is_attached and self.is_active else "")

    def on_screen_suspend(self) -> None:
        self.guard.show("")

    def accepts(self, key: str, pressed_at: float) -> bool:
        prompt = self.controls.prompt
        if self.guard.allows(key, pressed_at) or not prompt or self.input.question:
            return True
        if key not in (
            "enter",
            *(self.controls.builder.verb_of(each).key for each in prompt.choices),
        ):
            return True
        self.tell("That key came too soon to be your answer. Look, then press it again.")
        return False

    def status(self) -> str:
        shown = self.playback.shown
        host = host_name(shown.table)
        facts = {
            f"deal {shown.view.deal}": shown.HasField("view"),
            "rated": shown.table.rated,
            "no hints": shown.table.settings.no_hints,
            "you host" if is_host(shown) else f"host: {host}": bool(host and other_people(shown)),
            "watching": not self.playback.seat,
        }
        pace = f"{self.session.preferences.pace} pace"
        return " · ".join([super().status(), *applicable(facts), pace])

    def draw(self, width: int, height: int) -> Block:
        playback, builder, shown = self.playback, self.controls.builder, self.playback.shown
        if not shown.HasField("table"):
            return []
        look, key = self.session.look, (*self.app.size, shown.view.deal)
        clock, offline = playback.seconds_left, offline_seats(playback.seat)
        areas = AreaRenderer(shown, look, clock, builder.targets, builder.target, offline)
        table = TableRenderer(areas, builder, playback.visible_log, self._first_layouts.get(key, 0))
        lines = table.draw(width, height)
        self._first_layouts = {key: table.first_layout}
        if len(lines) > height >= len(self.body.lines):
            self.body.scroll_end(animate=False)  # to keep the hand in sight
        return lines

    def draw_notice(self, width: int) -> Block:
        notices = (self.notice, self._request_to_join(), self.controls.advice())
        advice = next(filter(None, (wrapped(each, width) for each in notices)), [])
        return [*(wrapped(self._turn_line(), width) or [BLANK]), *(advice or [BLANK])]

    def draw_footer(self, rows: list[Block], width: int) -> Block:
        """Each row keeps a line even when empty, so that the hand stays put from turn to turn."""
        lines = [strip for row in rows for strip in flowed(row, width) or [BLANK]]
        return lines if len(lines) == len(rows) else super().draw_footer(rows, width)

    def keys(self) -> list[Key]:
        playback, keys = self.playback, self.controls.keys()
        if playback.seat and playback.is_away:
            keys.insert(0, Key("r", "take your seat back", playback.seat.take_back))
        if playback.newest.table.paused and playback.seat:
            keys.insert(0, Key("P", "carry on", self._pause_or_carry_on))
        can_skip = playback.is_behind and not self.controls.prompt
        return [Key("enter", "skip ahead", playback.skip_ahead, enabled=can_skip), *keys]

    def common_keys(self) -> list[Key]:
        shown, is_seated = self.playback.shown, self.playback.seat is not None
        send_chat = partial(self.session.client.chat, shown.table.id)
        chat = partial(self.input.ask, "Say to the table:", send_chat)
        newest = self.playback.newest
        return [
            *self.controls.help_keys(),
            Key("o", "sort", self._sort, enabled=is_seated),
            Key("m", "chat" if other_people(shown) else "", chat, enabled=is_seated),
            Key("U", "undo", self._take_back, enabled=can_take_back(newest)),
            table_rules_key(self, shown.table.settings),
            Key("z", "more", self._show_more),
            Key("q", "quit", self.quit),
            *(Key(name, "", partial(self._change_pace, 1)) for name in "+="),
            Key("-", "", partial(self._change_pace, -1)),
            Key("L", "", self._show_log),
            Key("P", "", self._pause_or_carry_on, enabled=can_pause(newest)),
            Key("H", "", self._show_host_menu, enabled=is_host(newest)),
        ]

    def clicked(self, part: str, which: int) -> None:
        if part == "log":
            self.run_action_once("L", self._show_log)
        elif self.playback.seat:
            self.controls.clicked(part, which)

    def _queue_redraw(self) -> None:
        """Changes that come together are drawn once."""
        if not self._is_redraw_queued:
            self._is_redraw_queued = True
            self.call_later(self._show_changes)

    def _show_changes(self) -> None:
        self._is_redraw_queued = False
        if (prompt := self.playback.prompt) and prompt.id != self._last_prompt_id:
            self._last_prompt_id, self.notice = prompt.id, BLANK
            if not (self.is_active or self.playback.table_waits):
                self.app.bell()  # the player is on another page, and others are waiting
        self.redraw()

    async def _show_scores(self, events: Sequence[Event], update: Update) -> None:
        playback = self.playback
        while self.input.question:  # the new page would take the rest of the line for its keys
            if playback.seat and playback.seat.prompt and not playback.table_waits:
                return  # the player's clock is running, and the log has the scores
            self._redrawn.clear()
            await self._redrawn.wait()
        await self.open(DealEndPage(self.session, self._game, events, update, playback.table_waits))

    def _tick(self) -> None:
        if self.playback.seconds_left is not None:
            self.redraw()

    def _turn_line(self) -> Strip:
        shown, look = self.playback.shown, self.session.look
        if shown.table.paused:
            return line(text(" Paused ", ALARM), text(" Any player may carry on.", STRONG))
        if shown.table.unattended:
            return line(
                text(" Away ", ALARM), text(" The table waits for someone to return.", STRONG)
            )
        if self.playback.is_away:
            return line(text(" Away ", ALARM), text(" A bot holds your seat.", STRONG))
        if prompt := self.controls.prompt:
            turn = text(" Your turn ", ACCENT + MARKED)
            return line(turn, " ", card_text(prompt.text, look).apply_style(STRONG))
        if self.playback.is_declining:
            return line(card_text(shown.prompt.text, look), text(" (Done for you.)", FAINT))
        others = (seat for seat in awaited_seats(shown) if seat != own_seat(shown))
        names = [shown.table.occupants[seat].name for seat in others]
        who = "the others" if len(names) > 2 else " and ".join(names)
        return text(f"Waiting for {who}…" if who else "", FAINT)

    def _request_to_join(self) -> Strip:
        """It gives way to the preview of a move."""
        newest = self.playback.newest
        if not (newest.table.join_requests and is_host(newest)) or self.controls.builder.move:
            return BLANK
        return text(
            f"{newest.table.join_requests[0].name} asks to join. Press H to answer.", ACCENT
        )

    async def _pause_or_carry_on(self) -> None:
        client, table = self.session.client, self.playback.newest.table
        await (client.resume_table if table.paused else client.pause_table)(table.id)

    async def _take_back(self) -> None:
        await self.session.client.take_back_move(self.playback.newest.table.id)

    async def _show_host_menu(self) -> None:
        await self.open(HostMenu(self.session, self.playback))

    def _sort(self) -> None:
        order = preferred_order(self.playback.shown, self.session.preferences.order, step=1)
        self.session.prefer(order=order.name)
        self.tell(as_sentence(order.label))

    def _change_pace(self, by: int) -> None:
        paces = list(PACES)
        position = paces.index(self.session.preferences.pace) + by
        self.session.prefer(pace=paces[max(min(position, len(paces) - 1), 0)])

    async def _show_log(self) -> None:
        await self.open(LogPage(self.session, self.playback))

    async def _show_more(self) -> None:
        session, is_seated = self.session, self.playback.seat is not None
        about_settings = "Pace, colours and more. At the table, + and - set the pace."
        choices: list[tuple[str, str, Action]] = [
            ("Log and chat", "All that has happened. At the table: L.", self._show_log),
            ("Settings", about_settings, lambda: self.open(SettingsPage(session))),
        ]
        if can_pause(newest := self.playback.newest):
            label = "Carry on" if newest.table.paused else "Pause"
            choices.append((label, "For everyone. At the table: P.", self._pause_or_carry_on))
        if is_host(newest):
            about = "Seats, hints, ending the match. At the table: H."
            choices.append(("Host's controls", about, self._show_host_menu))
        for player, name in other_people(self.playback.shown).items() if is_seated else ():
            is_muted = player in session.mutes.player_ids
            label = f"Unmute {name}" if is_muted else f"Mute {name}"
            toggle = partial(session.mutes.change, [player], muted=not is_muted)
            choices.append((label, "Their chat, on your screen only.", toggle))
        kept = "Your seat is kept, and any clock runs on." if is_seated else ""
        choices.append(("Back to the menu", kept, self.close))
        if is_seated and not self.playback.is_away:
            choices.append(("Leave the table", "A bot plays until you come back.", self._leave))
        if action := await self.open(ChoiceMenu(session, "More", choices)):
            self.run_action_once("more", action)

    async def _leave(self) -> None:
        table, cost = self.playback.shown.table, "It counts as last place for your rating."
        if not table.rated or await confirm(self, "Leave a rated match?", "Stay", "Leave", cost):
            await self.session.client.leave_table(table.id)
