import pytest

from cardhall_matchmaker.settings import MatchmakerSettings
from cardhall_runtime.settings import BadSetting, ServerSettings, load_settings, read_settings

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


PASSWORD = "sésame ouvre-toi"
MATCHMAKER = {
    "CARDHALL_REDIS_URL": "redis://127.0.0.1",
    "CARDHALL_INTERNAL_SECRET": SECRET,
    "CARDHALL_ENGINE_ADDRESS": "engine:50051",
}


def matchmaker_with(**variables):
    return read_settings(MatchmakerSettings, MATCHMAKER | {k: str(v) for k, v in variables.items()})


def refusal_of(**variables):
    with pytest.raises(BadSetting) as caught:
        matchmaker_with(**variables)
    assert PASSWORD not in str(caught.value)
    return str(caught.value)


@pytest.mark.parametrize("saved", ["{}", "{}\n", "{}\r\n", "\ufeff{}", "\ufeff{}\r\n\r\n"])
def test_a_password_is_the_same_however_its_file_was_saved(tmp_path, saved):
    text = saved.format(PASSWORD)
    (tmp_path / "cardhall_join_password").write_bytes(text.encode())
    for given in ({"CARDHALL_SECRETS_DIR": tmp_path}, {"CARDHALL_JOIN_PASSWORD": text}):
        settings, warnings = matchmaker_with(**given)
        assert (settings.join_password.get_secret_value(), warnings) == (PASSWORD, [])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda path: path.write_text(PASSWORD, encoding="utf-16"), "save it as UTF-8"),
        (lambda path: path.write_text("sesame", encoding="utf-16-le"), "one line of UTF-8"),
        (lambda path: path.write_text("one\ntwo"), "one line"),
        (lambda path: path.write_text("\n"), "is empty"),
        (lambda path: path.mkdir(), "Is a directory"),
        (lambda path: path.symlink_to("gone"), "No such file"),
    ],
)
def test_a_password_file_that_cant_be_used_is_refused(tmp_path, make, words):
    make(tmp_path / "CARDHALL_JOIN_PASSWORD")
    refusal = refusal_of(CARDHALL_SECRETS_DIR=tmp_path)
    assert refusal.startswith("CARDHALL_JOIN_PASSWORD: ")
    assert words in refusal


@pytest.mark.parametrize(
    ("folder", "words"),
    [("gone", "No such file"), ("file", "Not a directory"), (".", "no file in that folder")],
)
def test_a_wrong_secrets_folder_is_refused(tmp_path, folder, words):
    (tmp_path / "file").touch()
    refusal = refusal_of(CARDHALL_SECRETS_DIR=tmp_path / folder)
    assert refusal.startswith("CARDHALL_SECRETS_DIR: ")
    assert words in refusal


@pytest.mark.parametrize(
    "name", ["CARDHALL_JOIN_PASWORD", "CARDHALL_JOIN_PASSWORD.txt", "join-password"]
)
def test_a_misnamed_password_file_is_refused(tmp_path, name):
    (tmp_path / name).write_text(PASSWORD)
    assert "rename it to CARDHALL_JOIN_PASSWORD" in refusal_of(CARDHALL_SECRETS_DIR=tmp_path)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("CARDHALL_JOIN_PASWORD", "JOIN_PASSWORD"),
        ("CARDHALL_JOIN_PASS", "JOIN_PASSWORD"),
        ("CARDHALL_JOIN_PASSWORD_FILE", "JOIN_PASSWORD"),
        ("CARDHAL_JOIN_PASSWORD", "JOIN_PASSWORD"),
        ("CARDHALL_SECRET_DIR", "SECRETS_DIR"),
        ("CARDHALL_TLS_CERTIFICATE", "TLS_CERT"),
        ("CARDHALL_PROT", "PORT"),
        ("CARDHALL_BROKR_PORT", "BROKER_PORT"),
        ("CARDHALL_TURN_SECOND", "TURN_SECONDS"),
    ],
)
def test_a_mistyped_name_is_refused(typed, meant):
    assert refusal_of(**{typed: PASSWORD}) == (
        f"{typed} is not a setting: rename it to CARDHALL_{meant}, or remove it"
    )


def test_a_key_without_a_certificate_is_refused():
    assert refusal_of(CARDHALL_TLS_KEY="key.pem").startswith("CARDHALL_TLS_CERT: must be set")


def test_variables_of_kubernetes_clients_and_other_services_pass_in_silence():
    _, warnings = matchmaker_with(
        CARDHALL_PORT="tcp://10.0.0.1:50051",
        CARDHALL_SERVICE_HOST="10.0.0.1",
        CARDHALL_PORT_50051_TCP_ADDR="10.0.0.1",
        CARDHALL_REDIS_PORT="tcp://10.0.0.2:6379",
        CARDHALL_REDIS_PORT_6379_TCP_PORT="6379",
        CARDHALL_ENGINE_SERVICE_PORT="50051",
        CARDHALL_ENGINE_SERVICE_PORT_GRPC="50051",
        CARDHALL_TLS_PROXY_SERVICE_HOST="10.0.0.3",
        CARDHALL_SERVER="localhost:50051",
        CARDHALL_TLS="1",
        CARDHALL_PROFILE="ada",
        CARDHALL_WORKER_PROCESSES="2",
        CARDHALL_REDIS_MEMORY="2g",
        JOIN_PASSWORD="another program's",
    )
    assert warnings == []


@pytest.mark.parametrize(
    "name", ["CARDHALL_IMAGE_TAG", "CARDHALL_ENGINE_CPUS", "CARDHALL_REDIS_URL2"]
)
def test_an_operators_own_variable_gets_only_a_warning(name):
    assert matchmaker_with(**{name: "1"})[1] == [f"{name} is not a setting, and is ignored"]


def test_a_blank_password_gets_a_warning():
    assert "anyone may join" in matchmaker_with(CARDHALL_JOIN_PASSWORD="")[1][0]


def test_a_variable_that_outranks_a_rotated_file_is_logged(deploy, tmp_path):
    (tmp_path / "CARDHALL_ADMIN_SECRET").write_text("the-secret-after-rotation")
    servers = deploy(workers=0, settings={"SECRETS_DIR": tmp_path})
    (matchmaker,) = servers.matchmakers
    (problem,) = [each["problem"] for each in matchmaker.log_records() if "problem" in each]
    assert problem.startswith("CARDHALL_ADMIN_SECRET: the variable is in force")
    assert servers.admin_secret not in matchmaker.log()
