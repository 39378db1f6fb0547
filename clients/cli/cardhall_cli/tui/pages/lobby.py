"""Waiting for a table to fill, and running it as its host."""

from collections.abc import Sequence
from functools import partial

from cardhall.v1.games_pb2 import Game
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import Occupant, Reservation
from cardhall_cli.lobbies import AWAITING_ANSWER, allow_changes, how_to_return, is_slow, rules_of
from cardhall_cli.rematches import rematch_invitation, series_lines
from cardhall_cli.requests import Rules
from cardhall_cli.text import applicable, counted
from cardhall_cli.tui.drawing.lines import BLANK, Block, text, wrapped
from cardhall_cli.tui.drawing.styles import ACCENT, PLAIN, STRONG
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.pages.forms import Form, RuleFields
from cardhall_cli.tui.pages.menu import Menu, Row, confirm, next_value
from cardhall_cli.tui.pages.naming import name_offer
from cardhall_cli.tui.pages.rules import table_rules_key
from cardhall_cli.tui.session import Session
from cardhall_cli.wording import invitation, is_free, name_of, settings_line


class LobbyPage(Menu[Reservation]):
    def __init__(self, session: Session, game: Game, lobby: Lobby, rules: Rules | None) -> None:
        """`rules` are what the host chose, if the lobby was opened here."""
        purpose = "rematch" if lobby.rematch_of else "gathering players"
        if lobby.asked_for_seat:
            purpose = "asking for a seat"
        super().__init__(session, f"{game.name}: {purpose}")
        self._is_host = self._is_mine(lobby.host_id)
        # The same player may still be hosting from another terminal.
        self._is_rejoined = self._is_host and not (
            rules or lobby.start_when_full or lobby.rematch_of
        )
        self.lobby = lobby
        self._game, self._rules, self._client = game, rules, session.client
        self._levels: dict[str, str] = {}  # their labels, by name
        self._level = ""

    async def while_open(self) -> None:
        self._levels, self._level = await self.session.bot_levels(self._game.id)
        async for lobby in self._client.watch_lobby(self.lobby.code):
            self.lobby = lobby
            self.redraw()
        self.close(self.lobby.reservation)

    async def before_quit(self) -> None:
        if is_slow(self.lobby) or self._is_rejoined:
            how = how_to_return(self.session.account.server, self.lobby)
            self.session.parting_words.append(f"Your place is kept; {how}")
        else:
            await self._client.leave_lobby(self.lobby.code)

    def draw_intro(self, width: int) -> Block:
        lines, server = [], self.session.account.server
        if self.lobby.rematch_of:
            invitation_lines = rematch_invitation(server, self.lobby)
        else:
            invitation_lines = invitation(server, self.lobby.code) if self._is_host else []
        for words in invitation_lines:
            lines += wrapped(text(words, ACCENT if words.startswith(" ") else PLAIN), width)
        if score := series_lines(self._game, self.lobby.series):
            lines += [BLANK, *map(text, score)]
        settings = wrapped(text(settings_line(self._game, self.lobby.settings), STRONG), width)
        return [*lines, BLANK, *settings] if lines else settings

    def rows(self) -> Sequence[Row]:
        seats = [self._seat_row(*each) for each in enumerate(self.lobby.occupants)]
        if self.lobby.asked_for_seat:
            return seats
        name = [row._replace(section="") for row in name_offer(self)]
        if not self._is_host:
            return [*name, *seats]
        free = self._free_seats()
        start = Row(
            "Start", partial(self._client.start_lobby, self.lobby.code), "Everyone is here."
        )
        level = self._levels.get(self._level, self._level)
        fill = Row("Fill with bots", partial(self._add_bots, 0), "", level, self._step_level)
        rows = [fill if free else start, Row("Rules and clock", self._change_rules)]
        if self.lobby.rematch_of and self.lobby.start_when_full:
            invite = partial(allow_changes, self._client, self.lobby)
            rows.append(Row("Let new people in", invite, "It then waits for you to start it."))
        return [*rows, *name_offer(self), *seats]

    def draw_notice(self, width: int) -> Block:
        if self.lobby.asked_for_seat:
            state = AWAITING_ANSWER
        elif free := self._free_seats():
            state = f"Waiting for {counted(free, 'more player')}."
        else:
            state = "Every seat is filled." if self._is_host else "Waiting for the host to start."
        if is_slow(self.lobby):
            state += " You may quit and come back."
        return super().draw_notice(width) or wrapped(text(state, STRONG), width)

    def keys(self) -> list[Key]:
        keys = super().keys()
        if self.current().step:
            keys.append(Key("enter", "fill", partial(self._add_bots, 0)))
        return [*keys, Key("c", "copy the command", self._copy, enabled=self._is_host)]

    def common_keys(self) -> list[Key]:
        ending = "close" if self._is_host else "leave"
        leaving = [Key("escape", ending, self._leave)]
        if is_slow(self.lobby):
            leaving = [Key("x", ending, self._leave), Key("escape", "menu", self.close)]
        return [table_rules_key(self, self.lobby.settings), *leaving, Key("q", "quit", self.quit)]

    def _seat_row(self, seat: int, occupant: Occupant) -> Row:
        section = None if seat else ""
        if is_free(occupant):
            add = partial(self._add_bots, 1) if self._is_host else None
            about = "Enter adds a bot." if add else ""
            return Row(f"{seat + 1} (free)", add, about, section=section)
        player_id = occupant.player_id
        marks = applicable(
            {"you": self._is_mine(player_id), "host": player_id == self.lobby.host_id}
        )
        remove = partial(self._remove, seat) if self._is_host and not marks else None
        about = "Enter frees the seat." if remove else ", ".join(marks)
        return Row(f"{seat + 1} {name_of(occupant)}", remove, about, section=section)

    def _is_mine(self, player_id: str) -> bool:
        return player_id == self.session.account.player.id

    def _free_seats(self) -> int:
        return sum(map(is_free, self.lobby.occupants))

    def _step_level(self, by: int) -> None:
        self._level = next_value(list(self._levels) or [""], self._level, by)

    def _copy(self) -> None:
        lobby = self.lobby
        is_closed = lobby.rematch_of and lobby.start_when_full
        words = ("rematch", lobby.rematch_of) if is_closed else ("join", lobby.code)
        command = self.session.account.server.command(*words, for_a_friend=True)
        self.app.copy_to_clipboard(command)
        self.tell("Copied, if this terminal allows it. If not, hold Shift and drag over it.")

    async def _add_bots(self, count: int) -> None:
        await self._client.add_bots(self.lobby.code, level=self._level, count=count)

    async def _remove(self, seat: int) -> None:
        occupant = self.lobby.occupants[seat]
        question, cost = f"Remove {occupant.name}?", "They can't join this table again."
        is_sure = not occupant.player_id or await confirm(self, question, "Keep", "Remove", cost)
        if is_sure and occupant in self.lobby.occupants[seat : seat + 1]:
            await self._client.clear_seat(self.lobby.code, seat)

    async def _change_rules(self) -> None:
        await allow_changes(self._client, self.lobby)
        fields = RuleFields(self._game, self._rules or rules_of(self._game, self.lobby.settings))

        async def save() -> None:
            rules, listed = fields.chosen(), self.lobby.settings.listed
            await self._client.update_lobby(self.lobby.code, listed=listed, **rules._asdict())
            self._rules = rules

        shown = [
            fields.players,
            fields.clock,
            fields.hints,
            fields.watching,
            *fields.options.values(),
        ]
        await self.open(Form(self.session, self._game, "Save", shown, save))

    async def _leave(self) -> None:
        await self._client.leave_lobby(self.lobby.code)
        self.close()
