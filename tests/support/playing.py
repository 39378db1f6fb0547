"""Whole matches through the SDK, for tests of what runs them."""

from cardhall.v1.table_pb2 import TABLE_STATUS_FINISHED

# A short match of each game, as arguments for `play_bots` or `create_lobby`.
SHORT_MATCHES = {
    "big-two": {},
    "khanhoo": {"players": 2, "options": {"target": 5}},
    # Four of a kind can end a deal before anyone moves. A second deal gives each seat two moves.
    "ramchi": {"options": {"deals": 2, "four_of_a_kind": False}},
    "end320": {"options": {"deals": 1}},
    "woodward": {"players": 3},
}


def flags_for_short_match(game, **changes):
    """The same settings, for a command line."""
    settings = SHORT_MATCHES[game] | changes
    flags = ["--players", str(settings["players"])] if "players" in settings else []
    for name, value in settings.get("options", {}).items():
        flags += ["--set", f"{name}={value}"]
    return flags


def start_match(client, game="big-two", level="easy", **settings):
    """Gives the id of a new table against bots."""
    chosen = SHORT_MATCHES[game] | {"bot_pause_ms": 0} | settings
    return client.play_bots(game, level=level, **chosen).table_id


def play_on(client, table_id, moves=None, after_first_move=None):
    """Make so many moves, or play to the end. Gives the receipts."""
    receipts = []
    with client.sit(table_id, legal_moves=False) as seat:
        for prompt in seat.prompts():
            receipts.append(seat.move(prompt.suggestion))
            if after_first_move and len(receipts) == 1:
                after_first_move()
            if len(receipts) == moves:
                break
    return receipts


def assert_finished_with(client, table_id, receipts):
    """Every move that was acknowledged is in the record, once, and the player made no other."""
    record, seat = client.record(table_id), client.view(table_id).seat
    assert record.status == TABLE_STATUS_FINISHED
    recorded = zip(record.steps, record.moves, strict=True)
    own = [(step, move) for step, move in recorded if move.startswith(f"{seat} ")]
    assert own == [(each.step, f"{seat} {each.move}") for each in receipts]
    return record


def finish_match(client, game="big-two", level="easy", after_first_move=None, **settings):
    """Gives the record."""
    table_id = start_match(client, game, level, **settings)
    receipts = play_on(client, table_id, after_first_move=after_first_move)
    return assert_finished_with(client, table_id, receipts)
