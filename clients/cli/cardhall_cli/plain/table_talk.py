"""What a seated player may type: a move, or one of a few commands."""

import asyncio
import time
from collections.abc import Awaitable, Callable

import cardhall
from cardhall.v1.cards_pb2 import Move
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.table_pb2 import Update
from cardhall_cli import console, pace
from cardhall_cli.failures import Failure
from cardhall_cli.json_form import fields_of
from cardhall_cli.mutes import Mutes
from cardhall_cli.plain import describing
from cardhall_cli.plain.keyboard import Line, Quit
from cardhall_cli.plain.terminal import QUIT_WORDS, Terminal

_HELP = (
    "Cards are typed as 3D, 10h, QS or JK. Other commands:",
    "  table            show the table and your hand",
    "  moves            list your legal moves; then type a number to make one",
    "  hint             ask a bot what it would play; then type ok to play it",
    "  try MOVE         name a move without making it",
    "  rules            show the rules",
    "  say TEXT         chat",
    "  mute [NAME]      hide someone's chat, or everyone's; unmute undoes it",
    "  leave            give your seat to a bot; back takes it again",
    "  quit             stop for now, and resume later",
)
_MOVES_AT_ONCE = 20
_NEED_A_TURN = ("moves", "hint", "try", "ok")
_MISTAKES = (
    cardhall.BadRequest,
    cardhall.Refused,
    cardhall.LimitReached,
    cardhall.PermissionDenied,
)


