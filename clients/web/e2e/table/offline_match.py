"""Plays a match by the real rules with no server, for the table's layout tests.

Reads one JSON request a line, and writes one answer a line, in protobuf's JSON form. The viewer has
seat 0. Every other seat makes the game's suggested move.
"""

# ruff: noqa: INP001 - a script, in no package

import json
import sys
from collections.abc import Sequence
from random import Random
from typing import Any

from google.protobuf.json_format import MessageToDict, ParseDict

from cardhall.v1 import cards_pb2, play_pb2, table_pb2
from cardhall_bots.evaluation import evaluate
from cardhall_bots.hints import MOST_MOVES, outlook
from cardhall_bots.strategy import Effort
from cardhall_games.chance import Chance
from cardhall_games.errors import IllegalMove, RulesError
from cardhall_games.events import Event
from cardhall_games.match import Match
from cardhall_games.moves import Move
from cardhall_games.registry import find_game
from cardhall_text.languages import best_language
from cardhall_wire.cards import cards_to_wire
from cardhall_wire.events import event_to_wire
from cardhall_wire.games import game_to_wire, options_to_wire, result_to_wire
from cardhall_wire.moves import move_to_wire, read_sent_move
from cardhall_wire.presentation import Presentation
from cardhall_wire.prompts import prompt_with_picking
from cardhall_wire.views import area_to_wire, hand_order_to_wire, view_bytes

VIEWER = 0


