"""What the platform spends on a bot's turn, and how the pool scales."""

import secrets
import time
from collections.abc import Callable
from functools import partial
from statistics import median

import grpc
from celery import Celery

from benchmarks.rounds import Figures, in_turns, median_ratio
from benchmarks.usage import cpu_ms, server_pids
from cardhall.v1.internal_pb2 import CreateTableRequest
from cardhall.v1.internal_pb2_grpc import InternalServiceStub
from cardhall_runtime.bot_tasks import QUEUE, TASK_NAME
from tests.support.deployment import Deployment
from tests.support.waiting import wait_until

_SECONDS = 6
_IN_FLIGHT = 50
_CHEAPEST_SEND = {"retry": False, "ignore_result": True, "argsrepr": "()"}


def _start_bot_tables(deployment: Deployment, level: str, count: int) -> None:
    with grpc.insecure_channel(deployment.engine_target) as channel:
        for _ in range(count):
            request = CreateTableRequest(
                table_id=secrets.token_hex(8),
                settings={"game": "big-two", "options": {"deals": "50"}},
                occupants=[{"bot_level": level}] * 4,
            )
            secret = [("authorization", f"Bearer {deployment.internal_secret}")]
            InternalServiceStub(channel).CreateTable(request, metadata=secret)
    wait_until(lambda: _turns(deployment) > 20)


def _turns(deployment: Deployment) -> float:
    if deployment.engines:  # which make some of the moves themselves
        return deployment.engines[0].metric("cardhall_moves_total", by="bot")
    return deployment.workers[0].metric("cardhall_worker_turns_total", outcome="moved")


def _cpu_for_a_turn(deployment: Deployment, work: Callable[[], object]) -> float:
    pids = server_pids(deployment)
    turns, spent = _turns(deployment), cpu_ms(pids)
    work()
    return (cpu_ms(pids) - spent) / (_turns(deployment) - turns)


def _easy_turn() -> float:
    """The CPU for a whole turn: the task, the bot, its call, the rules and the commit."""
    with Deployment(matchmakers=0) as deployment:
        _start_bot_tables(deployment, "easy", _IN_FLIGHT)
        return _cpu_for_a_turn(deployment, partial(time.sleep, _SECONDS))


def _empty_task() -> float:
    """Celery's own sender, the broker, and a worker set up as ours are."""
    deployment = Deployment(engines=0, matchmakers=0, settings={"ENGINE_ADDRESS": "127.0.0.1:1"})
    deployment.workers[0].module = "benchmarks.empty_worker"
    with deployment, Celery(broker=deployment.broker.url, set_as_current=False) as app:
        producer, sending = app.amqp.Producer(app.connection_for_write()), []

        def send(count: int) -> None:
            done = _turns(deployment)
            started = time.process_time()
            for _ in range(count):
                app.send_task(TASK_NAME, [""], queue=QUEUE, producer=producer, **_CHEAPEST_SEND)
            sending.append(1000 * (time.process_time() - started) / count)
            wait_until(lambda: _turns(deployment) >= done + count)

        send(20)
        rest = _cpu_for_a_turn(deployment, lambda: [send(_IN_FLIGHT) for _ in range(40)])
        return rest + median(sending[1:])


def turn(rounds: int) -> Figures:
    runs = in_turns({"easy_turn": _easy_turn, "empty_task": _empty_task}, rounds)
    return {
        "bot_turn_vs_empty_task": median_ratio(runs["easy_turn"], runs["empty_task"]),
        "bot_cpu_ms": {name: median(each) for name, each in runs.items()},
    }


def _hard_turns_per_second(processes: int) -> float:
    """Forced moves count too, though most take no worker."""
    with Deployment(matchmakers=0, settings={"WORKER_PROCESSES": processes}) as deployment:
        _start_bot_tables(deployment, "hard", 4)  # too few to be late, so it thinks in full
        turns, started = _turns(deployment), time.perf_counter()
        time.sleep(2 * _SECONDS)
        return (_turns(deployment) - turns) / (time.perf_counter() - started)


def pool(_rounds: int) -> Figures:
    rates = {f"{count}_processes": _hard_turns_per_second(count) for count in (1, 2)}
    return {"hard_turns_per_s": rates}
