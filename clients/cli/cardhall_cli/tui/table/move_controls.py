"""Making a move: the keys that build it, its preview, and the lines that guide the player."""

from functools import partial
from string import digits
from typing import Any

from textual.strip import Strip

import cardhall
from cardhall.v1.cards_pb2 import Choice, Extras, Move, Prompt
from cardhall.v1.games_pb2 import Game
from cardhall.v1.play_pb2 import GetHintResponse, PreviewMoveResponse
from cardhall_cli.failures import Failure
from cardhall_cli.hosting import has_hints
from cardhall_cli.text import as_sentence
from cardhall_cli.tui.drawing.cards import card_text
from cardhall_cli.tui.drawing.lines import BLANK, clickable, line, text
from cardhall_cli.tui.drawing.styles import ACCENT, BAD, FAINT, GOOD
from cardhall_cli.tui.keys import Key
from cardhall_cli.tui.page import BasePage
from cardhall_cli.tui.pages.menu import next_value
from cardhall_cli.tui.table.move_builder import MoveBuilder, cards_of, hand_cards
from cardhall_cli.tui.table.playback import Playback
from cardhall_cli.tui.table.sorting import preferred_order
from cardhall_cli.wording import hint_remarks, label_for

_SLIDER_CELLS = 20


class MoveControls:
    def __init__(self, page: BasePage[Any], game: Game, playback: Playback) -> None:
        self.builder, self._game = MoveBuilder(game.verbs), game
        self._page, self._playback, self._session = page, playback, page.session
        self._previewed: tuple[str, Move | None] = ("", None)
        self._preview = BLANK
        self._last_hint, self._hint_number = GetHintResponse(), 0
        self._hinted: tuple[str, Move | None] = ("", None)  # a prompt's id, and the builder's move
        self._sending = False

    @property
    def prompt(self) -> Prompt | None:
        return None if self._sending else self._playback.prompt

    def sync(self) -> None:
        """Gives the builder the current hand and prompt, and previews its move if that changed."""
        builder = self.builder
        order = preferred_order(self._playback.shown, self._session.preferences.order)
        builder.set_hand(hand_cards(cards_of(order)))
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
                # Only Enter confirms a grave move, so that a key that is hit twice can't make it.
                hidden = key._replace(label="", enabled=not choice.grave)
                verbs[:0] = [key._replace(name="enter", label=label), hidden]
            else:
                verbs.append(key)
        editing = self._amount_keys() if self.builder.verb.takes_amount else self._card_keys()
        return [*verbs, *self._detail_keys(), *editing]

    def help_keys(self) -> list[Key]:
        prompt, builder = self.prompt, self.builder
        has_list = bool(prompt and prompt.legal_moves)
        may_hint = bool(prompt) and has_hints(self._playback.shown.table)
        keys = [
            Key("n", "next move", partial(builder.load_next, 1), enabled=has_list),
            Key("N", "", partial(builder.load_next, -1), enabled=has_list),
            Key("h", "hint", self._hint, enabled=may_hint),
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
            named = label_for(self._game, modifier or builder.modifier)
            label = f"add: {named}" if modifier else f"drop: {named}"
            ending = partial(setattr, builder, "modifier", modifier)
            keys.append(Key("y", label if builder.modifier_matters else "", ending))
        if any(choice.max_amount or choice.targets for choice in builder.prompt.choices):
            keys += [Key(digit, "", partial(builder.type_digit, digit)) for digit in digits]
        return keys

    def _press_verb(self, choice: Choice) -> None:
        """A move that has cards or an amount, or is grave, is shown before it is made."""
        if (move := self.builder.move) and move.verb == choice.verb:
            self._send(move)
        elif choice.max_cards or choice.max_amount or choice.targets or choice.grave:
            self.builder.choose(choice)
        else:
            self._send(Move(verb=choice.verb))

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
            preview = await self._preview_of(typed)
            if not preview.grave:
                await self._make(typed, prompt.id)
            elif self.builder.prompt.id == prompt.id:
                self.builder.load(preview.move)

        builder = self.builder
        verbs = [*map(builder.verb_of, builder.prompt.choices), *builder.verbs.values()]
        self._page.input.ask(f"Type your move, such as {verbs[0].example}:", make)

    @property
    def _is_hinted(self) -> bool:
        return (self.builder.prompt.id, self.builder.move) == self._hinted

    async def _hint(self) -> None:
        """Shows the best move, or the next best if a hinted one is showing."""
        number = self._hint_number + 1 if self._is_hinted else 0
        if self._last_hint.prompt_id != self.builder.prompt.id:
            self._page.tell("Asking a bot…")
            self._last_hint = await self._session.client.hint(self._playback.shown.table.id)
            self._page.notice, number = BLANK, 0
        hint = self._last_hint
        if self.prompt and self.prompt.id == hint.prompt_id:
            moves = [each.move for each in hint.moves] or [hint.move]
            self._hint_number = number % len(moves)
            self.builder.load(moves[self._hint_number])
            self._hinted, self._previewed = (hint.prompt_id, self.builder.move), ("", None)

    async def _preview_of(self, move: Move | str) -> PreviewMoveResponse:
        client, table_id = self._session.client, self._playback.shown.table.id
        is_picking = isinstance(move, Move) and bool(move.groups)
        return await client.preview(table_id, move, partial=is_picking, extras=Extras(details=True))

    async def _fetch_preview(self, move: Move) -> None:
        try:
            preview = self._draw_preview(await self._preview_of(move), self._is_hinted)
        except cardhall.CardhallError as refusal:
            reason = card_text(as_sentence(refusal.message), self._session.look)
            preview = line(text("✗ ", BAD), reason)
        if move == self._previewed[1]:
            self._preview = preview
            self._page.redraw()

    def _draw_preview(self, seen: PreviewMoveResponse, is_hint: bool) -> Strip:
        look, prompt = self._session.look, self.builder.prompt
        if seen.HasField("missing"):
            return line("… ", card_text(as_sentence(seen.description), look))
        words = card_text(_named(seen.move, seen.description), look)
        parts = [text("✓ Hint: " if is_hint else "✓ ", GOOD), words]
        if is_hint and (hinted := self._last_hint.moves):
            parts += [text(" · "), card_text(hint_remarks(hinted[self._hint_number]), look)]
            if len(hinted) > 1:
                parts.append(text(f"  {self._hint_number + 1} of {len(hinted)}: h for next", FAINT))
        elif position := self.builder.position_in_list():
            sample = "" if prompt.legal_moves_complete else " listed"
            parts.append(text(f"  {position} of {len(prompt.legal_moves)}{sample}", FAINT))
        if seen.grave:
            parts.append(text("  Sure? Enter does it; Esc cancels.", BAD))
        return line(*parts)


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
