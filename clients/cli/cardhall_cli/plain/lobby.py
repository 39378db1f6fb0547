"""Waiting in a lobby, and running it as its host."""

import asyncio
from collections.abc import Awaitable, Callable

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console
from cardhall_cli.durations import read_clock
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.lobbies import AWAITING_ANSWER, allow_changes, how_to_return, is_slow, rules_of
from cardhall_cli.plain.keyboard import QUIT_WORDS, Line, Quit, first_of
from cardhall_cli.plain.naming import offer_name, rename
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.rematches import rematch_invitation, series_lines
from cardhall_cli.requests import Rules, read_options
from cardhall_cli.servers import best_effort
from cardhall_cli.wording import is_free, name_of, settings_line

_HOST_HELP = {
    "start": "  start               begin, once every seat is filled",
    "bots": "  bots [LEVEL] [N]    put bots in the free seats, or in N of them",
    "remove": "  remove SEAT         free a seat, by its number or its player's name",
    "set": "  set OPTION=VALUE    change a house rule; set alone lists them",
    "players": "  players N           change the number of seats",
    "clock": "  clock TIME          change the time for a move: 90, 5m, 3d; 0 for no clock",
    "hints": "  hints on|off        allow hints, or turn them off for everyone",
    "watching": "  watching on|off     let anyone who has the code watch, or not",
    "invite": "  invite              let new people in, and wait until you type start",
}


