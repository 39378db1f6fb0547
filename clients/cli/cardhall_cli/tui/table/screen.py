"""The table, for a player or a spectator."""

import asyncio
from collections.abc import Sequence
from functools import partial

from textual.strip import Strip

from cardhall.v1.cards_pb2 import Event
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.table_pb2 import Update
from cardhall_cli import pace
from cardhall_cli.tui.drawing.blocks import BLANK, Block, flowed, line, text, wrapped
from cardhall_cli.tui.drawing.cards import sentence
from cardhall_cli.tui.drawing.look import ACCENT, ALARM, FAINT, MARKED, STRONG
from cardhall_cli.tui.page import Action, Key, Page
from cardhall_cli.tui.pages.menu import Choices
from cardhall_cli.tui.pages.rules import RulesPage
from cardhall_cli.tui.pages.settings import SettingsPage, step_setting
from cardhall_cli.tui.preferences import PACES
from cardhall_cli.tui.session import Session
from cardhall_cli.tui.table.areas import Areas
from cardhall_cli.tui.table.endings import DealEnd
from cardhall_cli.tui.table.key_guard import KeyGuard
from cardhall_cli.tui.table.log import LogPage, audible
from cardhall_cli.tui.table.moving import Moving
from cardhall_cli.tui.table.scene import Scene, Squeeze
from cardhall_cli.tui.table.sitting import Sitting


