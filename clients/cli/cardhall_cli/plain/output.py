"""The two ways of printing a match: sentences for people, and JSON for programs."""

from collections.abc import Sequence

from cardhall.v1.cards_pb2 import Event, Prompt
from cardhall.v1.games_pb2 import Game
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import RatingChange
from cardhall.v1.table_pb2 import TableStatus, Update
from cardhall_cli import console
from cardhall_cli.hosting import host_name
from cardhall_cli.json_form import fields_of
from cardhall_cli.plain import descriptions
from cardhall_cli.seats import other_people, own_seat
from cardhall_cli.shuffle_check import CheckResult
from cardhall_cli.wording import name_of, rating_moved, sentence_for, settings_line


class TextOutput:
    def hosting(self, lobby: Lobby, invitation: Sequence[str]) -> None:
        console.show(*invitation)

    def arrived(self, update: Update, game: Game) -> None:
        """Called first at each table."""
        self._game, self._table = game, update.table
        self._already_shown: list[str] = []
        self._waiting: list[str] = []
        self._has_shown_events = False
        settings = settings_line(game, update.table.settings)
        console.show_prose(
            f"{settings}{', rated' if update.table.rated else ''}. Table {update.table.id}.",
            game.summary,
            f"Players: {', '.join(map(name_of, update.table.occupants))}.",
        )
        if (host := host_name(update.table)) and other_people(update):
            console.show_prose(f"The host is {host}.")

    def changed(self, update: Update, events: Sequence[Event]) -> None:
        if update.HasField("table"):
            self._table = update.table
        if update.reset and self._has_shown_events and events and events[-1].kind == "took_back":
            events, self._already_shown = events[-1:], []  # the rest are on the screen already
        self._has_shown_events |= bool(events)
        for event in events:
            if event.kind == "deal_started":
                console.show("")
            console.show_prose(sentence_for(event, self._table))
            if event.seat != update.seat:
                self._already_shown = []
        if update.reset and update.HasField("view") and not update.HasField("seat"):
            console.show_prose(*descriptions.table_lines(update))
        waiting = [] if update.HasField("result") else descriptions.waiting_lines(update)
        if waiting != self._waiting:
            console.show_prose(*waiting)
        self._waiting = waiting

    def asked(self, update: Update, prompt: Prompt) -> None:
        """Within one turn, the table's lines that have not changed are not printed again."""
        table = descriptions.table_lines(update)
        console.show_prose(
            "",
            *(line for line in table if line not in self._already_shown),
            *descriptions.hand_lines(update),
            *descriptions.prompt_lines(update, prompt, self._game),
        )
        self._already_shown = table

    def reply(self, lines: Sequence[str], **fields: object) -> None:
        """Replies to a line of input. `fields` say the same for JSON."""
        console.show_prose(*lines)

    def ended(self, update: Update, check: CheckResult, rating: RatingChange | None) -> None:
        console.show_prose("", *descriptions.standings_lines(update, self._game))
        if rating:
            console.show_prose(f"Your rating: {rating_moved(rating)}.")
        console.show_prose(check.text)


class JsonOutput:
    """Has the methods of `TextOutput`. Every object that it prints has the key `table`."""

    def hosting(self, lobby: Lobby, invitation: Sequence[str]) -> None:
        console.show_json({"table": lobby.table_id, "code": lobby.code})
        console.tell(*invitation)

    def arrived(self, update: Update, game: Game) -> None:
        self._table_id = update.table.id
        self._print(game=game.id, seat=own_seat(update), commitment=update.table.commitment)

    def changed(self, update: Update, events: Sequence[Event]) -> None:
        fields = fields_of(update) | {"events": [fields_of(event) for event in events]}
        fields.pop("prompt", None)  # it gets a line of its own, once, if it needs an answer
        self._print(update=fields)

    def asked(self, update: Update, prompt: Prompt) -> None:
        self._print(prompt=fields_of(prompt))

    def reply(self, lines: Sequence[str], **fields: object) -> None:
        self._print(**fields or {"text": "\n".join(lines)})

    def ended(self, update: Update, check: CheckResult, rating: RatingChange | None) -> None:
        if not check.verified:
            console.tell(check.text)
        self._print(
            **fields_of(update.result),
            seat=own_seat(update),
            status=TableStatus.Name(update.table.status),
            verified=check.verified,
            rating={"before": rating.before, "after": rating.after} if rating else None,
        )

    def _print(self, **fields: object) -> None:
        console.show_json({"table": self._table_id, **fields})