class PlainLobby:
    def __init__(self, session: PlainSession, lobby: Lobby, rules: Rules | None = None) -> None:
        """`rules` are what a host chose, if the lobby was opened here."""
        is_own = lobby.host_id == session.account.player.id
        # The same player may still be hosting from another terminal.
        self._is_rejoined = (
            is_own and rules is None and not (lobby.start_when_full or lobby.rematch_of)
        )
        self._is_host = is_own and (session.keyboard.is_typed or not self._is_rejoined)
        self._chosen = rules
        self._session, self._client, self._lobby = session, session.client, lobby
        self._full = asyncio.Event()
        self._has_started = self._is_leaving = False
        self._described: list[str] = []

    @property
    def _starting(self) -> bool:
        return self._has_started or self._lobby.start_when_full

    @property
    def _rules(self) -> Rules:
        return self._chosen or rules_of(self._game, self._lobby.settings)

    @property
    def _keeps_seat(self) -> bool:
        """Whether quitting leaves the player in the lobby."""
        return (self._is_rejoined or is_slow(self._lobby)) and not self._is_leaving

    @property
    def _host_commands(self) -> dict[str, Callable[[str], Awaitable[None]]]:
        commands: dict[str, Callable[[str], Awaitable[None]]] = {
            "start": self._start,
            "bots": self._add_bots,
            "remove": self._remove,
            "set": self._set_options,
            "players": self._set_players,
            "clock": self._set_clock,
            "hints": self._set_hints,
            "watching": self._set_watching,
        }
        if self._lobby.start_when_full:
            del commands["start"]
            if self._lobby.rematch_of:
                commands["invite"] = lambda _: allow_changes(self._client, self._lobby)
        return commands

    async def wait(self) -> Reservation:
        if self._lobby.HasField("reservation"):
            return self._lobby.reservation
        try:
            self._game = (await self._client.game(self._lobby.settings.game)).game
            if self._is_host and not self._session.autoplay:
                console.tell("You are the host. Type:", *self._help())
            self._show(self._lobby)
            if is_slow(self._lobby) and not self._session.autoplay:
                console.tell("Type quit to come back later, or leave to give up your place.")
            if not self._lobby.asked_for_seat:
                offer_name(self._session)
            return await first_of(self._follow(), self._listen())
        except (Quit, Failure, asyncio.CancelledError):
            await self._leave()
            raise

    def _help(self) -> list[str]:
        ending = "leave" if self._keeps_seat else "quit"
        return [*map(_HOST_HELP.__getitem__, self._host_commands), f"  {ending:20}close the table"]

    async def _leave(self) -> None:
        if self._keeps_seat:
            self._session.exit_note = how_to_return(self._session.account.server, self._lobby)
            return
        closes = self._lobby.host_id == self._session.account.player.id
        async with best_effort():
            await self._client.leave_lobby(self._lobby.code)
            self._session.exit_note = "the table is closed" if closes else "you have no seat"

    async def _follow(self) -> Reservation:
        async for lobby in self._client.watch_lobby(self._lobby.code):
            self._show(lobby)
        return self._lobby.reservation

    def _show(self, lobby: Lobby) -> None:
        self._lobby = lobby
        if lobby.HasField("reservation") and lobby.occupants[lobby.reservation.seat].took_over_from:
            console.tell("The host has let you in.")
            return
        seats = ", ".join(
            f"{number} {'free' if is_free(each) else name_of(each)}"
            for number, each in enumerate(lobby.occupants, 1)
        )
        lines = [
            *(rematch_invitation(self._session.account.server, lobby) if lobby.rematch_of else ()),
            *series_lines(self._game, lobby.series),
            f"{settings_line(self._game, lobby.settings)}.",
            f"Seats: {seats}.",
        ]
        if lobby.asked_for_seat:
            lines.append(AWAITING_ANSWER)
        elif any(map(is_free, lobby.occupants)):
            self._full.clear()
        else:
            self._full.set()
            if not self._starting:
                advice = "type start" if self._is_host else "waiting for the host to start"
                lines.append(f"Every seat is filled: {advice}.")
        if changed := [line for line in lines if line not in self._described]:
            console.tell(*changed)
        self._described = lines

    async def _listen(self) -> Reservation:
        keyboard = self._session.keyboard
        while True:
            line = await keyboard.peek()
            if not keyboard.is_typed:
                await self._wait_until_it_applies(line)
            try:
                await self._execute(await keyboard.take())
            except (cardhall.BadRequest, cardhall.Refused, ValueError) as error:
                if not keyboard.is_typed:  # a script can't correct itself
                    raise Failure(str(error), BAD_INPUT) from None
                console.tell(f"Not done: {error}.")

    async def _wait_until_it_applies(self, line: Line | None) -> None:
        word = line.word if line else ""
        if word == "bots" and self._is_host and not self._full.is_set():
            return
        if word not in QUIT_WORDS and (self._starting or not self._is_host):
            await asyncio.Future()  # the rest of a script is for the table
        if word == "start":
            await self._full.wait()

    async def _execute(self, line: Line) -> None:
        if line.word in ("leave", "cancel"):
            self._is_leaving = True  # leave closes the table, even from a second terminal
        if line.word in ("leave", "cancel", *QUIT_WORDS):
            raise Quit
        if line.word == "name":
            await rename(self._session, line.rest)
        elif self._lobby.asked_for_seat:
            console.tell(f"{AWAITING_ANSWER} Type leave to stop waiting.")
        elif not self._is_host:
            ending = "leave" if self._keeps_seat else "quit"
            console.tell(f"The match has not begun. Type {ending} to give up your seat.")
        elif command := self._host_commands.get(line.word):
            await command(line.rest)
        elif line.word in ("help", "?", ""):
            console.tell(*self._help())
        else:
            known = ", ".join(self._host_commands)
            raise ValueError(f"{line.word[:40]!r} is none of {known}, quit")

    async def _start(self, _: str) -> None:
        await self._client.start_lobby(self._lobby.code)
        self._has_started = True

    async def _add_bots(self, words: str) -> None:
        level = " ".join(word for word in words.split() if not word.isdecimal())
        count = next((_number(word) for word in words.split() if word.isdecimal()), 0)
        await self._client.add_bots(self._lobby.code, level=level, count=count)

    async def _remove(self, who: str) -> None:
        occupants = self._lobby.occupants
        seats = {each.name.casefold(): seat for seat, each in enumerate(occupants) if each.name}
        # A number means the seat, even if a player has it as a name.
        seats |= {str(seat + 1): seat for seat in range(len(occupants))}
        if who.casefold() not in seats:
            raise ValueError("give the number of a seat, or the name of its player")
        await self._client.clear_seat(self._lobby.code, seats[who.casefold()])

    async def _set_options(self, words: str) -> None:
        if not words:
            values = cardhall.option_values(self._game, self._lobby.settings.options)
            for option in self._game.options:
                console.tell(f"  {option.name}={values[option.name]}: {option.meaning}")
            return
        try:
            options = {**self._rules.options, **read_options(words.split())}
        except Failure as error:
            raise ValueError(str(error)) from None
        await self._change(self._rules._replace(options=options))

    async def _set_players(self, number: str) -> None:
        await self._change(self._rules._replace(players=_number(number)))

    async def _set_clock(self, time: str) -> None:
        await self._change(self._rules._replace(turn_seconds=read_clock(time)))

    async def _set_hints(self, word: str) -> None:
        await self._change(self._rules._replace(no_hints=not _is_on(word)))

    async def _set_watching(self, word: str) -> None:
        await self._change(self._rules._replace(watch_by_code=_is_on(word)))

    async def _change(self, rules: Rules) -> None:
        """Only what the host chose is sent, so that defaults follow the number of players."""
        await allow_changes(self._client, self._lobby)
        listed = self._lobby.settings.listed
        await self._client.update_lobby(self._lobby.code, listed=listed, **rules._asdict())
        self._chosen = rules


def _is_on(word: str) -> bool:
    if word.lower() not in ("on", "off"):
        raise ValueError("say on or off")
    return word.lower() == "on"


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 6:
        raise ValueError(f"{text[:40]!r} is not a number that will do")
    return int(text)
