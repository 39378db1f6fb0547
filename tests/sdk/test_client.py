import inspect
import secrets
import subprocess
import sys

import pytest

import cardhall
from cardhall.v1.games_pb2 import Game, ListGamesRequest, ListGamesResponse
from tests.support.relay import Relay, make_certificate
from tests.support.stand_in import as_remote, stand_in


def public_names(thing):
    return {name for name in dir(thing) if not name.startswith("_")}


def test_importing_the_package_loads_no_grpc():
    code = "import sys, cardhall; print('grpc' in sys.modules, 'asyncio' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False False\n"


def test_the_two_forms_offer_the_same_things():
    assert public_names(cardhall.Client()) == public_names(cardhall.AsyncClient())
    assert public_names(cardhall.Seat) == public_names(cardhall.AsyncSeat)
    for name, method in inspect.getmembers(cardhall.Client, inspect.isfunction):
        assert getattr(method, "__wrapped__", method).__name__ == name


def test_a_misspelt_argument_is_refused():
    with pytest.raises(TypeError, match="tsl"):
        cardhall.Client(tsl=True)


def test_an_account_is_named_logged_into_and_deleted(platform, client):
    name = f"Ada {secrets.token_hex(3)}"
    player = client.update_me(name=name, password="correct horse")
    with cardhall.Client(platform.address) as elsewhere:
        with pytest.raises(cardhall.PermissionDenied) as error:
            elsewhere.log_in(name, "wrong horse")
        assert error.value.reason == "WRONG_PASSWORD"
        assert elsewhere.log_in(name, "correct horse") == player
        revoked = elsewhere.with_token(elsewhere.token)
        elsewhere.log_out()
        with pytest.raises(cardhall.Unauthenticated):
            revoked.me()
    client.delete_me("correct horse")
    with pytest.raises(cardhall.Unauthenticated):
        client.me()


@pytest.mark.parametrize("text", ["no-such", "", "é\n", "x" * 5000])
def test_any_text_as_an_id_or_a_token_gets_a_typed_error(client, text):
    with pytest.raises((cardhall.NotFound, cardhall.BadRequest)):
        client.view(text)
    with pytest.raises(cardhall.Unauthenticated):
        client.with_token(text).me()


def test_lists_are_fetched_a_page_at_a_time():
    asked = []

    def page(request, _):
        token = ListGamesRequest.FromString(request).page_token
        asked.append(token)
        following = {"": "2", "2": "3", "3": ""}[token]
        games = [] if token == "2" else [Game(id=f"game{token}")]
        return ListGamesResponse(games=games, next_page_token=following)

    with stand_in(ListGames=page) as address, cardhall.Client(address) as client:
        games = client.games()
        assert next(games).id == "game" and asked == [""]
        assert [game.id for game in games] == ["game3"]


def test_tls_needs_the_right_authority(platform, tmp_path):
    authority, context = make_certificate(tmp_path / "right")
    stranger, _ = make_certificate(tmp_path / "wrong")
    with Relay(platform.address, tls=context) as gateway:
        target = f"localhost:{gateway.port}"
        with cardhall.Client(target, ca=authority) as client:
            assert client.server().server_id
        for trust in ({"ca": stranger}, {"tls": True}, {}):
            with (
                cardhall.Client(target, patience=0, **trust) as client,
                pytest.raises(cardhall.Unavailable),
            ):
                client.server()


def test_a_password_in_the_clear_is_warned_of_before_it_is_sent(platform):
    with (
        cardhall.Client(as_remote(platform.address)) as client,
        pytest.warns(cardhall.ClearTextWarning),
        pytest.raises(cardhall.CardhallError),
    ):
        client.log_in("nobody", "a password")


@pytest.mark.parametrize(
    ("target", "secure"),
    {
        "localhost:1": True,
        "127.0.0.9:1": True,
        "[::1]:1": True,
        "dns:///localhost:1": True,
        "unix:/run/hall.sock": True,
        "ipv4:127.0.0.1:1,127.0.0.1:2": True,
        "ipv4:127.0.0.1:1,192.0.2.1:2": False,
        "localhost.example.org:1": False,
        "127.0.0.1.example.org:1": False,
        "dns://127.0.0.1/example.org:1": False,
    }.items(),
)
def test_only_this_machine_is_secure_without_tls(target, secure):
    assert cardhall.Client(target).secure is secure
    assert cardhall.Client(target, tls=True).secure
