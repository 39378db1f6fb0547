"""Takes the player from a request to a seat, through the match, and on to any rematch."""

import asyncio
from typing import assert_never

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console, requests
from cardhall_cli.account import UserAccount
from cardhall_cli.failures import INTERRUPTED, Failure
from cardhall_cli.listings import match_line
from cardhall_cli.plain import table
from cardhall_cli.plain.keyboard import QUIT_WORDS, Quit
from cardhall_cli.plain.lobby import PlainLobby
from cardhall_cli.plain.queueing import wait_in_queue
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.rematches import follow_rematches, rematch_invitation, who_asks
from cardhall_cli.seats import find_unfinished, reservation_for
from cardhall_cli.servers import failure_for
from cardhall_cli.wording import invitation


def run_plain(
    account: UserAccount, request: requests.Request, *, as_json: bool, autoplay: bool
) -> None:
    session = PlainSession(account, as_json=as_json, autoplay=autoplay)

    def with_note(message: object) -> str:
        return f"{message}; {session.exit_note}" if session.exit_note else str(message)

    try:
        asyncio.run(_play_matches(session, request))
    except Quit:
        console.tell(with_note("Stopped"))
    except KeyboardInterrupt:
        raise Failure(with_note("interrupted"), INTERRUPTED) from None
    except (Failure, cardhall.CardhallError) as error:
        if isinstance(error, cardhall.Unauthenticated):
            session.exit_note = ""  # resume would be refused too
        failure = error if isinstance(error, Failure) else failure_for(error)
        raise Failure(with_note(failure), failure.status) from None


async def _play_matches(session: PlainSession, request: requests.Request) -> None:
    async with session.client:
        while not isinstance(request, requests.Watch):
            place = await _find_seat(session, request)
            await table.play(session, place)
            if not (session.is_interactive and await _wants_rematch(session, place.table_id)):
                return
            request = requests.Rematch(place.table_id)
        await table.watch(session, request.table_id)


async def _wants_rematch(session: PlainSession, table_id: str) -> bool:
    told = ""

    def tell(lobbies: list[Lobby]) -> None:
        nonlocal told
        asking = next((who_asks(each) for each in lobbies if each.rematch_of == table_id), "")
        if asking != told:
            closed = "That rematch is no longer open."
            console.tell(f"{asking}: press r to join." if asking else closed)
        told = asking

    listening = asyncio.create_task(follow_rematches(session.client, tell))
    try:
        key = await session.keyboard.key("Press r for a rematch, or any other key to stop.")
    finally:
        listening.cancel()
        await asyncio.wait([listening])
    return key == "r"


async def _find_seat(session: PlainSession, request: requests.Seating) -> Reservation:
    client = session.client
    match request:
        case requests.PlayBots(rules, level):
            return await client.play_bots(level=level, **rules._asdict())
        case requests.Host(rules, listed):
            lobby = await client.create_lobby(
                listed=listed, start_when_full=session.autoplay, **rules._asdict()
            )
            session.output.hosting(lobby, invitation(session.account.server, lobby.code))
            return await PlainLobby(session, lobby, rules).wait()
        case requests.Join(code):
            lobby = await client.join_lobby(code)
            if lobby.host_id == session.account.player.id:
                console.tell("You are this table's host. To be another player, add --profile NAME.")
            return await PlainLobby(session, lobby).wait()
        case requests.Rematch(table_id):
            lobby = await client.join_rematch(table_id)
            if lobby.rematch_of and not lobby.HasField("reservation"):
                console.tell(*rematch_invitation(session.account.server, lobby))
            return await PlainLobby(session, lobby).wait()
        case requests.Queue():
            return await wait_in_queue(session, request)
        case requests.Resume(table_id):
            chosen = await _choose_match(session, await find_unfinished(client, table_id))
            return reservation_for(chosen, session.account.server)
    assert_never(request)


async def _choose_match(session: PlainSession, matches: list[Match]) -> Match:
    if len(matches) == 1:
        return matches[0]
    by_number = {str(number): match for number, match in enumerate(matches, 1)}
    console.tell(*(f"{number}: {match_line(match)}" for number, match in by_number.items()))
    if not session.keyboard.is_typed:
        console.tell("Resuming the newest. For another, name its table.")
        return matches[0]
    while True:
        console.tell(f"Which one? Type 1 to {len(matches)}, or press Enter for the newest.")
        word = (await session.keyboard.take()).word
        if word in QUIT_WORDS:
            raise Quit
        if chosen := by_number.get(word or "1"):
            return chosen
