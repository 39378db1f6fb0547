"""Waiting in the queue."""

import asyncio

from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console
from cardhall_cli.plain.keyboard import QUIT_WORDS, Quit, first_of
from cardhall_cli.plain.session import PlainSession
from cardhall_cli.requests import Queue
from cardhall_cli.servers import best_effort
from cardhall_cli.wording import how_to_resume, queue_progress

_REPORT_EVERY_MS = 10_000


async def wait_in_queue(session: PlainSession, request: Queue) -> Reservation:
    ticket = await session.client.join_queue(**request._asdict(), no_pauses=session.autoplay)
    if ticket.HasField("reservation"):
        return ticket.reservation
    try:
        how = "Type cancel" if session.keyboard.is_typed else "Press Ctrl-C"
        console.tell(f"You are in the queue for {ticket.game}. {how} to leave it.")
        return await first_of(_follow(session), _listen(session))
    except Quit:
        if reservation := await _leave(session):
            console.tell("Too late to cancel: you have just been given a seat.")
            return reservation
        raise
    except asyncio.CancelledError:
        async with best_effort():
            await _leave(session)
        raise


async def _leave(session: PlainSession) -> Reservation | None:
    """Returns the seat, if the player was matched just before."""
    if reservation := await session.client.leave_queue():
        session.exit_note = how_to_resume(session.account.server, reservation.table_id)
    else:
        session.exit_note = "you have left the queue, and have no seat"
    return reservation


async def _follow(session: PlainSession) -> Reservation:
    reported = None
    async for ticket in session.client.watch_ticket():
        progress = ticket.waiting, ticket.waited_ms // _REPORT_EVERY_MS
        if progress != reported and not ticket.HasField("reservation"):
            console.tell(queue_progress(ticket))
            reported = progress
    return ticket.reservation


async def _listen(session: PlainSession) -> Reservation:
    keyboard = session.keyboard
    while True:
        line = await keyboard.peek()
        if line.word in ("cancel", *QUIT_WORDS) if line else keyboard.is_typed:
            raise Quit
        if not keyboard.is_typed:
            await asyncio.Future()  # the rest of a script is for the table
        await keyboard.take()
        console.tell("Still waiting. Type cancel to leave the queue.")
