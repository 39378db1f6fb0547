import shutil

import pytest

from tests.compose.stack import ROOT, output_of
from tests.support.waiting import wait_until

pytestmark = [pytest.mark.compose, pytest.mark.timeout(900)]


def refusal_of(*command):
    run = output_of(*command, check=False)
    assert run.returncode
    return run.stderr


def test_the_check_reads_the_shell_and_leaves_the_server_alone(stack, monkeypatch, tmp_path):
    before = stack.compose("ps", "-q")
    monkeypatch.setenv("CARDHALL_JOIN_PASWORD", "open sesame")
    assert "rename it to CARDHALL_JOIN_PASSWORD" in refusal_of("deploy/check.sh")

    monkeypatch.setenv("CARDHALL_JOIN_PASSWORD", "open sesame")
    monkeypatch.setenv("CARDHALL_ADMIN_SECRET", "the-operators-own-secret")
    passed = output_of("deploy/check.sh", check=False)
    assert passed.returncode == 0, passed.stderr
    assert "need the join password" in passed.stderr
    assert "CARDHALL_ADMIN_SECRET: the variable is in force" in passed.stderr

    (tmp_path / "junk.pem").write_text("no certificate")
    monkeypatch.setenv("CARDHALL_TLS_CERT", str(tmp_path / "junk.pem"))
    assert "cardhall.pem" in refusal_of("deploy/check.sh")
    assert stack.compose("ps", "-q") == before


def test_the_gateway_refuses_a_key_without_a_certificate(stack, monkeypatch, tmp_path):
    (tmp_path / "key.pem").touch()
    monkeypatch.setenv("CARDHALL_TLS_KEY", str(tmp_path / "key.pem"))
    check = ("docker", "compose", "run", "--rm", "--no-deps", "-T", "gateway", "-c")
    assert "CARDHALL_TLS_CERT: must be set" in refusal_of(*check)


def test_a_mistyped_name_in_the_env_file_starts_no_matchmaker(stack, changed, tmp_path):
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    (tmp_path / "deploy").symlink_to(ROOT / "deploy")
    changed.setenv("COMPOSE_FILE", str(tmp_path / "docker-compose.yml"))
    changed.delenv("COMPOSE_DISABLE_ENV_FILE")
    changed.setenv("CARDHALL_CODE_TRIES", "31")  # so that the matchmaker is replaced
    (tmp_path / ".env").write_bytes(b"\xef\xbb\xbfCARDHALL_JOIN_PASWORD=open-sesame\r\n")
    assert "secrets" in refusal_of("docker", "compose", "up", "-d", "--wait")
    assert "rename it to CARDHALL_JOIN_PASSWORD" in stack.compose("logs", "secrets")
    assert stack.replicas("matchmaker") == []

    stack.compose("restart", "matchmaker")
    wait_until(lambda: "rename it to" in stack.compose("logs", "matchmaker"), "it to refuse too")
    assert "listening" not in stack.compose("logs", "matchmaker")
