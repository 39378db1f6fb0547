"""Waiting in the queue."""

import asyncio

from cardhall.v1.table_pb2 import Reservation
from cardhall_cli import console
from cardhall_cli.plain.keyboard import Quit, first_of
from cardhall_cli.plain.terminal import QUIT_WORDS, Terminal, in_parting
from cardhall_cli.requests import Queue
from cardhall_cli.wording import queue_progress

_REPORT_EVERY_MS = 10_000
_LEFT = "you have left the queue, and have no seat"


async def wait_in_queue(terminal: Terminal, request: Queue) -> Reservation:
    client = terminal.client
    ticket = await client.join_queue(
        request.game,
        players=request.players,
        bots_after_seconds=request.bots_after_seconds,
        no_bots=request.no_bots,
        no_pauses=terminal.autoplay,
    )
    if ticket.HasField("reservation"):
        return ticket.reservation
    try:
        how = "Type cancel" if terminal.keyboard.is_typed else "Press Ctrl-C"
        console.tell(f"You are in the queue for {ticket.game}. {how} to leave it.")
        return await first_of(_follow(terminal), _listen(terminal))
    except Quit:
        if reservation := await client.leave_queue():
            console.tell("Too late to cancel: you have just been given a seat.")
            return reservation
        terminal.parting_words = _LEFT
        raise
    except asyncio.CancelledError:
        async with in_parting():
            if reservation := await client.leave_queue():
                terminal.unfinished = reservation.table_id
            else:
                terminal.parting_words = _LEFT
        raise


async def _follow(terminal: Terminal) -> Reservation:
    reported, reservation = None, Reservation()
    async for ticket in terminal.client.watch_ticket():
        news, reservation = (
            (ticket.waiting, ticket.waited_ms // _REPORT_EVERY_MS),
            ticket.reservation,
        )
        if news != reported and not reservation.table_id:
            console.tell(queue_progress(ticket))
            reported = news
    return reservation


async def _listen(terminal: Terminal) -> Reservation:
    keyboard = terminal.keyboard
    while True:
        line = await keyboard.peek()
        if line.word in ("cancel", *QUIT_WORDS) if line else keyboard.is_typed:
            raise Quit
        if not keyboard.is_typed:
            await asyncio.Future()  # the rest of a script is for the table
        await keyboard.take()
        console.tell("Still waiting. Type cancel to leave the queue.")
