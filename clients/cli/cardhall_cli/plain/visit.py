"""From a request to a seat, through the match, and on to any rematch."""

import asyncio
from typing import assert_never

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.matches_pb2 import Match
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console, requests
from cardhall_cli.account import Account
from cardhall_cli.failures import BAD_INPUT, INTERRUPTED, Failure
from cardhall_cli.listings import match_line
from cardhall_cli.plain import table
from cardhall_cli.plain.keyboard import Keyboard, Quit
from cardhall_cli.plain.lobby import WaitingRoom
from cardhall_cli.plain.queueing import wait_in_queue
from cardhall_cli.plain.screens import JsonLines, Lines
from cardhall_cli.plain.terminal import QUIT_WORDS, Terminal
from cardhall_cli.rematches import follow_rematches, rematch_invitation, who_asks
from cardhall_cli.servers import failure_for
from cardhall_cli.wording import how_to_resume, invitation

_PATIENCE_SECONDS = 120


def visit(account: Account, request: requests.Request, *, as_json: bool, autoplay: bool) -> None:
    terminal = Terminal(
        account,
        account.server.async_client(_report_connection, _PATIENCE_SECONDS),
        Keyboard(ignored=autoplay),
        JsonLines() if as_json else Lines(),
        autoplay=autoplay,
        wants_legal_moves=as_json and not autoplay,
    )
    try:
        asyncio.run(_stay(terminal, request, offers_rematch=not as_json))
    except Quit:
        console.tell(f"Stopped{_afterword(terminal)}")
    except (KeyboardInterrupt, Failure, cardhall.CardhallError) as error:
        if isinstance(error, KeyboardInterrupt):
            failure = Failure("interrupted", INTERRUPTED)
        else:
            failure = error if isinstance(error, Failure) else failure_for(error)
        raise Failure(f"{failure}{_afterword(terminal)}", failure.status) from None


def _afterword(terminal: Terminal) -> str:
    if terminal.unfinished:
        return f"; {how_to_resume(terminal.account.server, terminal.unfinished)}"
    return f"; {terminal.parting_words}" if terminal.parting_words else ""


def _report_connection(connected: bool) -> None:
    console.tell("The connection is back." if connected else "Lost the connection; trying again.")


async def _stay(terminal: Terminal, request: requests.Request, offers_rematch: bool) -> None:
    async with terminal.client:
        while not isinstance(request, requests.Watch):
            place = await _find_seat(terminal, request)
            await table.play(terminal, place)
            if not (offers_rematch and terminal.keyboard.is_typed):
                return
            if not await _wants_rematch(terminal, place.table_id):
                return
            request = requests.Rematch(place.table_id)
        await table.watch(terminal, request.table_id)


async def _wants_rematch(terminal: Terminal, table_id: str) -> bool:
    told = ""

    def tell(lobbies: list[Lobby]) -> None:
        nonlocal told
        asking = next((who_asks(each) for each in lobbies if each.rematch_of == table_id), "")
        if asking != told:
            console.tell(
                f"{asking}: press r to join." if asking else "That rematch is no longer open."
            )
        told = asking

    listening = asyncio.create_task(follow_rematches(terminal.client, tell))
    try:
        key = await terminal.keyboard.key("Press r for a rematch, or any other key to stop.")
    finally:
        listening.cancel()
        await asyncio.wait([listening])
    return key == "r"


async def _find_seat(terminal: Terminal, request: requests.Seating) -> Reservation:
    client = terminal.client
    match request:
        case requests.PlayBots(rules, level):
            return await client.play_bots(level=level, **rules._asdict())
        case requests.Host(rules, listed):
            lobby = await client.create_lobby(
                listed=listed, start_when_full=terminal.autoplay, **rules._asdict()
            )
            terminal.screen.hosting(lobby, invitation(terminal.account.server, lobby.code))
            return await WaitingRoom(terminal, lobby, rules).wait()
        case requests.Join(code):
            lobby = await client.join_lobby(code)
            if lobby.host_id == terminal.account.player.id:
                console.tell("You are this table's host. To be another player, add --profile NAME.")
            return await WaitingRoom(terminal, lobby).wait()
        case requests.Rematch(table_id):
            lobby = await client.join_rematch(table_id)
            if lobby.rematch_of and not lobby.HasField("reservation"):
                console.tell(*rematch_invitation(terminal.account.server, lobby))
            return await WaitingRoom(terminal, lobby).wait()
        case requests.Queue():
            return await wait_in_queue(terminal, request)
        case requests.Resume(table_id):
            chosen = await client.match(table_id) if table_id else await _choose_match(terminal)
            if not chosen.HasField("seat"):
                watch = terminal.account.server.command("watch", table_id)
                raise Failure(f"you have no seat at that table; to watch it: {watch}", BAD_INPUT)
            return Reservation(table_id=chosen.table.id, commitment=chosen.table.commitment)
    assert_never(request)


async def _choose_match(terminal: Terminal) -> Match:
    matches = [match async for match in terminal.client.unfinished_matches()]
    if not matches:
        raise Failure("you have no unfinished match")
    if len(matches) == 1:
        return matches[0]
    by_number = {str(number): match for number, match in enumerate(matches, 1)}
    console.tell(*(f"{number}: {match_line(match)}" for number, match in by_number.items()))
    if not terminal.keyboard.is_typed:
        console.tell("Resuming the newest. For another, name its table.")
        return matches[0]
    while True:
        console.tell(f"Which one? Type 1 to {len(matches)}, or press Enter for the newest.")
        word = (await terminal.keyboard.take()).word
        if word in QUIT_WORDS:
            raise Quit
        if chosen := by_number.get(word or "1"):
            return chosen
