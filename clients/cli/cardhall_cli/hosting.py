"""What a table among friends lets the player do now."""

from cardhall.v1.table_pb2 import Table, Update
from cardhall_cli.seats import other_people


def is_host(update: Update) -> bool:
    host_id = update.table.host_id
    return _is_among_friends(update) and update.table.occupants[update.seat].player_id == host_id


def host_name(table: Table) -> str:
    """Empty if the table has no host."""
    hosts = (each for each in table.occupants if table.host_id and each.player_id == table.host_id)
    return next((each.name for each in hosts), "")


def can_pause(update: Update) -> bool:
    return _is_among_friends(update) and update.HasField("view")


def can_take_back(update: Update) -> bool:
    return can_pause(update) and not (other_people(update) or update.table.paused)


def has_hints(table: Table) -> bool:
    return not (table.rated or table.settings.no_hints)


def others_present(update: Update) -> dict[int, str]:
    """The names of the other players for whom no bot is playing, by seat."""
    occupants = enumerate(update.table.occupants)
    return {
        seat: each.name
        for seat, each in occupants
        if each.player_id and not each.away and seat != update.seat
    }


def _is_among_friends(update: Update) -> bool:
    return update.HasField("seat") and bool(update.table.host_id)