class TablePage(Page[Update]):
    """Closes with the last update, or with None if the player goes back to the menu."""

    def __init__(self, session: Session, game: GetGameResponse, sitting: Sitting) -> None:
        super().__init__(session, game.game.name)
        self.sitting = sitting
        self.moving = Moving(self, game.game, sitting)
        self._game = game
        self._squeeze = Squeeze()
        self.guard = KeyGuard()
        self._is_stale = False
        self._stirred = asyncio.Event()
        self._asked = ""  # the prompt that the notice belongs to

    async def live(self) -> None:
        self.set_interval(1, self._tick)
        self.close(await self.sitting.run(self))

    def table_changed(self) -> None:
        """Changes that come together are drawn once."""
        if not self._is_stale:
            self._is_stale = True
            self.call_later(self._refresh)

    async def deal_ended(self, events: Sequence[Event], update: Update) -> None:
        """A new screen would take the rest of a half-typed line for its own keys."""
        sitting = self.sitting
        while self.is_typing:
            if sitting.seat and sitting.seat.prompt and not sitting.can_wait:
                return  # the player's clock is running, and the log has the scores
            self._stirred.clear()
            await self._stirred.wait()
        await self.open(DealEnd(self.session, self._game.game, events, update, sitting.can_wait))

    def redraw(self) -> None:
        self._stirred.set()
        self.moving.catch_up()
        super().redraw()
        prompt = self.moving.prompt
        self.guard.show(prompt.id if prompt and self.is_attached and self.is_active else "")

    def on_screen_suspend(self) -> None:
        self.guard.show("")

    def accepts(self, key: str, pressed_at: float) -> bool:
        is_in_time = self.guard.allows(key, pressed_at)
        prompt = self.moving.prompt
        if is_in_time or not prompt:
            return True
        verb_keys = (self.moving.draft.verb_of(choice).key for choice in prompt.choices)
        if self.is_typing or key not in ("enter", *verb_keys):
            return True
        self.tell("That key came too soon to be your answer. Look, then press it again.")
        return False

    def corner(self) -> str:
        shown = self.sitting.shown
        parts = [super().corner(), *[f"deal {shown.view.deal}"] * shown.HasField("view")]
        parts += ["rated"] * shown.table.rated + ["watching"] * (not self.sitting.seat)
        return " · ".join([*parts, f"{self.session.preferences.pace} pace"])

    def draw(self, width: int, height: int) -> Block:
        sitting, draft = self.sitting, self.moving.draft
        if not sitting.shown.HasField("table"):
            return []
        areas = Areas(
            sitting.shown, self.session.look, sitting.seconds_left, draft.targets, draft.target
        )
        occasion = (*self.app.size, sitting.shown.view.deal)
        if occasion != self._squeeze.occasion:
            self._squeeze = Squeeze(occasion)
        lines = Scene(areas, draft, audible(sitting, self.session), self._squeeze).draw(
            width, height
        )
        if len(lines) > height >= len(self.body.lines):
            self.body.scroll_end(animate=False)  # the hand matters most
        return lines

    def draw_notice(self, width: int) -> Block:
        advice = wrapped(self.notice, width) or wrapped(self.moving.advice(), width)
        return [*(wrapped(self._situation(), width) or [BLANK]), *(advice or [BLANK])]

    def arrange_keys(self, rows: list[Block], width: int) -> Block:
        """Each row keeps its line, so that the hand stays where it is from turn to turn."""
        lines = [strip for row in rows for strip in flowed(row, width) or [BLANK]]
        return lines if len(lines) == len(rows) else super().arrange_keys(rows, width)

    def keys(self) -> list[Key]:
        keys = self.moving.keys()
        if self._is_away():
            keys.insert(0, Key("r", "take your seat back", self._take_back))
        if self.sitting.is_behind and not self.moving.prompt:
            keys.insert(0, Key("enter", "skip ahead", self.sitting.skip_ahead))
        return keys

    def standing_keys(self) -> list[Key]:
        is_seated = self.sitting.seat is not None
        return [
            *self.moving.aid_keys(),
            *[Key("o", "sort", self._sort)] * is_seated,
            *[Key("m", "chat" * bool(self._other_people()), self._ask_for_chat)] * is_seated,
            Key("?", "rules", lambda: self.open(RulesPage(self.session, self._game))),
            Key("z", "more", self._show_more),
            Key("q", "quit", self.quit),
            *(Key(name, "", partial(self._change_pace, 1)) for name in "+="),
            Key("-", "", partial(self._change_pace, -1)),
            Key("L", "", self._show_log),
        ]

    def clicked(self, part: str, which: int) -> None:
        if part == "log":
            self.attempt("L", self._show_log)
        elif self.sitting.seat:
            self.moving.clicked(part, which)

    def _refresh(self) -> None:
        self._is_stale = False
        if (prompt := self.sitting.prompt) and prompt.id != self._asked:
            self._asked, self.notice = prompt.id, BLANK
            if not (self.is_active or self.sitting.can_wait):
                self.app.bell()  # the player is on another screen, and others are waiting
        self.redraw()

    def _tick(self) -> None:
        if self.sitting.seconds_left is not None:
            self.redraw()

    def _situation(self) -> Strip:
        shown, look = self.sitting.shown, self.session.look
        if self._is_away():
            return line(text(" Away ", ALARM), text(" A bot holds your seat.", STRONG))
        if prompt := self.moving.prompt:
            turn = text(" Your turn ", ACCENT + MARKED)
            return line(turn, " ", sentence(prompt.text, look).apply_style(STRONG))
        if self.sitting.is_declining:
            return line(sentence(shown.prompt.text, look), text(" (Done for you.)", FAINT))
        occupants = shown.table.occupants
        missing = [seat for seat, each in enumerate(occupants) if not each.seated]
        awaited = shown.asked if shown.HasField("view") else missing
        own = shown.seat if shown.HasField("seat") else None
        names = [occupants[seat].name for seat in awaited if seat != own]
        who = "the others" if len(names) > 2 else " and ".join(names)
        return text(f"Waiting for {who}…" if who else "", FAINT)

    def _is_away(self) -> bool:
        return self.sitting.seat is not None and pace.is_away(self.sitting.seat.update)

    def _other_people(self) -> dict[str, str]:
        """Names by id."""
        strangers = ("", self.session.account.player.id)
        occupants = self.sitting.shown.table.occupants
        return {each.player_id: each.name for each in occupants if each.player_id not in strangers}

    def _sort(self) -> None:
        step_setting(self.session, "order", 1)
        order = self.session.preferences.order
        self.tell("In the game's own order." if order == "game" else f"Sorted by {order}.")

    def _change_pace(self, by: int) -> None:
        paces = list(PACES)
        position = paces.index(self.session.preferences.pace) + by
        self.session.prefer(pace=paces[max(min(position, len(paces) - 1), 0)])

    def _ask_for_chat(self) -> None:
        self.ask(
            "Say to the table:", partial(self.session.client.chat, self.sitting.shown.table.id)
        )

    async def _show_log(self) -> None:
        await self.open(LogPage(self.session, self.sitting))

    async def _show_more(self) -> None:
        session = self.session
        choices: list[tuple[str, str, Action]] = [
            ("Log and chat", "All that has happened. At the table: L.", self._show_log),
            (
                "Settings",
                "Pace, colours and more. At the table, + and - set the pace.",
                lambda: self.open(SettingsPage(session)),
            ),
        ]
        if self.sitting.seat:
            for player, name in self._other_people().items():
                is_muted = player in session.mutes.player_ids
                label = "Unmute" if is_muted else "Mute"
                toggle = partial(session.mutes.change, [player], muted=not is_muted)
                choices.append((f"{label} {name}", "Their chat, on your screen only.", toggle))
        kept = "Your seat is kept, and any clock runs on." if self.sitting.seat else ""
        choices.append(("Back to the menu", kept, self.close))
        if self.sitting.seat and not self._is_away():
            choices.append(("Leave the table", "A bot plays until you come back.", self._leave))
        if action := await self.open(Choices(session, "More", choices)):
            self.attempt("more", action)

    async def _leave(self) -> None:
        table = self.sitting.shown.table
        answers = [("Stay", "", False), ("Leave", "It counts as last place for your rating.", True)]
        if not table.rated or await self.open(
            Choices(self.session, "Leave a rated match?", answers)
        ):
            await self.session.client.leave_table(table.id)

    async def _take_back(self) -> None:
        if self.sitting.seat:
            await self.sitting.seat.take_back()
