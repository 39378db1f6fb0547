"""The blocking client: the asyncio one, run over a transport that never suspends."""

import copy
from collections.abc import AsyncGenerator, Awaitable, Callable, Generator
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Self, TypeVar, Unpack, cast

from cardhall._client import AsyncClient, Connection
from cardhall._seat import AsyncSeat
from cardhall._transport import BlockingTransport
from cardhall.v1.cards_pb2 import Prompt
from cardhall.v1.table_pb2 import Result, Update

Args = ParamSpec("Args")
Value = TypeVar("Value")


def _finish(work: Awaitable[Value]) -> Value:
    try:
        work.__await__().send(None)
    except StopIteration as done:
        return cast(Value, done.value)
    raise RuntimeError("a blocking seat is for one thread at a time")


def _awaited(
    method: Callable[Concatenate[Any, Args], Awaitable[Value]],
) -> Callable[Concatenate[Any, Args], Value]:
    @wraps(method)
    def call(self: Any, /, *args: Args.args, **kwargs: Args.kwargs) -> Value:
        return _finish(method(self._inner, *args, **kwargs))

    return call


def _iterated(
    method: Callable[Concatenate[Any, Args], AsyncGenerator[Value]],
) -> Callable[Concatenate[Any, Args], Generator[Value]]:
    @wraps(method)
    def call(self: Any, /, *args: Args.args, **kwargs: Args.kwargs) -> Generator[Value]:
        items = method(self._inner, *args, **kwargs)
        try:
            while True:
                yield _finish(anext(items))
        except StopAsyncIteration:
            return
        finally:
            _finish(items.aclose())

    return call


def _seating(
    method: Callable[Concatenate[Any, Args], Awaitable[AsyncSeat]],
) -> Callable[Concatenate[Any, Args], "Seat"]:
    @wraps(method)
    def call(self: Any, /, *args: Args.args, **kwargs: Args.kwargs) -> Seat:
        return Seat(_finish(method(self._inner, *args, **kwargs)))

    return call


