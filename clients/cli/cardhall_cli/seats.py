"""Who sits at a table, and where the player's own seat is."""

import cardhall
from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import Reservation, Update
from cardhall_cli.failures import BAD_INPUT, Failure
from cardhall_cli.servers import Server


def own_seat(message: Update | Match) -> int | None:
    """None for a spectator."""
    return message.seat if message.HasField("seat") else None


def is_away(update: Update) -> bool:
    """Whether a bot holds the viewer's seat."""
    return update.HasField("seat") and update.table.occupants[update.seat].away


def other_people(update: Update) -> dict[str, str]:
    """The names of the other players, by id. The server's bots are left out."""
    others = (each for seat, each in enumerate(update.table.occupants) if seat != own_seat(update))
    return {each.player_id: each.name for each in others if each.player_id}


def offline_seats(seat: cardhall.AsyncSeat | None) -> set[int]:
    """The other players who have sat down and are not connected now, as far as the server says."""
    if not seat or seat.presence is None:
        return set()
    occupants = enumerate(seat.update.table.occupants)
    playing = {
        at
        for at, each in occupants
        if each.player_id and (each.seated or each.took_over_from) and not each.away
    }
    return playing - seat.presence - {seat.update.seat}


def awaited_seats(update: Update) -> list[int]:
    """The seats that owe a move or, before the first deal, have yet to be taken."""
    if update.HasField("view"):
        return list(update.asked)
    return [seat for seat, each in enumerate(update.table.occupants) if not each.seated]


def reservation_for(match: Match, server: Server) -> Reservation:
    if not match.HasField("seat"):
        watch = server.command("watch", match.table.id)
        raise Failure(f"you have no seat at that table; to watch it: {watch}", BAD_INPUT)
    return Reservation(table_id=match.table.id, commitment=match.table.commitment)
