"""Takes the player from a request to a seat, through the match, and on to any rematch."""

import asyncio
from collections.abc import Sequence
from typing import assert_never

import cardhall
from cardhall.v1.lobbies_pb2 import Lobby
from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console, requests
from cardhall_cli.account import UserAccount
from cardhall_cli.failures import INTERRUPTED, Failure
from cardhall_cli.listings import unfinished_line
from cardhall_cli.lobbies import table_to_watch
from cardhall_cli.plain import table, tournament
from cardhall_cli.plain.arriving_late import ask_or_watch
from cardhall_cli.plain.keyboard import QUIT_WORDS, Quit
from cardhall_cli.plain.lobby import PlainLobby
from cardhall_cli.plain.queueing import wait_in_queue
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.rematches import await_series, follow_rematches, series_lines, who_asks
from cardhall_cli.seats import reservation_for
from cardhall_cli.servers import failure_for
from cardhall_cli.tournaments import how_to_return
from cardhall_cli.unfinished import Unfinished, nothing_to_resume, request_for, unfinished_of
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
        while not isinstance(request, requests.Watch | requests.Tournament):
            try:
                place = await _find_seat(session, request)
            except cardhall.Refused as refusal:
                if not (isinstance(request, requests.Join) and refusal.reason == "ASK_FOR_SEAT"):
                    raise
                request = await ask_or_watch(session, request.code)
                continue
            if code := (await table.play(session, place)).table.tournament_code:
                if not session.is_interactive:
                    how = how_to_return(session.account.server, code)
                    console.tell(f"That was a tournament's table; {how}")
                    return
                request = requests.Tournament(code)
                continue
            if not session.as_json:
                await _show_series(session, place.table_id)
            if not (session.is_interactive and (again := await _rematch(session, place.table_id))):
                return
            request = again
        if isinstance(request, requests.Watch):
            await table.watch(session, await table_to_watch(session.client, request.table_id))
        elif request.enter:
            await tournament.PlainTournament(session, request.code).play()
        else:
            await tournament.watch(session, request.code)


async def _show_series(session: PlainSession, table_id: str) -> None:
    if (series := await await_series(session.client, table_id)).matches:
        game = (await session.client.game(series.game)).game
        console.show(*series_lines(game, series))


async def _rematch(session: PlainSession, table_id: str) -> requests.Rematch | None:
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
        key = await session.keyboard.key(
            "Press r for a rematch, c to change its rules or players, or any other key to stop."
        )
    finally:
        listening.cancel()
        await asyncio.wait([listening])
    return requests.Rematch(table_id, with_changes=key == "c") if key in ("r", "c") else None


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
        case requests.Join(code, ask_for_seat):
            lobby = await client.join_lobby(code, ask_for_seat=ask_for_seat)
            if lobby.host_id == session.account.player.id:
                console.tell("You are this table's host. To be another player, add --profile NAME.")
            return await PlainLobby(session, lobby).wait()
        case requests.Rematch(table_id, with_changes):
            lobby = await client.join_rematch(table_id, with_changes=with_changes)
            return await PlainLobby(session, lobby).wait()
        case requests.Queue():
            return await wait_in_queue(session, request)
        case requests.Resume(""):
            return await _find_seat(session, request_for(await _choose_unfinished(session)))
        case requests.Resume(table_id):
            return reservation_for(await client.match(table_id), session.account.server)
    assert_never(request)


async def _choose_unfinished(session: PlainSession) -> Unfinished:
    found: Sequence[Unfinished]
    if session.keyboard.is_typed:
        found = await unfinished_of(session.client, session.account.player.id)
    else:
        found = [match async for match in session.client.unfinished_matches()]
    if not found:
        raise nothing_to_resume()
    if len(found) == 1:
        return found[0]
    by_number = {str(number): each for number, each in enumerate(found, 1)}
    console.tell(*(f"{number}: {unfinished_line(each)}" for number, each in by_number.items()))
    if not session.keyboard.is_typed:
        console.tell("Resuming the newest. For another, name its table.")
        return found[0]
    while True:
        console.tell(f"Which one? Type 1 to {len(found)}, or press Enter for the first.")
        word = (await session.keyboard.take()).word
        if word in QUIT_WORDS:
            raise Quit
        if chosen := by_number.get(word or "1"):
            return chosen
