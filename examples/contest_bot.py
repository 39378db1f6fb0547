"""A bot that enters a tournament: python examples/contest_bot.py CODE NAME [HOST:PORT]"""

import sys

import cardhall

if len(sys.argv) < 3:
    sys.exit(__doc__)
code, name, *server = sys.argv[1:]

with cardhall.Client(*server, patience=600) as client:
    client.log_in_as_guest(bot=True)
    client.update_me(name=name)
    client.join_tournament(code)
    print(f"{name} has entered", flush=True)
    for reservation in client.tournament_tables(code):
        with client.sit(reservation) as seat:
            for prompt in seat.prompts():
                try:
                    # Do better: `seat.update` shows the table, `prompt.legal_moves` your choices.
                    seat.move(prompt.suggestion)
                except cardhall.StalePrompt:
                    print("Too late: the clock ran out, or an organiser ended the table")
    standing = client.tournament(code, brief=True).entry.standing
    print(f"Rank {standing.rank}, with {standing.points:.2f} points")