class OfflineMatch:
    def __init__(
        self,
        game: str,
        seats: int,
        options: dict[str, str],
        seed: str,
        language: str,
        names: list[str],
    ) -> None:
        self.game = find_game(game)
        self.match = Match.start(self.game, seats, Chance(seed.encode()), options)
        spoken = best_language(language)
        self.how = Presentation(spoken, details=True, movements=True, picking=True, you=True)
        self.names = names[:seats]
        self.moves_made = 0

    def describe(self) -> dict[str, Any]:
        return MessageToDict(game_to_wire(self.game, self.how.language))

    def present(self) -> dict[str, Any]:
        return self._update(self.match.history(VIEWER), reset=True)

    def skip(self, until: str, prefer: str = "", avoid: str = "") -> None:
        """Play every seat until the viewer is asked and `until` holds.

        `until` is a verb on offer, or a least count: "hand 20", "melds 12" or "deal 5". The viewer
        uses the verb `prefer` when it can, and nobody uses `avoid`.
        """
        while not (VIEWER in self.match.asked and self._holds(until)):
            if self.match.is_over:
                raise RulesError("NEVER", f"the match ended before {until}")
            seat = self.match.asked[-1]
            self._play(seat, self._choose(seat, prefer if seat == VIEWER else "", avoid))

    def others(self) -> list[dict[str, Any]]:
        """Play the other seats, until only the viewer is asked."""
        updates = []
        while seats := [seat for seat in self.match.asked if seat != VIEWER]:
            updates.append(self._update(self._play(seats[0], self._choose(seats[0]))))
        return updates

    def submit(self, move: dict[str, Any]) -> list[dict[str, Any]]:
        return [self._update(self._play(VIEWER, self._read(move))), *self.others()]

    def hint(self) -> dict[str, Any]:
        """The game's suggested move, which tests can foresee, and then the evaluator's best."""
        move, say = self._choose(VIEWER), self.how.language.say
        estimates = evaluate(self.match.situation(VIEWER), [move], Random(0), Effort(share=0.05))
        estimates.sort(key=lambda each: each.move != move)
        moves = [
            play_pb2.HintedMove(
                move=move_to_wire(each.move),
                reason=say(each.reason, self.names),
                outlook=say(outlook(each, estimates[0])),
            )
            for each in estimates[:MOST_MOVES]
        ]
        hint = play_pb2.GetHintResponse(move=moves[0].move, prompt_id=self._prompt_id, moves=moves)
        return MessageToDict(hint)

    def preview(self, move: dict[str, Any]) -> dict[str, Any]:
        game, state, read = self.game, self.match.state, self._read(move)
        response = play_pb2.PreviewMoveResponse(move=move_to_wire(read))
        try:
            game.apply(state, VIEWER, read, Chance(b""))
        except IllegalMove:
            [choice] = [c for c in game.prompt(state, VIEWER).choices if c.verb == read.verb]
            if not (missing := game.missing(state, VIEWER, choice, read)):
                raise
            response.description = self.how.say(missing.text)
            response.missing.card_count = missing.card_count
            response.missing.amount, response.missing.target = missing.amount, missing.target
            response.missing.candidates.extend(cards_to_wire(missing.candidates))
        else:
            response.description = self.how.say(game.describe(state, VIEWER, read))
            response.grave = game.is_grave(state, VIEWER, read)
        return MessageToDict(response)

    @property
    def _prompt_id(self) -> str:
        return f"prompt-{self.moves_made}"

    def _holds(self, until: str) -> bool:
        what, _, least = until.partition(" ")
        if not least:
            return any(c.verb == what for c in self.game.prompt(self.match.state, VIEWER).choices)
        view = self.game.view(self.match.state)
        zones = [zone for area in (view.middle, *view.seats) for zone in area.zones]
        melds = sum(len(zone.cards) > 2 for zone in zones)
        counts = {"hand": len(self.match.hand(VIEWER)), "melds": melds, "deal": view.deal}
        return counts[what] >= int(least)

    def _choose(self, seat: int, prefer: str = "", avoid: str = "") -> Move:
        state = self.match.state
        move = self.game.suggested_move(state, seat)
        if move.verb == avoid:
            move = self.game.timeout_move(state, seat)
        if prefer:
            return next((m for m in self.game.moves(state, seat) if m.verb == prefer), move)
        return move

    def _read(self, move: dict[str, Any]) -> Move:
        return read_sent_move(self.game, ParseDict(move, cards_pb2.Move()))

    def _play(self, seat: int, move: Move) -> Sequence[Event]:
        events = self.match.play(seat, move).events
        if events or seat == VIEWER:
            self.moves_made += 1
        return [event for event in events if event.is_seen_by(VIEWER)]

    def _update(self, events: Sequence[Event], *, reset: bool = False) -> dict[str, Any]:
        game, match, how, names = self.game, self.match, self.how, self.names
        update = table_pb2.Update(
            reset=reset,
            events=[event_to_wire(event, names, how, VIEWER, game) for event in events],
            view=cards_pb2.View.FromString(view_bytes(game.view(match.state), how, game.id)),
            asked=match.asked,
            seat=VIEWER,
            private_view=area_to_wire(game.private_view(match.state, VIEWER), VIEWER, how),
            hand_orders=[hand_order_to_wire(o, how) for o in game.hand_orders(match.state, VIEWER)],
        )
        update.table.id = "offline"
        update.table.settings.CopyFrom(
            table_pb2.TableSettings(options=options_to_wire(match.options), turn_seconds=60)
        )
        update.table.occupants.extend(
            table_pb2.Occupant(
                name=name, player_id="" if "Bot" in name else name, bot="Bot" in name, seated=True
            )
            for name in names
        )
        if match.is_over:
            update.table.status = table_pb2.TABLE_STATUS_FINISHED
            update.result.CopyFrom(result_to_wire(match.standings))
        else:
            update.table.status = table_pb2.TABLE_STATUS_PLAYING
            update.time_left_ms = 45_000
        if VIEWER in match.asked:
            update.prompt.CopyFrom(prompt_with_picking(game, match.state, VIEWER, how))
            update.prompt.id = self._prompt_id
            update.prompt.suggestion.CopyFrom(move_to_wire(self._choose(VIEWER)))
        return MessageToDict(update)


def main() -> None:
    offline = OfflineMatch(**json.loads(sys.argv[1]))
    for line in sys.stdin:
        request = json.loads(line)
        try:
            answer = {"result": getattr(offline, request.pop("call"))(**request)}
        except RulesError as error:
            answer = {"error": offline.how.say(error.message)}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
