"""Someone at the keyboard of the full-screen client."""

import re

from rich.cells import cell_len
from textual import events

from cardhall_cli.requests import PlayBots, Rules
from cardhall_cli.tui.table.move_builder import cards_of, hand_cards
from cardhall_cli.tui.table.page import TablePage
from tests.support.waiting import eventually


def against_bots(game, players=0, clock=None, **options):
    options = {name: str(value) for name, value in options.items()}
    return PlayBots(Rules(game, players, options, clock, bot_pause_ms=0), "easy")


class Player:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def press(self, *keys):
        """`Pilot.press` would sleep for 40 ms or more after each key."""
        for key in keys:
            character = " " if key == "space" else key if len(key) == 1 else None
            self.app.post_message(events.Key("space" if key == " " else key, character))
            await self.pilot.pause(0)

    @property
    def strips(self):
        widgets = [each for each in self.app.screen.children if each.display]
        return [strip for each in widgets for strip in each.render_lines(each.outer_size.region)]

    @property
    def screen(self):
        return "\n".join(strip.text for strip in self.strips)

    @property
    def table(self):
        return next((page for page in self.app.screen_stack if isinstance(page, TablePage)), None)

    @property
    def builder(self):
        return self.table.controls.builder

    @property
    def hand(self):
        return [each.card for each in self.builder.hand]

    @property
    def prompt(self):
        """The question, once it is on the screen."""
        prompt = self.table and self.table.is_active and self.table.controls.prompt
        return prompt if prompt and prompt.id == self.table.guard.prompt_id else None

    async def until(self, condition):
        def check():
            if self.app.session.failure:
                raise self.app.session.failure
            return condition()

        try:
            return await eventually(check, seconds=60)
        except TimeoutError:
            raise AssertionError(f"waited in vain, before this screen:\n{self.screen}") from None

    async def see(self, pattern):
        return await self.until(lambda: re.search(pattern, self.screen))

    async def turn(self):
        """A deal may end before the player is asked anything."""
        while await self.until(lambda: self.prompt or "Enter next deal" in self.screen):
            if self.prompt:
                break
            await self.press("enter")
        return self.prompt

    async def type(self, words):
        await self.press(*words, "enter")

    async def click(self, pattern):
        """On the last place where the screen shows it."""
        await self.see(pattern)
        screen = self.screen
        before = screen[: [*re.finditer(pattern, screen)][-1].start()].split("\n")
        await self.pilot.click(offset=(cell_len(before[-1]), len(before) - 1))

    async def pick(self, *cards):
        for card in hand_cards(cards):
            size = len(self.builder.hand)
            steps = (self.builder.hand.index(card) - self.builder.cursor) % size
            await self.press(*min(["right"] * steps, ["left"] * (size - steps), key=len), "space")

    async def make(self, move):
        """By the keys for its verb, cards and target. Several groups must be those suggested."""
        asked, verb = self.prompt.id, self.builder.verbs[move.verb]
        choices = self.prompt.choices
        if verb.max_groups == 1:
            await self.pick(*cards_of(move))
        if verb.max_groups and self.builder.verb.name != move.verb:
            await self.press(verb.key)
        if self.builder.target != move.target:
            await self.press(*str(move.target))
        await self.press("enter" if verb.max_groups else verb.key)
        if not verb.max_groups and any(each.grave and each.verb == verb.name for each in choices):
            await self.press("enter")
        await self.until(lambda: not self.prompt or self.prompt.id != asked)

    async def play_until(self, condition):
        """Makes the suggested moves, and gives them."""
        made = []
        while await self.until(lambda: condition() or self.prompt) and not condition():
            made.append(self.prompt.suggestion)
            await self.make(made[-1])
        return made

    async def finish_deal(self):
        return await self.play_until(lambda: "the deal is over" in self.screen)

    async def choose(self, label):
        await self.click(rf"(?m)(?<=^ [ ▶] ){label}")
