"""Making a move: the keys that shape it, its preview, and the lines that guide the player."""

from functools import partial
from string import digits
from typing import Any

from textual.strip import Strip

import cardhall
from cardhall.v1.cards_pb2 import Choice, Move, Prompt
from cardhall.v1.games_pb2 import Game
from cardhall_cli.failures import Failure
from cardhall_cli.tui.drawing.blocks import BLANK, clickable, line, text
from cardhall_cli.tui.drawing.cards import sentence
from cardhall_cli.tui.drawing.look import ACCENT, BAD, FAINT, GOOD
from cardhall_cli.tui.page import Key, Page, as_sentence
from cardhall_cli.tui.pages.menu import stepped
from cardhall_cli.tui.table.draft import Draft, in_order
from cardhall_cli.tui.table.sitting import Sitting

_SLIDER_CELLS = 20


class Moving:
    def __init__(self, page: Page[Any], game: Game, sitting: Sitting) -> None:
        self.draft = Draft(game.verbs)
        self._page, self._sitting, self._session = page, sitting, page.session
        self._previewed: tuple[str, Move | None] = ("", None)
        self._preview = BLANK
        self._hinted: Move | None = None
        self._sending = False

    @property
    def prompt(self) -> Prompt | None:
        return None if self._sending else self._sitting.prompt

    def catch_up(self) -> None:
        """Brings the draft in line with the table, and the preview in line with the draft."""
        draft, zones = self.draft, self._sitting.shown.private_view.zones
        draft.hold(in_order(zones[0].cards if zones else [], self._session.preferences.order))
        if self._sending:
            return
        prompt = self.prompt or Prompt()
        if prompt.id != draft.prompt.id:
            draft.answer(prompt)
        move = draft.move
        if (prompt.id, move) != self._previewed:
            self._previewed, self._preview = (prompt.id, move), BLANK
            if move:
                self._page.run_worker(self._fetch_preview(move))

    def keys(self) -> list[Key]:
        draft = self.draft
        verbs: list[Key] = []
        for choice in self.prompt.choices if self.prompt else ():
            key = Key(draft.verb_of(choice).key, choice.label, partial(self._press_verb, choice))
            if draft.move and choice == draft.choice:
                label = f"{choice.verb} {draft.amount}" if choice.max_amount else choice.label
                verbs[:0] = [key._replace(name="enter", label=label), key._replace(label="")]
            else:
                verbs.append(key)
        shaping = self._amount_keys() if self.draft.verb.takes_amount else self._card_keys()
        return [*verbs, *self._detail_keys(), *shaping]

    def aid_keys(self) -> list[Key]:
        prompt, draft = self.prompt, self.draft
        keys = [Key("/", "type", self._ask_for_move), Key(":", "", self._ask_for_move)]
        if not prompt:
            return keys if self._sitting.seat else []
        if not self._sitting.shown.table.rated:
            keys.insert(0, Key("h", "hint", self._hint))
        if prompt.legal_moves:
            keys.insert(0, Key("n", "next move", partial(draft.load_next, 1)))
            keys.append(Key("N", "", partial(draft.load_next, -1)))
        return keys

    def clicked(self, part: str, which: int) -> None:
        draft = self.draft
        if part == "card" and which < len(draft.hand):
            draft.cursor = which
            draft.toggle()
        elif part == "target":
            draft.aim_at(which)
        elif part == "amount":
            draft.set_amount(which)

    def advice(self) -> Strip:
        """What the draft would be, or else how to begin one."""
        prompt, draft = self.prompt, self.draft
        if self._sending:
            return text("Sending your move…", FAINT)
        if not prompt:
            return BLANK
        if draft.verb.takes_amount and draft.choice:
            return line(_slider(draft.choice, draft.amount), "  ", self._preview)
        if draft.move:
            return self._preview
        if any(choice.max_cards for choice in prompt.choices):
            return text("Pick cards with ←→ and Space, or click them. n shows a legal move.", FAINT)
        return text("Press one of the keys below, or click it.", FAINT)

    def _card_keys(self) -> list[Key]:
        draft = self.draft
        if not (draft.hand and self._sitting.seat):
            return []
        is_wanted = any(choice.max_cards for choice in draft.prompt.choices)
        keys = [
            Key("left", "", partial(draft.point, -1)),
            Key("right", "card" * is_wanted, partial(draft.point, 1)),
            Key("home", "", partial(draft.point, -draft.cursor)),
            Key("end", "", partial(draft.point, -draft.cursor - 1)),
            Key("space", ("in or out" if draft.groups else "pick") * is_wanted, draft.toggle),
            Key("up", "", draft.toggle),
            Key("down", "", draft.toggle),
            Key("backspace", "clear" * (len(draft.cards) > 1), draft.put_back),
            Key("escape", "", draft.answer_afresh),
        ]
        return keys + [Key("enter", "", draft.toggle)] * (is_wanted and not draft.cards)

    def _amount_keys(self) -> list[Key]:
        draft = self.draft
        stride = draft.choice.min_amount if draft.choice else 1
        steps = {"left": -1, "right": 1, "up": stride, "down": -stride}
        labels = {"right": "by 1", "down": f"by {stride}"}
        return [
            *(
                Key(name, labels.get(name, ""), partial(draft.set_amount, draft.amount + by))
                for name, by in steps.items()
            ),
            Key("backspace", "", draft.put_back),
            Key("escape", "", draft.answer_afresh),
        ]

    def _detail_keys(self) -> list[Key]:
        draft, keys = self.draft, []
        if not self.prompt:
            return []
        if len(draft.targets) > 1:
            target = stepped(draft.targets, draft.target, 1)
            keys.append(Key("tab", f"to #{target}", partial(draft.aim_at, target)))
        if modifiers := draft.verb.modifiers:
            modifier = stepped(["", *modifiers], draft.modifier, 1)
            label = f"with {modifier}" if modifier else f"without {draft.modifier}"
            ending = partial(setattr, draft, "modifier", modifier)
            keys.append(Key("y", label * draft.modifier_matters, ending))
        if any(choice.max_amount or choice.targets for choice in draft.prompt.choices):
            keys += [Key(digit, "", partial(draft.type_digit, digit)) for digit in digits]
        return keys

    def _press_verb(self, choice: Choice) -> None:
        """A move with cards or an amount is shown before it is made."""
        if not (choice.max_cards or choice.max_amount or choice.targets):
            self._send(Move(verb=choice.verb))
        elif (move := self.draft.move) and move.verb == choice.verb:
            self._send(move)
        else:
            self.draft.name(choice)

    def _send(self, move: Move) -> None:
        self._page.attempt("move", partial(self._make, move, self.draft.prompt.id))
        self._sending = True

    async def _make(self, move: Move | str, prompt_id: str) -> None:
        self._sending = True
        try:
            if seat := self._sitting.seat:
                await seat.move(move, prompt_id=prompt_id)
                self.draft.clear()
        finally:
            self._sending = False

    def _ask_for_move(self) -> None:
        """A move may be typed ahead of its turn, but never answers a later question unawares."""
        meant_for = self.draft.prompt.id

        async def make(typed: str) -> None:
            nonlocal meant_for
            if not (prompt := self.prompt):
                raise Failure("it is not your turn yet")
            if meant_for != prompt.id:
                meant_for = prompt.id
                raise Failure("this question came while you were typing: check, and press Enter")
            await self._make(typed, prompt.id)

        verbs = [*map(self.draft.verb_of, self.draft.prompt.choices), *self.draft.verbs.values()]
        self._page.ask(f"Type your move, such as {verbs[0].example}:", make)

    async def _hint(self) -> None:
        self._page.tell("Asking a bot…")
        hint = await self._session.client.hint(self._sitting.shown.table.id)
        self._page.notice = BLANK
        if self.prompt and self.prompt.id == hint.prompt_id:
            self.draft.load(hint.move)
            self._hinted, self._previewed = self.draft.move, ("", None)

    async def _fetch_preview(self, move: Move) -> None:
        look = self._session.look
        try:
            seen = await self._session.client.preview(self._sitting.shown.table.id, move)
        except cardhall.CardhallError as refusal:
            preview = line(text("✗ ", BAD), sentence(as_sentence(refusal.message), look))
        else:
            words = _named(seen.move, seen.description)
            origin = "Hint: " if move == self._hinted else ""
            position = self.draft.position_in_list()
            count = f"  {position} of {len(self.draft.prompt.legal_moves)}" if position else ""
            preview = line(text(f"✓ {origin}", GOOD), sentence(words, look), text(count, FAINT))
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
    cells = (
        clickable(text(cell, ACCENT), "amount", stop)
        for cell, stop in zip(track, stops, strict=True)
    )
    return line(f"{least} ", *cells, f" {choice.max_amount}")
