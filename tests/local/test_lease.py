import os
import signal

import pytest

import cardhall
from cardhall_local.lease import hold
from cardhall_local.paths import PlatformPaths
from tests.local.process_tree import child_running, descendants_of, is_alive, wait_until_gone
from tests.support.playing import assert_finished_with, finish_match, play_on, start_match
from tests.support.waiting import wait_until


def never_asked(question):
    raise AssertionError(question)


@pytest.fixture(autouse=True)
def _one_bot_at_a_time(monkeypatch):
    monkeypatch.setenv("CARDHALL_WORKER_PROCESSES", "1")


def own_supervisor():
    return child_running(os.getpid(), "cardhall_local.on_demand")


def test_a_match_that_was_quit_is_there_when_the_platform_starts_again(home):
    with hold(home, never_asked) as lease, cardhall.Client(lease.address) as client:
        client.log_in_as_guest()
        table_id = start_match(client)
        receipts = play_on(client, table_id, moves=2)
        processes = [own_supervisor(), *descendants_of(own_supervisor())]
    assert not is_alive(processes[0])
    wait_until_gone(processes)
    assert not PlatformPaths(home).sockets.exists()

    with hold(home, never_asked) as lease:
        with cardhall.Client(lease.address, token=lease.admin_secret) as admin:
            assert [match.table.id for match in admin.admin_tables()] == [table_id]
        with cardhall.Client(lease.address, token=client.token) as client:
            assert_finished_with(client, table_id, receipts + play_on(client, table_id))


def test_terminals_share_one_platform_which_ends_when_the_last_is_killed(terminal):
    terminals = [terminal(), terminal()]
    (address,) = {each.stdout.readline().strip() for each in terminals}
    starter, other = sorted(terminals, key=lambda each: not child_running(each.pid, "on_demand"))
    assert not child_running(other.pid, "on_demand")
    processes = descendants_of(starter.pid)

    starter.communicate()
    with cardhall.Client(address) as client:
        client.log_in_as_guest()
        finish_match(client)
    assert is_alive(processes[0])

    other.kill()
    wait_until_gone(processes)


def test_a_match_goes_on_whichever_process_is_killed(home):
    def kill_each_process():
        for words in ("redis.sock", "broker.sock", "cardhall_local.hall", "cardhall_bots.worker"):
            pid = child_running(own_supervisor(), words)
            os.kill(pid, signal.SIGKILL)

    def kill_the_supervisor():
        processes = descendants_of(own_supervisor())
        os.kill(own_supervisor(), signal.SIGKILL)
        wait_until_gone(processes)

    with hold(home, never_asked) as lease, cardhall.Client(lease.address) as client:
        client.log_in_as_guest()
        finish_match(client, after_first_move=kill_each_process)
        finish_match(client, after_first_move=kill_the_supervisor)


def test_nothing_is_left_when_a_terminal_is_interrupted_during_the_start(terminal):
    impatient = terminal()
    supervisor = wait_until(lambda: child_running(impatient.pid, "on_demand"))
    wait_until(lambda: child_running(supervisor, "cardhall_bots.worker"))
    processes = descendants_of(impatient.pid)
    impatient.send_signal(signal.SIGINT)
    wait_until_gone(processes)


def failure_of(home):
    with pytest.raises(RuntimeError) as failure, hold(home, never_asked):
        pass
    (line,) = str(failure.value).splitlines()
    return line


def test_a_bad_setting_is_named_even_if_it_is_the_workers(home, monkeypatch):
    monkeypatch.setenv("CARDHALL_WORKER_PROCESSES", "many")
    assert failure_of(home).startswith("CARDHALL_WORKER_PROCESSES: ")


def test_damaged_data_is_reported_and_left_alone(home):
    damaged = PlatformPaths(home).redis_data / "appendonlydir" / "appendonly.aof.manifest"
    damaged.parent.mkdir()
    damaged.write_text("nonsense\n")
    assert "the local redis can't start" in failure_of(home)
    assert damaged.read_text() == "nonsense\n"


def test_a_data_folder_that_cant_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert "it is not a folder" in failure_of(tmp_path / "file")
    assert str(tmp_path / "file") in failure_of(tmp_path / "file" / "below")
    assert "too long" in failure_of(tmp_path / ("x" * 300))


def test_a_socket_folder_that_others_can_enter_is_refused(home):
    sockets = PlatformPaths(home).sockets
    sockets.mkdir()
    sockets.chmod(0o777)
    try:
        assert "is not private to you" in failure_of(home)
    finally:
        sockets.rmdir()


@pytest.mark.parametrize("room", [0, 20_000])
def test_a_disk_with_little_room_or_none_even_for_the_logs_is_named(home, launch, room):
    PlatformPaths(home)
    program = """
import pathlib, resource, sys
from cardhall_local.lease import hold
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]),) * 2)
with hold(pathlib.Path(sys.argv[1]), None):
    pass
"""
    _, said = launch(program, home, room).communicate()
    assert "there is no room on the disk for" in said.splitlines()[-1]


@pytest.mark.parametrize(
    ("ending", "words"),
    [("kill -9 $$", "ended by signal 9"), ("exit 7", "exited with status 7, and logged nothing")],
)
def test_a_process_that_ends_in_silence_is_not_given_an_old_reason(
    home, tmp_path, monkeypatch, ending, words
):
    redis = tmp_path / "redis-server"
    redis.write_text(f'#!/bin/sh\n[ "$1" = --version ] && echo v=7.0.0 && exit\n{ending}\n')
    redis.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    for name in ("redis", "broker"):
        (PlatformPaths(home).logs / f"{name}.log").write_text("ready to exit, bye bye\n")
    assert words in failure_of(home)


def test_a_mistyped_secrets_folder_is_named(home, monkeypatch):
    monkeypatch.setenv("CARDHALL_SECRETS_DIR", str(home / "gone"))
    assert failure_of(home).startswith("CARDHALL_SECRETS_DIR: can't read")
