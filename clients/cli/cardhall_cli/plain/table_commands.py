"""What a seated player may type: a move, or one of a few commands."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial

import cardhall
from cardhall.v1.cards_pb2 import Extras, Move
from cardhall.v1.games_pb2 import GetGameResponse
from cardhall.v1.table_pb2 import Update
from cardhall_cli import console
from cardhall_cli.failures import Failure
from cardhall_cli.json_form import fields_of
from cardhall_cli.plain import descriptions
from cardhall_cli.plain.host_commands import HostCommands, Unclear
from cardhall_cli.plain.keyboard import QUIT_WORDS, Line, Quit
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.seats import is_away, other_people
from cardhall_cli.wording import hint_remarks, table_rules

_HELP = (
    "Cards are typed as 3D, 10h, QS or JK. Other commands:",
    "  table            show the table and your hand",
    "  moves            list your legal moves; then type a number to make one",
    "  hint             ask a bot for its best moves; then type ok to play the first",
    "  try MOVE         name a move without making it",
    "  rules            show the rules",
    "  say TEXT         chat",
    "  mute [NAME]      hide someone's chat, or everyone's; unmute undoes it",
    "  leave            give your seat to a bot; back takes it again",
    "  quit             stop for now, and resume later",
)
_MOVES_AT_ONCE = 20
_NEED_A_TURN = ("moves", "hint", "try", "ok", "undo")
_REFUSALS = (
    Unclear,
    cardhall.BadRequest,
    cardhall.Refused,
    cardhall.LimitReached,
    cardhall.PermissionDenied,
    cardhall.Unavailable,
)


class TableCommands:
    def __init__(
        self, session: PlainSession, seat: cardhall.AsyncSeat, game: GetGameResponse
    ) -> None:
        self.prompt_id = ""  # of the last prompt that was shown to the player
        self._session, self._seat, self._game = session, seat, game
        self._client, self._reply = session.client, session.output.reply
        self._changed = asyncio.Event()
        self._shortcuts: dict[tuple[str, str], Move] = {}  # by prompt id and the word to type
        self._last_word = ""
        self._updated_at = 0.0
        self._leaving = False  # the player has typed leave, and the table doesn't show it yet
        self._hosting = HostCommands(session, seat)
        self._commands: dict[str, Callable[[str], Awaitable[None]]] = {
            **self._hosting.by_word(),
            **dict.fromkeys(["help", "?"], self._help),
            **dict.fromkeys(["table", "hand"], self._show_table),
            **dict.fromkeys(["say", "chat"], partial(self._client.chat, seat.table_id)),
            "moves": self._list_moves,
            "hint": self._hint,
            "try": self._preview,
            "rules": self._rules,
            "mute": partial(self._set_muted, muted=True),
            "unmute": partial(self._set_muted, muted=False),
            "leave": self._leave,
            "back": self._take_back,
            "undo": self._undo,
        }
        for verb in game.game.verbs:  # a game's verb overrides a command of the same name
            for word in (verb.name, *verb.aliases):
                self._commands.pop(word, None)

    @property
    def is_away(self) -> bool:
        return self._leaving or is_away(self._seat.update)

    def table_changed(self, update: Update) -> None:
        if update.HasField("table"):
            self._updated_at = time.monotonic()
            if not self._session.as_json:
                self._hosting.advise(update)
        if is_away(self._seat.update):
            self._leaving = False
        self._changed.set()

    async def listen(self) -> None:
        keyboard, people = self._session.keyboard, other_people(self._seat.update)
        if muted := [
            name for each, name in people.items() if each in self._session.mutes.player_ids
        ]:
            console.tell(f"Still muted: {', '.join(muted)}. Type unmute to see their chat.")
        while True:
            upcoming = await keyboard.peek()
            while not (keyboard.is_typed or self._applies_now(upcoming)):
                self._changed.clear()
                await self._changed.wait()
            line = await keyboard.take()
            try:
                await self._execute(line)
            except _REFUSALS as error:
                if error.reason == "UNREACHABLE":
                    raise
                self._refuse(error.reason, error.message)
            self._last_word = line.word

    def _refuse(self, reason: str, message: str) -> None:
        self._reply([f"No: {message}."], refused={"reason": reason, "message": message})

    def _is_my_turn(self) -> bool:
        prompt = self._seat.prompt
        return prompt is not None and prompt.id == self.prompt_id and not self.is_away

    def _applies_now(self, line: Line | None) -> bool:
        """A script's moves and its end wait for its turn. Most commands wait only for the deal."""
        if (
            line
            and line.word in (*self._commands, *QUIT_WORDS, "")
            and line.word not in _NEED_A_TURN
        ):
            return self._seat.update.HasField("view")
        return self._is_my_turn()

    async def _execute(self, line: Line) -> None:
        if line.word in QUIT_WORDS:
            raise Quit
        if command := self._commands.get(line.word):
            await command(line.rest)
        elif not line.text:
            if self._session.keyboard.is_typed:
                await self._show_table("")
        elif self.is_away:
            self._refuse("AWAY", "a bot holds your seat: type back to take it")
        elif self._seat.update.table.paused:
            self._refuse("TABLE_PAUSED", "the table is paused: type continue to carry on")
        elif not self._is_my_turn():
            self._refuse("NOT_YOUR_TURN", "it is not your turn")
        elif line.is_early:
            self._refuse("STALE_PROMPT", "that was typed before this question: type it again")
        else:
            await self._move(line)

    async def _move(self, line: Line) -> None:
        """A person must confirm a grave move, such as going all in. A script is never asked."""
        prompt_id = self.prompt_id
        move = (None if line.rest else self._shortcuts.get((prompt_id, line.word))) or line.text
        if self._session.is_interactive and line.word != "ok":
            table_id = self._seat.table_id
            preview = await self._client.preview(table_id, move, extras=Extras(details=True))
            if preview.grave:
                self._shortcuts[prompt_id, "ok"] = preview.move
                named = _named(preview.move, preview.description)
                self._reply([f"Really {named}? Type ok to do so, or type another move."])
                return
        await self._seat.move(move, prompt_id=prompt_id)

    async def _help(self, _: str) -> None:
        verbs = self._game.game.verbs
        width = max([15, *(len(verb.example) for verb in verbs)])
        moves = [f"  {verb.example:{width}}  {verb.meaning}" for verb in verbs]
        self._reply(["Moves:", *moves, *_HELP, *self._hosting.help_lines()])

    async def _show_table(self, _: str) -> None:
        update, age = self._seat.update, time.monotonic() - self._updated_at
        lines = [*descriptions.table_lines(update), *descriptions.hand_lines(update)]
        if self._is_my_turn():
            lines += descriptions.prompt_lines(update, update.prompt, self._game.game, age)
        lines += ["The table is paused."] if update.table.paused else []
        self._reply([*lines, *descriptions.waiting_lines(update)])

    async def _list_moves(self, wanted: str) -> None:
        prompt_id = self.prompt_id
        moves = [move async for move in self._client.legal_moves(self._seat.table_id)]
        if not moves:
            self._refuse("NOT_YOUR_TURN", "it is not your turn")
            return
        shown = dict(enumerate(moves if wanted.lower() == "all" else moves[:_MOVES_AT_ONCE], 1))
        self._shortcuts |= {(prompt_id, str(number)): move for number, move in shown.items()}
        lines = [f"  {number}: {move.text}" for number, move in shown.items()]
        more = f", or moves all to see {rest} more" if (rest := len(moves) - len(shown)) else ""
        lines.append(f"Type a number to make that move{more}.")
        self._reply(lines, moves=[move.text for move in moves])

    async def _hint(self, _: str) -> None:
        hint = await self._client.hint(self._seat.table_id)
        self._shortcuts[hint.prompt_id, "ok"] = hint.move
        named = _named(hint.move, hint.description)
        remarked = [(each.move.text, hint_remarks(each)) for each in hint.moves]
        lines = [f"  {move}: {remarks}" for move, remarks in remarked if remarks]
        self._reply([f"A bot would {named}. Type ok to do so.", *lines], hint=fields_of(hint))

    async def _preview(self, text: str) -> None:
        preview = await self._client.preview(self._seat.table_id, text)
        named = _named(preview.move, preview.description)
        self._reply([f"You may {named}."], preview=fields_of(preview))

    async def _rules(self, _: str) -> None:
        settings = self._seat.update.table.settings
        game = await self._client.game(
            settings.game, players=settings.players, options=settings.options
        )
        self._reply(table_rules(game).splitlines())

    async def _set_muted(self, wanted: str, *, muted: bool) -> None:
        """With no name, it applies to everyone."""
        people = other_people(self._seat.update).items()
        chosen = {each: name for each, name in people if wanted.casefold() in ("", name.casefold())}
        if not chosen:
            self._refuse(
                "NO_SUCH_PLAYER", f"there is no {'such' if wanted else 'other'} person here"
            )
            return
        try:
            self._session.mutes.change(chosen, muted=muted)
        except Failure as failure:
            console.tell(f"warning: {failure}")
        self._reply([f"{'Muted' if muted else 'No longer muted'}: {', '.join(chosen.values())}."])

    async def _leave(self, _: str) -> None:
        needs_warning = self._seat.update.table.rated and self._session.keyboard.is_typed
        if needs_warning and self._last_word != "leave":
            self._reply(["Leaving a rated match counts as last place. If so, type leave again."])
            return
        self._leaving = True
        try:
            await self._client.leave_table(self._seat.table_id)
        except cardhall.CardhallError:
            self._leaving = False
            raise

    async def _undo(self, _: str) -> None:
        undone = self.prompt_id
        await self._client.take_back_move(self._seat.table_id)
        if self.prompt_id == undone:  # a script's next move must wait for the new question
            self.prompt_id = ""

    async def _take_back(self, _: str) -> None:
        await self._seat.take_back()
        self._leaving = False


def _named(move: Move, description: str) -> str:
    if description.startswith(move.text):
        return description
    return f"{move.text} ({description})" if description else move.text
