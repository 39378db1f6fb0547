"""A bot that queues for any game and plays it: python examples/bot.py GAME [HOST:PORT]"""

import sys

import cardhall

game, *server = sys.argv[1:] or ["big-two"]

with cardhall.Client(*server) as client:
    client.log_in_as_guest(bot=True)
    with client.sit(client.queue(game, bots_after_seconds=3, no_pauses=True)) as seat:
        for prompt in seat.prompts():
            # Do better: `seat.update` shows the table, and `prompt.legal_moves` your choices.
            seat.move(prompt.suggestion)
        print(f"Place {seat.result.places[seat.update.seat]} at table {seat.table_id}")