class TableTalk:
    def __init__(self, terminal: Terminal, seat: cardhall.AsyncSeat, game: GetGameResponse) -> None:
        self.awaited = ""  # the last prompt that was put to the player
        self._terminal, self._seat, self._game = terminal, seat, game
        self._client, self._answer = terminal.client, terminal.screen.answer
        self._changed = asyncio.Event()
        self._shortcuts: dict[tuple[str, str], Move] = {}  # by prompt, and by what is typed
        self._last_word = ""
        self._updated_at = 0.0
        self.mutes = Mutes(terminal.account)
        self._leaving = False  # asked for, but not yet shown by the table
        self._commands: dict[str, Callable[[str], Awaitable[None]]] = {
            "help": self._help,
            "?": self._help,
            "table": self._show_table,
            "hand": self._show_table,
            "moves": self._list_moves,
            "hint": self._hint,
            "try": self._preview,
            "rules": self._rules,
            "say": self._say,
            "chat": self._say,
            "mute": self._mute,
            "unmute": self._unmute,
            "leave": self._leave,
            "back": self._take_back,
        }
        for verb in game.game.verbs:  # a game's own words come first
            for word in (verb.name, *verb.aliases):
                self._commands.pop(word, None)

    @property
    def is_away(self) -> bool:
        return self._leaving or pace.is_away(self._seat.update)

    def table_changed(self, update: Update) -> None:
        if update.HasField("table"):
            self._updated_at = time.monotonic()
        if pace.is_away(self._seat.update):
            self._leaving = False
        self._changed.set()

    async def listen(self) -> None:
        keyboard = self._terminal.keyboard
        occupants = self._seat.update.table.occupants
        if muted := [each.name for each in occupants if each.player_id in self.mutes.player_ids]:
            console.tell(f"Still muted: {', '.join(muted)}. Type unmute to see their chat.")
        while True:
            line = await keyboard.peek()
            while not (keyboard.is_typed or self._applies_now(line)):
                self._changed.clear()
                await self._changed.wait()
            try:
                await self._obey(await keyboard.take())
            except _MISTAKES as error:
                self._refuse(error.reason, error.message)
            except cardhall.Unavailable as error:
                if error.reason == "UNREACHABLE":
                    raise
                self._refuse(error.reason, error.message)
            self._last_word = line.word if line else ""

    def _refuse(self, reason: str, message: str) -> None:
        self._answer([f"No: {message}."], refused={"reason": reason, "message": message})

    def _is_my_turn(self) -> bool:
        prompt = self._seat.prompt
        return prompt is not None and prompt.id == self.awaited and not self.is_away

    def _applies_now(self, line: Line | None) -> bool:
        """A script's moves, and its end, wait for its turn. The rest wait only for the deal."""
        if line and line.word in (*self._commands, *QUIT_WORDS, ""):
            return self._is_my_turn() or (
                line.word not in _NEED_A_TURN and self._seat.update.HasField("view")
            )
        return self._is_my_turn()

    async def _obey(self, line: Line) -> None:
        if line.word in QUIT_WORDS:
            raise Quit
        if command := self._commands.get(line.word):
            await command(line.rest)
        elif not line.text:
            if self._terminal.keyboard.is_typed:
                await self._show_table("")
        elif self.is_away:
            self._refuse("AWAY", "a bot holds your seat: type back to take it")
        elif not self._is_my_turn():
            self._refuse("NOT_YOUR_TURN", "it is not your turn")
        elif line.is_early:
            self._refuse("STALE_PROMPT", "that was typed before this question: type it again")
        else:
            shortcut = None if line.rest else self._shortcuts.get((self.awaited, line.word))
            await self._seat.move(shortcut or line.text, prompt_id=self.awaited)

    async def _help(self, _: str) -> None:
        verbs = self._game.game.verbs
        width = max([15, *(len(verb.example) for verb in verbs)])
        moves = [f"  {verb.example:{width}}  {verb.meaning}" for verb in verbs]
        self._answer(["Moves:", *moves, *_HELP])

    async def _show_table(self, _: str) -> None:
        update = self._seat.update
        lines = [*describing.table_lines(update), *describing.hand_lines(update)]
        if self._seat.prompt and self._is_my_turn():
            age = time.monotonic() - self._updated_at
            lines += describing.prompt_lines(update, self._seat.prompt, self._game.game, age)
        self._answer([*lines, *describing.waiting_lines(update)])

    async def _list_moves(self, wanted: str) -> None:
        prompt_id = self.awaited
        moves = [move async for move in self._client.legal_moves(self._seat.table_id)]
        if not moves:
            self._refuse("NOT_YOUR_TURN", "it is not your turn")
            return
        shown = dict(enumerate(moves if wanted.lower() == "all" else moves[:_MOVES_AT_ONCE], 1))
        self._shortcuts |= {(prompt_id, str(number)): move for number, move in shown.items()}
        lines = [f"  {number}: {move.text}" for number, move in shown.items()]
        more = f", or moves all to see {len(moves) - len(shown)} more" * (len(moves) > len(shown))
        lines.append(f"Type a number to make that move{more}.")
        self._answer(lines, moves=[move.text for move in moves])

    async def _hint(self, _: str) -> None:
        hint = await self._client.hint(self._seat.table_id)
        self._shortcuts[hint.prompt_id, "ok"] = hint.move
        named = _named(hint.move, hint.description)
        self._answer([f"A bot would {named}. Type ok to do so."], hint=fields_of(hint))

    async def _preview(self, text: str) -> None:
        preview = await self._client.preview(self._seat.table_id, text)
        named = _named(preview.move, preview.description)
        self._answer([f"You may {named}."], preview=fields_of(preview))

    async def _rules(self, _: str) -> None:
        self._answer(self._game.rules_page.splitlines())

    async def _say(self, text: str) -> None:
        await self._client.chat(self._seat.table_id, text)

    async def _mute(self, name: str) -> None:
        if chosen := self._others_called(name):
            self._set_muted(chosen, muted=True)
            self._answer([f"Muted: {', '.join(chosen.values())}."])

    async def _unmute(self, name: str) -> None:
        if chosen := self._others_called(name):
            self._set_muted(chosen, muted=False)
            self._answer([f"No longer muted: {', '.join(chosen.values())}."])

    def _set_muted(self, players: dict[str, str], *, muted: bool) -> None:
        try:
            self.mutes.change(players, muted=muted)
        except Failure as failure:
            console.tell(f"warning: {failure}")

    def _others_called(self, name: str) -> dict[str, str]:
        """Names by id. No name means everyone."""
        chosen = {
            each.player_id: each.name
            for each in self._seat.update.table.occupants
            if each.player_id not in ("", self._terminal.account.player.id)
            and name.casefold() in ("", each.name.casefold())
        }
        if not chosen:
            self._refuse("NO_SUCH_PLAYER", f"there is no {'such' if name else 'other'} person here")
        return chosen

    async def _leave(self, _: str) -> None:
        needs_warning = self._seat.update.table.rated and self._terminal.keyboard.is_typed
        if needs_warning and self._last_word != "leave":
            self._answer(["Leaving a rated match counts as last place. If so, type leave again."])
            return
        self._leaving = True
        try:
            await self._client.leave_table(self._seat.table_id)
        except cardhall.CardhallError:
            self._leaving = False
            raise

    async def _take_back(self, _: str) -> None:
        await self._seat.take_back()
        self._leaving = False


def _named(move: Move, description: str) -> str:
    if description.startswith(move.text):
        return description
    return f"{move.text} ({description})" if description else move.text
