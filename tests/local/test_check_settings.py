import pytest
from typer.testing import CliRunner

from cardhall_local.check_compose import check_compose
from cardhall_local.check_settings import app
from cardhall_runtime.environment import BadSetting


def check(*service, **settings):
    variables = {f"CARDHALL_{name}": value for name, value in settings.items()}
    result = CliRunner().invoke(app, service, env=variables)
    return result.exit_code, result.stderr


def test_it_says_who_may_join():
    status, said = check()
    assert (status, "Anyone who can connect may join" in said) == (0, True)
    assert check(JOIN_PASSWORD="sesame") == (
        0,
        "New players need the join password.\nThe settings are valid.\n",
    )


@pytest.mark.parametrize("name", ["TURN_SECONDS", "CODE_TRIES", "WORKER_PROCESSES", "JOIN_PASWORD"])
def test_it_names_a_bad_setting_of_any_service(name):
    status, said = check(**{name: "many"})
    assert (status, said.startswith(f"CARDHALL_{name}")) == (2, True)


def test_it_warns_of_a_bot_level_that_is_not_installed():
    status, said = check(BOT_LEVELS="easy,hrad")
    assert (status, said.count("warning"), "no bot called 'hrad'" in said) == (0, 1, True)


def test_a_service_that_runs_by_itself_needs_its_addresses():
    assert "CARDHALL_BROKER_URL: must be set" in check("bots")[1]
    wiring = {"BROKER_URL": "redis://broker", "INTERNAL_SECRET": "a-long-enough-secret"}
    assert check("engine", **wiring, REDIS_URL="redis://redis")[0] == 0
    assert "not a URL" in check("engine", **wiring, REDIS_URL="redis://redis:port")[1]


@pytest.fixture
def compose(tmp_path):
    """Checks variables as the `secrets` service does, beside the files that it has made."""
    for name in ("REDIS_URL", "BROKER_URL"):
        (tmp_path / f"CARDHALL_{name}").write_text("redis://redis")
    for name in ("ADMIN_SECRET", "INTERNAL_SECRET"):
        (tmp_path / f"CARDHALL_{name}").write_text("generated-0123456789\n")
    return lambda **given: check_compose({"CARDHALL_ENGINE_ADDRESS": "a:1", **given}, tmp_path)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("CARDHALL_ADMIN_SECRET", "generated-9876543210", "has been replaced"),
        ("cardhall_join_password", "sesame", "rename it to CARDHALL_JOIN_PASSWORD"),
        ("CARDHALL_SECRETS_DIR", "/run/secrets", "no folder but its own"),
        ("CARDHALL_REDIS_MAXMEMORY", "1.5gb", "whole size"),
        ("CARDHALL_TLS_KEY", "key.pem", "CARDHALL_TLS_CERT: must be set"),
    ],
)
def test_compose_refuses_what_would_not_work_as_the_operator_meant(compose, name, value, words):
    with pytest.raises(BadSetting, match=words):
        compose(**{name: value})


def test_compose_takes_the_present_secret_and_warns_of_the_operators_own(compose):
    assert compose(CARDHALL_ADMIN_SECRET="generated-0123456789").warnings == []
    (warning,) = compose(CARDHALL_ADMIN_SECRET="the-operators-own-secret").warnings
    assert warning.startswith("CARDHALL_ADMIN_SECRET: the variable is in force")
