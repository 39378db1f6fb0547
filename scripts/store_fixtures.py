"""Save what the engine stores today of a match in progress in each game, and its record.

Run it from the root, as `python -m scripts.store_fixtures NAME`, when a format gains a version.
Fixtures that are already committed never change.
"""

import asyncio
import json
import sys
from pathlib import Path

from google.protobuf.json_format import MessageToDict

from cardhall_games.registry import game_ids
from tests.engine.driver import driving, play_out, whose_turn
from tests.guarantees.stored import FIXTURES, dump_keys
from tests.support.deployment import Deployment

_MOVES_MADE = {"ramchi": 4}  # which leaves a sealed answer waiting


async def save(folder: Path, deployment: Deployment) -> None:
    async with driving(deployment) as hall:
        for game in game_ids():
            players = await hall.table(game, 3, turn_seconds=0)
            await players[0].call("SendChat", text="good luck")
            await play_out(players, most=_MOVES_MADE.get(game, 11) - 1)
            player, view = await whose_turn(players)
            last = {"request_id": "last", "prompt_id": view.prompt.id}
            await player.move(view.prompt.suggestion.text, **last)
            saved = {
                "table": player.table.id,
                "players": [{"id": each.id, "token": each.token} for each in players],
                "hands": [
                    list((await each.view()).private_view.zones[0].cards) for each in players
                ],
                "last_request": last | {"seat": view.seat, "move": view.prompt.suggestion.text},
                "keys": dump_keys(deployment.redis.client),
            }
            await play_out(players)
            record = MessageToDict(await player.record(), preserving_proto_field_name=True)
            (folder / f"{game}.stored.json").write_text(json.dumps(saved, indent=1) + "\n")
            (folder / f"{game}.record.json").write_text(json.dumps(record, indent=1) + "\n")
            deployment.redis.client.flushall()


def main() -> None:
    folder = FIXTURES / sys.argv[1]
    folder.mkdir(parents=True)
    with Deployment(matchmakers=0, workers=0, settings={"ABANDON_DAYS": 36500}) as deployment:
        asyncio.run(save(folder, deployment))


if __name__ == "__main__":
    main()