class _Forwarded(Generic[Value]):
    """An attribute of the asyncio form."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, instance: Any, owner: type | None = None) -> Value:
        return cast(Value, self if instance is None else getattr(instance._inner, self._name))

    def __set__(self, instance: Any, value: Value) -> None:
        setattr(instance._inner, self._name, value)


class _Closing:
    _inner: AsyncClient | AsyncSeat

    def close(self) -> None:
        """Hang up."""
        _finish(self._inner.close())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Seat(_Closing):
    """Made by `Client.sit`, for one thread at a time.

    It reconnects by itself, misses no update, and makes each move exactly once.
    """

    def __init__(self, inner: AsyncSeat) -> None:
        self._inner = inner

    table_id = _Forwarded[str]()
    update = _Forwarded[Update]()
    prompt = _Forwarded[Prompt | None]()
    result = _Forwarded[Result | None]()
    randomness = _Forwarded[str | None]()
    presence = _Forwarded[frozenset[int] | None]()
    on_presence = _Forwarded[Callable[[], object] | None]()

    updates = _iterated(AsyncSeat.updates)
    prompts = _iterated(AsyncSeat.prompts)
    move = _awaited(AsyncSeat.move)
    take_back = _awaited(AsyncSeat.take_back)


class _NeverSuspending(AsyncClient):
    _transport = BlockingTransport


class Client(_Closing):
    """One player's connection to a server. Calls are retried safely, and raise `CardhallError`.

    Threads may share it. A call runs in its caller's thread, with no event loop.
    """

    _inner: AsyncClient

    def __init__(self, target: str = "", **connection: Unpack[Connection]) -> None:
        """Takes the same arguments as `AsyncClient`."""
        self._inner = _NeverSuspending(target, **connection)

    target = _Forwarded[str]()
    token = _Forwarded[str]()
    secure = _Forwarded[bool]()
    patience = _Forwarded[float]()

    def with_token(self, token: str) -> Self:
        """A client for another player, on this one's connection. Closing either closes both."""
        other = copy.copy(self)
        other._inner = self._inner.with_token(token)
        return other

    server = _awaited(AsyncClient.server)
    log_in_as_guest = _awaited(AsyncClient.log_in_as_guest)
    log_in = _awaited(AsyncClient.log_in)
    log_out = _awaited(AsyncClient.log_out)
    me = _awaited(AsyncClient.me)
    update_me = _awaited(AsyncClient.update_me)
    delete_me = _awaited(AsyncClient.delete_me)

    games = _iterated(AsyncClient.games)
    game = _awaited(AsyncClient.game)
    bot_levels = _awaited(AsyncClient.bot_levels)

    play_bots = _awaited(AsyncClient.play_bots)
    match = _awaited(AsyncClient.match)
    unfinished_matches = _iterated(AsyncClient.unfinished_matches)
    matches_by_turn = _awaited(AsyncClient.matches_by_turn)
    history = _iterated(AsyncClient.history)
    player_page = _awaited(AsyncClient.player_page)
    opponents = _iterated(AsyncClient.opponents)
    public_matches = _iterated(AsyncClient.public_matches)
    leaderboard = _iterated(AsyncClient.leaderboard)

    queue = _awaited(AsyncClient.queue)
    join_queue = _awaited(AsyncClient.join_queue)
    watch_ticket = _iterated(AsyncClient.watch_ticket)
    leave_queue = _awaited(AsyncClient.leave_queue)

    create_lobby = _awaited(AsyncClient.create_lobby)
    join_lobby = _awaited(AsyncClient.join_lobby)
    join_rematch = _awaited(AsyncClient.join_rematch)
    watch_rematches = _iterated(AsyncClient.watch_rematches)
    watch_lobby = _iterated(AsyncClient.watch_lobby)
    wait_for_table = _awaited(AsyncClient.wait_for_table)
    leave_lobby = _awaited(AsyncClient.leave_lobby)
    update_lobby = _awaited(AsyncClient.update_lobby)
    add_bots = _awaited(AsyncClient.add_bots)
    clear_seat = _awaited(AsyncClient.clear_seat)
    start_lobby = _awaited(AsyncClient.start_lobby)
    find_table = _awaited(AsyncClient.find_table)
    my_lobbies = _awaited(AsyncClient.my_lobbies)
    public_lobbies = _iterated(AsyncClient.public_lobbies)

    sit = _seating(AsyncClient.sit)
    watch = _iterated(AsyncClient.watch)
    view = _awaited(AsyncClient.view)
    submit_move = _awaited(AsyncClient.submit_move)
    preview = _awaited(AsyncClient.preview)
    legal_moves = _iterated(AsyncClient.legal_moves)
    events = _iterated(AsyncClient.events)
    hint = _awaited(AsyncClient.hint)
    give_hint = _awaited(AsyncClient.give_hint)
    chat = _awaited(AsyncClient.chat)
    leave_table = _awaited(AsyncClient.leave_table)
    record = _awaited(AsyncClient.record)
    steps = _iterated(AsyncClient.steps)
    review = _awaited(AsyncClient.review)
    start_review = _awaited(AsyncClient.start_review)

    pause_table = _awaited(AsyncClient.pause_table)
    resume_table = _awaited(AsyncClient.resume_table)
    give_seat_to_bot = _awaited(AsyncClient.give_seat_to_bot)
    end_match = _awaited(AsyncClient.end_match)
    change_host = _awaited(AsyncClient.change_host)
    update_table = _awaited(AsyncClient.update_table)
    answer_join = _awaited(AsyncClient.answer_join)
    take_back_move = _awaited(AsyncClient.take_back_move)

    create_tournament = _awaited(AsyncClient.create_tournament)
    tournament = _awaited(AsyncClient.tournament)
    watch_tournament = _iterated(AsyncClient.watch_tournament)
    my_tournaments = _iterated(AsyncClient.my_tournaments)
    join_tournament = _awaited(AsyncClient.join_tournament)
    tournament_tables = _iterated(AsyncClient.tournament_tables)
    leave_tournament = _awaited(AsyncClient.leave_tournament)
    standings_csv = _awaited(AsyncClient.standings_csv)
    start_round = _awaited(AsyncClient.start_round)
    update_tournament = _awaited(AsyncClient.update_tournament)
    remove_entrant = _awaited(AsyncClient.remove_entrant)
    end_tournament_table = _awaited(AsyncClient.end_tournament_table)
    correct_result = _awaited(AsyncClient.correct_result)
    set_organiser = _awaited(AsyncClient.set_organiser)
    end_tournament = _awaited(AsyncClient.end_tournament)

    create_season = _awaited(AsyncClient.create_season)
    season = _awaited(AsyncClient.season)
    my_seasons = _awaited(AsyncClient.my_seasons)
    season_csv = _awaited(AsyncClient.season_csv)
    update_season = _awaited(AsyncClient.update_season)
    set_season_organiser = _awaited(AsyncClient.set_season_organiser)

    admin_tables = _iterated(AsyncClient.admin_tables)
    admin_end_table = _awaited(AsyncClient.admin_end_table)
    admin_players = _iterated(AsyncClient.admin_players)
    admin_ban = _awaited(AsyncClient.admin_ban)
    admin_reset_password = _awaited(AsyncClient.admin_reset_password)
