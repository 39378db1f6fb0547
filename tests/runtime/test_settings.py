import pytest

from cardhall_runtime.settings import BadSetting, ServerSettings, load_settings

SECRET = "a-long-enough-secret"


@pytest.fixture(autouse=True)
def _good_settings(monkeypatch):
    monkeypatch.setenv("CARDHALL_REDIS_URL", "redis://127.0.0.1")
    monkeypatch.setenv("CARDHALL_INTERNAL_SECRET", SECRET)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("CARDHALL_REDIS_URL", "http://:hunter2@host", "must begin with redis://"),
        ("CARDHALL_REDIS_URL", "", "must be set"),
        ("CARDHALL_INTERNAL_SECRET", "hunter2", "at least 16"),
        ("CARDHALL_LISTEN", "localhost:99999", "HOST:PORT"),
        ("CARDHALL_RECORD_DAYS", "soon", "number"),
        ("CARDHALL_RECORD_DAYS", "nan", "less than"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not(monkeypatch, name, value, words):
    monkeypatch.setenv(name, value)
    with pytest.raises(BadSetting, match=f"^{name}: .*{words}") as caught:
        load_settings(ServerSettings)
    assert "hunter2" not in str(caught.value)


def test_a_secret_may_come_from_a_file(monkeypatch, tmp_path):
    monkeypatch.delenv("CARDHALL_INTERNAL_SECRET")
    monkeypatch.setenv("CARDHALL_SECRETS_DIR", str(tmp_path))
    (tmp_path / "CARDHALL_INTERNAL_SECRET").write_text(f"{SECRET}\n")
    assert load_settings(ServerSettings).internal_secret.get_secret_value() == SECRET
