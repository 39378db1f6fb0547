"""What a player may type at a table among friends: to pause, to take back a move, and as host."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TypeVar

import cardhall
from cardhall.v1.table_pb2 import Update
from cardhall_cli.hosting import can_take_back, has_hints, host_name, is_host, others_present
from cardhall_cli.plain.session import PlainSession

Key = TypeVar("Key")

_FOR_THE_HOST = (
    "As host:",
    "  bot NAME         let a bot hold an absent player's seat",
    "  admit [NAME]     let a late-comer take over a bot's seat; refuse turns them away",
    "  hints on|off     allow hints, or not",
    "  watchers on|off  let anyone with the invite code watch, or not",
    "  host NAME        hand over to another host",
    "  end match        end the match where it stands",
)


class Unclear(Exception):
    """The command can't be carried out as it was typed."""

    def __init__(self, reason: str, message: str) -> None:
        self.reason, self.message = reason, message


class HostCommands:
    """The server says who may do what, so each is sent whoever types it."""

    def __init__(self, session: PlainSession, seat: cardhall.AsyncSeat) -> None:
        self._seat, self._client, self._reply = seat, session.client, session.output.reply
        self._table_id = seat.table_id
        self._last_advice: list[str] = []

    def by_word(self) -> dict[str, Callable[[str], Awaitable[None]]]:
        client, table_id = self._client, self._table_id
        return {
            "pause": lambda _: client.pause_table(table_id),
            **dict.fromkeys(["continue", "resume"], lambda _: client.resume_table(table_id)),
            "bot": self._give_seat,
            "admit": partial(self._answer, allow=True),
            "refuse": partial(self._answer, allow=False),
            "hints": self._set_hints,
            "watchers": self._set_watchers,
            "host": self._hand_over,
            "end": self._end,
        }

    def help_lines(self) -> list[str]:
        update, lines = self._seat.update, []
        if update.table.host_id:
            lines.append("  pause            stop play and the clock; continue carries on")
        if can_take_back(update):
            lines.append("  undo             take back your last move")
        return [*lines, *(_FOR_THE_HOST if is_host(update) else ())]

    def advise(self, update: Update) -> None:
        """Says what to type, whenever that changes."""
        advice = ["The table is paused. Type continue to carry on."] if update.table.paused else []
        if is_host(update):
            advice += [
                f"To let {each.name} in, type admit {each.name}. Or type refuse {each.name}."
                for each in update.table.join_requests
            ]
        if new := [line for line in advice if line not in self._last_advice]:
            self._reply(new)
        self._last_advice = advice

    async def _give_seat(self, name: str) -> None:
        seat = _choose(others_present(self._seat.update), name, "other player is at the table")
        await self._client.give_seat_to_bot(self._table_id, seat)

    async def _hand_over(self, name: str) -> None:
        if not name:
            host = host_name(self._seat.update.table)
            self._reply([f"The host is {host}." if host else "This table has no host."])
            return
        seat = _choose(others_present(self._seat.update), name, "other player is at the table")
        await self._client.change_host(self._table_id, seat)

    async def _answer(self, name: str, *, allow: bool) -> None:
        waiting = {each.player_id: each.name for each in self._seat.update.table.join_requests}
        player_id = _choose(waiting, name, "one is waiting to join")
        await self._client.answer_join(self._table_id, player_id, allow=allow)

    async def _set_hints(self, word: str) -> None:
        if word:
            await self._client.update_table(self._table_id, no_hints=not _is_on(word))
        else:
            self._reply([f"Hints are {'on' if has_hints(self._seat.update.table) else 'off'}."])

    async def _set_watchers(self, word: str) -> None:
        await self._client.update_table(self._table_id, watch_by_code=_is_on(word))

    async def _end(self, word: str) -> None:
        if word.lower() != "match":
            raise Unclear("BAD_COMMAND", "to end the match for everyone, type end match")
        await self._client.end_match(self._table_id)


def _choose(names: Mapping[Key, str], typed: str, nobody: str) -> Key:
    """The name may be left out where there is only one."""
    found = [key for key, name in names.items() if typed.casefold() in ("", name.casefold())]
    if len(found) == 1:
        return found[0]
    choices = " or ".join(names.values())
    raise Unclear("NO_SUCH_PLAYER", f"give a name: {choices}" if names else f"no {nobody}")


def _is_on(word: str) -> bool:
    if word.lower() not in ("on", "off"):
        raise Unclear("BAD_COMMAND", "add on or off")
    return word.lower() == "on"
