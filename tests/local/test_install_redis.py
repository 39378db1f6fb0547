"""Finding and installing Redis, with scripts in place of the programs."""

import shlex

import pytest

from cardhall_local import redis_program
from cardhall_local.errors import PlatformError
from cardhall_local.install_redis import find_or_install_redis
from cardhall_local.redis_program import find_redis, install_folder


@pytest.fixture
def put_on_path(tmp_path, monkeypatch):
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    for name in ("MAMBA_EXE", "CONDA_EXE"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(redis_program, "default_home", lambda: tmp_path / "usual")

    def put(name, script):
        (folder / name).write_text(f"#!/bin/sh\nPATH=/usr/bin:/bin\n{script}\n")
        (folder / name).chmod(0o755)
        return folder / name

    return put


def saying(version):
    return f"echo Redis server v={version} sha=0"


@pytest.fixture
def micromamba(put_on_path):
    server = shlex.quote(str(put_on_path("packaged", saying("8.0.1"))))
    put_on_path("micromamba", f'echo noise; mkdir -p "$5/bin"; cp {server} "$5/bin/redis-server"')


def failure_of(home, answer):
    with pytest.raises(PlatformError) as failure:
        find_or_install_redis(home, lambda question: answer)
    (line,) = str(failure.value).splitlines()
    return line


def test_valkey_will_do_when_redis_is_too_old(put_on_path, home):
    put_on_path("redis-server", saying("6.0.16"))
    assert "redis-server is version 6.0.16" in failure_of(home, False)
    valkey = put_on_path("valkey-server", saying("8.1.0"))
    assert find_redis(home) == valkey


def test_with_no_package_manager_the_usual_commands_are_given(put_on_path, home):
    assert "brew install redis" in failure_of(home, True)


def test_declining_the_offer_gives_the_exact_command(micromamba, home):
    command = shlex.split(failure_of(home, False).split("`")[1])
    assert command[:2] == ["micromamba", "create"]
    assert str(install_folder(home)) in command
    assert not install_folder(home).exists()


def test_accepting_installs_into_the_data_folder_and_leaves_stdout_alone(micromamba, home, capfd):
    installed = find_or_install_redis(home, lambda question: True)
    assert installed == install_folder(home) / "bin" / "redis-server" == find_redis(home)
    assert capfd.readouterr().out == ""


def test_a_variable_accepts_the_offer_unasked(micromamba, home, monkeypatch):
    monkeypatch.setenv("CARDHALL_INSTALL_REDIS", "yes")
    assert find_or_install_redis(home, confirm=None).exists()


def test_one_installed_in_the_usual_folder_serves_any_other(micromamba, home, tmp_path):
    assert find_or_install_redis(tmp_path / "usual", lambda question: True) == find_redis(home)


def test_an_install_that_fails_says_so(put_on_path, home):
    put_on_path("brew", "exit 1")
    assert failure_of(home, True).startswith("`brew install redis` failed")
