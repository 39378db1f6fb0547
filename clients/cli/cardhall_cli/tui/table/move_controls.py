"""Making a move: the keys that build it, its preview, and the lines that guide the player."""

from functools import partial
from string import digits
from typing import Any

from textual.strip import Strip

import cardhall
from cardhall.v1.cards_pb2 import Choice, Move, Prompt
from cardhall.v1.games_pb2 import Game
from cardhall_cli.failures import Failure
from cardhall_cli.text import as_sentence
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import BLANK, clickable, line, text
from cardhall_cli.tui.drawing.styles import ACCENT, BAD, FAINT, GOOD
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.menu import next_value
from cardhall_cli.tui.table.move_builder import MoveBuilder, in_order
from cardhall_cli.tui.table.playback import Playback

_SLIDER_CELLS = 20


class MoveControls:
    def __init__(self, page: BasePage[Any], game: Game, playback: Playback) -> None:
        self.builder = MoveBuilder(game.verbs)
        self._page, self._playback, self._session = page, playback, page.session
        self._previewed: tuple[str, Move | None] = ("", None)
        self._preview = BLANK
        self._hinted: Move | None = None
        self._sending = False

    @property
    def prompt(self) -> Prompt | None:
        return None if self._sending else self._playback.prompt

    def sync(self) -> None:
        """Gives the builder the current hand and prompt, and previews its move if that changed."""
        builder, zones = self.builder, self._playback.shown.private_view.zones
        builder.set_hand(in_order(zones[0].cards if zones else [], self._session.preferences.order))
        if self._sending:
            return
        prompt = self.prompt or Prompt()
        if prompt.id != builder.prompt.id:
            builder.set_prompt(prompt)
        move = builder.move
        if (prompt.id, move) != self._previewed:
            self._previewed, self._preview = (prompt.id, move), BLANK
            if move:
                self._page.run_worker(self._fetch_preview(move))

    def keys(self) -> list[Key]:
        builder = self.builder
        verbs: list[Key] = []
        for choice in self.prompt.choices if self.prompt else ():
            key = Key(builder.verb_of(choice).key, choice.label, partial(self._press_verb, choice))
            if builder.move and choice == builder.choice:
                label = f"{choice.verb} {builder.amount}" if choice.max_amount else choice.label
                verbs[:0] = [key._replace(name="enter", label=label), key._replace(label="")]
            else:
                verbs.append(key)
        editing = self._amount_keys() if self.builder.verb.takes_amount else self._card_keys()
        return [*verbs, *self._detail_keys(), *editing]

    def help_keys(self) -> list[Key]:
        prompt, builder = self.prompt, self.builder
        has_list = bool(prompt and prompt.legal_moves)
        has_hints = bool(prompt) and not self._playback.shown.table.rated
        keys = [
            Key("n", "next move", partial(builder.load_next, 1), enabled=has_list),
            Key("N", "", partial(builder.load_next, -1), enabled=has_list),
            Key("h", "hint", self._hint, enabled=has_hints),
            Key("/", "type", self._ask_for_move),
            Key(":", "", self._ask_for_move),
        ]
        return keys if self._playback.seat else []

    def clicked(self, part: str, which: int) -> None:
        builder = self.builder
        if part == "card" and which < len(builder.hand):
            builder.cursor = which
            builder.toggle()
        elif part == "target":
            builder.set_target(which)
        elif part == "amount":
            builder.set_amount(which)

    def advice(self) -> Strip:
        """The line below the prompt: a preview of the move, or else how to begin one."""
        prompt, builder = self.prompt, self.builder
        if self._sending:
            return text("Sending your move…", FAINT)
        if not prompt:
            return BLANK
        if builder.verb.takes_amount and builder.choice:
            return line(_slider(builder.choice, builder.amount), "  ", self._preview)
        if builder.move:
            return self._preview
        if any(choice.max_cards for choice in prompt.choices):
            return text("Pick cards with ←→ and Space, or click them. n shows a legal move.", FAINT)
        return text("Press one of the keys below, or click it.", FAINT)

    def _card_keys(self) -> list[Key]:
        builder = self.builder
        if not (builder.hand and self._playback.seat):
            return []
        is_wanted = any(choice.max_cards for choice in builder.prompt.choices)
        pick = "in or out" if builder.groups else "pick"
        return [
            Key("left", "", partial(builder.move_cursor, -1)),
            Key("right", "card" if is_wanted else "", partial(builder.move_cursor, 1)),
            Key("home", "", partial(builder.move_cursor, -builder.cursor)),
            Key("end", "", partial(builder.move_cursor, -builder.cursor - 1)),
            Key("space", pick if is_wanted else "", builder.toggle),
            Key("up", "", builder.toggle),
            Key("down", "", builder.toggle),
            Key("backspace", "clear" if len(builder.cards) > 1 else "", builder.undo),
            Key("escape", "", builder.restart),
            Key("enter", "", builder.toggle, enabled=is_wanted and not builder.cards),
        ]

    def _amount_keys(self) -> list[Key]:
        builder = self.builder
        stride, amount = builder.choice.min_amount if builder.choice else 1, builder.amount
        return [
            Key("left", "", partial(builder.set_amount, amount - 1)),
            Key("right", "by 1", partial(builder.set_amount, amount + 1)),
            Key("up", "", partial(builder.set_amount, amount + stride)),
            Key("down", f"by {stride}", partial(builder.set_amount, amount - stride)),
            Key("backspace", "", builder.undo),
            Key("escape", "", builder.restart),
        ]

    def _detail_keys(self) -> list[Key]:
        builder, keys = self.builder, []
        if not self.prompt:
            return []
        if len(builder.targets) > 1:
            target = next_value(builder.targets, builder.target, 1)
            keys.append(Key("tab", f"to #{target}", partial(builder.set_target, target)))
        if modifiers := builder.verb.modifiers:
            modifier = next_value(["", *modifiers], builder.modifier, 1)
            label = f"with {modifier}" if modifier else f"without {builder.modifier}"
            ending = partial(setattr, builder, "modifier", modifier)
            keys.append(Key("y", label if builder.modifier_matters else "", ending))
        if any(choice.max_amount or choice.targets for choice in builder.prompt.choices):
            keys += [Key(digit, "", partial(builder.type_digit, digit)) for digit in digits]
        return keys

    def _press_verb(self, choice: Choice) -> None:
        """A move with cards or an amount is shown before it is made."""
        if not (choice.max_cards or choice.max_amount or choice.targets):
            self._send(Move(verb=choice.verb))
        elif (move := self.builder.move) and move.verb == choice.verb:
            self._send(move)
        else:
            self.builder.choose(choice)

    def _send(self, move: Move) -> None:
        self._page.run_action_once("move", partial(self._make, move, self.builder.prompt.id))
        self._sending = True

    async def _make(self, move: Move | str, prompt_id: str) -> None:
        self._sending = True
        try:
            if seat := self._playback.seat:
                await seat.move(move, prompt_id=prompt_id)
                self.builder.clear()
        finally:
            self._sending = False

    def _ask_for_move(self) -> None:
        """A move may be typed ahead of its turn, but then needs a second Enter."""
        meant_for = self.builder.prompt.id

        async def make(typed: str) -> None:
            nonlocal meant_for
            if not (prompt := self.prompt):
                raise Failure("it is not your turn yet")
            if meant_for != prompt.id:
                meant_for = prompt.id
                raise Failure("this question came while you were typing: check, and press Enter")
            await self._make(typed, prompt.id)

        builder = self.builder
        verbs = [*map(builder.verb_of, builder.prompt.choices), *builder.verbs.values()]
        self._page.input.ask(f"Type your move, such as {verbs[0].example}:", make)

    async def _hint(self) -> None:
        self._page.tell("Asking a bot…")
        hint = await self._session.client.hint(self._playback.shown.table.id)
        self._page.notice = BLANK
        if self.prompt and self.prompt.id == hint.prompt_id:
            self.builder.load(hint.move)
            self._hinted, self._previewed = self.builder.move, ("", None)

    async def _fetch_preview(self, move: Move) -> None:
        look = self._session.look
        try:
            seen = await self._session.client.preview(self._playback.shown.table.id, move)
        except cardhall.CardhallError as refusal:
            preview = line(text("✗ ", BAD), card_text(as_sentence(refusal.message), look))
        else:
            words = _named(seen.move, seen.description)
            origin = "Hint: " if move == self._hinted else ""
            position = self.builder.position_in_list()
            count = f"  {position} of {len(self.builder.prompt.legal_moves)}" if position else ""
            preview = line(text(f"✓ {origin}", GOOD), card_text(words, look), text(count, FAINT))
        if move == self._previewed[1]:
            self._preview = preview
            self._page.redraw()


def _named(move: Move, description: str) -> str:
    if len(move.groups) > 1 or description.startswith(move.verb):
        return description
    return f"{move.text}: {description}" if description else move.text


def _slider(choice: Choice, amount: int) -> Strip:
    least, span = choice.min_amount, choice.max_amount - choice.min_amount
    stops = [least + round(span * cell / _SLIDER_CELLS) for cell in range(_SLIDER_CELLS + 1)]
    knob = min(range(len(stops)), key=lambda cell: abs(stops[cell] - amount))
    track = "━" * knob + "●" + "─" * (_SLIDER_CELLS - knob)
    cells = (clickable(text(track[at], ACCENT), "amount", stop) for at, stop in enumerate(stops))
    return line(f"{least} ", *cells, f" {choice.max_amount}")
